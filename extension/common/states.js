// What a view shows when it has nothing else to: empty, loading and failed.

import { el } from "./dom.js";
import { icon } from "./icons.js";
import { setupLineForThisExtension } from "./setup-line.js";
import { SOURCE } from "./source.js";
import { t } from "./words.js";

const RETRY_MILLISECONDS = 3000;
const SETUP = setupLineForThisExtension();
/** @type {Record<string, string>} */
const REMEDY_COMMANDS = {
  host_missing: SETUP,
  host_moved: SETUP,
  host_stopped: "pageglean doctor",
  host_silent: "pageglean doctor",
  host_outdated: SETUP,
  extension_outdated: SETUP,
  store_too_new: SETUP,
  store_unwritable: "pageglean doctor",
  store_damaged: "pageglean doctor",
  internal_error: "pageglean doctor",
};

/**
 * @param {import("./icons.js").IconName} picture
 * @param {string} title
 * @param {string} text
 * @param {import("./dom.js").Child[]} extras
 */
export function emptyState(picture, title, text, ...extras) {
  const words = [el("p", { class: "state-title" }, title), el("p", {}, text)];
  return el("div", { class: "state" }, icon(picture), words, extras);
}

export function loadingState() {
  const bars = [0, 1, 2].map(() => el("div"));
  return el("div", { class: "loading", role: "status", "aria-label": t("loading") }, bars);
}

/** @param {unknown} error */
export function describeFailure(error) {
  const { code = "internal_error", message } = /** @type {Failure} */ (error);
  const title = t(`failure_${code}`);
  if (!title)
    return { code, title: t("failure_other"), text: message, command: REMEDY_COMMANDS[code] };
  return { code, title, text: t(`remedy_${code}`), command: REMEDY_COMMANDS[code] };
}

/**
 * Names the cause and the remedy. While it is on show, it keeps trying the host.
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failureState(error, retry) {
  const { code, title, text, command } = describeFailure(error);
  const state = emptyState(
    "warning",
    title,
    text,
    ...(command ? commandToCopy(command) : []),
    command === SETUP && !SOURCE && el("p", {}, t("runInDownload")),
  );
  // It may be all that the view shows.
  Object.assign(state.querySelector(".state-title") ?? {}, { role: "heading", ariaLevel: "1" });
  state.classList.add("failure");
  state.dataset.code = code;
  if (/^(?:host|extension|store|disk)_/.test(code)) retryOnceHostAnswers(state, retry);
  return state;
}

/** @param {string} command */
function commandToCopy(command) {
  const onclick = async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = t("copied");
  };
  const attributes = { type: "button", class: "button", "aria-live": "polite", onclick };
  const copy = el("button", attributes, t("copyLine"));
  return [el("code", { class: "command" }, command), copy];
}

/** @param {HTMLElement} state @param {() => unknown} retry */
function retryOnceHostAnswers(state, retry) {
  setTimeout(async () => {
    if (!state.isConnected) return;
    if (document.hidden) return retryOnceHostAnswers(state, retry);
    /** @type {Reply} */
    const { error } = await chrome.runtime.sendMessage({ type: "hello" });
    if (error?.code === state.dataset.code) retryOnceHostAnswers(state, retry);
    else retry();
  }, RETRY_MILLISECONDS);
}
