import { button } from "../common/controls.js";
import { byId, el, fill, refill } from "../common/dom.js";
import { ask, onAnnouncement } from "../common/host.js";
import { icon } from "../common/icons.js";
import { emptyState, failureState, loadingState } from "../common/states.js";
import { t, translatePage } from "../common/words.js";
import { ActiveTab } from "./active-tab.js";
import { pairsSection, pointAt } from "./pairs.js";
import { similarSection } from "./similar.js";
import { skippedState } from "./skipped.js";
import { toolbar } from "./toolbar.js";

const MOST_SIMILAR_PAGES = 8;
const LONGEST_PRESS_MILLISECONDS = 1500;

const tab = new ActiveTab();
const view = byId("view");
let latestDrawing = 0;
/** The address whose facts are on show. @type {string | undefined} */
let shownUrl;
/** All that the drawing on show was made from. */
let shownData = "";
/** A click is lost if its button is replaced while it is pressed. @type {Promise<void> | undefined} */
let release;

/** Only the newest call draws, so a slow answer about another tab is never shown. */
async function draw() {
  const drawing = ++latestDrawing;
  const { state } = tab;
  if (state.phase !== "recorded" || state.url !== shownUrl) {
    shownUrl = undefined;
    fill(view, loadingState());
  }
  try {
    const [{ settings, notice }, page] = await Promise.all([
      ask("settings"),
      state.phase === "recorded" && state.url ? ask("page", { url: state.url }) : null,
    ]);
    const similar = page
      ? await ask("similar", { page_id: page.page.id, limit: MOST_SIMILAR_PAGES })
      : [];
    const elsewhere = page && (await ask("elsewhere", { page_id: page.page.id }));
    await release;
    if (drawing !== latestDrawing) return;
    // A clock or an advertisement changes the page, but nothing that is shown here.
    const data = JSON.stringify([
      { ...state, revision: 0 },
      settings,
      notice,
      page,
      similar,
      elsewhere,
    ]);
    if (shownUrl && data === shownData) return;
    shownData = data;
    refill(byId("toolbar"), toolbar(state, settings, page?.page));
    const scrolls = [...view.querySelectorAll(".pane")].map((pane) => pane.scrollTop);
    refill(
      view,
      notice && noticeBanner(notice),
      page && elsewhere ? pageSections(page, similar, elsewhere) : stateView(state),
    );
    for (const [place, pane] of view.querySelectorAll(".pane").entries())
      pane.scrollTop = scrolls[place] ?? 0;
    shownUrl = page ? state.url : undefined;
  } catch (error) {
    if (drawing !== latestDrawing) return;
    shownUrl = undefined;
    fill(byId("toolbar"), el("h1", {}, "Pageglean"));
    fill(view, failureState(error, retry));
  }
}

function notePress() {
  release = new Promise((resolve) => {
    // The click follows the release in the same task. A context menu swallows the release.
    document.onpointerup = () => setTimeout(resolve);
    setTimeout(resolve, LONGEST_PRESS_MILLISECONDS);
  });
}

function retry() {
  tab.send({ type: "reread" });
  return draw();
}

/** @param {PageView} page @param {SimilarPage[]} similar @param {Elsewhere} elsewhere */
function pageSections(page, similar, elsewhere) {
  const topics = page.topics.map(({ id, label }) => {
    const link = { href: `../history/history.html#/topic/${id}`, target: "_blank" };
    return el("a", { ...link, class: "chip", title: t("openTopic") }, icon("topic"), label);
  });
  return [
    topics.length > 0 && el("nav", { class: "topics", "aria-label": t("pageTopics") }, topics),
    !!page.gone_since && el("p", { class: "banner" }, t("pageGone")),
    tab.state.truncated && el("p", { class: "banner" }, t("truncated")),
    pairsSection(page, tab, elsewhere),
    similarSection(similar, page.page, elsewhere),
  ];
}

/** @param {TabState} state */
function stateView(state) {
  if (state.phase === "reading") return loadingState();
  if (state.phase === "failed") return failureState(state.failure, retry);
  if (state.phase === "unreadable") return emptyState("page", t("unreadable"), t("unreadableText"));
  return skippedState(state.refusal ?? "forgotten", tab);
}

/** @param {string} notice */
function noticeBanner(notice) {
  const dismiss = button(t("dismiss"), () => ask("dismiss_notice").then(draw), "quiet");
  return el("div", { class: "banner", role: "alert" }, el("p", {}, notice), dismiss);
}

translatePage();
document.onpointerdown = notePress;
tab.onState = draw;
tab.onPointed = pointAt;
onAnnouncement(({ type }) => type !== "pageOpened" && draw());
await tab.follow();
