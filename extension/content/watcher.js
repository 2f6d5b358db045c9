// Decide when a changing page is read again: once it settles, and ever less often if it never does.

const QUIET_MILLISECONDS = 250;
const LONGEST_WAIT_FOR_QUIET = 1500;
const FIRST_REST = 500;
// Past this, a restless page is left alone until the user does something.
const LONGEST_REST = 40_000;
const LONGEST_REST_WHILE_SCROLLING = 4000;
// A page that kept still this long was not restless after all.
const CALM_MILLISECONDS = 30_000;
const OBSERVED = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class", "style", "hidden", "open", "aria-expanded", "data-state"],
};

class Watcher {
  #observer = new MutationObserver((records) => this.#noteMutations(records));
  #listening = new AbortController();
  /** @type {WeakSet<Node>} */
  #roots = new WeakSet();
  #timer = 0;
  #firstChange = 0;
  #lastChange = 0;
  #lastReading = 0;
  #rest = 0;
  #onSettled;
  #onTextChanged;

  /** @param {() => void} onSettled @param {(node: Node) => void} onTextChanged */
  constructor(onSettled, onTextChanged) {
    this.#onSettled = onSettled;
    this.#onTextChanged = onTextChanged;
  }

  /** @param {(Document | ShadowRoot)[]} roots */
  watch(roots) {
    const options = { capture: true, passive: true, signal: this.#listening.signal };
    for (const root of roots.filter((each) => !this.#roots.has(each))) {
      this.#roots.add(root);
      this.#observer.observe(root, OBSERVED);
      root.addEventListener("load", (event) => this.#noteLoad(event), options);
      if (root.nodeType !== Node.DOCUMENT_NODE) continue;
      // Tabs made of radio buttons and style rules change no node.
      root.addEventListener("change", () => this.noteChange(), options);
      root.addEventListener("pointerup", () => this.shortenRest(0), options);
      root.addEventListener("keyup", (event) => this.#noteKey(event), options);
      root.addEventListener("wheel", () => this.shortenRest(LONGEST_REST_WHILE_SCROLLING), options);
    }
  }

  stop() {
    this.#observer.disconnect();
    this.#listening.abort();
    this.#listening = new AbortController();
    this.#roots = new WeakSet();
    this.#firstChange = 0;
    clearTimeout(this.#timer);
  }

  noteChange() {
    this.#lastChange = performance.now();
    if (this.#firstChange) return;
    this.#firstChange = this.#lastChange;
    if (this.#firstChange - this.#lastReading > CALM_MILLISECONDS) this.#rest = 0;
    this.#schedule();
  }

  /** What follows the user's action should show soon. @param {number} longest */
  shortenRest(longest) {
    if (this.#rest <= longest) return;
    this.#rest = longest;
    // Give the page a moment to answer the action before it is read.
    if (this.#firstChange) this.#firstChange = this.#lastChange = performance.now();
    this.#schedule();
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.#firstChange || this.#rest > LONGEST_REST) return;
    const settled = Math.min(
      this.#lastChange + QUIET_MILLISECONDS,
      this.#firstChange + LONGEST_WAIT_FOR_QUIET,
    );
    const wait = Math.max(settled, this.#lastReading + this.#rest) - performance.now();
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#schedule(), wait + 1);
      return;
    }
    this.#firstChange = 0;
    this.#lastReading = performance.now();
    this.#rest = Math.max(FIRST_REST, this.#rest * 2);
    this.#onSettled();
  }

  /** @param {MutationRecord[]} records */
  #noteMutations(records) {
    for (const record of records) {
      if (record.type === "characterData") this.#onTextChanged(record.target);
    }
    if (records.some((record) => !isTyping(record.target))) this.noteChange();
  }

  /** @param {Event} event */
  #noteLoad(event) {
    if (isFrame(/** @type {Element} */ (event.target).localName)) this.noteChange();
  }

  /** @param {Event} event */
  #noteKey(event) {
    const { key } = /** @type {KeyboardEvent} */ (event);
    if (key === "Enter") this.shortenRest(0);
    else if (!isTyping(/** @type {Node} */ (event.target))) {
      this.shortenRest(LONGEST_REST_WHILE_SCROLLING);
    }
  }
}

/** @param {Node} node */
function isTyping(node) {
  const element =
    node.nodeType === Node.ELEMENT_NODE ? /** @type {Element} */ (node) : node.parentElement;
  return element !== null && (RULES.fieldTags.has(element.localName) || isEditable(element));
}
