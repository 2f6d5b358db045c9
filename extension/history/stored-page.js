// What is kept of a page: for when its link is dead, or to see how the user came to it.

import { menuButton } from "../common/controls.js";
import { el, pageLink } from "../common/dom.js";
import { ask } from "../common/host.js";
import { icon } from "../common/icons.js";
import { shortDate, t, timeOfDay } from "../common/words.js";
import { breadcrumbs } from "./breadcrumbs.js";
import { pageActions } from "./page-row.js";

/** @param {number} id @param {string} [passage] Text to mark. */
export async function storedPage(id, passage = "") {
  /** @type {StoredPage} */
  const { page, pairs, topics, visits, text, truncated, gone_since } = await ask("stored_page", {
    page_id: id,
  });
  const chips = topics.map((topic) =>
    el("a", { class: "chip", href: `#/topic/${topic.id}` }, icon("topic"), topic.label),
  );
  return [
    breadcrumbs(),
    el(
      "div",
      { class: "heading" },
      el("h1", { tabindex: -1, dir: "auto" }, page.title || page.url),
      menuButton(t("pageActions", page.title || page.url), () => pageActions(page)),
    ),
    el("p", { class: "address" }, pageLink({ url: page.url, title: "" })),
    chips.length > 0 && el("p", { class: "actions" }, chips),
    el("h2", { class: "part" }, t("visits")),
    el("ul", {}, visits.map(visitLine)),
    pairs.length > 0 && el("h2", { class: "part" }, t("pairs")),
    ...[...Map.groupBy(pairs, (pair) => pair.subject)].map(([subject, own]) =>
      pairTable(subject, own),
    ),
    el("h2", { class: "part" }, t("storedText")),
    !!gone_since && el("p", { class: "banner" }, t("pageGone")),
    truncated && el("p", { class: "muted" }, t("truncated")),
    text
      ? el("div", { class: "stored-text", dir: "auto" }, withMark(text, passage))
      : el("p", { class: "muted" }, t("titleOnly")),
  ];
}

/** Scroll to the passage that a search found, if the view has one. */
export function showPassage() {
  document.querySelector(".stored-text mark")?.scrollIntoView();
}

/** @param {string} text @param {string} passage */
function withMark(text, passage) {
  const start = passage ? text.indexOf(passage) : -1;
  if (start < 0) return [text];
  return [text.slice(0, start), el("mark", {}, passage), text.slice(start + passage.length)];
}

/** @param {PastVisit} visit */
function visitLine({ visited_at, came_from }) {
  const origin =
    came_from &&
    el("a", { href: `#/page/${came_from.id}` }, t("cameFrom", came_from.title || came_from.url));
  return el(
    "li",
    {},
    `${shortDate(visited_at)} ${timeOfDay(visited_at)}`,
    origin && [" · ", origin],
  );
}

/** @param {string} subject @param {Pair[]} pairs */
function pairTable(subject, pairs) {
  const rows = pairs.map(({ attribute, value }) =>
    el("tr", {}, el("th", { scope: "row" }, attribute), el("td", {}, value)),
  );
  return el(
    "table",
    { class: "stored-pairs" },
    subject && el("caption", {}, subject),
    el("tbody", {}, rows),
  );
}
