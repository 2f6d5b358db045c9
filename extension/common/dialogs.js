// Questions that wait for an answer.

import { el } from "./dom.js";
import { t } from "./words.js";

/**
 * Resolves to the form's values, or to null if the user backs out.
 * @param {{title: string, confirm: string, isDanger?: boolean}} wording
 * @param {import("./dom.js").Child[]} content
 * @returns {Promise<FormData | null>}
 */
export function askInDialog({ title, confirm, isDanger }, ...content) {
  return new Promise((resolve) => {
    const cancel = {
      type: "button",
      class: "button",
      autofocus: isDanger,
      onclick: () => dialog.close(),
    };
    const form = el(
      "form",
      { method: "dialog" },
      el("h2", { id: "dialog-title" }, title),
      content,
      el(
        "div",
        { class: "actions" },
        el("button", cancel, t("cancel")),
        el("button", { class: `button ${isDanger ? "danger" : "primary"}`, value: "yes" }, confirm),
      ),
    );
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? new FormData(form) : null);
    };
    /** @type {HTMLDialogElement} */
    const dialog = el("dialog", { "aria-labelledby": "dialog-title", onclose }, form);
    document.body.append(dialog);
    dialog.showModal();
    dialog.querySelector("input")?.select();
  });
}

/** @param {string} name @param {string} label @param {string} [value] */
export function textField(name, label, value = "") {
  const input = el("input", {
    name,
    value,
    required: true,
    pattern: ".*\\S.*",
    autocomplete: "off",
  });
  return el("label", { class: "field" }, el("span", {}, label), input);
}
