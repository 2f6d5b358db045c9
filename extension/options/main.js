import { attempt, button } from "../common/controls.js";
import { byId, el, fill, refill } from "../common/dom.js";
import { forgetIfConfirmed } from "../common/forgetting.js";
import { historyImport } from "../common/history-import.js";
import { ask, changeSettings, onAnnouncement } from "../common/host.js";
import { failureState, loadingState } from "../common/states.js";
import { counted, DAY, t, translatePage } from "../common/words.js";
import { limitField, siteList } from "./fields.js";
import { filesCard } from "./files.js";
import { secretsCard } from "./secrets.js";

const PERIODS = { lastHour: DAY / 24, lastDay: DAY, lastWeek: 7 * DAY, lastFourWeeks: 28 * DAY };
const REFRESH_MILLISECONDS = 2000;

const sections = byId("sections");
// Made once, so that drawing again does not interrupt their work.
const [importer, files, secrets] = [historyImport(), filesCard(), secretsCard()];

async function draw() {
  try {
    /** @type {[AllSettings, chrome.commands.Command[]]} */
    const [all, commands] = await Promise.all([ask("settings"), chrome.commands.getAll()]);
    const { settings, rules } = all;
    refill(
      sections,
      card(
        "recording",
        toggle(settings, "paused"),
        toggle(settings, "allowed_sites_only"),
        siteList("block", rules),
        siteList("allow", rules),
        siteList("trust", rules),
      ),
      card("highlights", toggle(settings, "highlights"), siteList("no_highlights", rules)),
      card(
        "keeping",
        el("p", {}, t("storeSize", counted("pages", all.pages), Math.ceil(all.bytes / 1e6))),
        el("p", {}, el("code", { class: "command" }, all.folder)),
        ...(all.rereading ? [rereadingProgress(all)] : []),
        toggle(settings, "follow_browser_deletions"),
        limitField(settings, "most_days"),
        limitField(settings, "most_megabytes"),
      ),
      card(
        "forgetting",
        el("p", { class: "muted" }, t("forgettingText")),
        forgetPeriod(),
        forgetDates(),
      ),
      card("secretsTitle", ...secrets),
      card("importTitle", importer),
      card("filesTitle", ...files),
      card("shortcuts", shortcutList(commands), el("p", { class: "muted" }, t("shortcutsText"))),
    );
  } catch (error) {
    fill(sections, failureState(error, draw));
  }
}

/** @param {string} title @param {HTMLElement[]} content */
function card(title, ...content) {
  return el("section", { class: "card" }, el("h2", {}, t(title)), content);
}

/**
 * @param {Settings} settings
 * @param {"paused" | "allowed_sites_only" | "highlights" | "follow_browser_deletions"} name
 */
function toggle(settings, name) {
  const onchange = () => attempt(() => changeSettings({ [name]: input.checked })).then(draw);
  /** @type {HTMLInputElement} */
  const input = el("input", {
    type: "checkbox",
    name,
    "data-key": name,
    checked: settings[name],
    onchange,
  });
  const help = el("span", { class: "muted" }, t(`help_${name}`));
  return el("label", { class: "switch" }, input, el("span", {}, t(`setting_${name}`)), help);
}

/** It keeps itself up to date, since drawing the whole page again would lose what is being typed.
 * @param {AllSettings} all */
function rereadingProgress(all) {
  const [text, progress] = [el("span", { class: "muted" }), el("progress")];
  const row = el("label", { class: "actions task-controls", id: "rereading" }, text, progress);
  /** @param {AllSettings} latest */
  const show = ({ pages, rereading }) => {
    if (!rereading) return row.remove();
    text.textContent = t("rereading", pages - rereading, pages);
    Object.assign(progress, { max: pages, value: pages - rereading });
    const refresh = () => row.isConnected && ask("settings").then(show, () => row.remove());
    setTimeout(refresh, REFRESH_MILLISECONDS);
  };
  show(all);
  return row;
}

function forgetPeriod() {
  const choices = [...Object.keys(PERIODS), "everything"].map((value) =>
    el("option", { value }, t(value)),
  );
  const select = el("select", { name: "period", "aria-label": t("period") }, choices);
  const forget = () => {
    const length = PERIODS[/** @type {keyof typeof PERIODS} */ (select.value)];
    if (!length) return forgetIfConfirmed(t("forgetEverythingQuestion"), { everything: true });
    const period = [Date.now() - length, Date.now()];
    return forgetIfConfirmed(t("forgetPeriodQuestion", t(select.value)), { period });
  };
  return el("div", { class: "actions" }, select, button(t("forgetPeriod"), forget, "danger"));
}

function forgetDates() {
  const [from, to] = ["from", "to"].map((name) =>
    el("input", { type: "date", name, required: true, "aria-label": t(`date_${name}`) }),
  );
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const [first, last] = [from.value, to.value].sort();
    const period = [Date.parse(`${first}T00:00`), Date.parse(`${last}T23:59:59.999`)];
    return attempt(() =>
      forgetIfConfirmed(t("forgetPeriodQuestion", t("dateRange", first, last)), { period }),
    );
  };
  const submit = el("button", { class: "button danger" }, t("forgetDates"));
  return el("form", { class: "actions", onsubmit }, from, "–", to, submit);
}

/** @param {chrome.commands.Command[]} commands */
function shortcutList(commands) {
  const rows = commands.flatMap(({ name, description, shortcut }) => [
    el("dt", {}, name === "_execute_action" ? t("commandSidebar") : description),
    el("dd", {}, shortcut ? el("kbd", {}, shortcut) : t("noShortcut")),
  ]);
  return el("dl", { class: "shortcuts" }, rows);
}

translatePage();
fill(sections, loadingState());
onAnnouncement(({ type }) => type !== "pageOpened" && draw());
await draw();
