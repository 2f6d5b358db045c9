// What a search found, and how it read the query.

import { iconButton } from "../common/controls.js";
import { el } from "../common/dom.js";
import { ask } from "../common/host.js";
import { addressOfPassage, addressOfStoredPassage } from "../common/passages.js";
import { emptyState } from "../common/states.js";
import { counted, dateRange, shortDate, t } from "../common/words.js";
import { conditionsLine } from "../compare/in-history.js";
import { withTick } from "../compare/ticks.js";
import { breadcrumbs } from "./breadcrumbs.js";
import { pageRow } from "./page-row.js";
import { pagedList } from "./paged-list.js";

const HITS_AT_A_TIME = 20;
// As in the host's `LONGEST_QUERY`.
const LONGEST_QUERY = 1000;

/** @param {URLSearchParams} parameters */
export async function searchResults(parameters) {
  const query = parameters.get("q") ?? "";
  const [exact, hidden] = [parameters.has("exact"), parameters.has("hidden")];
  const filters = {
    site: parameters.get("site") ?? "",
    since: timeOf(parameters.get("from"), "00:00"),
    until: timeOf(parameters.get("to"), "23:59:59.999"),
  };
  if ([...query].length > LONGEST_QUERY)
    return [breadcrumbs(), emptyState("search", t("tooLong"), t("tooLongText", LONGEST_QUERY))];
  /** @param {number} offset */
  const find = (offset) =>
    ask("find", { query, filters, exact, hidden, offset, limit: HITS_AT_A_TIME });
  const found = await find(0);
  const first = found.hits;
  return [
    breadcrumbs(),
    el("div", { class: "heading" }, el("h1", { tabindex: -1 }, t("resultsFor", query))),
    found.narrowings.length > 0 &&
      el(
        "p",
        { class: "actions" },
        found.narrowings.map((each) => narrowingChip(each, parameters)),
      ),
    found.conditions.length > 0 && (await conditionsLine(query, first)),
    libertiesLine(found, parameters),
    found.waiting > 0 && el("p", { class: "muted" }, counted("stillIndexing", found.waiting)),
    found.has_hidden &&
      el("p", {}, el("a", { href: addressWith(parameters, "hidden", "on") }, t("withHidden"))),
    first.length === 0 && nothingFound(found, parameters),
    pagedList({
      className: "pages",
      batchSize: HITS_AT_A_TIME,
      first,
      next: async (loaded) => (await find(loaded.length)).hits,
      row: (hit, before) => hitRow(hit, before, found.left_out),
    }),
  ];
}

/** A year that is still being typed, such as 0020, is no filter yet.
 * @param {string | null} date @param {string} time */
function timeOf(date, time) {
  const parsed = Date.parse(`${date}T${time}`);
  return parsed > 0 ? parsed : undefined;
}

/** This search with one parameter changed, or without it.
 * @param {URLSearchParams} parameters @param {string} name @param {string} value */
function addressWith(parameters, name, value) {
  const changed = new URLSearchParams(parameters);
  if (value) changed.set(name, value);
  else changed.delete(name);
  return changed.has("q") ? `#/search?${changed}` : "#/";
}

/** @param {Protocol.Narrowing} narrowing @param {URLSearchParams} parameters */
function narrowingChip(narrowing, parameters) {
  const label = narrowingLabel(narrowing);
  const remove = () => location.assign(addressWith(parameters, "q", narrowing.rest));
  return el(
    "span",
    { class: "chip narrowing", dir: "auto" },
    label,
    iconButton("close", t("removeFilter", label), remove),
  );
}

/** @param {Protocol.Narrowing} narrowing */
function narrowingLabel({ kind, value, since, until }) {
  if (kind !== "period") return t(`narrowing_${kind}`, value);
  if (since === null) return t("narrowing_until", shortDate(until ?? 0));
  if (until === null) return t("narrowing_since", shortDate(since));
  return dateRange(since, until);
}

/** @param {Protocol.Findings} found @param {URLSearchParams} parameters */
function libertiesLine({ corrections, left_out }, parameters) {
  const notes = Object.entries(corrections).map(([typed, meant]) => t("readAs", typed, meant));
  if (left_out.length > 0) notes.push(t("leftOut", left_out.join(", ")));
  const exactly = el("a", { href: addressWith(parameters, "exact", "on") }, t("searchExactly"));
  return notes.length > 0 && el("p", { class: "liberties" }, `${notes.join(" ")} `, exactly);
}

/** @param {Protocol.Findings} found @param {URLSearchParams} parameters */
function nothingFound({ has_reversed_dates }, parameters) {
  if (has_reversed_dates) return emptyState("warning", t("reversedDates"), t("reversedDatesText"));
  const loosely = el("a", { href: addressWith(parameters, "exact", "") }, t("searchLoosely"));
  return emptyState("search", t("noHits"), t("noHitsText"), parameters.has("exact") && loosely);
}

/** @param {Protocol.Hit} hit @param {Protocol.Hit | undefined} before @param {string[]} leftOut */
function hitRow(hit, before, leftOut) {
  const { page, snippet } = hit;
  const missing = hit.missing.filter((word) => !leftOut.includes(word));
  const pieces = snippet.map((piece, place) => (place % 2 ? el("mark", {}, piece) : piece));
  const struck = missing.map((word) => el("s", { dir: "auto" }, word));
  const detail = el(
    "div",
    {},
    el("p", { class: "snippet", dir: "auto" }, pieces),
    missing.length > 0 && el("p", { class: "muted missing" }, t("missingWords"), struck),
  );
  const row = pageRow(page, detail, shortDate(hit.visited_at), addressOfStoredPassage(hit));
  row.querySelector("a.page-title")?.setAttribute("href", addressOfPassage(hit));
  const ticked = withTick(row, page);
  if (!hit.is_loose || before?.is_loose) return ticked;
  return el("li", {}, el("h2", { class: "loose-start" }, t("looseMatches")), el("ul", {}, ticked));
}
