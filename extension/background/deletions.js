// Follow deletions from the browser's own history. Browsers report only addresses with no visit
// left, and nothing at all about the time the host was down, so the two histories are compared.

import { announceEverywhere } from "./announce.js";
import { DAY, expiredUntil, keptSince, noteExpiry } from "./expiry.js";
import { host } from "./host.js";
import { profileId } from "./profile.js";

const MOST_ADDRESSES = 1_000_000;

/** Runs are queued, so that none sees another's half-done work. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @param {{allHistory: boolean, urls?: string[]}} removed */
export async function noteRemoval({ allHistory, urls = [] }) {
  const { owesComparison: wasOwed } = await chrome.storage.local.get("owesComparison");
  // Only the fact is kept here: an address in the extension's storage would outlive its deletion.
  await chrome.storage.local.set({
    owesComparison: true,
    ...(allHistory && { clearedAt: Date.now() }),
  });
  return enqueue(async () => {
    const forgotten = urls.length ? await report({ urls, kept_since: await keptSince() }) : 0;
    // Expiry looks just like a deletion and comes many times a day, but finds nothing to forget.
    await compare(wasOwed || forgotten || !urls.length ? 0 : Date.now() - DAY);
  });
}

/** Catch up with deletions that went unreported. @param {number} since */
export function catchUp(since) {
  return enqueue(async () => {
    const { owesComparison } = await chrome.storage.local.get("owesComparison");
    await compare(owesComparison ? 0 : since);
  });
}

/** A run that fails leaves its flags in storage for the next. @param {() => Promise<void>} work */
function enqueue(work) {
  queue = queue.then(work).catch(() => {});
  return queue;
}

/** @param {number} since */
async function compare(since) {
  const { clearedAt } = await chrome.storage.local.get("clearedAt");
  if (clearedAt) await report({ all_until: clearedAt });
  /** @type {[number, string][]} */
  const ours = await host.request("browser_visits", {
    profile: await profileId(),
    since: Math.max(since, await expiredUntil()),
  });
  const deleted = await deletedAmong(ours);
  if (deleted.times.length)
    await report({ ...deleted, kept_since: await noteExpiry(deleted.times) });
  const flags = await chrome.storage.local.get("clearedAt");
  if (flags.clearedAt === clearedAt)
    await chrome.storage.local.remove(["clearedAt", "owesComparison"]);
}

/** @param {[number, string][]} visits */
async function deletedAmong(visits) {
  /** @type {{times: number[], urls: string[]}} */
  const deleted = { times: [], urls: [] };
  if (!visits.length) return deleted;
  const startTime = visits.reduce((first, [time]) => Math.min(first, time), Infinity) - 1;
  const items = await chrome.history.search({ text: "", startTime, maxResults: MOST_ADDRESSES });
  const lastVisits = new Set(items.map((item) => Math.floor(item.lastVisitTime ?? 0)));
  const doubtful = visits.filter(([time]) => !lastVisits.has(time));
  for (const [url, group] of Map.groupBy(doubtful, ([, address]) => address)) {
    const theirs = await chrome.history.getVisits({ url });
    const times = new Set(theirs.map((visit) => Math.floor(visit.visitTime ?? 0)));
    const gone = [];
    for (const [time] of group) {
      if (!times.has(time) && !(await hasVisitAt(time))) gone.push(time);
    }
    deleted.times = deleted.times.concat(gone);
    if (!times.size && gone.length === group.length) deleted.urls.push(url);
  }
  return deleted;
}

/** The stored address may lack a token that the browser's has, so look by time alone.
 * @param {number} time */
async function hasVisitAt(time) {
  const window = { text: "", startTime: time - 1, endTime: time + 2, maxResults: 1 };
  return (await chrome.history.search(window)).length > 0;
}

/** @param {object} deleted @returns {Promise<number>} */
async function report(deleted) {
  const { forgotten } = await host.request("browser_deleted", {
    profile: await profileId(),
    ...deleted,
  });
  if (forgotten) void announceEverywhere({ type: "storeChanged" });
  return forgotten;
}
