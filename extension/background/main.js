// Listeners are added at the top level, as the browser starts this script afresh for any of them.

import { announceEverywhere, awakeWebTabs } from "./announce.js";
import { catchUp, noteRemoval } from "./deletions.js";
import { DAY } from "./expiry.js";
import { HostError, host } from "./host.js";
import { answerAddressBar } from "./omnibox.js";
import { answerPage } from "./recorder.js";
import { answerOwnPage, toggleSetting } from "./requests.js";
import { openSidebarOnClick, showPaused, showTrouble } from "./toolbar.js";

// The page that woke the host is served first.
const CATCH_UP_DELAY_MILLISECONDS = 3000;

openSidebarOnClick();
answerAddressBar();
void enterOpenTabs();

host.onOutcome = async (outcome) => {
  const isTrouble = outcome instanceof HostError;
  const { wasTrouble } = await chrome.storage.session.get("wasTrouble");
  await chrome.storage.session.set({ wasTrouble: isTrouble });
  if (isTrouble) return showTrouble();
  await showPaused(outcome.paused);
  if (wasTrouble) void announceEverywhere({ type: "rulesChanged" });
  setTimeout(() => catchUp(Date.now() - DAY), CATCH_UP_DELAY_MILLISECONDS);
};

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  const isOwnPage = sender.url?.startsWith(chrome.runtime.getURL(""));
  const answer = isOwnPage ? answerOwnPage(message) : answerPage(message, sender);
  answer.then(
    (result) => respond({ result }),
    (error) => {
      const code = error instanceof HostError ? error.code : "internal_error";
      respond({ error: { code, message: error.message } });
    },
  );
  return true;
});

chrome.history.onVisitRemoved.addListener(noteRemoval);
chrome.runtime.onStartup.addListener(() => catchUp(0));

chrome.commands.onCommand.addListener((command) => {
  if (command === "open-history") void chrome.tabs.create({ url: "/history/history.html" });
  // If the host is down, the toolbar button already says so.
  else toggleSetting(command === "toggle-pause" ? "paused" : "highlights").catch(() => {});
});

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  if (reason !== "install" && reason !== "update") return;
  const greeting = await host.request("hello").catch(() => null);
  // A temporary add-on in Firefox is installed anew at each start, and gets no onStartup.
  void catchUp(0);
  if (reason === "install" && (greeting?.empty ?? true)) {
    await chrome.tabs.create({ url: "/welcome/welcome.html" });
  }
});

/** Firefox does this by itself. Chromium would wait until each tab is reloaded. */
async function enterOpenTabs() {
  // No event tells of being turned on again, but that empties this storage, as an update does.
  const { hasEnteredTabs } = await chrome.storage.session.get("hasEnteredTabs");
  if (chrome.sidebarAction || hasEnteredTabs) return;
  await chrome.storage.session.set({ hasEnteredTabs: true });
  const [scripts, styles] = chrome.runtime.getManifest().content_scripts ?? [];
  for (const { id: tabId, status } of await awakeWebTabs()) {
    if (tabId === undefined || status !== "complete") continue;
    const hasScript = chrome.tabs.sendMessage(tabId, { type: "rulesChanged" });
    hasScript
      .catch(async () => {
        await chrome.scripting.insertCSS({
          target: { tabId, allFrames: true },
          files: styles.css ?? [],
        });
        await chrome.scripting.executeScript({ target: { tabId }, files: scripts.js ?? [] });
      })
      // The browser keeps extensions out of some sites, such as its own store.
      .catch(() => {});
  }
}
