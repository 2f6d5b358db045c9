// Searching from the address bar: the manifest's keyword, a space, and suggestions as one types.

import { isOpenable } from "../common/dom.js";
import { addressOfPassage, addressOfStoredPassage } from "../common/passages.js";
import { shortDate, t } from "../common/words.js";
import { host } from "./host.js";

const SUGGESTIONS = 6;
const LONGEST_TITLE = 90;
const CHARACTERS_BEFORE_MATCH = 25;
const LOADING_MILLISECONDS = 20_000;
const IS_FIREFOX = Boolean(chrome.sidebarAction);
// Chromium reads a description as XML. Firefox shows it as it is.
const READS_MARKUP = !IS_FIREFOX;

/** The latest suggestions, by the text that each puts in the bar. */
let suggested = /** @type {Map<string, Protocol.Hit>} */ (new Map());
let latestText = "";
let lastSearch = Promise.resolve();

export function answerAddressBar() {
  chrome.omnibox.onInputStarted.addListener(() => {
    void chrome.omnibox.setDefaultSuggestion({ description: asText(t("searchPrompt")) });
  });
  chrome.omnibox.onInputChanged.addListener((text, suggest) => {
    latestText = text;
    // One search at a time, and none for what has been typed over meanwhile.
    lastSearch = lastSearch
      .then(async () => {
        const found = text === latestText ? await suggestions(text) : [];
        if (text === latestText) suggest(found);
      })
      // If the host is down, the history view says so, and Enter leads there.
      .catch(() => {});
  });
  chrome.omnibox.onInputEntered.addListener(open);
}

/** @param {string} query */
export async function suggestions(query) {
  const { hits } = await host.request("find", { query, limit: SUGGESTIONS });
  suggested = new Map(hits.map((hit) => [hit.page.url, hit]));
  return hits.map((hit) => ({ content: hit.page.url, description: describe(hit) }));
}

/** A suggestion opens its page, and anything else the whole list of results.
 * @param {string} text @param {string} disposition */
export async function open(text, disposition) {
  const hit = suggested.get(text);
  const results = inHistory(`#/search?${new URLSearchParams({ q: text })}`);
  const url = hit ? destinationOf(hit) : (await isStoredWebPage(text)) ? text : results;
  const tab = await (disposition === "currentTab"
    ? chrome.tabs.update({ url })
    : chrome.tabs.create({ url, active: disposition === "newForegroundTab" }));
  if (IS_FIREFOX && hit && tab?.id !== undefined) showPassageOnceLoaded(tab.id, hit);
}

/** Firefox ignores a text fragment in an address that an extension opens.
 * @param {number} tabId @param {Protocol.Hit} hit */
function showPassageOnceLoaded(tabId, { page, anchors }) {
  /** @param {number} id @param {{status?: string}} change @param {chrome.tabs.Tab} tab */
  const listener = (id, { status }, { url }) => {
    if (id !== tabId || status !== "complete" || url?.split("#")[0] !== page.url.split("#")[0])
      return;
    stop();
    /** @param {string[]} texts */
    const func = (texts) => texts.some((text) => Reflect.get(window, "find").call(window, text));
    // The browser keeps extensions out of some sites.
    chrome.scripting.executeScript({ target: { tabId }, func, args: [anchors] }).catch(() => {});
  };
  const stop = () => chrome.tabs.onUpdated.removeListener(listener);
  chrome.tabs.onUpdated.addListener(listener);
  setTimeout(stop, LOADING_MILLISECONDS);
}

/** The browser may have stopped this script since it made the suggestion. @param {string} url */
async function isStoredWebPage(url) {
  return isWebAddress(url) && (await host.request("page", { url }).catch(() => null)) !== null;
}

/** @param {Protocol.Hit} hit */
function destinationOf(hit) {
  // An extension may not open a file.
  return isWebAddress(hit.page.url)
    ? addressOfPassage(hit)
    : inHistory(addressOfStoredPassage(hit));
}

/** @param {string} url */
function isWebAddress(url) {
  return isOpenable(url) && !url.startsWith("file:");
}

/** @param {string} fragment */
function inHistory(fragment) {
  return chrome.runtime.getURL("history/history.html") + fragment;
}

/** @param {Protocol.Hit} hit */
function describe({ page, snippet, visited_at, is_loose }) {
  const title = [...(page.title || page.url)].slice(0, LONGEST_TITLE).join("");
  const facts = [page.site, shortDate(visited_at), is_loose && t("looseMatch")].filter(Boolean);
  const [before, ...rest] = snippet;
  const isLong = rest.length > 0 && before.length > CHARACTERS_BEFORE_MATCH;
  const pieces = [isLong ? `…${before.slice(-CHARACTERS_BEFORE_MATCH)}` : before, ...rest];
  const passage = pieces.map((piece, place) => styled(place % 2 ? "match" : "dim", piece)).join("");
  return [asText(title), styled("url", facts.join(" · ")), passage].filter(Boolean).join(" – ");
}

/** @param {"match" | "dim" | "url"} style @param {string} text */
function styled(style, text) {
  return READS_MARKUP && text ? `<${style}>${asText(text)}</${style}>` : asText(text);
}

/** Without what XML forbids, or what would reverse the text after it. @param {string} text */
function asText(text) {
  const plain = text.toWellFormed().replace(/[\p{Cc}\p{Bidi_Control}\ufffe\uffff]/gu, " ");
  return READS_MARKUP ? plain.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`) : plain;
}
