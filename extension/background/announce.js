// Only the extension's own pages can hear this channel: it is tied to their origin.
const channel = new BroadcastChannel("pageglean");

/** Tell the extension's open pages. @param {Announcement} announcement */
export function announce(announcement) {
  channel.postMessage(announcement);
}

/** Tell web pages too. One in the background acts on it when next shown.
 * @param {Announcement} announcement */
export async function announceEverywhere(announcement) {
  announce(announcement);
  for (const { id } of await awakeWebTabs()) {
    // A tab without the content script has nobody to tell.
    if (id !== undefined) chrome.tabs.sendMessage(id, announcement).catch(() => {});
  }
}

export function awakeWebTabs() {
  return chrome.tabs.query({ url: ["http://*/*", "https://*/*"], discarded: false });
}
