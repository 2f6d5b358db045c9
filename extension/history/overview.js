// The first view: a map of the themes, then each with its topics, recent ones first.

import { el } from "../common/dom.js";
import { historyImport } from "../common/history-import.js";
import { ask } from "../common/host.js";
import { emptyState } from "../common/states.js";
import { t } from "../common/words.js";
import { redraw } from "./redraw.js";
import { themeMap } from "./theme-map.js";
import { hiddenLink, topicCards } from "./topic-cards.js";

// The map shows the largest of this many recent themes.
const MOST_THEMES_MAPPED = 200;
const REGROUPING_CHECK_MILLISECONDS = 2000;

/** @param {boolean} withHidden */
export async function overview(withHidden) {
  /** @type {{topics: Topic[], regrouping: boolean}} */
  const { topics, regrouping } = await ask("topics", {
    hidden: withHidden,
    limit: MOST_THEMES_MAPPED,
  });
  const heading = el(
    "div",
    { class: "heading" },
    el("h1", { tabindex: -1 }, t("yourTopics")),
    regrouping && regroupingNote(),
    hiddenLink("#/", withHidden),
  );
  if (topics.length) {
    return [heading, themeMap(topics), await topicCards(null, withHidden)];
  }
  const { empty } = await ask("hello");
  if (empty)
    return [heading, emptyState("history", t("noHistory"), t("noHistoryText"), historyImport())];
  return [heading, emptyState("topic", t("noTopics"), t("noTopicsText"))];
}

/** Shown until the host has finished, and then the view is drawn again. */
function regroupingNote() {
  const note = el("p", { class: "muted", role: "status" }, t("regrouping"));
  const check = async () => {
    if (!note.isConnected) return;
    const isBusy =
      document.hidden || (await ask("topics", { limit: 1 }).catch(() => ({}))).regrouping;
    if (isBusy) setTimeout(check, REGROUPING_CHECK_MILLISECONDS);
    else if (note.isConnected) redraw();
  };
  setTimeout(check, REGROUPING_CHECK_MILLISECONDS);
  return note;
}
