import { notify } from "./controls.js";
import { askInDialog } from "./dialogs.js";
import { el } from "./dom.js";
import { ask } from "./host.js";
import { counted, t } from "./words.js";

/**
 * Ask first, as nothing brings a forgotten page back. Resolves to whether the user went ahead.
 * @param {string} question
 * @param {object} what The fields of the host's `forget` request.
 */
export async function forgetIfConfirmed(question, what) {
  const wording = { title: question, confirm: t("forget"), isDanger: true };
  if (!(await askInDialog(wording, el("p", {}, t("forgetWarning"))))) return false;
  const { forgotten, erased } = await ask("forget", what);
  notify(`${counted("forgotten", forgotten)} ${erased ? "" : t("erasing")}`);
  return true;
}
