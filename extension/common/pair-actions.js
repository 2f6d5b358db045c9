// What the user can do to a pair, in the sidebar or in a comparison.

import { copyText } from "./controls.js";
import { askInDialog, textField } from "./dialogs.js";
import { ask } from "./host.js";
import { t } from "./words.js";

/** @typedef {"correct_value" | "hide_pair" | "hide_attribute" | "add_pair" | "remove_pair"} Editing */
/** @typedef {<Type extends Editing>(request: Type, fields: Omit<Fields<Type>, "page_id">) => Promise<void>} Edit */

/** @template {Editing} Type
 * @param {number} pageId @param {Type} request @param {Omit<Fields<Type>, "page_id">} fields */
export function editPair(pageId, request, fields) {
  const whole = /** @type {Fields<Editing>} */ (
    /** @type {object} */ ({ page_id: pageId, ...fields })
  );
  return ask(/** @type {Editing} */ (request), whole);
}

/** @param {Pair} pair @param {Edit} edit */
export function pairActions({ subject, attribute, value, origin, original }, edit) {
  /** @param {string} to */
  const correct = (to) =>
    edit("correct_value", { subject, attribute, original: original ?? value, value: to });
  const askForValue = async () => {
    const wording = { title: t("correctValueOf", attribute), confirm: t("save") };
    const form = await askInDialog(
      wording,
      textField("value", t("value"), value.replaceAll("\n", " ")),
    );
    if (form) await correct(String(form.get("value")));
  };
  const hide = () => edit("hide_pair", { subject, attribute, value: original ?? value });
  const isOwn = origin === "user";
  return [
    { label: t("copyValue"), action: () => copyText(value) },
    { label: t("copyPair"), action: () => copyText(`${attribute}: ${value}`) },
    !isOwn && { label: t("correctValue"), action: askForValue },
    original !== null && { label: t("undoCorrection"), action: () => correct(original) },
    isOwn
      ? { label: t("removePair"), action: () => edit("remove_pair", { attribute, value }) }
      : { label: t("notAPair"), action: hide },
    !isOwn && { label: t("hideOnSite"), action: () => edit("hide_attribute", { attribute }) },
  ];
}
