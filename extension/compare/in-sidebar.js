// What the sidebar shows of other pages' values.

import { iconButton } from "../common/controls.js";
import { el, pageLink } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { counted, shortDate, t } from "../common/words.js";
import { conversionNote, historyNote, labelNote, note, sourceNote } from "./notes.js";
import { sourceLink } from "./open-source.js";
import { openComparison } from "./ticks.js";

const MOST_SAME_THINGS = 4;

/** They stay unfolded from page to page, for someone who is watching the weights.
 * @type {Set<string>} */
const unfolded = new Set();

/** Add to a pair's row what it was before, and what other pages gave for it.
 * @param {HTMLElement} row @param {Pair} pair @param {Elsewhere} elsewhere */
export function withOtherValues(row, pair, { attributes, sources }) {
  row.classList.toggle("kept", pair.last_shown !== null);
  const past = historyNote(pair);
  if (past) row.querySelector(".pair-text")?.append(past);
  /** @param {Cell} cell */
  const holdsPair = (cell) => cell.pairs.some(({ position }) => position === pair.position);
  const others = attributes.find(({ own }) => own.some(holdsPair));
  const own = others?.own.find(holdsPair);
  if (!others || !own) return row;
  const name = `${pair.attribute}\n${pair.subject}`;
  const list = el("ul", { class: "other-values" });
  /** @param {boolean} isOpen */
  const unfold = (isOpen) => {
    if (isOpen) unfolded.add(name);
    else unfolded.delete(name);
    toggle.setAttribute("aria-expanded", String(isOpen));
    list.replaceChildren(...(isOpen ? valuesInOrder(own, others, sources) : []));
  };
  const label = counted("otherValues", others.values.length);
  const toggle = el(
    "button",
    {
      type: "button",
      class: "unfold",
      title: label,
      "aria-label": `${pair.attribute}: ${label}`,
      "data-key": `unfold-${pair.position}`,
      onclick: () => {
        unfold(!list.hasChildNodes());
        row.scrollIntoView({ block: "nearest" });
      },
    },
    String(others.values.length),
    icon("forward"),
  );
  unfold(unfolded.has(name));
  row.append(toggle, list);
  return row;
}

/** Among quantities, this page's own shows where it stands.
 * @param {Cell} own @param {OtherValues} others @param {Source[]} sources */
function valuesInOrder(own, { values, unit }, sources) {
  const items = values.map(({ source, cell }) => otherValue(sources[source], cell, unit));
  if (own.number === undefined || values.length < 2) return items;
  const value = el("span", { dir: "auto" }, own.pairs[0].value);
  const amount = el(
    "p",
    { class: "amount" },
    value,
    conversionNote(own, unit),
    note(t("thisPage")),
  );
  const place = values.filter(({ cell }) => (cell.rank ?? 0) < (own.rank ?? 0)).length;
  return items.toSpliced(place, 0, el("li", { class: "own" }, amount));
}

/** @param {Source} source @param {Cell} cell @param {string | null} unit */
function otherValue(source, cell, unit) {
  const { page, name } = source;
  const values = cell.pairs.map((pair) => sourceLink(page, pair));
  return el(
    "li",
    {},
    el("p", { class: "amount" }, values, conversionNote(cell, unit), labelNote(cell)),
    el("p", { class: "note cut", dir: "auto", title: name }, name),
    sourceNote(source),
  );
}

/** The very same product or company on other pages. @param {Elsewhere} elsewhere */
export function sameThings({ same }) {
  const rows = same.slice(0, MOST_SAME_THINGS).map(({ source, proof, price }) => {
    const { page, name, seen_at } = source;
    return el(
      "li",
      { title: name },
      pageLink({ url: page.url, title: page.site || name }),
      price && sourceLink(page, price),
      note(`${t(`proof_${proof}`)} · ${shortDate(seen_at)}`),
    );
  });
  if (rows.length === 0) return false;
  return el("div", { class: "same-things" }, el("h3", {}, t("sameThing")), el("ul", {}, rows));
}

/** @param {Page} page @param {Elsewhere} elsewhere */
export function compareButton(page, { attributes, sources }) {
  const giving = attributes.flatMap(({ values }) => values.map(({ source }) => source));
  const others = sources.filter((_, place) => giving.includes(place));
  const pageIds = [...new Set([page.id, ...others.map((source) => source.page.id)])];
  if (pageIds.length < 2) return [];
  return [iconButton("table", t("compareSimilar"), () => openComparison(pageIds))];
}
