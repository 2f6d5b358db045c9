// Make a snapshot of the live page, a slice at a time so that the page never waits for it.

const NOT_HTML_SPACE = /[^ \t\n\r\f]/;
// These are never drawn, yet hold microdata.
const UNDRAWN_TAGS = namesIn("head meta link");
const MARKUP = [...RULES.markupAttributes].map((name) => `[${name}]`).join();
const WORTH_KEEPING_EMPTY = [...RULES.markupAttributes, ...RULES.labelAttributes];

/**
 * @typedef {object} Scope Where the content of an open element goes.
 * @property {Node[]} children
 * @property {number} next
 * @property {number} parent
 * @property {number} depth
 * @property {boolean} ownsParent
 * @property {boolean} keepsLines
 * @property {boolean} isVisible
 * @property {boolean} showsText Its text is read: it is visible, or will be once a panel opens.
 * @property {boolean} inLink
 * @property {boolean} inUnopened
 * @property {boolean} isUndrawn
 */

class LiveSnapshot {
  /** @type {SnapshotNode[]} */
  nodes = [[-1, "body"]];
  /** The DOM node behind each of `nodes`. @type {Node[]} */
  sources = [document.documentElement];
  /** Which of `nodes` are the text of a link. @type {Set<number>} */
  linkTexts = new Set();
  /** Which of `nodes` are text in a closed tab or accordion. @type {Set<number>} */
  unopenedTexts = new Set();
  /** @type {Element[]} */
  fields = [];
  /** The dialogs that are open. @type {Element[]} */
  overlays = [];
  /** @type {(Document | ShadowRoot)[]} */
  roots = [document];
  truncated = false;
  #characters = 0;
  #undrawn = 0;
  #afterText = false;
  #panels = new Panels();
  /** @type {Scope[]} */
  #scopes = [];

  /** @type {Element[]} */
  #passedOver = [];

