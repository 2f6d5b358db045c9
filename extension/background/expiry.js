// Tell the browser's own expiry of old visits from a deletion, which it reports in the same way.
// Chromium keeps 90 days, Vivaldi as long as it is set to, and Firefox as much as fits. All take the
// oldest visits first, and none those of the last day.

export const DAY = 24 * 60 * 60_000;
// The host follows no deletion of anything older.
const LONGEST_MEMORY = 89 * DAY;

/** Visits before this time were found to have expired. */
export async function expiredUntil() {
  const { expiredUntil: noted } = await chrome.storage.local.get("expiredUntil");
  if (typeof noted !== "number") return 0;
  // A clock that was ahead has made the browser expire everything.
  if (noted > Date.now()) await chrome.storage.local.set({ expiredUntil: Date.now() });
  return Math.min(noted, Date.now());
}

/** The time from which a missing visit cannot have expired. */
export async function keptSince() {
  return Math.max(await expiredUntil(), await oldestVisit(Date.now() - DAY));
}

/**
 * Remember which of these missing visits have expired. Resolves to the time from which the others
 * were deleted.
 * @param {number[]} times
 */
export async function noteExpiry(times) {
  const [known, since] = [await expiredUntil(), await keptSince()];
  const latest = times.reduce((one, other) => Math.max(one, other));
  // Everything has gone up to a visit of the last day: the user cleared "the last four weeks".
  if (latest > Date.now() - DAY && !(await hasVisitBefore(latest))) return known;
  if (times.some((time) => time < since)) await chrome.storage.local.set({ expiredUntil: since });
  return since;
}

/** To the second, or `latest` if there is none before it. Browsers list only newest first.
 * @param {number} latest */
async function oldestVisit(latest) {
  let [none, some] = [Date.now() - LONGEST_MEMORY, latest];
  if (await hasVisitBefore(none)) return 0;
  if (!(await hasVisitBefore(some))) return latest;
  while (some - none > 1000) {
    const middle = Math.floor((none + some) / 2);
    if (await hasVisitBefore(middle)) some = middle;
    else none = middle;
  }
  return none;
}

/** @param {number} endTime */
async function hasVisitBefore(endTime) {
  const found = await chrome.history.search({ text: "", startTime: 1, endTime, maxResults: 1 });
  return found.length > 0;
}
