// Work that the host does a step at a time, so that pages opened meanwhile do not wait for it.

import { button } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { t } from "../common/words.js";

/** @typedef {{progress: HTMLProgressElement, isCancelled: boolean}} Task */

/** A row of buttons that gives way to a progress bar while one of them is at work. */
export class TaskControls {
  row = el("div", { class: "actions task-controls" });
  report = el("div", { role: "status", class: "muted task-report" });

  /** @param {(task: Task) => Promise<import("../common/dom.js").Child[]>} work Gives its report. */
  async run(work) {
    const [buttons, pressed] = [[...this.row.children], document.activeElement];
    const task = { progress: el("progress", { "aria-label": t("working") }), isCancelled: false };
    const cancel = button(t("cancel"), () => {
      task.isCancelled = true;
    });
    fill(this.row, task.progress, cancel);
    fill(this.report);
    cancel.focus();
    try {
      const report = await work(task);
      fill(this.report, task.isCancelled && `${t("stopped")} `, report);
    } finally {
      fill(this.row, buttons);
      if (pressed instanceof HTMLElement) pressed.focus();
    }
  }
}