  /** @param {(text: Text) => boolean} [isLeftOut] @param {Element[]} [overlays] To leave out. */
  static async take(isLeftOut, overlays = []) {
    const snapshot = new LiveSnapshot();
    snapshot.#passedOver = overlays;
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
    for (const [index, [parent, tag, text, kept]] of this.nodes.entries()) {
      hash = hashOf(text || tag, hash ^ parent);
      if (kept && ("content" in kept || "struck" in kept || "unopened" in kept)) {
        hash = hashOf(`${kept.content}${kept.struck}${kept.unopened}`, hash);
      }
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
      isVisible: true,
      showsText: true,
      inLink: false,
      inUnopened: false,
      isUndrawn: false,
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
    if (outer.isUndrawn) return this.#openUndrawn(element, outer);
    const style = UNDRAWN_TAGS.has(tag) ? null : getComputedStyle(element);
    const isGone = style?.display === "none" || style?.contentVisibility === "hidden";
    const isVisible = style?.visibility === "visible";
    const turnsInvisible = !!style && !isVisible && outer.isVisible;
    const isClosed = isGone || turnsInvisible || isClosedDetails(element);
    const isUnopened = isClosed && !isSetAside(element) && this.#panels.holdsFacts(element);
    if (isGone && !isUnopened) {
      if (element.matches(MARKUP) || element.querySelector(MARKUP))
        this.#openUndrawn(element, outer);
      return;
    }
    if (style && isVisible && !RULES.inlineTags.has(tag) && isOverlay(element, style)) {
      if (this.#passedOver.includes(element)) return;
      this.overlays.push(element);
    }
    const isField = RULES.fieldTags.has(tag);
    const isSealed = isField || isEditable(element);
    const { children, root } = isSealed ? { children: [] } : renderedContent(element, isUnopened);
    if (root) this.roots.push(root);
    if (isField && isVisible && !outer.inUnopened) this.fields.push(element);
    if (isFrame(tag) && !root) return;

    /** @type {Scope} */
    const inner = {
      children,
      next: 0,
      parent: outer.parent,
      depth: outer.depth,
      ownsParent: false,
      keepsLines: style && !isField ? style.whiteSpaceCollapse !== "collapse" : outer.keepsLines,
      isVisible,
      showsText:
        isVisible || isUnopened || (!outer.isVisible && outer.inUnopened && outer.showsText),
      inLink: outer.inLink || tag === "a",
      inUnopened:
        isUnopened || (outer.inUnopened && !(tag === "summary" && element.checkVisibility())),
      isUndrawn: false,
    };
    if (!RULES.transparentTags.has(tag) && outer.depth < RULES.mostDepth) {
      const kept = keptAttributes(element);
      if (inner.keepsLines) kept["keeps-lines"] = "";
      if (isUnopened) kept.unopened = "";
      const isStruck = style?.textDecorationLine.includes("line-through");
      if (isStruck && !RULES.strikingTags.has(tag)) kept.struck = "";
      this.#addElement(element, isFrame(tag) ? "div" : tag.toWellFormed(), kept, inner);
    }
    if (!isSealed) this.#scopes.push(inner);
  }

  /** Of a hidden element, only microdata and RDFa are kept.
   * @param {Element} element @param {Scope} outer */
  #openUndrawn(element, outer) {
    if (this.#undrawn >= RULES.mostUndrawn || outer.depth >= RULES.mostDepth) return;
    if (RULES.fieldTags.has(element.localName) || isEditable(element)) return;
    if (isFrame(element.localName) || isSetAside(element)) return;
    const children = [...element.children];
    const inner = { ...outer, children, next: 0, ownsParent: false, isUndrawn: true };
    if (element.matches(MARKUP)) {
      const kept = keptAttributes(element);
      kept.undrawn = "";
      if (!children.length) {
        const text = element.textContent.replace(/[ \t\n\r\f]+/g, " ").trim();
        kept.content ??= text.slice(0, RULES.longestAttribute).toWellFormed();
      }
      this.#undrawn++;
      this.#addElement(element, "meta", kept, inner);
    }
    this.#scopes.push(inner);
  }

  /** @param {Element} element @param {string} tag @param {Record<string, string>} kept
   * @param {Scope} inner */
  #addElement(element, tag, kept, inner) {
    const hasAny = Object.keys(kept).length > 0;
    this.#add(hasAny ? [inner.parent, tag, "", kept] : [inner.parent, tag], element);
    if (!RULES.inlineTags.has(tag)) this.#afterText = false;
    inner.parent = this.nodes.length - 1;
    inner.depth++;
    inner.ownsParent = true;
  }

  /** @param {Scope} scope */
  #close(scope) {
    this.#scopes.pop();
    if (!scope.ownsParent) return;
    const [, tag, , attributes] = this.nodes[scope.parent];
    if (!RULES.inlineTags.has(tag)) this.#afterText = false;
    if (scope.parent < this.nodes.length - 1 || RULES.keptWhenEmpty.has(tag)) return;
    if (attributes && WORTH_KEEPING_EMPTY.some((name) => name in attributes)) return;
    this.nodes.pop();
    this.sources.pop();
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
    if (scope.inUnopened) this.unopenedTexts.add(this.nodes.length);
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

/** @param {Element} element */
function keptAttributes(element) {
  /** @type {Record<string, string>} */
  const kept = {};
  const tag = element.localName;
  for (const name of element.getAttributeNames()) {
    const isLabel = RULES.labelAttributes.has(name);
    if (name === "href" && tag === "a") kept.href = "";
    if (!isLabel && !RULES.keptAttributes.has(name) && !(name === "href" && tag === "link"))
      continue;
    const value = (element.getAttribute(name) ?? "")
      .slice(0, RULES.longestAttribute)
      .toWellFormed();
    if (isLabel) {
      if (value.length <= RULES.longestLabel && RULES.rating.test(value)) kept[name] = value;
    } else if (name === "href") {
      if (RULES.termAddress.test(value)) kept.content = value;
    } else if (!(name === "property" && tag === "meta" && RULES.pageProperty.test(value))) {
      kept[name] = value;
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
