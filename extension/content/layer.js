// Ranges painted with the CSS Custom Highlight API, which leaves the page's DOM as it is.

/** @typedef {Window & typeof globalThis} View */

class Layer {
  /** Each frame has highlights of its own, by role. @type {Map<View, Map<string, Highlight>>} */
  #highlights = new Map();

  /** A mark whose text has since changed is left out. @param {Mark} mark @param {string} role */
  add({ node, range, text }, role) {
    const view = node.ownerDocument.defaultView;
    if (!view || node.data !== text) return;
    const byRole = this.#highlights.get(view) ?? new Map();
    this.#highlights.set(view, byRole);
    if (!byRole.has(role)) byRole.set(role, new view.Highlight());
    byRole.get(role).add(range);
  }

  /** @param {Mark} mark */
  remove({ node, range, role }) {
    const view = node.ownerDocument.defaultView;
    if (view) this.#highlights.get(view)?.get(role)?.delete(range);
  }

  show() {
    this.#forEach((registry, name, highlight) => registry.set(name, highlight));
    return this;
  }

  /** The layer is empty afterwards. */
  hide() {
    this.#forEach((registry, name) => registry.delete(name));
    this.#highlights.clear();
  }

  /** @param {(registry: HighlightRegistry, name: string, highlight: Highlight) => unknown} act */
  #forEach(act) {
    for (const [view, byRole] of this.#highlights) {
      try {
        for (const [role, each] of byRole) act(registryOf(view), `pageglean-${role}`, each);
      } catch {
        // The frame is gone, or has moved to another origin.
        this.#highlights.delete(view);
      }
    }
  }
}

/** @param {View} view @returns {HighlightRegistry} */
function registryOf(view) {
  if (view === window || !view.wrappedJSObject) return view.CSS.highlights;
  // Firefox answers with the caller's own registry, unless the frame's side of it is asked.
  return XPCNativeWrapper(view.wrappedJSObject.CSS.highlights);
}
