// An application changes its address first and its content later. Until the old page's text has
// gone, what shows is not the new page.

const SHARE_GONE_WHEN_REPLACED = 0.5;
const CHARACTERS_GONE_WHEN_ALTERED = 40;
const CHARACTERS_NEW_WHEN_EXTENDED = 300;

/** What a page showed, to hold the next one against. */
class ShownText {
  /** @type {Map<Node, string>} */
  #byNode = new Map();
  /** Text outside links, since menus stay from page to page. @type {Set<string>} */
  #prose = new Set();
  /** Headings and values, whose change matters however short they are. @type {Set<string>} */
  #telling = new Set();

  /** @param {LiveSnapshot} snapshot @param {(node: Node) => boolean} holdsValue */
  static *of(snapshot, holdsValue) {
    const shown = new ShownText();
    for (const [index, [parent, , text]] of snapshot.nodes.entries()) {
      if (index % 256 === 0) yield;
      if (!text?.trim()) continue;
      const source = snapshot.sources[index];
      shown.#byNode.set(source, text);
      if (!snapshot.linkTexts.has(index)) shown.#prose.add(text);
      if (snapshot.nodes[parent][1] === "h1" || holdsValue(source)) shown.#telling.add(text);
    }
    return shown;
  }

  /** @param {Text} node */
  includes(node) {
    return this.#byNode.get(node) === node.data;
  }

  /**
   * `altered` may still be the old page with a new heading. `extended` is the old page with a
   * dialog over it, or the next article below it.
   * @param {LiveSnapshot} snapshot
   * @returns {Generator<void, "replaced" | "altered" | "extended" | "same">}
   */
  *compare(snapshot) {
    const current = new Set();
    let added = 0;
    for (const [index, [, , text]] of snapshot.nodes.entries()) {
      if (index % 256 === 0) yield;
      if (!text) continue;
      current.add(text);
      if (!this.#byNode.has(snapshot.sources[index])) added += text.trim().length;
    }
    let all = 0;
    let gone = 0;
    for (const text of this.#prose) {
      all += text.length;
      if (!current.has(text)) gone += text.length;
    }
    if (gone >= all * SHARE_GONE_WHEN_REPLACED) return "replaced";
    const isTellingGone = [...this.#telling].some((text) => !current.has(text));
    if (gone >= CHARACTERS_GONE_WHEN_ALTERED || isTellingGone) return "altered";
    return added >= CHARACTERS_NEW_WHEN_EXTENDED ? "extended" : "same";
  }
}

/** The text that private pages put into this document. Some of it may outstay them. */
class PrivateText {
  /** @type {WeakMap<Node, string>} */
  #byNode = new WeakMap();

  /** @param {LiveSnapshot} snapshot @param {ShownText | null} harmless What lay under the page. */
  *add(snapshot, harmless) {
    for (const [index, [, , text]] of snapshot.nodes.entries()) {
      if (index % 256 === 0) yield;
      const source = /** @type {Text} */ (snapshot.sources[index]);
      if (text?.trim() && !harmless?.includes(source)) this.#byNode.set(source, text);
    }
  }

  /** @param {Node} node */
  includes(node) {
    return this.#byNode.has(node) && this.#byNode.get(node) === node.nodeValue?.toWellFormed();
  }
}
