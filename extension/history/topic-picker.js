// Choose one topic or theme from a list that narrows as the user types.

import { askInDialog } from "../common/dialogs.js";
import { el, fill } from "../common/dom.js";
import { counted, t } from "../common/words.js";
import { askTopics } from "./topic-requests.js";

const MOST_TOPICS = 100_000;
const MOST_CHOICES_SHOWN = 100;

/**
 * Resolves to null if the user backs out. The choice's id is null for "no topic".
 * @param {{title: string, confirm: string}} wording
 * @param {{themes?: boolean, except?: number, allowsNone?: boolean}} options
 */
export async function pickTopic(wording, { themes = false, except, allowsNone = false }) {
  const top = await topicsIn(null);
  const groups = top.map(async (topic) => {
    if (!topic.is_theme) return themes ? [] : [topic];
    return themes ? [topic] : topicsIn(topic.id);
  });
  const choices = (await Promise.all(groups))
    .flat()
    .filter((topic) => topic.id !== except)
    .sort((a, b) => b.last_seen - a.last_seen);

  const list = el("select", {
    name: "topic",
    size: 10,
    required: true,
    "aria-label": t("yourTopics"),
  });
  const narrow = () => {
    const wanted = fold(filter.value);
    const options = choices
      .filter((topic) => fold(topic.label).includes(wanted))
      .slice(0, MOST_CHOICES_SHOWN)
      .map(({ id, label, size }) =>
        el("option", { value: id }, `${label} · ${counted("pages", size)}`),
      );
    fill(list, allowsNone && !wanted && el("option", { value: "none" }, t("noTopic")), options);
  };
  const filter = el("input", {
    type: "search",
    placeholder: t("findTopic"),
    "aria-label": t("findTopic"),
    oninput: narrow,
  });
  narrow();
  const chosen = (await askInDialog(wording, filter, list))?.get("topic");
  return chosen ? { id: chosen === "none" ? null : Number(chosen) } : null;
}

/** @param {number | null} parent @returns {Promise<Topic[]>} */
async function topicsIn(parent) {
  return (await askTopics({ parent, limit: MOST_TOPICS })).topics;
}

/** @param {string} text */
function fold(text) {
  return text.normalize("NFKC").toLowerCase().trim();
}
