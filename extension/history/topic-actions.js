// What the user can do to a topic or a theme.

import { notify } from "../common/controls.js";
import { askInDialog, textField } from "../common/dialogs.js";
import { ask, changeSettings } from "../common/host.js";
import { t } from "../common/words.js";
import { edit } from "./changes.js";
import { reopen } from "./reopening.js";
import { forgetTopic } from "./topic-forgetting.js";
import { pickTopic } from "./topic-picker.js";

const LONGEST_NAME = 100;

/** @param {Topic} topic */
export function topicActions(topic) {
  const forget = async () => (await forgetTopic(topic)) && leave(topic.id);
  return [
    { label: t("reopen"), action: () => reopen(topic) },
    { label: t("rename"), action: () => rename(topic) },
    { label: t("merge"), action: () => merge(topic) },
    { label: t(topic.hidden ? "showAgain" : "hide"), action: () => toggleHidden(topic) },
    !topic.hidden && { label: t("hideAndPause"), action: () => hideAndPause(topic) },
    { label: t("forgetTopic"), action: forget, isDanger: true },
  ];
}

/** @param {Topic} topic */
async function rename({ id, label }) {
  const field = textField("label", t("name"), label);
  // The dialog stays open with what was typed. `maxlength` would cut a pasted name without a word.
  field.addEventListener("input", ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    const { length } = [...input.value.trim()];
    input.setCustomValidity(length > LONGEST_NAME ? t("nameTooLong", LONGEST_NAME, length) : "");
  });
  const form = await askInDialog({ title: t("renameTitle"), confirm: t("save") }, field);
  if (form) await edit(ask("rename_topic", { topic_id: id, label: String(form.get("label")) }));
}

/** @param {Topic} topic */
async function merge(topic) {
  const wording = { title: t("mergeTitle", topic.label), confirm: t("mergeConfirm") };
  const choice = await pickTopic(wording, { themes: topic.is_theme, except: topic.id });
  if (!choice?.id) return;
  await edit(ask("merge_topics", { topic_id: topic.id, into: choice.id }));
  location.hash = `#/topic/${choice.id}`;
}

/** @param {Topic} topic */
async function toggleHidden({ id, hidden }) {
  await edit(ask("hide_topic", { topic_id: id, hidden: !hidden }));
  if (!hidden) leave(id);
}

/** For someone about to share their screen. @param {Topic} topic */
async function hideAndPause(topic) {
  await changeSettings({ paused: true });
  await toggleHidden(topic);
  notify(t("pausedTitle"));
}

/** @param {number} id */
function leave(id) {
  if (location.hash.split("?")[0] === `#/topic/${id}`) location.replace("#/");
}
