// Say why a page is not recorded, and offer what would change that.

import { button } from "../common/controls.js";
import { ask, changeSettings } from "../common/host.js";
import { emptyState } from "../common/states.js";
import { t } from "../common/words.js";

/** @param {Refusal} refusal @param {import("./active-tab.js").ActiveTab} tab */
export function skippedState(refusal, tab) {
  const isPaused = refusal === "paused";
  const title = t(isPaused ? "pausedTitle" : "skippedTitle");
  const state = emptyState(
    isPaused ? "pause" : "lock",
    title,
    t(`skipped_${refusal}`),
    ...remedies(refusal, tab),
  );
  state.dataset.refusal = refusal;
  return state;
}

/** @param {Refusal} refusal @param {import("./active-tab.js").ActiveTab} tab */
function remedies(refusal, tab) {
  const { site = "", rules } = tab.state.admission ?? {};
  const recordOnce = button(t("recordOnce"), () => tab.send({ type: "insist" }));
  /** @param {Rule} rule @param {"" | "quiet"} look */
  const always = (rule, look) =>
    button(t("recordSite"), () => ask("set_site_rule", { site, rule }), look);
  switch (refusal) {
    case "paused":
      return [button(t("resumeRecording"), () => changeSettings({ paused: false }), "primary")];
    case "blocked":
      return [
        button(t("unblockSite"), () =>
          ask("set_site_rule", { site: rules?.block ?? site, rule: "block", enabled: false }),
        ),
      ];
    case "not_allowed":
    case "local":
      return [always("allow", "")];
    case "forgotten":
    case "errorPage":
      return [recordOnce];
    default:
      return [recordOnce, always("trust", "quiet")];
  }
}
