// Every visit, newest first.

import { el } from "../common/dom.js";
import { ask } from "../common/host.js";
import { longDate, startOfDay, t, timeOfDay } from "../common/words.js";
import { pageRow } from "./page-row.js";
import { pagedList } from "./paged-list.js";

const VISITS_AT_A_TIME = 30;

export async function timeline() {
  /** @param {PastVisit[]} loaded @returns {Promise<PastVisit[]>} */
  const next = (loaded) => {
    const last = loaded.at(-1);
    return ask("timeline", {
      before: last ? [last.visited_at, last.id] : null,
      limit: VISITS_AT_A_TIME,
    });
  };
  const first = await next([]);
  return [
    el("h2", { class: "part" }, t("timeline")),
    first.length === 0 && el("p", { class: "muted" }, t("noVisits")),
    pagedList({ className: "visits", batchSize: VISITS_AT_A_TIME, first, next, row: visitRow }),
  ];
}

/** @param {PastVisit} visit @param {PastVisit | undefined} before */
function visitRow({ page, visited_at }, before) {
  const row = pageRow(page, undefined, timeOfDay(visited_at));
  if (before && startOfDay(before.visited_at) === startOfDay(visited_at)) return row;
  return el("li", {}, el("h3", {}, longDate(visited_at)), el("ul", {}, row));
}
