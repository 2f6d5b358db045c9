// The interface's words, numbers and dates, in its language.

const language = chrome.i18n.getMessage("language");
const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language);
const thisYear = new Intl.DateTimeFormat(language, { month: "short", day: "numeric" });
const anyYear = new Intl.DateTimeFormat(language, {
  year: "numeric",
  month: "short",
  day: "numeric",
});
const weekday = new Intl.DateTimeFormat(language, { dateStyle: "full" });
const clock = new Intl.DateTimeFormat(language, { hour: "numeric", minute: "2-digit" });
const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });

export const DAY = 24 * 60 * 60_000;

/** @param {string} key @param {(string | number)[]} values */
export function t(key, ...values) {
  const message = chrome.i18n.getMessage(key);
  // The browsers' own substitution reads a "$" in a value, such as a price, as a placeholder.
  return message.replace(/\{(\d)\}/g, (_, place) => {
    const value = values[place - 1];
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

/** The message `<key>_one` or `<key>_other`. @param {string} key @param {number} count */
export function counted(key, count) {
  return t(`${key}_${plurals.select(count) === "one" ? "one" : "other"}`, count);
}

/** Give each element with `data-text` its message, and each with `data-label` its name. */
export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", t(element.getAttribute("data-label") ?? ""));
  }
}

/** @param {number} time */
export function startOfDay(time) {
  return new Date(time).setHours(0, 0, 0, 0);
}

/** "Today", "Yesterday" or a short date. @param {number} time */
export function shortDate(time) {
  return nearDay(time) ?? formatFor(time).format(time);
}

/** @param {number} time */
export function longDate(time) {
  return nearDay(time) ?? weekday.format(time);
}

/** @param {number} first @param {number} last */
export function dateRange(first, last) {
  if (startOfDay(first) === startOfDay(last)) return shortDate(last);
  return t("dateRange", formatFor(first).format(first), formatFor(last).format(last));
}

/** @param {number} time */
export function timeOfDay(time) {
  return clock.format(time);
}

/** @param {number} time */
function formatFor(time) {
  return new Date(time).getFullYear() === new Date().getFullYear() ? thisYear : anyYear;
}

/** @param {number} time */
function nearDay(time) {
  const days = Math.round((startOfDay(time) - startOfDay(Date.now())) / DAY);
  if (days !== 0 && days !== -1) return null;
  const word = relative.format(days, "day");
  return word[0].toUpperCase() + word.slice(1);
}
