// What the history view shows of comparing.

import { button } from "../common/controls.js";
import { el } from "../common/dom.js";
import { ask } from "../common/host.js";
import { t } from "../common/words.js";
import { openComparison } from "./ticks.js";

/** There is a button only if the topic's pages share attributes. @param {number} topicId */
export async function topicTableButton(topicId) {
  /** @type {number[]} */
  const pageIds = await ask("comparable_pages", { topic_id: topicId });
  return pageIds.length ? button(t("openAsTable"), () => openComparison(pageIds)) : null;
}

/** How a search's conditions were understood, if it has any. @param {string} query @param {Hit[]} hits */
export async function conditionsLine(query, hits) {
  /** @type {string[]} */
  const conditions = await ask("conditions", { query });
  if (conditions.length === 0) return null;
  const compare = () => openComparison(hits.map(({ page }) => page.id));
  return el(
    "p",
    { class: "actions conditions" },
    el("span", { class: "muted" }, t("pagesWhere")),
    conditions.map((condition) => el("span", { class: "chip", dir: "auto" }, condition)),
    hits.length > 1 && button(t("compareHits", hits.length), compare, "quiet"),
  );
}
