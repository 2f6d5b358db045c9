// What the user can do to a pair, in the sidebar or in a comparison.

import { copyText } from "./controls.js";
import { askInDialog, textField } from "./dialogs.js";
import { t } from "./words.js";

/** @typedef {(request: string, fields: object) => Promise<void>} Edit */

/** @param {Pair} pair @param {Edit} edit */
export function pairActions({ attribute, value, origin, original }, edit) {
  /** @param {FormDataEntryValue | null} to */
  const correct = (to) =>
    edit("correct_value", { attribute, original: original ?? value, value: to });
  const askForValue = async () => {
    const wording = { title: t("correctValueOf", attribute), confirm: t("save") };
    const form = await askInDialog(
      wording,
      textField("value", t("value"), value.replaceAll("\n", " ")),
    );
    if (form) await correct(form.get("value"));
  };
  const isOwn = origin === "user";
  return [
    { label: t("copyValue"), action: () => copyText(value) },
    { label: t("copyPair"), action: () => copyText(`${attribute}: ${value}`) },
    !isOwn && { label: t("correctValue"), action: askForValue },
    original !== null && { label: t("undoCorrection"), action: () => correct(original) },
    isOwn
      ? { label: t("removePair"), action: () => edit("remove_pair", { attribute, value }) }
      : { label: t("notAPair"), action: () => edit("hide_attribute", { attribute }) },
  ];
}
