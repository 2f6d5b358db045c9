import { button } from "../common/controls.js";
import { byId, el, fill } from "../common/dom.js";
import { historyImport } from "../common/history-import.js";
import { ask } from "../common/host.js";
import { icon } from "../common/icons.js";
import { failureState, loadingState } from "../common/states.js";
import { t, translatePage } from "../common/words.js";

const ALL_SITES = { origins: ["http://*/*", "https://*/*"] };

const status = el(
  "section",
  { class: "card", id: "status", "aria-live": "polite" },
  loadingState(),
);
const importCard = el(
  "section",
  { class: "card" },
  el("h2", {}, t("importTitle")),
  historyImport(),
);

async function checkHost() {
  try {
    /** @type {AllSettings} */
    const { folder, settings } = await ask("settings");
    // Firefox lets the user withhold access to sites.
    const hasAccess = await chrome.permissions.contains(ALL_SITES);
    const grant = () => chrome.permissions.request(ALL_SITES).then(checkHost);
    fill(
      status,
      el(
        "p",
        { class: "all-well" },
        icon("check"),
        t(settings.paused || !hasAccess ? "connected" : "connectedRecording"),
      ),
      el("p", {}, t("storedIn"), " ", el("code", { class: "command" }, folder)),
      !hasAccess &&
        el(
          "div",
          { class: "actions" },
          t("accessNeeded"),
          button(t("grantAccess"), grant, "primary"),
        ),
    );
    status.after(features, recorded, importCard);
  } catch (error) {
    fill(status, failureState(error, checkHost));
  }
}

/** @param {import("../common/icons.js").IconName} picture @param {string} name */
function feature(picture, name) {
  return el(
    "li",
    {},
    icon(picture),
    el("h3", {}, t(name)),
    el("p", { class: "muted" }, t(`${name}Text`)),
  );
}

const features = el(
  "section",
  { class: "card" },
  el("h2", {}, t("whatItDoes")),
  el(
    "ul",
    { class: "features" },
    feature("marker", "featurePairs"),
    feature("page", "featureSimilar"),
    feature("history", "featureTopics"),
  ),
);
const points = ["recordedText", "neverRecordedText", "stayLocalText", "controlText"];
const recorded = el(
  "section",
  { class: "card" },
  el("h2", {}, t("whatIsRecorded")),
  el(
    "ul",
    { class: "points" },
    points.map((point) => el("li", {}, t(point))),
  ),
  el("p", {}, el("a", { class: "button", href: "../options/options.html" }, t("settings"))),
);

translatePage();
fill(byId("sections"), status, features, recorded);
await checkHost();
