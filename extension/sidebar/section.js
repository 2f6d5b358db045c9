import { el } from "../common/dom.js";
import { icon } from "../common/icons.js";

/**
 * A titled part of the sidebar that scrolls by itself, and stays folded once the user folds it.
 * @param {{id: string, title: string, count: number, tools?: HTMLElement[]}} heading
 * @param {import("../common/dom.js").Child[]} content
 */
export function section({ id, title, count, tools = [] }, ...content) {
  const pane = el("div", { class: "pane", id: `${id}-pane` }, content);
  /** @param {boolean} isFolded */
  const fold = (isFolded) => {
    pane.hidden = isFolded;
    toggle.setAttribute("aria-expanded", String(!isFolded));
    localStorage.setItem(`folded-${id}`, String(isFolded));
  };
  const toggle = el(
    "button",
    { type: "button", "aria-controls": pane.id, "data-key": id, onclick: () => fold(!pane.hidden) },
    icon("forward"),
    title,
    count > 0 && el("span", { class: "count" }, String(count)),
  );
  fold(localStorage.getItem(`folded-${id}`) === "true");
  const heading = el("div", { class: "section-heading" }, el("h2", {}, toggle), tools);
  return el("section", { id }, heading, pane);
}
