// A value as a link that opens its page, scrolled to that text.

import { attempt } from "../common/controls.js";
import { el, isOpenable } from "../common/dom.js";
import { ask } from "../common/host.js";
import { t } from "../common/words.js";

const LOOKING_MILLISECONDS = 15_000;
const PAUSE_MILLISECONDS = 250;

/** @param {Page} page @param {Pair} pair */
export function sourceLink(page, pair) {
  const attributes = { class: "source", dir: "auto" };
  if (!isOpenable(page.url)) return el("span", attributes, pair.value);
  const href = withTextFragment(page.url, pair);
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    return attempt(() => open(page.url, pair, href));
  };
  const title = t("openSource", pair.attribute, page.site || page.url);
  const link = { href, target: "_blank", rel: "noreferrer", title, onclick };
  return el("a", { ...attributes, ...link }, pair.value);
}

/** The content script knows the exact text. Where it does not read, the browser looks for it.
 * @param {string} url @param {Pair} pair @param {string} fallback */
async function open(url, pair, fallback) {
  const isRead = url.startsWith("http") && !(await ask("admit", { url })).refusal;
  // Firefox scrolls to a text fragment in a window that a click opened, but not in a created tab.
  if (!isRead) return void window.open(fallback, "_blank", "noreferrer");
  const { id } = await chrome.tabs.create({ url });
  if (id === undefined || pair.origin === "markup") return;
  /** @type {number | undefined} */
  let revealed;
  for (const end = Date.now() + LOOKING_MILLISECONDS; Date.now() < end; ) {
    // Reading the page again may renumber its pairs, so the position is checked once more after.
    const position = await positionOf(url, pair);
    if (position !== undefined && position === revealed) return;
    const order = { type: "reveal", position };
    if (await chrome.tabs.sendMessage(id, order).catch(() => false)) revealed = position;
    else await new Promise((resolve) => setTimeout(resolve, PAUSE_MILLISECONDS));
  }
}

/** @param {string} url @param {Pair} pair */
async function positionOf(url, { attribute, subject, value }) {
  /** @type {PageView | null} */
  const view = await ask("page", { url });
  const named = view?.pairs.filter((pair) => pair.attribute === attribute) ?? [];
  const own = named.filter((pair) => pair.subject === subject);
  const candidates = own.length ? own : named;
  return (candidates.find((pair) => pair.value === value) ?? candidates[0])?.position;
}

/** @param {string} url @param {Pair} pair */
function withTextFragment(url, { attribute, value, original }) {
  /** @param {string} text */
  const encoded = (text) => encodeURIComponent(text.toWellFormed()).replaceAll("-", "%2D");
  const text = encoded((original ?? value).split("\n")[0]);
  const mark = url.includes("#") ? "" : "#";
  return `${url}${mark}:~:text=${encoded(attribute)}-,${text}&text=${text}`;
}
