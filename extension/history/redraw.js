// Lets any part of the history view ask for it to be drawn again, after an edit.

const requests = new EventTarget();

export function redraw() {
  requests.dispatchEvent(new Event("redraw"));
}

/** @param {() => unknown} listener */
export function onRedraw(listener) {
  requests.addEventListener("redraw", listener);
}
