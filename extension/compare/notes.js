// The small print under a value.

import { el } from "../common/dom.js";
import { shortDate, t } from "../common/words.js";

const amounts = new Intl.NumberFormat(t("language"), { maximumSignificantDigits: 3 });

/** What the value was on the visit before, or when the page last showed it. @param {Pair} pair */
export function historyNote({ earlier, last_shown }) {
  if (earlier) {
    const text = t("wasValue", earlier.value, shortDate(earlier.seen_at));
    return el("span", { class: "note changed", dir: "auto" }, text);
  }
  return last_shown !== null && note(t("lastShown", shortDate(last_shown)));
}

/** The value in its row's unit if the page used another, or the year that 平成10年 was.
 * @param {Cell} cell @param {string | null} unit */
export function conversionNote({ pairs, converted, number, upper, date, currency }, unit) {
  if (currency) return note(currency);
  const year = date?.slice(0, 4);
  if (year && !pairs[0].value.normalize("NFKC").includes(year)) return note(t("inYear", year));
  if (!converted) return false;
  const ends = [number, upper].filter((end) => typeof end === "number");
  return note(
    `≈ ${ends.map(amounts.format).join("–")} ${t(`unit_${unit}`.replace(/\W/g, "")) || unit}`,
  );
}

/** A label that has the unit or the 税込 in it belongs with the value. @param {Cell} cell */
export function labelNote({ needs_label, pairs }) {
  return needs_label && note(pairs[0].attribute);
}

/** @param {Source} source */
export function sourceNote({ page, seen_at }) {
  const site = page.site && el("span", { class: "cut", title: page.site }, page.site);
  const date = el("span", {}, shortDate(seen_at));
  return el("span", { class: "note origin" }, site, date);
}

/** @param {string} text */
export function note(text) {
  return el("span", { class: "note", dir: "auto" }, text);
}
