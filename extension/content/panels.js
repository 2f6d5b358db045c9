// Tell a closed tab or accordion of facts from all else that a page hides.
// core/pageglean/page/html_panels.py is its twin.

const POINTERS = ["aria-controls", "href", "data-target", "data-bs-target"];
const CONTROLS = '[aria-controls], a[href^="#"], [data-target], [data-bs-target]';
const OVERLAY_NAME = /modal|dialog|pop-?up|lightbox|quick[-_]?(?:view|shop|look)/i;
const OTHER_TABS = /tab|overview|review|question|faq|ship|deliver|return|photo|comment/i;

class Panels {
  /** By the id of what each opens. @type {Map<string, Element> | null} */
  #controls = null;

  /** @param {Element} closed */
  holdsFacts(closed) {
    const label = this.#labelOf(closed);
    return RULES.factsLabel.test(label) && !RULES.personalLabel.test(label);
  }

  /** What one would click to open it, or else its own names. Empty if it is no panel.
   * @param {Element} closed */
  #labelOf(closed) {
    if (isClosedDetails(closed)) return shortText(closed.querySelector(":scope > summary"));
    const control = this.#controlOf(closed.getAttribute("id"));
    if (control?.hasAttribute("aria-haspopup")) return "";
    const label = shortText(control);
    if (label) return label;
    const names = namesOf(closed);
    const isPanel = RULES.panelName.test(names);
    const before = closed.previousElementSibling;
    const expander = "[aria-expanded]";
    if (!isPanel && !before?.matches(expander) && !before?.querySelector(expander)) return "";
    const named = document.getElementById(closed.getAttribute("aria-labelledby") ?? "");
    const tab = named?.role === "tab" ? named : null;
    return shortText(tab ?? (closed.role === "tabpanel" ? null : before)) || (isPanel ? names : "");
  }

  /** @param {string | null} id */
  #controlOf(id) {
    if (!id) return null;
    if (!this.#controls) {
      this.#controls = new Map();
      for (const control of document.querySelectorAll(CONTROLS)) {
        for (const pointer of POINTERS) {
          const target = control.getAttribute(pointer)?.replace(/^#/, "");
          if (target && !this.#controls.has(target)) this.#controls.set(target, control);
        }
      }
    }
    return this.#controls.get(id) ?? null;
  }
}

/** A closed dialog, a menu, or another variant. @param {Element} closed */
function isSetAside(closed) {
  return RULES.setAsideName.test(namesOf(closed));
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
function isOverlay(element, style) {
  const role = element.getAttribute("role");
  if (element.localName === "dialog" || role === "dialog" || role === "alertdialog") return true;
  const { position } = style;
  if (position !== "fixed" && position !== "absolute") return false;
  return element !== document.body && OVERLAY_NAME.test(namesOf(element));
}

/** Shops also put a product's own specifications in a dialog. @param {Element} overlay */
function isSheetOfFacts(overlay) {
  if (/quick/i.test(namesOf(overlay))) return false;
  const label = overlay.ariaLabel ?? shortText(overlay.querySelector("h1, h2, h3, h4"));
  return RULES.factsLabel.test(label) && !RULES.personalLabel.test(label);
}

/** Whether an address's fragment names a part of the page, and no route. @param {string} hash */
function namesAPart(hash) {
  const name = hash.slice(1);
  return !!document.getElementById(name) || RULES.factsLabel.test(name) || OTHER_TABS.test(name);
}

/** @param {Element} element */
function namesOf(element) {
  const names = ["role", "id", "class"].map((name) => element.getAttribute(name) ?? "");
  return [element.localName, ...names].join(" ");
}

/** @param {Element | null} element */
function shortText(element) {
  const text = element?.textContent.replace(/\s+/g, " ").trim() ?? "";
  return text.length <= RULES.longestLabel ? text : "";
}
