// The offer to bring in the browser's existing history, with its progress.

import { button } from "./controls.js";
import { el, fill } from "./dom.js";
import { ask } from "./host.js";
import { counted, t } from "./words.js";

const PAGES_AT_A_TIME = 250;
const MOST_PAGES = 1_000_000;

export function historyImport() {
  const controls = el("div", { class: "import-controls" });
  const report = el("p", { role: "status", class: "muted", id: "import-report" });
  const offer = () =>
    fill(
      controls,
      button(t("importStart"), () => run(false), "primary"),
    );

  /** @param {boolean} withForgotten */
  async function run(withForgotten) {
    /** @type {AllSettings} */
    const { settings } = await ask("settings");
    if (settings.paused) return fill(report, t("importPaused"));
    let isCancelled = false;
    const progress = el("progress", { "aria-label": t("importProgress") });
    const cancel = button(t("cancel"), () => {
      isCancelled = true;
    });
    fill(controls, progress, cancel);
    cancel.focus();
    const totals = { imported: 0, known: 0, skipped: 0, forgotten: 0, failed: 0 };
    const counts = () =>
      t("importCounts", totals.imported, totals.known, totals.skipped, totals.failed);
    try {
      const pages = await pastPages();
      progress.max = pages.length || 1;
      for (let start = 0; start < pages.length && !isCancelled; start += PAGES_AT_A_TIME) {
        const added = await ask("importPages", {
          pages: pages.slice(start, start + PAGES_AT_A_TIME),
          withForgotten,
        });
        for (const name of /** @type {(keyof typeof totals)[]} */ (Object.keys(totals))) {
          totals[name] += added[name] ?? 0;
        }
        progress.value = start + PAGES_AT_A_TIME;
      }
      fill(report, t(isCancelled ? "importCancelled" : "importDone"), " ", counts());
      if (totals.forgotten) {
        const anyway = button(t("importForgottenToo"), () => run(true), "quiet");
        report.append(
          " ",
          t("importForgotten", counted("visitCount", totals.forgotten)),
          " ",
          anyway,
        );
      }
    } finally {
      offer().querySelector("button")?.focus();
    }
  }

  offer();
  return el("div", {}, el("p", {}, t("importText")), controls, report);
}

/** Newest first, so that a cancelled import has the most useful part. */
async function pastPages() {
  const items = await chrome.history.search({ text: "", startTime: 0, maxResults: MOST_PAGES });
  return items.map(({ url = "", title, visitCount = 1 }) => ({
    url,
    title: title ?? "",
    visitCount,
  }));
}
