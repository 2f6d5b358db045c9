// What a snapshot keeps. core/pageglean/page/snapshot_rules.py is its twin, and gives the reasons.

/** @param {string} text */
function namesIn(text) {
  return new Set(text.trim().split(/\s+/));
}

const RULES = {
  mostNodes: 200_000,
  mostCharacters: 5_000_000,
  mostDepth: 512,
  longestAttribute: 200,
  droppedTags: namesIn(`script style noscript template title svg canvas object video audio datalist
    rt rp noframes noembed`),
  fieldTags: namesIn("input textarea select"),
  transparentTags: namesIn("html head body tbody wbr source track embed slot"),
  keptWhenEmpty: namesIn("br hr img td th dt dd input textarea select"),
  inlineTags: namesIn(`a abbr b bdi bdo big button cite code data del dfn em font i img input ins
    kbd label link mark meta nobr picture q rb ruby s samp select small span strike strong sub sup
    time tt u var`),
  keptAttributes: namesIn(
    "class id role aria-hidden colspan rowspan scope type itemscope itemtype itemprop content",
  ),
  keptMetadata: namesIn("description og:type og:title og:site_name"),
};
