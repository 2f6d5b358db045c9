// One page in a list, and what the user can do to it.

import { menuButton } from "../common/controls.js";
import { el, pageLink } from "../common/dom.js";
import { forgetIfConfirmed } from "../common/forgetting.js";
import { ask } from "../common/host.js";
import { shortDate, t } from "../common/words.js";
import { edit } from "./changes.js";
import { pickTopic } from "./topic-picker.js";

/** @param {PageLink} page @param {HTMLElement} [detail] @param {string} [when]
 * @param {string} [stored] The address of its stored copy. */
export function pageRow(
  page,
  detail,
  when = shortDate(page.last_seen),
  stored = `#/page/${page.id}`,
) {
  const facts = el("p", { class: "muted" }, [page.site, when].filter(Boolean).join(" · "));
  const showStored = { label: t("showStored"), action: () => location.assign(stored) };
  return el(
    "li",
    { class: "page-row" },
    el("div", {}, pageLink(page), facts, detail),
    menuButton(t("pageActions", page.title || page.url), () => [showStored, ...pageActions(page)]),
  );
}

/** @param {PageLink} page @returns {(import("../common/controls.js").MenuItem | false)[]} */
export function pageActions({ id, site }) {
  const move = async () => {
    const choice = await pickTopic(
      { title: t("moveTitle"), confirm: t("moveConfirm") },
      { allowsNone: true },
    );
    if (choice) await edit(ask("move_page", { page_id: id, topic_id: choice.id }));
  };
  /** @param {string} question @param {object} what */
  const forget = async (question, what) => {
    if ((await forgetIfConfirmed(question, what)) && location.hash.split("?")[0] === `#/page/${id}`)
      location.replace("#/");
  };
  return [
    { label: t("move"), action: move },
    {
      label: t("forgetPage"),
      action: () => forget(t("forgetPageQuestion"), { page_ids: [id] }),
      isDanger: true,
    },
    site !== "" && {
      label: t("forgetSite"),
      action: () => forget(t("forgetSiteQuestion", site), { site }),
      isDanger: true,
    },
  ];
}
