// The offer to mask the secrets that stored pages still hold.

import { button } from "../common/controls.js";
import { askInDialog } from "../common/dialogs.js";
import { el, fill } from "../common/dom.js";
import { ask } from "../common/host.js";
import { counted, t } from "../common/words.js";
import { TaskControls } from "./long-task.js";

const PAGES_AT_A_TIME = 5;

export function secretsCard() {
  const controls = new TaskControls();
  fill(
    controls.row,
    button(t("secretsLook"), () => controls.run(offerToMask)),
  );
  return [el("p", { class: "muted" }, t("secretsText")), controls.row, controls.report];
}

/** @param {import("./long-task.js").Task} task */
async function offerToMask(task) {
  const found = await pagesWithSecrets(task);
  if (task.isCancelled) return [];
  if (!found.length) return [t("secretsNone")];
  const rows = found.map(({ id, title, url }) => {
    const box = el("input", { type: "checkbox", name: "page", value: id, checked: true });
    const copy = { href: `../history/history.html#/page/${id}`, target: "_blank", dir: "auto" };
    const address = el("span", { class: "muted" }, url);
    return el("label", { class: "switch" }, box, el("a", copy, title || url), address);
  });
  const answer = await askInDialog(
    { title: t("secretsQuestion"), confirm: t("secretsMask"), isDanger: true },
    el("p", {}, t("secretsWarning")),
    el("div", { class: "choices" }, rows),
  );
  if (!answer) return [];
  const chosen = answer.getAll("page").map(Number);
  let masked = 0;
  task.progress.max = chosen.length || 1;
  for (let start = 0; start < chosen.length && !task.isCancelled; start += PAGES_AT_A_TIME) {
    masked += await ask("mask_secrets", { page_ids: chosen.slice(start, start + PAGES_AT_A_TIME) });
    task.progress.value = masked;
  }
  return [t("secretsMasked", counted("pages", masked))];
}

/** @param {import("./long-task.js").Task} task */
async function pagesWithSecrets(task) {
  /** @type {{id: number, title: string, url: string}[]} */
  const found = [];
  task.progress.max = (await ask("settings")).pages || 1;
  let after = 0;
  do {
    const step = await ask("find_secrets", { after });
    found.push(...step.pages);
    task.progress.value += step.checked;
    after = step.after;
  } while (after && !task.isCancelled);
  return found;
}
