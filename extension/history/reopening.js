// Open a topic's pages again, as a tab group where the browser has them.

import { notify } from "../common/controls.js";
import { isOpenable } from "../common/dom.js";
import { counted } from "../common/words.js";
import { askTopic } from "./topic-requests.js";

const MAIN_PAGES = 10;
const REFUSED = "tabGroupsRefused";

/** @param {Topic} topic */
export async function reopen(topic) {
  // A browser takes the request only during the click, so nothing may be awaited before it.
  const mayName = askToNameGroups();
  const { pages } = await askTopic({ topic_id: topic.id, limit: MAIN_PAGES });
  const urls = pages.map((page) => page.url).filter(isOpenable);
  // Firefox refuses to open a file, which must not keep the other pages closed.
  const tabs = await Promise.all(
    urls.map((url) => chrome.tabs.create({ url, active: false }).catch(() => null)),
  );
  const [first, ...others] = tabs.flatMap((tab) => tab?.id ?? []);
  notify(counted("reopened", tabs.filter(Boolean).length));
  if (first === undefined || !chrome.tabs.group) return;
  const group = await chrome.tabs.group({ tabIds: [first, ...others] });
  if (await mayName) await chrome.tabGroups.update(group, { title: topic.label });
}

/** Making a group needs no permission, but naming it does. A refusal is not asked about again. */
async function askToNameGroups() {
  /** @type {chrome.permissions.Permissions} */
  const wanted = { permissions: ["tabGroups"] };
  if (!chrome.tabs.group) return false;
  if (localStorage.getItem(REFUSED)) return chrome.permissions.contains(wanted);
  const isGranted = await chrome.permissions.request(wanted).catch(() => null);
  if (isGranted === false) localStorage.setItem(REFUSED, "yes");
  return Boolean(isGranted);
}
