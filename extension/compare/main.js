// The comparison page. Its address names the pages, and its history entry keeps the arrangement.

import { button, copyText } from "../common/controls.js";
import { byId, el, fill, refill } from "../common/dom.js";
import { ask, onAnnouncement } from "../common/host.js";
import { icon } from "../common/icons.js";
import { editPair } from "../common/pair-actions.js";
import { emptyState, failureState, loadingState } from "../common/states.js";
import { counted, t, translatePage } from "../common/words.js";
import { columnsInView, foldable, rowsInView } from "./arrangement.js";
import { table } from "./table.js";

// Drawing more at once would stall the page on thirty long specifications.
const CELLS_AT_A_TIME = 3000;
const TYPING_MILLISECONDS = 200;

const pages = new URLSearchParams(location.search).get("pages") ?? "";
const request = { page_ids: pages.match(/\d{1,15}/g)?.map(Number) ?? [], language: t("language") };
const view = byId("view");
/** @type {Arrangement} */
let arrangement = history.state ?? { sort: null, hiddenRows: [], hiddenColumns: [], where: "" };
/** @type {Comparison} */
let comparison = { columns: [], rows: [], conditions: [] };
let mostCells = CELLS_AT_A_TIME;
let latestLoading = 0;

/** Only the newest call draws, so a slow answer never replaces a later one. */
async function load() {
  const loading = ++latestLoading;
  try {
    const answer = await ask("compare", { ...request, where: arrangement.where });
    if (loading !== latestLoading) return;
    comparison = answer;
    draw();
  } catch (error) {
    if (loading === latestLoading) fill(view, failureState(error, load));
  }
}

/** @param {Partial<Arrangement>} changes */
function arrange(changes) {
  arrangement = { ...arrangement, ...changes };
  history.replaceState(arrangement, "");
  return "where" in changes ? load() : draw();
}

/** @param {number} pageId @returns {import("../common/pair-actions.js").Edit} */
function editor(pageId) {
  return async (type, fields) => {
    await editPair(pageId, type, fields);
    await load();
  };
}

function inView() {
  const columns = columnsInView(comparison, arrangement);
  return { columns, rows: rowsInView(comparison, arrangement, columns) };
}

function draw() {
  const { columns, rows } = inView();
  byId("tools").hidden = comparison.rows.length === 0;
  refill(byId("summary"), summary());
  if (rows.length === 0) return void fill(view, nothing());
  const further = foldable(rows);
  const { isUnfolded = false } = arrangement;
  const open = isUnfolded ? rows : rows.slice(0, rows.length - further);
  const drawn = open.slice(0, Math.ceil(mostCells / columns.length));
  const showMore = () => {
    mostCells += CELLS_AT_A_TIME;
    draw();
  };
  refill(
    view,
    table({ comparison, arrangement, columns, rows: drawn, arrange, editor }),
    drawn.length < open.length && button(t("showMore"), showMore),
    further > 0 && foldButton(further, isUnfolded),
  );
}

/** @param {number} further @param {boolean} isUnfolded */
function foldButton(further, isUnfolded) {
  const text = isUnfolded ? t("foldRows") : counted("unfoldRows", further);
  const toggle = button(text, () => arrange({ isUnfolded: !isUnfolded }));
  toggle.setAttribute("aria-expanded", String(isUnfolded));
  toggle.dataset.key = "fold";
  return toggle;
}

function nothing() {
  if (comparison.columns.length === 0) return emptyState("table", t("noPages"), t("noPagesText"));
  if (comparison.rows.length === 0) return emptyState("table", t("noRows"), t("noRowsText"));
  return emptyState("search", t("allHidden"), t("allHiddenText"));
}

function summary() {
  const { hiddenRows, hiddenColumns, where } = arrangement;
  const hidden = hiddenRows.length + hiddenColumns.length;
  const showAll = () => arrange({ hiddenRows: [], hiddenColumns: [] });
  const { conditions, columns } = comparison;
  const passing = columns.filter(({ passes }) => passes).length;
  const unjudged = columns.filter(({ is_unjudged }) => is_unjudged).length;
  const { showsUnjudged = false } = arrangement;
  const toggleUnjudged = () => arrange({ showsUnjudged: !showsUnjudged });
  return [
    ...conditions.map((condition) => el("span", { class: "chip", dir: "auto" }, condition)),
    conditions.length > 0 && el("span", { class: "muted" }, t("passing", passing, columns.length)),
    unjudged > 0 && el("span", { class: "muted" }, `· ${counted("unjudged", unjudged)}`),
    unjudged > 0 &&
      button(t(showsUnjudged ? "hideUnjudged" : "showUnjudged"), toggleUnjudged, "quiet"),
    where.trim() && !conditions.length && el("span", { class: "muted" }, t("filterHelp")),
    hidden > 0 && button(counted("showHidden", hidden), showAll, "quiet"),
  ];
}

/** What is taken away is what is in view, with the rows that are folded away.
 * @param {Fields<"export_table">["format"]} format */
function exported(format) {
  const { columns, rows } = inView();
  return ask("export_table", {
    ...request,
    format,
    columns: columns.map((n) => [comparison.columns[n].page.id, comparison.columns[n].subject]),
    rows: rows.map((row) => row.name),
  });
}

async function saveCsv() {
  const href = URL.createObjectURL(new Blob([await exported("csv")], { type: "text/csv" }));
  el("a", { href, download: `pageglean-${new Date().toLocaleDateString("sv")}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function filterBox() {
  let timer = 0;
  /** @param {InputEvent | CompositionEvent} event */
  const noteTyping = (event) => {
    clearTimeout(timer);
    if ("isComposing" in event && event.isComposing) return;
    timer = setTimeout(() => arrange({ where: input.value }), TYPING_MILLISECONDS);
  };
  const input = el("input", {
    type: "search",
    value: arrangement.where,
    placeholder: t("filterPrompt"),
    "aria-label": t("filterColumns"),
    oninput: noteTyping,
    oncompositionend: noteTyping,
  });
  return el("div", { class: "filter" }, icon("search"), input);
}

translatePage();
byId("tools").prepend(filterBox());
fill(
  byId("exports"),
  button(t("copyMarkdown"), async () => copyText(await exported("markdown"))),
  button(t("copySpreadsheet"), async () => copyText(await exported("spreadsheet"))),
  button(t("saveCsv"), saveCsv),
);
fill(view, loadingState());
onAnnouncement(({ type }) => type === "storeChanged" && load());
// Coming back from a source, which may have changed or been corrected.
document.addEventListener("visibilitychange", () => document.hidden || load());
await load();
