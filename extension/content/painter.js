// Paint ranges with the CSS Custom Highlight API, which leaves the page's DOM as it is.

const CHOSEN_MILLISECONDS = 2000;
const MOST_PAINTED_RANGES = 10_000;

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
  /** Firefox cannot list a registry from a content script. @type {Set<HighlightRegistry>} */
  #registries = new Set();
  #isShown = false;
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
      if (count >= MOST_PAINTED_RANGES) break;
      yield;
    }
    this.clear();
    this.#marks = marks;
    this.#isShown = isShown;
    if (!isShown) return;
    for (const mark of this.#allMarks()) {
      this.#highlightFor(mark.node, mark.role)?.add(mark.range);
      yield;
    }
  }

  clear() {
    this.#unregister("attribute", "value", "chosen");
    this.#registries.clear();
    this.#marks = new Map();
  }

  /** Take the marks off a node whose text has changed: they would cover other words.
   * @param {Node} node */
  verify(node) {
    const marks = this.#marks.get(node);
    if (!marks || marks[0].text === node.nodeValue) return;
    this.#marks.delete(node);
    if (!this.#isShown) return;
    for (const mark of marks) this.#highlightFor(node, mark.role)?.delete(mark.range);
  }

  /** Scroll to a pair and pick it out for a moment, if it is there. @param {number} position */
  reveal(position) {
    const marks = this.#allMarks().filter((mark) => mark.position === position);
    const first = marks.find((mark) => mark.role === "value");
    if (!first) return false;
    const holder =
      first.node.parentElement ?? /** @type {ShadowRoot} */ (first.node.parentNode)?.host;
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    holder?.scrollIntoView({ block: "center", behavior: "instant" });
    // The holder may be far taller than the window.
    const view = first.node.ownerDocument.defaultView;
    const { top } = liveRange(first).getBoundingClientRect();
    if (view && (top < 0 || top > view.innerHeight)) {
      view.scrollBy({ top: top - view.innerHeight / 2, behavior: isStill ? "instant" : "smooth" });
    }
    this.#unregister("chosen");
    for (const mark of marks) this.#highlightFor(mark.node, "chosen")?.add(mark.range);
    clearTimeout(this.#chosenTimer);
    this.#chosenTimer = setTimeout(() => this.#unregister("chosen"), CHOSEN_MILLISECONDS);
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

  #allMarks() {
    return [...this.#marks.values()].flat();
  }

  /** Each frame has a registry of its own. @param {Node} node @param {string} role */
  #highlightFor(node, role) {
    const view = node.ownerDocument?.defaultView;
    const registry = view && registryOf(view);
    if (!registry) return undefined;
    const name = `pageglean-${role}`;
    this.#registries.add(registry);
    if (!registry.has(name)) registry.set(name, new view.Highlight());
    return registry.get(name);
  }

  /** @param {string[]} roles */
  #unregister(...roles) {
    for (const registry of this.#registries) {
      try {
        for (const role of roles) registry.delete(`pageglean-${role}`);
      } catch {
        // Firefox throws on any use of what belonged to a frame that is gone.
        this.#registries.delete(registry);
      }
    }
  }
}

/** @param {Window & typeof globalThis} view */
function registryOf(view) {
  if (view === window || !view.wrappedJSObject) return view.CSS.highlights;
  // Firefox answers with the caller's own registry, unless the frame's side of it is asked.
  const registry = XPCNativeWrapper(view.wrappedJSObject.CSS?.highlights);
  return registry instanceof view.HighlightRegistry ? registry : null;
}

/** @param {Mark} mark */
function liveRange({ node, range }) {
  const live = node.ownerDocument.createRange();
  live.setStart(node, Math.min(range.startOffset, node.length));
  live.setEnd(node, Math.min(range.endOffset, node.length));
  return live;
}
