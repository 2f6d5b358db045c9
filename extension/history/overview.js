// The first view: a map of the themes, then each with its topics, recent ones first.

import { el } from "../common/dom.js";
import { historyImport } from "../common/history-import.js";
import { ask } from "../common/host.js";
import { emptyState } from "../common/states.js";
import { t } from "../common/words.js";
import { themeMap } from "./theme-map.js";
import { hiddenLink, topicCards } from "./topic-cards.js";
import { askTopics } from "./topic-requests.js";

// The map shows the largest of this many recent themes.
const MOST_THEMES_MAPPED = 200;

/** @param {boolean} withHidden */
export async function overview(withHidden) {
  const { topics, regrouping } = await askTopics({ hidden: withHidden, limit: MOST_THEMES_MAPPED });
  const heading = el(
    "div",
    { class: "heading" },
    el("h1", { tabindex: -1 }, t("yourTopics")),
    regrouping && el("p", { class: "muted", role: "status" }, t("regrouping")),
    hiddenLink("#/", withHidden),
  );
  if (topics.length) {
    return [heading, themeMap(topics), await topicCards(null, withHidden)];
  }
  const { empty } = await ask("hello");
  if (empty)
    return [heading, emptyState("history", t("noHistory"), t("noHistoryText"), historyImport())];
  return [heading, emptyState("topic", t("noTopics"), t("noTopicsText"))];
}
