// The page as the browser draws it: through shadow roots, slots and same-origin frames.

const SHADOW_HOSTS = namesIn(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span",
);
// Editors that draw the user's text themselves are not `contenteditable`.
const EDITORS = "[role=textbox], [role=searchbox], [role=code], .CodeMirror, .ace_editor, .xterm";

/**
 * The nodes drawn inside an element, and the shadow root or document that it opens, if any.
 * @param {Element} element
 * @param {boolean} asIfOpen
 * @returns {{children: Node[], root?: Document | ShadowRoot}}
 */
function renderedContent(element, asIfOpen) {
  const tag = element.localName;
  if (isFrame(tag)) {
    const root = /** @type {HTMLIFrameElement} */ (element).contentDocument;
    return root?.body ? { children: [root.body], root } : { children: [] };
  }
  if (tag === "slot") {
    const assigned = /** @type {HTMLSlotElement} */ (element).assignedNodes?.() ?? [];
    if (assigned.length) return { children: assigned };
  }
  if (isClosedDetails(element) && !asIfOpen) {
    const summary = element.querySelector(":scope > summary");
    return { children: summary ? [summary] : [] };
  }
  const children = childrenOf(element);
  // Asking for a closed root is slow, and a built-in element with children seldom has one.
  const mayBeClosed = tag.includes("-") || (!children.length && SHADOW_HOSTS.has(tag));
  const root = mayBeClosed ? shadowRootOf(element) : element.shadowRoot;
  return root ? { children: childrenOf(root), root } : { children };
}

/** A page whose loading is stopped gets no `DOMContentLoaded`, and only becomes complete. */
function documentParsed() {
  return new Promise((resolve) => {
    if (document.readyState !== "loading") return resolve(undefined);
    // The page's own listeners go first, as they often rearrange it.
    addEventListener("DOMContentLoaded", () => setTimeout(resolve), { capture: true });
    const noteState = () => document.readyState === "complete" && resolve(undefined);
    addEventListener("readystatechange", noteState, { capture: true });
  });
}

/** In Firefox, any use of a node throws once its frame has gone. @param {Node} node */
function isAlive(node) {
  try {
    return node.nodeType > 0;
  } catch {
    return false;
  }
}

/** @param {Text} node @returns {Element | undefined} */
function holderOf(node) {
  return node.parentElement ?? /** @type {ShadowRoot | null} */ (node.parentNode)?.host;
}

/** @param {Element} element */
function isClosedDetails(element) {
  return element.localName === "details" && !element.hasAttribute("open");
}

/** @param {string} tag */
function isFrame(tag) {
  return tag === "iframe" || tag === "frame";
}

/** @param {Element} element */
function isEditable(element) {
  return (
    /** @type {HTMLElement} */ (element).isContentEditable === true || element.matches(EDITORS)
  );
}

/** @param {Element} element */
function shadowRootOf(element) {
  if (element.namespaceURI !== "http://www.w3.org/1999/xhtml") return null;
  if (!chrome.dom) return element.openOrClosedShadowRoot;
  return chrome.dom.openOrClosedShadowRoot(/** @type {HTMLElement} */ (element));
}

/** @param {Node} node */
function childrenOf(node) {
  const children = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
