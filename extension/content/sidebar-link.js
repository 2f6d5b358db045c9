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
    point(reader.painter.positionAt(page, event.clientX, event.clientY, shadowRoots()));
  };
  /** @param {number | null} position */
  const point = (position) => {
    if (position === pointed) return;
    pointed = position;
    port.postMessage({ type: "pointed", position });
  };
  const noteLeaving = () => point(null);
  const sendState = () => {
    port.postMessage({ type: "state", state: reader.state });
    for (const page of documents()) {
      const options = { passive: true, signal: listening.signal };
      page.addEventListener("pointermove", notePointer, options);
      page.documentElement?.addEventListener("pointerleave", noteLeaving, options);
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
