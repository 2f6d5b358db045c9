// The line that installs, upgrades or registers the host on this system, as the README gives it.

import { SOURCE } from "./source.js";

/** With no folder known, the line works in the one that Pageglean was downloaded to. */
export const setupLine = (source = SOURCE, isWindows = navigator.platform.startsWith("Win")) => {
  if (isWindows) {
    // Command Prompt and PowerShell both run this, which they would not a bare path in quotes.
    return source ? `cmd /c call "${source}\\install.cmd"` : ".\\install.cmd";
  }
  return source ? `sh '${source.replaceAll("'", "'\\''")}/install.sh'` : "sh install.sh";
};

/** A store gives the extension an id of its own, which the host must be told to admit. */
export function setupLineForThisExtension() {
  const isFromStore = "update_url" in chrome.runtime.getManifest();
  return setupLine() + (isFromStore ? ` --extension-id ${chrome.runtime.id}` : "");
}
