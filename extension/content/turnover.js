// An application changes its address first and its content later. Until the old page's text has
// gone, what shows is not the new page.

const SHARE_GONE_WHEN_REPLACED = 0.5;
const CHARACTERS_GONE_WHEN_ALTERED = 40;
const CHARACTERS_NEW_WHEN_EXTENDED = 300;
// How long after a change of address the old page's going is still put down to it.
const SLOWEST_ROUTE_MILLISECONDS = 15_000;
// What a page opens by itself this soon is what the address stands for.
const OPENING_MILLISECONDS = 2000;

/** What a page showed, to hold the next one against. */
class ShownText {
  /** @type {Map<Node, string>} */
  #byNode = new Map();
  /** Text outside links, since menus stay from page to page. @type {Set<string>} */
  #prose = new Set();
  /** Headings and values, whose change matters however short they are. @type {Set<string>} */
  #telling = new Set();
  /** @type {Set<string>} */
  #values = new Set();

  /** @param {LiveSnapshot} snapshot @param {(node: Node) => boolean} holdsValue */
  static *of(snapshot, holdsValue) {
    const shown = new ShownText();
    for (const [index, [parent, , text]] of snapshot.nodes.entries()) {
      if (index % 256 === 0) yield;
      if (!text?.trim()) continue;
      const source = snapshot.sources[index];
      shown.#byNode.set(source, text);
      if (!snapshot.linkTexts.has(index)) shown.#prose.add(text);
      const isHeading = snapshot.nodes[parent][1] === "h1";
      if (isHeading || holdsValue(source)) shown.#telling.add(text);
      if (!isHeading && holdsValue(source)) shown.#values.add(text);
    }
    return shown;
  }

  /** @param {Text} node */
  includes(node) {
    return this.#byNode.get(node) === node.data;
  }

  /** Of the values that it showed, or NaN if there were none. @param {LiveSnapshot} snapshot */
  *shareOfValuesGone(snapshot) {
    const gone = new Set(this.#values);
    for (const [index, [, , text]] of snapshot.nodes.entries()) {
      if (index % 256 === 0) yield;
      if (text) gone.delete(text);
    }
    return gone.size / this.#values.size;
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

/** Follows which thing a visit shows, since the address may stay while the thing changes. */
class VisitView {
  /** Goes up when another thing takes the page's place. */
  number = 0;
  #hash = location.hash;
  #openedAt = Date.now();
  #ownOverlays;
  /** @type {{text: ShownText, until: number} | null} */
  #leaving = null;

  /** @param {LiveSnapshot} first @param {ShownText | null} [lingering] Of the page before. */
  constructor(first, lingering) {
    this.#ownOverlays = first.overlays;
    if (lingering) this.#expectToLeave(lingering);
  }

  /** @param {LiveSnapshot} snapshot @param {ShownText} [before] What the last reading showed. */
  *follow(snapshot, before) {
    const { hash } = location;
    if (before && hash !== this.#hash && !namesAPart(hash)) this.#expectToLeave(before);
    this.#hash = hash;
    if (this.#leaving && Date.now() > this.#leaving.until) this.#leaving = null;
    const gone = this.#leaving ? yield* this.#leaving.text.shareOfValuesGone(snapshot) : 0;
    if (gone >= SHARE_GONE_WHEN_REPLACED) {
      this.#leaving = null;
      this.number++;
    }
  }

  /** A quick view or an offer that was opened over the page is no part of it.
   * @param {LiveSnapshot} snapshot */
  foreignOverlays({ overlays }) {
    const isOpening =
      !navigator.userActivation?.hasBeenActive &&
      Date.now() - this.#openedAt < OPENING_MILLISECONDS;
    const own = overlays.filter(
      (each) => isOpening || this.#ownOverlays.includes(each) || isSheetOfFacts(each),
    );
    this.#ownOverlays = own;
    return overlays.filter(
      (each) => !own.some((kept) => kept.contains(each) || each.contains(kept)),
    );
  }

  /** @param {ShownText} text */
  #expectToLeave(text) {
    this.#leaving = { text, until: Date.now() + SLOWEST_ROUTE_MILLISECONDS };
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
