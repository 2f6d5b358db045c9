// The search box, its filters and its results.

import { el } from "../common/dom.js";
import { ask } from "../common/host.js";
import { icon } from "../common/icons.js";
import { emptyState } from "../common/states.js";
import { t } from "../common/words.js";
import { conditionsLine } from "../compare/in-history.js";
import { withTick } from "../compare/ticks.js";
import { breadcrumbs } from "./breadcrumbs.js";
import { pageRow } from "./page-row.js";
import { pagedList } from "./paged-list.js";

const HITS_AT_A_TIME = 20;
const TYPING_MILLISECONDS = 150;

export function searchBox() {
  const query = el("input", {
    type: "search",
    name: "q",
    placeholder: t("searchPrompt"),
    "aria-label": t("search"),
    autofocus: true,
  });
  /** @param {string} name @param {string} label @param {Record<string, string>} attributes */
  const filter = (name, label, attributes) =>
    el("label", {}, el("span", { class: "muted" }, t(label)), el("input", { name, ...attributes }));
  const filters = el(
    "div",
    { class: "filters" },
    filter("site", "site", { placeholder: "example.com" }),
    filter("from", "date_from", { type: "date" }),
    filter("to", "date_to", { type: "date" }),
  );
  let timer = 0;
  let typedAddress = "";
  const search = () => {
    const filled = inputs
      .filter((input) => input.value.trim())
      .map(({ name, value }) => [name, value]);
    const address = query.value.trim() ? `#/search?${new URLSearchParams(filled)}` : "#/";
    typedAddress = address;
    // One step in the tab's history for a search, not one for each letter.
    if (location.hash.startsWith("#/search")) location.replace(address);
    else if (query.value.trim()) location.assign(address);
  };
  /** @param {InputEvent | CompositionEvent} event */
  const noteTyping = (event) => {
    clearTimeout(timer);
    // What an input method shows while composing is not yet what the user means.
    if (!("isComposing" in event && event.isComposing))
      timer = setTimeout(search, TYPING_MILLISECONDS);
  };
  const element = el(
    "div",
    { oninput: noteTyping, oncompositionend: noteTyping },
    el("div", { class: "query" }, icon("search"), query),
    filters,
  );
  const inputs = [...element.querySelectorAll("input")];

  /** @param {URLSearchParams} parameters */
  const show = (parameters) => {
    filters.hidden = !parameters.has("q");
    // The user may have typed on since this address was made.
    const wasTyped = location.hash === typedAddress;
    typedAddress = "";
    if (wasTyped) return;
    for (const input of inputs) input.value = parameters.get(input.name) ?? "";
  };
  return { element, show };
}

/** @param {URLSearchParams} parameters */
export async function searchResults(parameters) {
  const query = parameters.get("q") ?? "";
  const filters = {
    site: parameters.get("site") ?? "",
    since: timeOf(parameters.get("from"), "00:00"),
    until: timeOf(parameters.get("to"), "23:59:59.999"),
  };
  /** @param {Hit[]} loaded @returns {Promise<Hit[]>} */
  const next = (loaded) =>
    ask("search", { query, filters, offset: loaded.length, limit: HITS_AT_A_TIME });
  const first = await next([]);
  return [
    breadcrumbs(),
    el("div", { class: "heading" }, el("h1", { tabindex: -1 }, t("resultsFor", query))),
    await conditionsLine(query, first),
    first.length === 0 && emptyState("search", t("noHits"), t("noHitsText")),
    pagedList({ className: "pages", batchSize: HITS_AT_A_TIME, first, next, row: hitRow }),
  ];
}

/** A year that is still being typed, such as 0020, is no filter yet.
 * @param {string | null} date @param {string} time */
function timeOf(date, time) {
  const parsed = Date.parse(`${date}T${time}`);
  return parsed > 0 ? parsed : undefined;
}

/** @param {Hit} hit */
function hitRow({ page, snippet }) {
  const pieces = snippet.map((piece, place) => (place % 2 ? el("mark", {}, piece) : piece));
  return withTick(pageRow(page, el("p", { class: "snippet", dir: "auto" }, pieces)), page);
}
