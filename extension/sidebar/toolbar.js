// The sidebar's top row: the site, the switches and the menu.

import { iconButton, menuButton } from "../common/controls.js";
import { el } from "../common/dom.js";
import { forgetIfConfirmed } from "../common/forgetting.js";
import { ask, changeSettings } from "../common/host.js";
import { t } from "../common/words.js";

/** @param {TabState} state @param {Settings} settings @param {Page | undefined} page */
export function toolbar({ admission }, { paused, highlights }, page) {
  const highlightSwitch = iconButton("marker", t("highlightsEverywhere"), () =>
    changeSettings({ highlights: !highlights }),
  );
  highlightSwitch.setAttribute("aria-pressed", String(highlights));
  const pauseSwitch = iconButton("pause", t("pauseRecording"), () =>
    changeSettings({ paused: !paused }),
  );
  pauseSwitch.setAttribute("aria-pressed", String(paused));
  const site = admission?.site ?? "Pageglean";
  return [
    el("h1", { title: site }, site),
    highlightSwitch,
    pauseSwitch,
    iconButton("history", t("openHistory"), () =>
      chrome.tabs.create({ url: "/history/history.html" }),
    ),
    menuButton(t("moreActions"), () => [
      ...(admission ? siteItems(admission, page) : []),
      { label: t("settings"), action: () => chrome.runtime.openOptionsPage() },
    ]),
  ];
}

/** @param {Admission} admission @param {Page | undefined} page */
function siteItems({ site, rules }, page) {
  /** @param {Rule} rule @param {string} setLabel @param {string} unsetLabel */
  const toggle = (rule, setLabel, unsetLabel) => ({
    label: t(rule in rules ? unsetLabel : setLabel),
    action: () =>
      ask("set_site_rule", { site: rules[rule] ?? site, rule, enabled: !(rule in rules) }),
  });
  return [
    toggle("no_highlights", "highlightsOffHere", "highlightsOnHere"),
    toggle("block", "blockSite", "unblockSite"),
    page !== undefined && {
      label: t("forgetPage"),
      action: () => forgetIfConfirmed(t("forgetPageQuestion"), { page_ids: [page.id] }),
      isDanger: true,
    },
    {
      label: t("forgetSite"),
      action: () => forgetIfConfirmed(t("forgetSiteQuestion", site), { site }),
      isDanger: true,
    },
  ];
}
