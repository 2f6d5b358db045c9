// Forget a topic's pages, after saying which of them other topics would lose too.

import { notify } from "../common/controls.js";
import { askInDialog } from "../common/dialogs.js";
import { el } from "../common/dom.js";
import { ask } from "../common/host.js";
import { counted, t } from "../common/words.js";

/** Resolves to whether the user went ahead. @param {Topic} topic */
export async function forgetTopic({ id, label }) {
  const { only_here, shared, examples } = await ask("topic_overlap", { topic_id: id });
  const title = t("forgetTopicQuestion", label, counted("pages", only_here.length + shared));
  const rows = examples.map(({ page, topics }) =>
    el(
      "li",
      { dir: "auto" },
      page.title || page.url,
      el("span", { class: "muted" }, ` · ${topics.join(", ")}`),
    ),
  );
  const rest = shared - rows.length;
  const overlap = el(
    "div",
    { class: "overlap" },
    el("p", {}, counted("alsoElsewhere", shared)),
    el("ul", {}, rows, rest > 0 && el("li", { class: "muted" }, counted("morePages", rest))),
    only_here.length > 0 &&
      el("label", {}, el("input", { type: "checkbox", name: "keep" }), t("keepShared")),
  );
  const form = await askInDialog(
    { title, confirm: t("forget"), isDanger: true },
    el("p", {}, t("forgetWarning")),
    shared > 0 && overlap,
  );
  if (!form) return false;
  const what = form.has("keep") ? { page_ids: only_here } : { topic_id: id };
  const { forgotten, erased } = await ask("forget", what);
  notify(`${counted("forgotten", forgotten)} ${erased ? "" : t("erasing")}`);
  return true;
}
