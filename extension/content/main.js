// The content scripts are classic scripts that share one scope. The manifest gives their order.

if (/html/.test(document.contentType)) {
  const reader = new Reader();
  chrome.runtime.onConnect.addListener((port) => linkSidebar(port, reader));
  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    if (message.type === "rulesChanged") reader.read();
    else if (message.type === "storeChanged") reader.reread();
    else if (message.type === "pairsFound") reader.paintEarly(message.digest, message.highlights);
    else if (message.type === "reveal") respond(reader.painter.reveal(message.position));
  });

  document.addEventListener("visibilitychange", () => {
    if (document.hidden) reader.painter.dropEmphasis();
    reader.readIfDue();
  });
  document.addEventListener("prerenderingchange", () => reader.noteShown(false));
  addEventListener("pageshow", (event) => event.persisted && reader.noteShown(true));
  documentParsed().then(() => followAddress(reader));
  reader.read();
}

/** @param {Reader} reader */
function followAddress(reader) {
  if (!window.navigation) {
    addEventListener("popstate", () => reader.noteNavigation("traverse"));
    return;
  }
  window.navigation.addEventListener("currententrychange", ({ navigationType, from }) => {
    if (navigationType && from.url !== location.href) reader.noteNavigation(navigationType);
  });
}
