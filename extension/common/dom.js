// Build elements. A string child always becomes text, so nothing from a page is read as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * `onclick` and the like add listeners. An attribute that is false or missing is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} [attributes]
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return fill(element, ...children);
}

/**
 * Replace an element's children.
 * @template {Element} Holder
 * @param {Holder} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child) fragment.append(child);
  }
  element.replaceChildren(fragment);
  return element;
}

/**
 * Draw again, and put the keyboard's focus back on the control with the same `data-key`.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function refill(element, ...children) {
  const key =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(element, ...children);
  const twin = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element #${id}.`);
  return element;
}

/** @param {string} url */
export function isOpenable(url) {
  return URL.canParse(url) && ["http:", "https:", "file:"].includes(new URL(url).protocol);
}

/** A stored page's title, as a link if its address is one that may be opened.
 * @param {{url: string, title: string}} page */
export function pageLink({ url, title }) {
  const attributes = { class: "page-title", title: url, dir: "auto" };
  if (!isOpenable(url)) return el("span", attributes, title || url);
  return el("a", { ...attributes, href: url, target: "_blank", rel: "noreferrer" }, title || url);
}
