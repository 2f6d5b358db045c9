// Bring visits from the browser's own history into the store. Nothing is fetched.

import { host } from "./host.js";
import { addressRefusal } from "./private-address.js";
import { profileId } from "./profile.js";

/**
 * Import every visit to these pages, and count what became of each.
 * @param {{url: string, title: string, visitCount: number}[]} pages
 */
export async function importPages(pages) {
  /** @type {AllSettings} */
  const { rules } = await host.request("settings");
  let skipped = 0;
  const wanted = pages.filter(({ url, visitCount }) => {
    const isWanted = isImportable(url, rules);
    if (!isWanted) skipped += visitCount;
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
  const totals = await host.request("import_history", { profile: await profileId(), visits });
  return { ...totals, skipped: totals.skipped + skipped };
}

/** The host applies the user's own lists. @param {string} url @param {AllSettings["rules"]} rules */
function isImportable(url, rules) {
  if (!/^https?:/.test(url) || !URL.canParse(url)) return false;
  const name = `.${new URL(url).hostname}`;
  const covering = rules.filter(({ site }) => name.endsWith(`.${site}`));
  return !addressRefusal(url, Object.fromEntries(covering.map(({ rule, site }) => [rule, site])));
}
