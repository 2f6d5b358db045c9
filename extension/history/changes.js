// Edits to topics, undoing them, and following what changes elsewhere.

import { button, notify } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { ask } from "../common/host.js";
import { t } from "../common/words.js";

// The command line and other browsers cannot announce anything, so a view on show asks.
const CHECK_MILLISECONDS = 2000;

const channel = new BroadcastChannel("pageglean");
export const undoControl = el("span");
/** The store as it was last drawn. @type {Protocol.TopicsState | undefined} */
let drawn;

/** Once the edit is made, have every open view and sidebar drawn again.
 * @param {Promise<unknown>} request */
export async function edit(request) {
  await request;
  channel.postMessage({ type: "storeChanged" });
}

/** Call this before each drawing of the whole view. */
export async function noteDrawing() {
  drawn = await ask("topics_state").catch(() => undefined);
  fill(undoControl, drawn?.undo && button(t(`undo_${drawn.undo}`), undo, "quiet"));
}

/** @param {() => unknown} draw */
export function followChanges(draw) {
  const check = async () => {
    if (document.hidden || !drawn || document.querySelector("dialog, .menu")) return;
    /** @type {Protocol.TopicsState | undefined} */
    const now = await ask("topics_state").catch(() => undefined);
    if (now && isWorthDrawing(drawn, now)) await draw();
  };
  const keepChecking = () => check().finally(() => setTimeout(keepChecking, CHECK_MILLISECONDS));
  setTimeout(keepChecking, CHECK_MILLISECONDS);
  document.addEventListener("visibilitychange", check);
}

/** A long import would have the view jump at every check, so new pages wait for their regrouping.
 * @param {Protocol.TopicsState} before @param {Protocol.TopicsState} now */
function isWorthDrawing(before, now) {
  if (now.revision !== before.revision || now.regrouping !== before.regrouping) return true;
  return !now.regrouping && now.latest_visit !== before.latest_visit;
}

async function undo() {
  await edit(ask("undo_topic_edit"));
  notify(t("undone"));
}
