// What the extension's own pages may ask: anything of the host, and a few things of this script.

import { announceEverywhere } from "./announce.js";
import { catchUp, DAY } from "./deletions.js";
import { host } from "./host.js";
import { importPages } from "./past-visits.js";
import { showPaused } from "./toolbar.js";

/** @param {string} type @param {Record<string, Reply["result"]>} [fields] */
export async function answerOwnPage(type, fields = {}) {
  if (type === "importPages") return importPages(fields.pages);
  if (type === "catchUp") return catchUp(Date.now() - 7 * DAY);
  const result = await host.request(type, fields);
  if (type === "change_settings" && "paused" in fields.changes)
    await showPaused(fields.changes.paused);
  if (type === "change_settings" || type === "set_site_rule") {
    void announceEverywhere({ type: "rulesChanged" });
  } else if (type === "forget") {
    void announceEverywhere({ type: "storeChanged" });
  }
  return result;
}

/** @param {"paused" | "highlights"} name */
export async function toggleSetting(name) {
  /** @type {AllSettings} */
  const { settings } = await host.request("settings");
  await answerOwnPage("change_settings", { changes: { [name]: !settings[name] } });
}
