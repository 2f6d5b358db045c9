// Addresses that open a page at the passage which a search found.

/** The browser scrolls to the first of the anchors that it finds, and shows the top if none.
 * @param {Protocol.Hit} hit */
export function addressOfPassage({ page: { url }, anchors }) {
  const [address] = url.split(":~:");
  if (anchors.length === 0) return address;
  // A hyphen has a meaning of its own in a text fragment.
  const texts = anchors.map(
    (anchor) => `text=${encodeURIComponent(anchor.toWellFormed()).replaceAll("-", "%2D")}`,
  );
  return `${address}${address.includes("#") ? "" : "#"}:~:${texts.join("&")}`;
}

/** Within the history view. @param {Protocol.Hit} hit */
export function addressOfStoredPassage({ page, anchors: [at] }) {
  return `#/page/${page.id}${at ? `?${new URLSearchParams({ at })}` : ""}`;
}
