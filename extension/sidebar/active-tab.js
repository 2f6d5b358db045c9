// Follow the active tab of this window, through a port to its content script.

import { onAnnouncement } from "../common/host.js";

export class ActiveTab {
  /** @type {TabState} */
  state = { phase: "reading" };
  /** @type {(state: TabState) => void} */
  onState = () => {};
  /** @type {(position: number | null) => void} */
  onPointed = () => {};
  /** @type {(text: string) => void} */
  #onSelection = () => {};
  /** @type {chrome.runtime.Port | null} */
  #port = null;
  #hasAnswered = false;
  #tabId = -1;

  async follow() {
    const asked = new URLSearchParams(location.search).get("window");
    const windowId = asked ? Number(asked) : (await chrome.windows.getCurrent()).id;
    chrome.tabs.onActivated.addListener((active) => {
      if (active.windowId === windowId) this.#switchTo(active.tabId);
    });
    // In Firefox, a port opened just as a page is left may neither answer nor close.
    chrome.tabs.onUpdated.addListener((tabId, change) => {
      if (change.status) this.#reconnect(tabId);
    });
    onAnnouncement((news) => {
      if (news.type === "pageOpened" && !this.#hasAnswered) this.#reconnect(news.tabId);
    });
    const [tab] = await chrome.tabs.query({ active: true, windowId });
    if (tab?.id !== undefined && this.#tabId < 0) this.#switchTo(tab.id);
  }

  /** @param {SidebarOrder} order */
  send(order) {
    this.#port?.postMessage(order);
  }

  /** @returns {Promise<string>} */
  selectedText() {
    if (!this.#port) return Promise.resolve("");
    return new Promise((resolve) => {
      this.#onSelection = resolve;
      this.send({ type: "selection" });
    });
  }

  /** @param {number} tabId */
  #switchTo(tabId) {
    this.#tabId = tabId;
    this.onPointed(null);
    this.#setState({ phase: "reading" });
    this.#reconnect(tabId);
  }

  /** @param {number} tabId */
  #reconnect(tabId) {
    if (tabId !== this.#tabId) return;
    this.#port?.disconnect();
    const port = chrome.tabs.connect(tabId, { frameId: 0 });
    this.#port = port;
    this.#hasAnswered = false;
    port.onMessage.addListener((message) => {
      if (port !== this.#port) return;
      this.#hasAnswered = true;
      if (message.type === "state") this.#setState(message.state);
      else if (message.type === "pointed") this.onPointed(message.position);
      else this.#onSelection(message.text);
    });
    port.onDisconnect.addListener(async () => {
      void chrome.runtime.lastError;
      if (port !== this.#port) return;
      this.#port = null;
      if (this.#hasAnswered) return this.#switchTo(tabId);
      const tab = await chrome.tabs.get(tabId).catch(() => null);
      if (tabId !== this.#tabId || this.#port) return;
      this.#setState({ phase: tab?.status === "loading" ? "reading" : "unreadable" });
    });
  }

  /** @param {TabState} state */
  #setState(state) {
    // Drawing the same again would close an open menu.
    if (state.phase !== "reading" && JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    this.onState(state);
  }
}
