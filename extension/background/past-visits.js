// Bring visits from the browser's own history into the store. Nothing is fetched.

import "../content/private-signs.js";
import { host } from "./host.js";
import { addressRefusal, isReference } from "./private-address.js";
import { profileId } from "./profile.js";

// Few enough that a page opened meanwhile hardly waits for the host.
const VISITS_AT_A_TIME = 50;
// A title and an address show less than a page does, so fewer points make an entry private.
const POINTS_OF_A_PRIVATE_ENTRY = 4;
const POINTS_FOR_A_CLUE_IN_THE_ADDRESS = 2;
const ADDRESS_IN_TITLE = /[\w.+-]@[\w-]+\.[a-z]{2}/i;

/**
 * Import every visit to these pages, and count what became of each.
 * @param {{url: string, title: string, visitCount: number}[]} pages
 * @param {boolean} withForgotten
 */
export async function importPages(pages, withForgotten) {
  /** @type {AllSettings} */
  const { rules } = await host.request("settings");
  const totals = { imported: 0, known: 0, skipped: 0, forgotten: 0, failed: 0 };
  const wanted = pages.filter(({ url, title, visitCount }) => {
    const isWanted = isImportable(url, title, rules);
    if (!isWanted) totals.skipped += visitCount;
    return isWanted;
  });
  const visitsByPage = await Promise.all(
    wanted.map(async ({ url, title }) => {
      const visits = await chrome.history.getVisits({ url });
      return visits
        .filter(({ transition }) => !transition.endsWith("_subframe"))
        .map(({ visitTime = 0 }) => ({ url, title, visited_at: Math.floor(visitTime) }));
    }),
  );
  const visits = visitsByPage.flat();
  for (let start = 0; start < visits.length; start += VISITS_AT_A_TIME) {
    const added = await host.request("import_history", {
      profile: await profileId(),
      visits: visits.slice(start, start + VISITS_AT_A_TIME),
      with_forgotten: withForgotten,
    });
    for (const name of /** @type {(keyof typeof totals)[]} */ (Object.keys(totals))) {
      totals[name] += added[name] ?? 0;
    }
  }
  return totals;
}

/** The host applies the user's own lists.
 * @param {string} url @param {string} title @param {AllSettings["rules"]} rules */
function isImportable(url, title, rules) {
  if (!/^https?:/.test(url) || !URL.canParse(url)) return false;
  const name = `.${new URL(url).hostname}`;
  const covering = Object.fromEntries(
    rules.filter(({ site }) => name.endsWith(`.${site}`)).map(({ rule, site }) => [rule, site]),
  );
  return "trust" in covering || !(addressRefusal(url, covering) || looksPrivate(url, title));
}

/** @param {string} url @param {string} title */
export function looksPrivate(url, title) {
  const clues = addressHints(url).points;
  if (isReference(url) && !clues) return false;
  const points = signsInTitles(title).reduce((sum, sign) => sum + sign.points, 0);
  return (
    points + clues * POINTS_FOR_A_CLUE_IN_THE_ADDRESS >= POINTS_OF_A_PRIVATE_ENTRY ||
    ADDRESS_IN_TITLE.test(title)
  );
}
