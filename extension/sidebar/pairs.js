// This page's pairs, by subject, and what the user can do to each.

import { button, copyText, iconButton, menuButton } from "../common/controls.js";
import { askInDialog, textField } from "../common/dialogs.js";
import { el } from "../common/dom.js";
import { editPair, pairActions } from "../common/pair-actions.js";
import { t } from "../common/words.js";
import { withOtherValues } from "../compare/in-sidebar.js";
import { tickBox } from "../compare/ticks.js";
import { section } from "./section.js";

// Drawing more at once would stall the sidebar on a page that is one huge table.
const ROWS_AT_A_TIME = 300;

/** What the user has unfolded, which stays so when the page is drawn again. */
let unfolded = { pageId: -1, rows: 0, hidden: false };

/** @typedef {import("./active-tab.js").ActiveTab} ActiveTab */
/** @typedef {import("../common/pair-actions.js").Edit} Edit */

/** @param {PageView} view @param {ActiveTab} tab @param {Elsewhere} elsewhere */
export function pairsSection(view, tab, elsewhere) {
  const { page } = view;
  const pairs = withoutUnopenedCopies(view.pairs).filter((pair) => !isCurrencyNote(pair));
  if (unfolded.pageId !== page.id) unfolded = { pageId: page.id, rows: 0, hidden: false };
  /** @type {Edit} */
  const edit = async (request, fields) => {
    await editPair(page.id, request, fields);
    tab.send({ type: "reread" });
  };
  const subjects = [...Map.groupBy(pairs, (pair) => pair.subject)];
  const tools = [iconButton("plus", t("addPair"), () => addPair(tab, edit))];
  if (pairs.length) tools.push(iconButton("copy", t("copyAll"), () => copyText(asText(subjects))));

  /** @param {number} start @returns {HTMLElement[]} */
  const rowsFrom = (start) => {
    const batch = subjects.flatMap(([, own]) => own).slice(start, start + ROWS_AT_A_TIME);
    const groups = [...Map.groupBy(batch, (pair) => pair.subject)].map(([subject, own]) =>
      el(
        "div",
        { class: "subject" },
        subject && el("h3", { dir: "auto" }, subject),
        el(
          "ul",
          {},
          own.flatMap((pair, place) => [
            pair.is_unopened &&
              !own[place - 1]?.is_unopened &&
              el("li", { class: "unopened note" }, t("inClosedTab")),
            withOtherValues(pairRow(pair, tab, edit), pair, elsewhere),
          ]),
        ),
      ),
    );
    const next = start + ROWS_AT_A_TIME;
    unfolded.rows = Math.max(unfolded.rows, next);
    if (next >= pairs.length) return groups;
    if (next < unfolded.rows) return [...groups, ...rowsFrom(next)];
    const more = button(t("showMore"), () => more.replaceWith(...rowsFrom(next)), "quiet");
    return [...groups, more];
  };
  return section(
    {
      id: "pairs",
      title: t("pairs"),
      count: pairs.length,
      tools: pairs.length ? [tickBox(page), ...tools] : tools,
    },
    pairs.length === 0 && el("p", { class: "nothing" }, t("noPairs")),
    ...rowsFrom(0),
    hiddenList(view, edit),
  );
}

/** A table of specifications often repeats the summary that the page shows. @param {Pair[]} pairs */
function withoutUnopenedCopies(pairs) {
  /** @param {Pair} pair */
  const keyOf = ({ subject, attribute, value }) => [subject, attribute, value].join("\n");
  const shown = new Set(pairs.filter((pair) => !pair.is_unopened).map(keyOf));
  return pairs.filter((pair) => !pair.is_unopened || !shown.has(keyOf(pair)));
}

/** It only tells a comparison which dollar the price is in. @param {Pair} pair */
function isCurrencyNote({ origin, attribute }) {
  return origin === "markup" && ["Currency", "通貨"].includes(attribute);
}

/** Pick out the row of the highlight under the pointer. @param {number | null} position */
export function pointAt(position) {
  document.querySelector(".pair.pointed")?.classList.remove("pointed");
  const row = document.querySelector(`.pair[data-position="${position}"]`);
  row?.classList.add("pointed");
  row?.scrollIntoView({ block: "nearest" });
}

/** @param {Pair} pair @param {ActiveTab} tab @param {Edit} edit */
function pairRow(pair, tab, edit) {
  const { position, attribute, value, origin, original } = pair;
  const note =
    original === null ? origin !== "page" && t(`origin_${origin}`) : t("corrected", original);
  const reveal = () => tab.send({ type: "reveal", position });
  const text = el(
    "button",
    { type: "button", class: "pair-text", "data-key": `pair-${position}`, onclick: reveal },
    el("span", { class: `attribute ${origin}`, dir: "auto", title: note }, attribute),
    el(
      "span",
      { class: `value ${original === null ? "" : "corrected"}`, dir: "auto", title: note },
      value,
    ),
  );
  const menu = menuButton(t("pairActions", attribute), () => pairActions(pair, edit));
  return el(
    "li",
    { class: pair.is_unopened ? "pair unopened" : "pair", "data-position": position },
    text,
    menu,
  );
}

/** @param {ActiveTab} tab @param {Edit} edit */
async function addPair(tab, edit) {
  const selected = (await tab.selectedText()).trim();
  const [, attribute = "", value = selected] =
    selected.match(/^([^:：\t\n]{1,60})[:：\t\n]\s*(.+)$/s) ?? [];
  const form = await askInDialog(
    { title: t("addPair"), confirm: t("add") },
    !selected && el("p", { class: "muted" }, t("addPairHint")),
    textField("attribute", t("attribute"), attribute.trim()),
    textField("value", t("value"), value.replace(/\s+/g, " ")),
  );
  if (!form) return;
  await edit("add_pair", {
    attribute: String(form.get("attribute")),
    value: String(form.get("value")),
  });
}

/** @param {PageView} view @param {Edit} edit */
function hiddenList({ hidden, hidden_pairs }, edit) {
  /** @param {string} text @param {() => Promise<void>} restore */
  const row = (text, restore) =>
    el("li", {}, el("span", { dir: "auto" }, text), button(t("showAgain"), restore, "quiet"));
  const rows = [
    ...hidden_pairs.map((pair) =>
      row(`${pair.attribute}: ${pair.value}`, () => edit("hide_pair", { ...pair, hidden: false })),
    ),
    ...hidden.map((attribute) =>
      row(t("hiddenOnSite", attribute), () => edit("hide_attribute", { attribute, hidden: false })),
    ),
  ];
  if (rows.length === 0) return false;
  const summary = el("summary", {}, t("hiddenPairs", rows.length));
  /** @param {ToggleEvent} event */
  const ontoggle = (event) => {
    unfolded.hidden = event.newState === "open";
  };
  return el(
    "details",
    { class: "hidden-pairs", open: unfolded.hidden, ontoggle },
    summary,
    el("ul", {}, rows),
  );
}

/** @param {[string, Pair[]][]} subjects */
function asText(subjects) {
  const blocks = subjects.map(([subject, pairs]) => {
    const lines = pairs.map(
      ({ attribute, value }) => `${attribute}: ${value.replaceAll("\n", "; ")}`,
    );
    return [subject, ...lines].filter(Boolean).join("\n");
  });
  return blocks.join("\n\n");
}
