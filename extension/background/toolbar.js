// The toolbar button: what it shows, and what it opens.

/** @type {boolean | undefined} */
let isShownPaused;

/** @param {boolean} isPaused */
export async function showPaused(isPaused) {
  if (isPaused === isShownPaused) return;
  isShownPaused = isPaused;
  const name = isPaused ? "paused" : "icon";
  const title = isPaused ? chrome.i18n.getMessage("toolbarPaused") : "Pageglean";
  await Promise.all([
    chrome.action.setIcon({ path: { 16: `/icons/${name}-16.png`, 32: `/icons/${name}-32.png` } }),
    chrome.action.setTitle({ title }),
    chrome.action.setBadgeText({ text: "" }),
  ]);
}

export async function showTrouble() {
  isShownPaused = undefined;
  await Promise.all([
    chrome.action.setBadgeBackgroundColor({ color: "#b3261e" }),
    chrome.action.setBadgeText({ text: "!" }),
    chrome.action.setTitle({ title: chrome.i18n.getMessage("toolbarTrouble") }),
  ]);
}

export function openSidebarOnClick() {
  if (chrome.sidePanel) {
    void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
    return;
  }
  chrome.action.onClicked.addListener((tab) => {
    if (chrome.sidebarAction) return void chrome.sidebarAction.toggle();
    // A browser without a side panel gets a narrow window that follows this one.
    const url = `/sidebar/sidebar.html?window=${tab.windowId}`;
    void chrome.windows.create({ url, type: "popup", width: 380, height: 800 });
  });
}
