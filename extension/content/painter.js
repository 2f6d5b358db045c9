// Keep each pair's place in the live page: paint it, scroll to it and find it under the pointer.

const CHOSEN_MILLISECONDS = 2000;
const MOST_MARKS = 30_000;
const MOST_PAINTED_AT_ONCE = 1000;

/**
 * @typedef {object} Mark
 * @property {number} position The pair's place in the page's list.
 * @property {"attribute" | "value"} role
 * @property {Text} node
 * @property {string} text What the node read when the pair was found.
 * @property {StaticRange} range Static, as every live range slows each change to the page.
 */

class Painter {
  /** @type {Map<Node, Mark[]>} */
  #marks = new Map();
  #pairs = new Layer();
  /** @type {IntersectionObserver | null} */
  #nearby = null;
  #chosen = new Layer();
  #chosenTimer = 0;

  /** @param {LiveSnapshot} snapshot @param {PairRanges[]} pairs @param {boolean} isShown */
  *paint(snapshot, pairs, isShown) {
    /** @type {Map<Node, Mark[]>} */
    const marks = new Map();
    let count = 0;
    for (const pair of pairs) {
      for (const role of /** @type {const} */ (["attribute", "value"])) {
        for (const [index, start, end] of pair[role]) {
          const node = /** @type {Text} */ (snapshot.sources[index]);
          const text = node.data;
          if (text.toWellFormed() !== snapshot.nodes[index][2]) continue;
          const range = new StaticRange({
            startContainer: node,
            startOffset: start,
            endContainer: node,
            endOffset: end,
          });
          if (!marks.has(node)) marks.set(node, []);
          marks.get(node)?.push({ position: pair.position, role, node, text, range });
          count++;
        }
      }
      if (count >= MOST_MARKS) break;
      yield;
    }
    const shown = isShown ? [...marks.values()].flat() : [];
    const layer = new Layer();
    const nearby = shown.length > MOST_PAINTED_AT_ONCE ? yield* paintNearby(shown, layer) : null;
    if (!nearby) for (const mark of shown) layer.add(mark, mark.role);
    // The old paint goes only as the new arrives, so that nothing flickers.
    this.clear();
    this.#marks = marks;
    this.#pairs = layer.show();
    this.#nearby = nearby;
  }

  clear() {
    this.#nearby?.disconnect();
    this.#pairs.hide();
    this.#chosen.hide();
    this.#marks = new Map();
  }

  /** Take the marks off a node whose text has changed: they would cover other words.
   * @param {Node} node */
  verify(node) {
    const marks = this.#marks.get(node);
    if (!marks || marks[0].text === node.nodeValue) return;
    this.#marks.delete(node);
    for (const mark of marks) this.#pairs.remove(mark);
  }

  /** Scroll to a pair and pick it out for a moment, if it is there. @param {number} position */
  reveal(position) {
    const marks = [...this.#marks.values()].flat().filter((mark) => mark.position === position);
    const first = marks.find((mark) => mark.role === "value");
    if (!first) return false;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    holderOf(first.node)?.scrollIntoView({ block: "center", behavior: "instant" });
    // The holder may be far taller than the window.
    const view = first.node.ownerDocument.defaultView;
    const { top } = liveRange(first).getBoundingClientRect();
    if (view && (top < 0 || top > view.innerHeight)) {
      view.scrollBy({ top: top - view.innerHeight / 2, behavior: isStill ? "instant" : "smooth" });
    }
    this.#chosen.hide();
    for (const mark of marks) this.#chosen.add(mark, "chosen");
    this.#chosen.show();
    clearTimeout(this.#chosenTimer);
    this.#chosenTimer = setTimeout(() => this.#chosen.hide(), CHOSEN_MILLISECONDS);
    return true;
  }

  /**
   * The pair under the pointer.
   * @param {Document} page @param {number} x @param {number} y @param {ShadowRoot[]} shadowRoots
   */
  positionAt(page, x, y, shadowRoots) {
    const node = page.caretPositionFromPoint?.(x, y, { shadowRoots })?.offsetNode;
    const marks = (node && this.#marks.get(node)) || [];
    const pointed = marks.find((mark) =>
      Array.from(liveRange(mark).getClientRects()).some(
        (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom,
      ),
    );
    return pointed?.position ?? null;
  }

  /** @param {Node} node */
  holdsValue(node) {
    return this.#marks.get(node)?.some((mark) => mark.role === "value") ?? false;
  }
}

/** @param {Mark} mark */
function liveRange({ node, range }) {
  const live = node.ownerDocument.createRange();
  live.setStart(node, Math.min(range.startOffset, node.length));
  live.setEnd(node, Math.min(range.endOffset, node.length));
  return live;
}
