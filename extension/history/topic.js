// One theme or topic, with what it holds.

import { button, menuButton } from "../common/controls.js";
import { el } from "../common/dom.js";
import { t } from "../common/words.js";
import { topicTableButton } from "../compare/in-history.js";
import { withTick } from "../compare/ticks.js";
import { breadcrumbs } from "./breadcrumbs.js";
import { pageRow } from "./page-row.js";
import { pagedList } from "./paged-list.js";
import { reopen } from "./reopening.js";
import { themeMap, tinted } from "./theme-map.js";
import { topicActions } from "./topic-actions.js";
import { activityChart, hiddenLink, topicCards, topicFacts } from "./topic-cards.js";
import { askTopic, askTopics } from "./topic-requests.js";
import { trail } from "./trail.js";

const PAGES_AT_A_TIME = 50;
const MOST_TOPICS_MAPPED = 200;
const FEWEST_TOPICS_MAPPED = 5;

/** @param {number} id @param {boolean} withHidden */
export async function topicView(id, withHidden) {
  /** @param {number} offset */
  const load = (offset) =>
    askTopic({ topic_id: id, hidden: withHidden, offset, limit: PAGES_AT_A_TIME });
  const { topic, parent, pages } = await load(0);
  const heading = el(
    "div",
    { class: "heading" },
    el("h1", { tabindex: -1, dir: "auto" }, topic.label),
    await topicTableButton(id),
    button(t("reopen"), () => reopen(topic)),
    menuButton(t("topicActions", topic.label), () => topicActions(topic).slice(1)),
  );
  const list = pagedList({
    className: "pages",
    batchSize: PAGES_AT_A_TIME,
    first: pages,
    next: async (loaded) => (await load(loaded.length)).pages,
    row: (page) => withTick(pageRow(page), page),
  });
  return [
    breadcrumbs(parent),
    heading,
    tinted(
      el("div", { class: "card-facts summary" }, topicFacts(topic), activityChart(topic)),
      topic,
    ),
    ...(topic.is_theme ? await topicsInside(topic, withHidden) : [await trail(topic)]),
    el("h2", { class: "part" }, t("pagesHeading")),
    list,
  ];
}

/** @param {Topic} theme @param {boolean} withHidden */
async function topicsInside({ id }, withHidden) {
  const { topics } = await askTopics({ parent: id, hidden: true, limit: MOST_TOPICS_MAPPED });
  const hasHidden = topics.some((topic) => topic.hidden);
  if (topics.length === 0) return [];
  const shown = topics.filter((topic) => withHidden || !topic.hidden);
  return [
    el(
      "div",
      { class: "heading" },
      el("h2", { class: "part" }, t("topicsHeading")),
      hasHidden && hiddenLink(`#/topic/${id}`, withHidden),
    ),
    shown.length >= FEWEST_TOPICS_MAPPED && themeMap(shown),
    await topicCards(id, withHidden),
  ];
}
