// What the extension's own pages may ask: anything of the host, and a few things of this script.

import { announce, announceEverywhere } from "./announce.js";
import { catchUp } from "./deletions.js";
import { DAY } from "./expiry.js";
import { host } from "./host.js";
import { importPages } from "./past-visits.js";
import { showPaused } from "./toolbar.js";

/** @param {AnyRequest} request */
export async function answerOwnPage(request) {
  if (request.type === "importPages") {
    return importPages(request.fields.pages, request.fields.withForgotten);
  }
  if (request.type === "catchUp") return catchUp(Date.now() - 7 * DAY);
  const result = await host.request(request.type, request.fields);
  if (request.type === "change_settings" && "paused" in request.fields.changes) {
    await showPaused(!!request.fields.changes.paused);
  }
  if (["change_settings", "set_site_rule"].includes(request.type)) {
    void announceEverywhere({ type: "rulesChanged" });
  } else if (["forget", "mask_secrets"].includes(request.type)) {
    void announceEverywhere({ type: "storeChanged" });
  } else if (request.type === "import_part" && Object(result).share_read === null) {
    announce({ type: "storeChanged" });
  }
  return result;
}

/** @param {"paused" | "highlights"} name */
export async function toggleSetting(name) {
  /** @type {AllSettings} */
  const { settings } = await host.request("settings");
  await answerOwnPage({
    type: "change_settings",
    fields: { changes: { [name]: !settings[name] } },
  });
}
