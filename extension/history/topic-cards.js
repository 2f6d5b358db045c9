// Themes or topics as cards, each with its dates, sites, activity and first few contents.

import { menuButton } from "../common/controls.js";
import { el, pageLink } from "../common/dom.js";
import { counted, dateRange, t } from "../common/words.js";
import { pagedList } from "./paged-list.js";
import { tinted } from "./theme-map.js";
import { topicActions } from "./topic-actions.js";
import { askTopic, askTopics } from "./topic-requests.js";

const CARDS_AT_A_TIME = 12;
const CONTENTS_SHOWN = 4;

/** @param {number | null} parent @param {boolean} withHidden */
export async function topicCards(parent, withHidden) {
  /** @param {unknown[]} loaded */
  const next = async (loaded) => {
    const { topics } = await askTopics({
      parent,
      hidden: withHidden,
      offset: loaded.length,
      limit: CARDS_AT_A_TIME,
    });
    return Promise.all(topics.map(async (topic) => card(topic, await contents(topic))));
  };
  const first = await next([]);
  return pagedList({
    className: "cards",
    batchSize: CARDS_AT_A_TIME,
    first,
    next,
    row: (made) => made,
  });
}

/** @param {string} address @param {boolean} withHidden */
export function hiddenLink(address, withHidden) {
  const href = withHidden ? address : `${address}?hidden`;
  return el("a", { href, class: "button quiet" }, t(withHidden ? "withoutHidden" : "withHidden"));
}

/** @param {Topic} topic */
export function topicFacts({ size, first_seen, last_seen, sites, hidden }) {
  const facts = [hidden && t("hidden"), counted("pages", size)].filter(Boolean).join(" · ");
  return el(
    "div",
    { class: "topic-facts muted" },
    el("p", {}, `${facts} · `, el("span", {}, dateRange(first_seen, last_seen))),
    el("p", { class: "sites", title: sites.join(", ") }, sites.join(", ")),
  );
}

/** @param {Topic} topic */
export function activityChart({ activity, first_seen, last_seen }) {
  const most = Math.max(1, ...activity);
  const bars = activity.map((visits) => {
    const bar = el("span", { class: visits === 0 && "none" });
    bar.style.height = `${(100 * visits) / most}%`;
    return bar;
  });
  const label = t("activity", dateRange(first_seen, last_seen));
  return el("div", { class: "activity", role: "img", "aria-label": label, title: label }, bars);
}

/** @param {Topic} topic @param {HTMLElement[]} rows */
function card(topic, rows) {
  const title = el("h2", {}, el("a", { href: `#/topic/${topic.id}`, dir: "auto" }, topic.label));
  const menu = menuButton(t("topicActions", topic.label), () => topicActions(topic));
  const element = el(
    "li",
    { class: `topic-card ${topic.hidden ? "is-hidden" : ""}` },
    el("div", { class: "card-heading" }, title, menu),
    el("div", { class: "card-facts" }, topicFacts(topic), activityChart(topic)),
    el("ul", { class: "contents" }, rows),
  );
  return tinted(element, topic);
}

/** A theme's latest topics, or else the main pages. @param {Topic} topic */
async function contents({ id, children }) {
  if (children < 2) {
    const { pages } = await askTopic({ topic_id: id, limit: CONTENTS_SHOWN });
    return pages.map((page) => el("li", {}, pageLink(page)));
  }
  const { topics } = await askTopics({ parent: id, limit: CONTENTS_SHOWN });
  const rows = topics.map((topic) => {
    const link = el("a", { href: `#/topic/${topic.id}`, dir: "auto" }, topic.label);
    return el(
      "li",
      { class: "subtopic" },
      link,
      el("span", { class: "muted" }, counted("pages", topic.size)),
    );
  });
  const rest = children - topics.length;
  if (rest > 0)
    rows.push(
      el("li", {}, el("a", { href: `#/topic/${id}`, class: "muted" }, counted("moreTopics", rest))),
    );
  return rows;
}
