// How a topic began and went on: where one left off, and each day's searches and pages.

import { el, pageLink } from "../common/dom.js";
import { ask } from "../common/host.js";
import { counted, longDate, shortDate, t, timeOfDay } from "../common/words.js";
import { tinted } from "./theme-map.js";

// Of a longer trail, the first day and the latest are shown until the user asks for all.
const DAYS_SHOWN = 5;

/** @param {Topic} topic */
export async function trail(topic) {
  const { days, left_off } = await ask("topic_trail", { topic_id: topic.id });
  if (!left_off) return null;
  const when = `${shortDate(left_off.last_seen)} ${timeOfDay(left_off.last_seen)}`;
  const rows = days.map(dayRow);
  const list = el("ol", {}, rows);
  if (rows.length > DAYS_SHOWN + 1) fold(rows.slice(1, 1 - DAYS_SHOWN));
  const section = el(
    "section",
    { class: "trail", "aria-labelledby": "trail-heading" },
    el("h2", { class: "part", id: "trail-heading" }, t("trail")),
    list,
    el(
      "p",
      { class: "left-off" },
      el("strong", {}, t("leftOff")),
      pageLink(left_off),
      el("span", { class: "muted" }, when),
    ),
  );
  return tinted(section, topic);
}

/** @param {Protocol.TrailDay} day */
function dayRow({ began_at, pages, first_page, searches }) {
  const typed = searches.map(({ text, url }) => {
    const link = pageLink({ url, title: text });
    link.className = "typed";
    return el("p", {}, el("span", { class: "muted" }, t("searchedFor")), link);
  });
  const more = pages > 1 && el("span", { class: "muted" }, counted("morePages", pages - 1));
  return el(
    "li",
    {},
    el("h3", {}, longDate(began_at)),
    typed,
    el("p", {}, pageLink(first_page), more),
  );
}

/** @param {HTMLElement[]} rows */
function fold(rows) {
  const unfold = () => {
    for (const row of rows) row.hidden = false;
    rows[0].querySelector("a")?.focus();
    opener.remove();
  };
  const attributes = { type: "button", class: "button quiet", onclick: unfold };
  const opener = el("li", {}, el("button", attributes, counted("moreDays", rows.length)));
  rows[0].before(opener);
  for (const row of rows) row.hidden = true;
}
