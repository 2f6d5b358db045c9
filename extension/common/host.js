// How the extension's pages reach the host, which is always through the background script.

const channel = new BroadcastChannel("pageglean");

/**
 * Rejects with an error that has the `code` of a Failure.
 * @type {Asking<Requests>}
 */
export const ask = async (type, ...[fields]) => {
  const reply = await chrome.runtime.sendMessage({ type, fields: fields ?? {} });
  if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error);
  return reply.result;
};

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  return ask("change_settings", { changes });
}

/** @param {(announcement: Announcement) => void} listener */
export function onAnnouncement(listener) {
  channel.addEventListener("message", (event) => listener(event.data));
}
