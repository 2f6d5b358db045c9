// The history view. The address's fragment says what is shown, so that Back and links work.

import { iconButton } from "../common/controls.js";
import { byId, fill, refill } from "../common/dom.js";
import { ask, onAnnouncement } from "../common/host.js";
import { failureState, loadingState } from "../common/states.js";
import { t, translatePage } from "../common/words.js";
import { followChanges, noteDrawing, undoControl } from "./changes.js";
import { overview } from "./overview.js";
import { searchBox } from "./search.js";
import { searchResults } from "./search-results.js";
import { showPassage, storedPage } from "./stored-page.js";
import { timeline } from "./timeline.js";
import { topicView } from "./topic.js";

const view = byId("view");
const search = searchBox();
let latestDrawing = 0;

function route() {
  const [path, query] = location.hash.slice("#/".length).split("?");
  const [name, id] = path.split("/");
  return { name, id: Number(id), parameters: new URLSearchParams(query) };
}

function content() {
  const { name, id, parameters } = route();
  if (name === "topic") return topicView(id, parameters.has("hidden"));
  if (name === "page") return storedPage(id, parameters.get("at") ?? "");
  if (name === "search") return searchResults(parameters);
  return overview(parameters.has("hidden"));
}

/** Only the newest call draws, so a slow answer never replaces a later one. */
async function drawView() {
  const drawing = ++latestDrawing;
  const drawn = await content().catch((error) => [failureState(error, drawAll)]);
  if (drawing === latestDrawing) refill(view, drawn);
}

async function drawAll() {
  await noteDrawing();
  // If the host is down, the main view says so.
  const drawTimeline = async () => refill(byId("timeline"), await timeline().catch(() => []));
  await Promise.all([drawView(), drawTimeline()]);
}

translatePage();
fill(byId("search"), search.element);
fill(
  byId("tools"),
  undoControl,
  iconButton("settings", t("settings"), () => chrome.runtime.openOptionsPage()),
);
fill(view, loadingState());
search.show(route().parameters);

addEventListener("hashchange", async () => {
  const isTyping = search.element.contains(document.activeElement);
  search.show(route().parameters);
  await drawView();
  scrollTo(0, 0);
  showPassage();
  // A screen reader starts from the new heading, as it would on a new page.
  if (!isTyping) view.querySelector("h1")?.focus({ preventScroll: true });
});
onAnnouncement(({ type }) => type === "storeChanged" && drawAll());
await drawAll();
showPassage();
followChanges(drawAll);
await ask("catchUp");
