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
 * @property {boolean} isUnopened It is in a closed tab or accordion, and so is not painted.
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
          const isUnopened = snapshot.unopenedTexts.has(index);
          marks.get(node)?.push({ position: pair.position, role, node, text, isUnopened, range });
          count++;
        }
      }
      if (count >= MOST_MARKS) break;
      yield;
    }
    const shown = isShown ? [...marks.values()].flat().filter((mark) => !mark.isUnopened) : [];
    const layer = new Layer();
    const nearby = shown.length > MOST_PAINTED_AT_ONCE ? yield* paintNearby(shown, layer) : null;
    if (!nearby) for (const mark of shown) layer.add(mark, mark.role);
    // The old paint goes only as the new arrives, so that nothing flickers.
    this.#unpaint();
    this.#marks = marks;
    this.#pairs = layer.show();
    this.#nearby = nearby;
  }

  clear() {
    this.#unpaint();
    this.dropEmphasis();
  }

  #unpaint() {
    this.#nearby?.disconnect();
    this.#pairs.hide();
    this.#marks = new Map();
  }

  /** Stop picking out the pair that was revealed. */
  dropEmphasis() {
    this.#chosen.hide();
  }

  /** Take the marks off a node whose text has changed: they would cover other words.
   * @param {Node} node */
  verify(node) {
    const marks = this.#marks.get(node);
    if (!marks || marks[0].text === node.nodeValue) return;
    this.#marks.delete(node);
    this.dropEmphasis();
    for (const mark of marks) this.#pairs.remove(mark);
  }

  /** Scroll to a pair and pick it out for a moment, if it is there. @param {number} position */
  reveal(position) {
    const marks = [...this.#marks.values()].flat().filter((mark) => mark.position === position);
    const first = marks.find((mark) => mark.role === "value");
    if (!first) return false;
    if (first.isUnopened && !unfoldTo(first.node)) return true;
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

/** Open the `details` around a node, as the browser's own search does. Only the page can open
 * any other panel, so that is scrolled to. Whether the node now shows.
 * @param {Text} node */
function unfoldTo(node) {
  const around = [];
  for (let each = holderOf(node) ?? null; each; each = each.parentElement) around.push(each);
  for (const closed of around.filter(isClosedDetails)) closed.setAttribute("open", "");
  const shown = around.findIndex((each) => each.checkVisibility({ visibilityProperty: true }));
  if (shown <= 0) return shown === 0;
  const before = around[shown - 1].previousElementSibling;
  (before?.checkVisibility() ? before : around[shown]).scrollIntoView({ block: "nearest" });
  return false;
}

/** @param {Mark} mark */
function liveRange({ node, range }) {
  const live = node.ownerDocument.createRange();
  live.setStart(node, Math.min(range.startOffset, node.length));
  live.setEnd(node, Math.min(range.endOffset, node.length));
  return live;
}
