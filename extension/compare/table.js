// Draw the table: a column for each subject, and a row for each attribute.

import { iconButton, menuButton } from "../common/controls.js";
import { el, pageLink } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { pairActions } from "../common/pair-actions.js";
import { t } from "../common/words.js";
import { isLeading, keyOf, nextSort } from "./arrangement.js";
import { conversionNote, historyNote, labelNote, note, sourceNote } from "./notes.js";
import { sourceLink } from "./open-source.js";

/**
 * @typedef {object} View
 * @property {Comparison} comparison
 * @property {Arrangement} arrangement
 * @property {number[]} columns The numbers of those in view.
 * @property {Row[]} rows
 * @property {(changes: Partial<Arrangement>) => unknown} arrange
 * @property {(pageId: number) => import("../common/pair-actions.js").Edit} editor
 */

/** @param {View} view */
export function table(view) {
  const { columns, rows } = view;
  const groups = [...Map.groupBy(rows, (row) => (isLeading(row) ? "leading" : row.state))].map(
    ([state, own]) => {
      const attributes = { scope: "rowgroup", colspan: columns.length + 1 };
      const title = el("tr", {}, el("th", attributes, el("span", {}, t(`rows_${state}`))));
      const lines = own.map((row) => line(row, view));
      return el(
        "tbody",
        { class: state },
        columns.length > 1 && state !== "leading" && title,
        lines,
      );
    },
  );
  const headings = columns.map((number) => heading(number, view));
  const corner = el("th", { scope: "col", class: "corner" }, t("attribute"));
  const element = el("table", {}, el("thead", {}, el("tr", {}, corner, headings)), groups);
  element.style.setProperty("--columns", String(columns.length));
  return element;
}

/** @param {number} number @param {View} view */
function heading(number, { comparison, arrangement, arrange }) {
  const column = comparison.columns[number];
  const { page, name, same_as } = column;
  const twin = same_as && comparison.columns[same_as.column];
  const hide = () => arrange({ hiddenColumns: [...arrangement.hiddenColumns, keyOf(column)] });
  const proof = same_as && t(`proof_${same_as.proof}`);
  return el(
    "th",
    { scope: "col" },
    pageLink({ url: page.url, title: name }),
    sourceNote(column),
    column.is_unjudged && note(t("notJudged")),
    twin &&
      el(
        "span",
        { class: "note twin", title: `${proof}: ${twin.name}` },
        proof,
        el("span", { class: "cut" }, `↔ ${twin.page.site || twin.name}`),
      ),
    iconButton("close", t("hideColumn", name), hide),
  );
}

/** @param {Row} row @param {View} view */
function line(row, view) {
  const { arrangement, arrange } = view;
  const { sort, hiddenRows } = arrangement;
  const direction = sort?.row === row.name && (sort.isDescending ? "down" : "up");
  const sorter = el(
    "button",
    {
      type: "button",
      class: "sorter",
      title: t(direction ? `sorted_${direction}` : "sortBy"),
      "aria-pressed": String(Boolean(direction)),
      "data-key": `sort-${row.name}`,
      onclick: () => arrange({ sort: nextSort(sort, row.name) }),
    },
    el("span", { dir: "auto" }, row.attribute),
    icon(direction || "up"),
  );
  const hide = () => arrange({ hiddenRows: [...hiddenRows, row.name] });
  const header = el(
    "th",
    { scope: "row" },
    sorter,
    row.state === "differs" &&
      row.mixed.map((reason) => note(t(`mixed_${reason.replace(" ", "_")}`))),
    iconButton("close", t("hideRow", row.attribute), hide),
  );
  return el(
    "tr",
    { class: `${row.state} ${direction ? "sorted" : ""}` },
    header,
    view.columns.map((number) => cell(row, number, view)),
  );
}

/** @param {Row} row @param {number} number @param {View} view */
function cell({ cells, unit }, number, { comparison, editor }) {
  const own = cells[number];
  if (!own) return el("td", { class: "gap" }, t("notFound"));
  const { page } = comparison.columns[number];
  const values = own.pairs.map((pair, place) =>
    el(
      "div",
      { class: `entry ${pair.last_shown === null ? "" : "kept"}` },
      sourceLink(page, pair),
      place === 0 && [conversionNote(own, unit), labelNote(own)],
      historyNote(pair),
      pair.is_unopened && note(t("inClosedTab")),
      pair.original !== null && note(t("corrected", pair.original)),
      menuButton(t("pairActions", pair.attribute), () => pairActions(pair, editor(page.id))),
    ),
  );
  return el("td", {}, values);
}
