// The pages from the user's history that are most like this one, each with the reason.

import { el, pageLink } from "../common/dom.js";
import { counted, shortDate, t } from "../common/words.js";
import { compareButton, sameThings } from "../compare/in-sidebar.js";
import { withTick } from "../compare/ticks.js";
import { section } from "./section.js";

/** @param {SimilarPage[]} pages @param {Page} own @param {Elsewhere} elsewhere */
export function similarSection(pages, own, elsewhere) {
  const close = pages.filter((page) => !page.weak);
  return section(
    {
      id: "similar",
      title: t("similarPages"),
      count: close.length,
      tools: compareButton(own, elsewhere),
    },
    sameThings(elsewhere),
    close.length
      ? el(
          "ul",
          {},
          close.map((page) => withTick(similarRow(page), page, own.id)),
        )
      : el("p", { class: "nothing" }, t("nothingSimilar")),
  );
}

/** @param {SimilarPage} page */
function similarRow(page) {
  const facts = [
    page.site,
    shortDate(page.last_seen),
    page.copies > 0 && counted("copies", page.copies),
  ];
  const keywords = page.shared.map((keyword) => el("li", {}, keyword));
  return el(
    "li",
    { class: "similar-page" },
    pageLink(page),
    el("p", { class: "muted" }, facts.filter(Boolean).join(" · ")),
    el(
      "ul",
      { class: "keywords", "aria-label": t("sharedKeywords"), title: t("sharedKeywords") },
      keywords,
    ),
  );
}
