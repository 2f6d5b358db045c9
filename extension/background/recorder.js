// What a content script may ask. It learns only whether and where to paint.

import { announce } from "./announce.js";
import { HostError, host } from "./host.js";
import { addressRefusal, isReference } from "./private-address.js";
import { profileId } from "./profile.js";
import { showPaused } from "./toolbar.js";

const CLOCK_SLACK_MILLISECONDS = 2000;
const SAME_VISIT_MILLISECONDS = 60 * 60_000;
// Firefox writes a visit to its history a moment after the page has loaded.
const HISTORY_WAITS = [0, 60, 150];

/**
 * @typedef {object} PageMessage
 * @property {string} type
 * @property {string} url
 * @property {boolean} isInsisted
 * @property {Refusal} refusal
 * @property {string} referrer
 * @property {number} openedAt
 * @property {boolean} isReturn
 * @property {VisitStamp} [stamp]
 * @property {object} facts
 * @property {string} nodes
 * @property {number} digest
 */

/** @param {PageMessage} message @param {chrome.runtime.MessageSender} sender */
export async function answerPage(message, sender) {
  const tabId = sender.tab?.id;
  if (tabId === undefined || sender.tab?.incognito) throw refused();
  if (message.type === "styleShadowRoots") {
    const target = { tabId, allFrames: true };
    return chrome.scripting.insertCSS({
      target,
      files: ["/content/highlights.css"],
      origin: "USER",
    });
  }
  if (!["admit", "record", "withhold"].includes(message.type)) throw refused();
  if (new URL(message.url).origin !== new URL(sender.url ?? "").origin) throw refused();
  if (message.type === "record") return record(message, tabId);
  if (message.type === "withhold") return withhold(message);
  announce({ type: "pageOpened", tabId });
  return admit(message);
}

/** @param {PageMessage} message @returns {Promise<Admission>} */
async function admit({ url, isInsisted }) {
  const admission = await host.request("admit", { url });
  const { refusal, rules } = admission;
  // Another browser may have paused or resumed.
  void showPaused(refusal === "paused");
  return {
    ...admission,
    refusal: refusal ?? (isInsisted ? null : addressRefusal(url, rules)),
    isWholeSite: !!(refusal ?? addressRefusal(new URL(url).origin, rules)),
    isReference: isReference(url),
  };
}

/** The host knows the address already, and is told no more of the page than why it was skipped.
 * @param {PageMessage} message */
async function withhold({ url, refusal, stamp }) {
  return host.request("withhold", {
    url,
    reason: refusal === "errorPage" ? "gone" : "private",
    profile: await profileId(),
    visited_at: stamp?.visited_at,
  });
}

function refused() {
  return new HostError("forbidden", "A web page may not ask that.");
}

/** @param {PageMessage} message @param {number} tabId @returns {Promise<Recorded>} */
async function record(message, tabId) {
  const { url, referrer, facts, nodes, isInsisted, digest } = message;
  const stamp = message.stamp ?? (await stampOf(message));
  const fields = {
    url,
    referrer,
    ...stamp,
    profile: await profileId(),
    insisted: isInsisted,
    update: message.stamp !== undefined,
    snapshot: { ...facts, nodes: JSON.parse(nodes) },
  };
  const recorded = await host.record(fields, ({ highlights }) => {
    const found = { type: "pairsFound", digest, highlights };
    // The tab may have closed.
    chrome.tabs.sendMessage(tabId, found, { frameId: 0 }).catch(() => {});
  });
  return { ...recorded, stamp };
}

/**
 * Give the visit the time that the browser's history has for it, so that deleting it there can be
 * followed, and importing the history does not count it again.
 * @param {PageMessage} message
 * @returns {Promise<VisitStamp>}
 */
async function stampOf({ url, openedAt, isReturn }) {
  const earliest = openedAt - (isReturn ? SAME_VISIT_MILLISECONDS : CLOCK_SLACK_MILLISECONDS);
  for (const wait of HISTORY_WAITS) {
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    const visits = await chrome.history.getVisits({ url }).catch(() => []);
    const latest = visits
      // The history also has visits that were synced from other devices, or dated by a wrong clock.
      .filter(
        ({ isLocal, visitTime = 0 }) =>
          isLocal !== false && visitTime <= Date.now() + CLOCK_SLACK_MILLISECONDS,
      )
      .reduce((time, visit) => Math.max(time, visit.visitTime ?? 0), 0);
    if (latest >= earliest) return { visited_at: Math.floor(latest), in_browser_history: true };
  }
  return { visited_at: openedAt, in_browser_history: false };
}
