import { el } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { t } from "../common/words.js";

/** The way back up to the overview. @param {Topic | null | undefined} [above] */
export function breadcrumbs(above) {
  return el(
    "nav",
    { class: "breadcrumbs", "aria-label": t("breadcrumbs") },
    el("a", { href: "#/" }, t("yourTopics")),
    above && [icon("forward"), el("a", { href: `#/topic/${above.id}` }, above.label)],
  );
}
