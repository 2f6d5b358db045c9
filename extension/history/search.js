// The search box and its filters.

import { el } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";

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
    el("label", {}, el("input", { type: "checkbox", name: "exact" }), t("exact")),
  );
  let timer = 0;
  let typedAddress = "";
  const search = () => {
    const filled = inputs
      .filter((input) => (input.type === "checkbox" ? input.checked : input.value.trim()))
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
    for (const input of inputs) {
      if (input.type === "checkbox") input.checked = parameters.has(input.name);
      else input.value = parameters.get(input.name) ?? "";
    }
  };
  return { element, show };
}
