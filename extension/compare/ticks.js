// Pages ticked for comparing. The sidebar and the history view share one list until it is used.

import { button, notify } from "../common/controls.js";
import { el, refill } from "../common/dom.js";
import { counted, t } from "../common/words.js";

const MOST_TICKED = 100;

const tray = el("aside", { class: "tray", "aria-label": t("tickedPages"), hidden: true });
/** @type {number[]} */
let ticked = [];

/** @param {number[]} pageIds */
export function openComparison(pageIds) {
  const url = chrome.runtime.getURL(`compare/compare.html?pages=${pageIds.join(",")}`);
  return chrome.tabs.create({ url });
}

/** @param {PageLink} page @param {number} [companion] A page that the first tick takes along. */
export function tickBox({ id, title, url }, companion) {
  const onchange = () => {
    if (!box.checked) return store(ticked.filter((other) => other !== id));
    if (ticked.length < MOST_TICKED) {
      return store([...(ticked.length || !companion ? ticked : [companion]), id]);
    }
    box.checked = false;
    return notify(t("mostTicked", MOST_TICKED));
  };
  /** @type {HTMLInputElement} */
  const box = el("input", {
    type: "checkbox",
    "aria-label": t("tickPage", title || url),
    "data-page": id,
    "data-key": `tick-${id}`,
    checked: ticked.includes(id),
    onchange,
  });
  return el("label", { class: "tick", title: t("tickHint") }, box);
}

/** @param {HTMLElement} row @param {PageLink} page @param {number} [companion] */
export function withTick(row, page, companion) {
  row.prepend(tickBox(page, companion));
  return row;
}

/** @param {number[]} pageIds */
function store(pageIds) {
  show(pageIds);
  return chrome.storage.session.set({ ticked });
}

/** @param {unknown} pageIds */
function show(pageIds) {
  ticked = Array.isArray(pageIds) ? pageIds : [];
  for (const box of document.querySelectorAll("input")) {
    if (box.dataset.page) box.checked = ticked.includes(Number(box.dataset.page));
  }
  const compare = async () => {
    await openComparison(ticked);
    await store([]);
  };
  tray.hidden = ticked.length === 0;
  refill(
    tray,
    el("span", { role: "status" }, counted("pages", ticked.length)),
    button(t("clearTicks"), () => store([]), "quiet"),
    button(t("compare"), compare, "primary"),
  );
}

document.body.append(tray);
chrome.storage.onChanged.addListener(({ ticked }) => ticked && show(ticked.newValue));
chrome.storage.session.get("ticked").then((stored) => show(stored.ticked));
