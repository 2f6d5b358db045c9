// What the user can do to a topic or a theme.

import { notify } from "../common/controls.js";
import { askInDialog, textField } from "../common/dialogs.js";
import { isOpenable } from "../common/dom.js";
import { forgetIfConfirmed } from "../common/forgetting.js";
import { ask, changeSettings } from "../common/host.js";
import { counted, t } from "../common/words.js";
import { redraw } from "./redraw.js";
import { pickTopic } from "./topic-picker.js";

const MAIN_PAGES = 5;

/** @param {Topic} topic */
export function topicActions(topic) {
  return [
    { label: t("reopen"), action: () => reopen(topic) },
    { label: t("rename"), action: () => rename(topic) },
    { label: t("merge"), action: () => merge(topic) },
    { label: t(topic.hidden ? "showAgain" : "hide"), action: () => toggleHidden(topic) },
    !topic.hidden && { label: t("hideAndPause"), action: () => hideAndPause(topic) },
    { label: t("forgetTopic"), action: () => forget(topic), isDanger: true },
  ];
}

/** @param {Topic} topic */
export async function reopen(topic) {
  /** @type {{pages: PageLink[]}} */
  const { pages } = await ask("topic", { topic_id: topic.id, limit: MAIN_PAGES });
  const urls = pages.map((page) => page.url).filter(isOpenable);
  await Promise.all(urls.map((url) => chrome.tabs.create({ url, active: false })));
  notify(counted("reopened", urls.length));
}

/** @param {Topic} topic */
async function rename({ id, label }) {
  const form = await askInDialog(
    { title: t("renameTitle"), confirm: t("save") },
    textField("label", t("name"), label),
  );
  if (!form) return;
  await ask("rename_topic", { topic_id: id, label: form.get("label") });
  redraw();
}

/** @param {Topic} topic */
async function merge(topic) {
  const wording = { title: t("mergeTitle", topic.label), confirm: t("mergeConfirm") };
  const choice = await pickTopic(wording, { themes: topic.children > 0, except: topic.id });
  if (!choice) return;
  await ask("merge_topics", { topic_id: topic.id, into: choice.id });
  location.hash = `#/topic/${choice.id}`;
  redraw();
}

/** @param {Topic} topic */
async function toggleHidden({ id, hidden }) {
  await ask("hide_topic", { topic_id: id, hidden: !hidden });
  if (!hidden) leave(id);
  redraw();
}

/** For someone about to share their screen. @param {Topic} topic */
async function hideAndPause(topic) {
  await changeSettings({ paused: true });
  await toggleHidden(topic);
  notify(t("pausedTitle"));
}

/** @param {Topic} topic */
async function forget({ id, label, size }) {
  const question = t("forgetTopicQuestion", label, counted("pages", size));
  if (await forgetIfConfirmed(question, { topic_id: id })) leave(id);
}

/** @param {number} id */
function leave(id) {
  if (location.hash.split("?")[0] === `#/topic/${id}`) location.replace("#/");
}
