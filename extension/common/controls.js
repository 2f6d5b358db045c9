// Buttons, menus and passing notices.

import { el } from "./dom.js";
import { icon } from "./icons.js";
import { describeFailure } from "./states.js";
import { t } from "./words.js";

const NOTICE_MILLISECONDS = 5000;

/** @typedef {() => unknown} Action */
/** @typedef {{label: string, action: Action, isDanger?: boolean}} MenuItem */

const notices = el("div", { class: "notices", role: "status" });
document.body.append(notices);

/** @param {string} text */
export function notify(text) {
  const notice = el("p", { class: "notice" }, text);
  notices.replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
}

/** Do what the user asked, and tell them if it fails. @param {Action} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const { title, text } = describeFailure(error);
    notify(`${title} ${text}`);
  }
}

/** @param {string} text */
export async function copyText(text) {
  await navigator.clipboard.writeText(text);
  notify(t("copied"));
}

/** @param {string} label @param {Action} action @param {"" | "primary" | "danger" | "quiet"} [look] */
export function button(label, action, look = "") {
  const attributes = { type: "button", class: `button ${look}`, "data-key": label };
  let isBusy = false;
  /** @param {MouseEvent} event */
  const onclick = async (event) => {
    // The second half of a double click may also land on a button that the first put here.
    if (isBusy || event.detail > 1) return;
    isBusy = true;
    await attempt(action);
    isBusy = false;
  };
  return el("button", { ...attributes, onclick }, label);
}

/** @param {import("./icons.js").IconName} name @param {string} label @param {Action} action */
export function iconButton(name, label, action) {
  const attributes = { type: "button", class: "icon-button", title: label, "aria-label": label };
  return el(
    "button",
    { ...attributes, "data-key": label, onclick: () => attempt(action) },
    icon(name),
  );
}

/** @param {string} label @param {() => (MenuItem | false)[]} items Called as the menu opens. */
export function menuButton(label, items) {
  const opener = iconButton("more", label, () =>
    openMenu(
      opener,
      items().filter((item) => !!item),
    ),
  );
  opener.setAttribute("aria-haspopup", "menu");
  return opener;
}

/** @param {HTMLElement} opener @param {MenuItem[]} items */
function openMenu(opener, items) {
  const buttons = items.map(({ label, action, isDanger }) => {
    const choose = () => {
      menu.hidePopover();
      return attempt(action);
    };
    const attributes = { type: "button", role: "menuitem", class: isDanger && "danger" };
    return el("button", { ...attributes, onclick: choose }, label);
  });
  /** @param {KeyboardEvent} event */
  const steer = (event) => {
    if (event.key === "Tab") return menu.hidePopover();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const place = buttons.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    buttons.at((place + step) % buttons.length)?.focus();
  };
  /** @param {ToggleEvent} event */
  const noteToggle = (event) => {
    opener.setAttribute("aria-expanded", String(event.newState === "open"));
    if (event.newState === "closed") menu.remove();
  };
  /** @type {HTMLElement} */
  const menu = el(
    "div",
    { class: "menu", role: "menu", popover: true, onkeydown: steer, ontoggle: noteToggle },
    buttons,
  );
  const anchor = opener.getBoundingClientRect();
  document.body.append(menu);
  menu.showPopover();
  const fitsBelow = anchor.bottom + menu.offsetHeight < innerHeight;
  menu.style.top = `${Math.max(4, fitsBelow ? anchor.bottom : anchor.top - menu.offsetHeight)}px`;
  menu.style.left = `${Math.max(4, anchor.right - menu.offsetWidth)}px`;
  buttons[0].focus();
}
