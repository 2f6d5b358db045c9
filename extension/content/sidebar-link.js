// Talk with an open sidebar. With none open, the pointer is not followed.

const LONGEST_SELECTION = 2000;

/** @param {chrome.runtime.Port} port @param {Reader} reader */
function linkSidebar(port, reader) {
  const listening = new AbortController();
  /** @type {number | null} */
  let pointed = null;
  const shadowRoots = () => reader.roots.filter((root) => "host" in root);
  const documents = () => reader.roots.filter((root) => "defaultView" in root);

  /** @param {PointerEvent} event */
  const notePointer = (event) => {
    const page = /** @type {Document} */ (event.currentTarget);
    const position = reader.painter.positionAt(page, event.clientX, event.clientY, shadowRoots());
    if (position === pointed) return;
    pointed = position;
    port.postMessage({ type: "pointed", position });
  };
  const sendState = () => {
    port.postMessage({ type: "state", state: reader.state });
    for (const page of documents()) {
      page.addEventListener("pointermove", notePointer, {
        passive: true,
        signal: listening.signal,
      });
    }
  };
  const selectedText = () => {
    const selections = documents().map((page) => page.getSelection());
    const chosen = selections.find((each) => each?.anchorNode && !each.isCollapsed);
    const isTyped = !chosen?.anchorNode || isTyping(chosen.anchorNode);
    return isTyped ? "" : chosen.toString().slice(0, LONGEST_SELECTION);
  };

  reader.stateListeners.add(sendState);
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    listening.abort();
    reader.stateListeners.delete(sendState);
  });
  port.onMessage.addListener((/** @type {SidebarOrder} */ order) => {
    if (order.type === "reveal") reader.painter.reveal(order.position);
    else if (order.type === "reread") reader.reread();
    else if (order.type === "insist") reader.insist();
    else port.postMessage({ type: "selection", text: selectedText() });
  });
  sendState();
}
