// The settings that are typed in: lists of sites, and limits.

import { attempt, iconButton } from "../common/controls.js";
import { askInDialog } from "../common/dialogs.js";
import { el } from "../common/dom.js";
import { ask, changeSettings } from "../common/host.js";
import { counted, t } from "../common/words.js";

/** @param {Rule} rule @param {AllSettings["rules"]} rules */
export function siteList(rule, rules) {
  const title = t(`rule_${rule}`);
  const input = el("input", {
    required: true,
    placeholder: "example.com",
    "aria-label": title,
    "data-key": rule,
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return attempt(() => ask("set_site_rule", { site: input.value, rule }));
  };
  const sites = rules
    .filter((each) => each.rule === rule)
    .map(({ site }) => {
      const remove = () => ask("set_site_rule", { site, rule, enabled: false });
      return el("li", { class: "chip" }, site, iconButton("close", t("removeSite", site), remove));
    });
  return el(
    "div",
    { class: "site-list", id: rule },
    el("h3", {}, title),
    el("p", { class: "muted" }, t(`help_${rule}`)),
    sites.length > 0 && el("ul", { class: "actions" }, sites),
    el("form", { class: "actions", onsubmit }, input, el("button", { class: "button" }, t("add"))),
  );
}

/** A limit forgets pages, so a slip of the keyboard must not set one.
 * @param {Settings} settings @param {"most_days" | "most_megabytes"} name */
export function limitField(settings, name) {
  const apply = async () => {
    if (!input.reportValidity()) return;
    const limit = input.value ? input.valueAsNumber : null;
    const wording = {
      title: t(`question_${name}`, limit ?? 0),
      confirm: t("save"),
      isDanger: true,
    };
    if (limit === null || (await askInDialog(wording, ...(await effectOf(name, limit))))) {
      await changeSettings({ [name]: limit });
    } else {
      input.value = input.defaultValue;
    }
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return attempt(apply);
  };
  const range = { type: "number", min: 1, max: 1_000_000 };
  const input = el("input", {
    ...range,
    name,
    "data-key": name,
    value: settings[name],
    placeholder: t("noLimit"),
  });
  const label = el("label", { class: "actions" }, el("span", {}, t(`setting_${name}`)), input);
  return el(
    "form",
    { class: "actions limit", onsubmit },
    label,
    el("button", { class: "button" }, t("save")),
  );
}

/** @param {"most_days" | "most_megabytes"} name @param {number} limit */
async function effectOf(name, limit) {
  const { pages, visits } = await ask("limit_effect", { [name]: limit });
  const takes = name === "most_days" ? "limitTakes" : "limitTakesAbout";
  const effect = visits
    ? t(takes, counted("pages", pages), counted("visitCount", visits))
    : t("limitTakesNothing");
  return [el("p", {}, el("strong", {}, effect)), el("p", {}, t("forgetWarning"))];
}
