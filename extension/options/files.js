// Export the history to a file, and bring in any file that `pageglean import` reads.

import { attempt, button } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { ask } from "../common/host.js";
import { counted, t } from "../common/words.js";
import { TaskControls } from "./long-task.js";

const BYTES_AT_A_TIME = 1_500_000;
const MOST_REMARKS = 20;
const DOWNLOAD_MILLISECONDS = 10 * 60_000;
/** @type {Record<string, Fields<"import_part">["dates"]>} */
const DATE_ORDERS = { ask: null, day: "day-first", month: "month-first" };

export function filesCard() {
  const controls = new TaskControls();
  const orders = Object.keys(DATE_ORDERS).map((value) =>
    el("option", { value }, t(`dateOrder_${value}`)),
  );
  const order = el("select", { name: "dates" }, orders);
  const orderField = el("label", { class: "actions" }, t("dateOrder"), order);
  const onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    return attempt(() =>
      controls.run((task) => importFiles(files, DATE_ORDERS[order.value], task)),
    );
  };
  /** @type {HTMLInputElement} */
  const picker = el("input", { type: "file", multiple: true, hidden: true, onchange });
  fill(
    controls.row,
    button(t("exportStart"), () => controls.run(exportHistory)),
    button(t("restoreStart"), () => picker.click()),
  );
  const text = el("p", { class: "muted" }, t("filesText"));
  return [text, el("div", { id: "files" }, controls.row, picker), orderField, controls.report];
}

/** The browser is given the file only once it is whole. @param {import("./long-task.js").Task} task */
async function exportHistory(task) {
  const { readable, writable } = new CompressionStream("gzip");
  const packed = new Response(readable, { headers: { "Content-Type": "application/gzip" } }).blob();
  const writer = writable.getWriter();
  task.progress.max = (await ask("settings")).pages || 1;
  let [after, exported] = [0, 0];
  do {
    const part = await ask("export_part", { after });
    await writer.write(new TextEncoder().encode(part.lines));
    [after, exported] = [part.after, exported + part.exported];
    task.progress.value = exported;
  } while (after && !task.isCancelled);
  await writer.close();
  if (task.isCancelled) return [];
  const href = URL.createObjectURL(await packed);
  const today = new Date().toLocaleDateString("sv");
  el("a", { href, download: `pageglean-${today}.jsonl.gz` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  return [t("exportDone", counted("pages", exported))];
}

/** @param {File[]} files @param {Fields<"import_part">["dates"]} dates
 * @param {import("./long-task.js").Task} task */
async function importFiles(files, dates, task) {
  const totals = { imported: 0, skipped: 0, failed: 0 };
  /** @type {string[]} */
  const remarks = [];
  for (const [place, file] of files.entries()) {
    const upload = crypto.randomUUID();
    for (let start = 0; (start < file.size || !start) && !task.isCancelled; ) {
      const data = await base64(file.slice(start, start + BYTES_AT_A_TIME));
      await ask("upload_part", { upload, start, data });
      start += BYTES_AT_A_TIME;
    }
    const fields = { upload, name: file.name, saved_at: file.lastModified, dates };
    for (let isDone = false; !isDone; ) {
      const step = await ask("import_part", { ...fields, stop: task.isCancelled });
      for (const name of /** @type {(keyof typeof totals)[]} */ (Object.keys(totals))) {
        totals[name] += step[name];
      }
      remarks.push(...step.remarks.slice(0, MOST_REMARKS - remarks.length));
      task.progress.value = (place + (step.share_read ?? 1)) / files.length;
      isDone = step.share_read === null;
    }
  }
  const items = remarks.map((remark) => el("li", {}, remark));
  return [
    t("restoreCounts", totals.imported, totals.skipped, totals.failed),
    items.length > 0 && el("ul", { class: "points" }, items),
  ];
}

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
