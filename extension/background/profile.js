/** @type {Promise<string> | undefined} */
let known;

/** A random name for this browser profile, so that its deletions touch only its own visits. */
export function profileId() {
  known ??= chrome.storage.local.get("profile").then(async ({ profile }) => {
    if (typeof profile === "string") return profile;
    const made = crypto.randomUUID();
    await chrome.storage.local.set({ profile: made });
    return made;
  });
  return known;
}
