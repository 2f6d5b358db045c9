// Make a snapshot of the live page, a slice at a time so that the page never waits for it.

const SLICE_MILLISECONDS = 10;
const NOT_HTML_SPACE = /[^ \t\n\r\f]/;
// These are never drawn, yet hold microdata.
const UNDRAWN_TAGS = namesIn("head meta link");

/**
 * @typedef {object} Scope Where the content of an open element goes.
 * @property {Node[]} children
 * @property {number} next
 * @property {number} parent
 * @property {number} depth
 * @property {boolean} ownsParent
 * @property {boolean} keepsLines
 * @property {boolean} showsText
 * @property {boolean} inLink
 */

/** Runs `work`, handing the thread back whenever it yields and its slice is spent.
 * @template T
 * @param {Generator<void, T>} work
 */
async function inSlices(work) {
  for (;;) {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await new Promise((resolve) => setTimeout(resolve));
  }
}

class LiveSnapshot {
  /** @type {SnapshotNode[]} */
  nodes = [[-1, "body"]];
  /** The DOM node behind each of `nodes`. @type {Node[]} */
  sources = [document.documentElement];
  /** Which of `nodes` are the text of a link. @type {Set<number>} */
  linkTexts = new Set();
  /** @type {Element[]} */
  fields = [];
  /** @type {(Document | ShadowRoot)[]} */
  roots = [document];
  truncated = false;
  #characters = 0;
  #afterText = false;
  /** @type {Scope[]} */
  #scopes = [];

  /** @param {(text: Text) => boolean} [isLeftOut] */
  static async take(isLeftOut) {
    const snapshot = new LiveSnapshot();
    await inSlices(snapshot.#walk(isLeftOut));
    return snapshot;
  }

  get hasText() {
    return this.#characters > 0;
  }

  /** The nodes as JSON: a string crosses to the background several times faster than arrays. */
  *serialize() {
    const pieces = [];
    for (let start = 0; start < this.nodes.length; start += 1000) {
      pieces.push(JSON.stringify(this.nodes.slice(start, start + 1000)).slice(1, -1));
      yield;
    }
    return `[${pieces.join(",")}]`;
  }

  /** A number that changes with the text and structure, but not with classes or ids. */
  *digest() {
    let hash = 0;
    for (const [index, [parent, tag, text]] of this.nodes.entries()) {
      hash = hashOf(text || tag, hash ^ parent);
      if (index % 256 === 0) yield;
    }
    return hash;
  }

  /** @param {(text: Text) => boolean} [isLeftOut] */
  *#walk(isLeftOut) {
    this.#scopes.push({
      children: [document.documentElement],
      next: 0,
      parent: 0,
      depth: 0,
      ownsParent: false,
      keepsLines: false,
      showsText: true,
      inLink: false,
    });
    for (let steps = 1; this.#scopes.length && !this.truncated; steps++) {
      const scope = this.#scopes[this.#scopes.length - 1];
      const node = scope.children[scope.next++];
      if (!node) {
        this.#close(scope);
      } else if (node.nodeType === Node.ELEMENT_NODE) {
        this.#open(/** @type {Element} */ (node), scope);
      } else if (node.nodeType === Node.TEXT_NODE && scope.showsText) {
        const text = /** @type {Text} */ (node);
        if (!isLeftOut?.(text)) this.#addText(text, scope);
      }
      if (steps % 32 === 0) yield;
    }
  }

  /** @param {Element} element @param {Scope} outer */
  #open(element, outer) {
    const tag = element.localName;
    if (RULES.droppedTags.has(tag)) return;
    const style = UNDRAWN_TAGS.has(tag) ? null : getComputedStyle(element);
    if (style?.display === "none" || style?.contentVisibility === "hidden") return;
    const isField = RULES.fieldTags.has(tag);
    const showsText = style?.visibility === "visible";
    const keepsLines =
      style && !isField ? style.whiteSpaceCollapse !== "collapse" : outer.keepsLines;
    const isSealed = isField || isEditable(element);
    const { children, root } = isSealed ? { children: [] } : renderedContent(element);
    if (root) this.roots.push(root);
    if (isField && showsText) this.fields.push(element);
    if (isFrame(tag) && !root) return;

    const inLink = outer.inLink || tag === "a";
    const inner = { ...outer, children, next: 0, ownsParent: false, keepsLines, showsText, inLink };
    if (!RULES.transparentTags.has(tag) && outer.depth < RULES.mostDepth) {
      const kept = keptAttributes(element, keepsLines);
      const name = isFrame(tag) ? "div" : tag.toWellFormed();
      this.#add(kept ? [outer.parent, name, "", kept] : [outer.parent, name], element);
      if (!RULES.inlineTags.has(tag)) this.#afterText = false;
      if (isSealed) return;
      inner.parent = this.nodes.length - 1;
      inner.depth++;
      inner.ownsParent = true;
    }
    this.#scopes.push(inner);
  }

  /** @param {Scope} scope */
  #close(scope) {
    this.#scopes.pop();
    if (!scope.ownsParent) return;
    const [, tag, , attributes] = this.nodes[scope.parent];
    if (!RULES.inlineTags.has(tag)) this.#afterText = false;
    const isEmpty = scope.parent === this.nodes.length - 1;
    if (isEmpty && !RULES.keptWhenEmpty.has(tag) && attributes?.itemprop === undefined) {
      this.nodes.pop();
      this.sources.pop();
    }
  }

  /** @param {Text} source @param {Scope} scope */
  #addText(source, scope) {
    let text = source.data;
    if (NOT_HTML_SPACE.test(text)) {
      this.#afterText = true;
    } else if (this.#afterText && text) {
      this.#afterText = false;
      text = scope.keepsLines && text.includes("\n") ? "\n" : " ";
    } else {
      return;
    }
    const room = RULES.mostCharacters - this.#characters;
    this.#characters += text.length;
    if (scope.inLink) this.linkTexts.add(this.nodes.length);
    this.#add([scope.parent, "", text.slice(0, room).toWellFormed()], source);
    if (text.length > room) this.truncated = true;
  }

  /** @param {SnapshotNode} node @param {Node} source */
  #add(node, source) {
    this.nodes.push(node);
    this.sources.push(source);
    if (this.nodes.length >= RULES.mostNodes) this.truncated = true;
  }
}

/** @param {Element} element @param {boolean} keepsLines */
function keptAttributes(element, keepsLines) {
  /** @type {Record<string, string> | null} */
  let kept = keepsLines ? { "keeps-lines": "" } : null;
  for (const name of element.getAttributeNames()) {
    if (RULES.keptAttributes.has(name)) {
      kept ??= {};
      kept[name] = (element.getAttribute(name) ?? "")
        .slice(0, RULES.longestAttribute)
        .toWellFormed();
    } else if (name === "href" && element.localName === "a") {
      kept ??= {};
      kept.href = "";
    }
  }
  return kept;
}

/** FNV-1a. @param {string} text @param {number} [seed] */
function hashOf(text, seed = 0) {
  let hash = seed ^ 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return hash;
}
