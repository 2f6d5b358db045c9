// What a snapshot keeps. core/pageglean/page/snapshot_rules.py is its twin, and gives the reasons.

/** @param {string} text */
function namesIn(text) {
  return new Set(text.trim().split(/\s+/));
}

const RULES = {
  version: 2,
  mostNodes: 200_000,
  mostCharacters: 5_000_000,
  mostDepth: 512,
  longestAttribute: 200,
  longestLabel: 80,
  mostUndrawn: 300,
  droppedTags: namesIn(`script style noscript template title svg canvas object video audio datalist
    rt rp noframes noembed`),
  fieldTags: namesIn("input textarea select"),
  transparentTags: namesIn("html head body tbody wbr source track embed slot"),
  keptWhenEmpty: namesIn("br hr img td th dt dd input textarea select"),
  inlineTags: namesIn(`a abbr b bdi bdo big button cite code data del dfn em font i img input ins
    kbd label link mark meta nobr picture q rb ruby s samp select small span strike strong sub sup
    time tt u var`),
  keptAttributes: namesIn(`class id role aria-hidden colspan rowspan scope type itemscope itemtype
    itemprop content property typeof datetime`),
  markupAttributes: namesIn(`itemscope itemprop property typeof`),
  labelAttributes: namesIn(`aria-label title alt`),
  strikingTags: namesIn(`s del strike`),
  keptMetadata: namesIn(`description og:type og:title og:site_name og:description og:url og:brand
    og:availability og:price:amount og:price:currency product:price:amount product:price:currency
    product:sale_price:amount product:sale_price:currency product:original_price:amount
    product:brand product:availability product:condition product:retailer_item_id book:isbn
    book:author book:release_date books:isbn books:page_count books:rating:value books:rating:scale
    video:duration video:release_date twitter:label1 twitter:data1 twitter:label2 twitter:data2`),
  pageProperty: /^(?!schema:|v:|gr:)[a-z]+:/i,
  rating:
    /[0-9] ?(?:\/|out of|of|von|sur|de|su|van) ?(?:5|10)(?![0-9])|[0-9][ -]?(?:star|stern|étoile)|(?:rated|rating|星|評価|つ星のうち)[^0-9]{0,4}[0-9]/i,
  termAddress: /^https?:\/\/schema[.]org\/[a-z]+$/i,
  panelName: /tabs?[-_]*(?:pane|content|item|body)|accordion|collaps/i,
  factsLabel:
    /spec(?!ial)|detail|détail|detalle|dettagli|feature|dimension|measurement|techni|tech |facts|(?:product|additional|more) info|description|material|nutrition|ingredient|caract[eé]r|仕様|スペック|詳細|概要|(?:商品|製品|基本)(?:情報|説明)|寸法|素材|成分|材料|规格|参数/i,
  personalLabel:
    /(?:^|[^a-z])(?:my|your|account|payment|billing|bank|personal|contact|order|login|cookies?)(?![a-z])|注文|会員|お客様|支払|口座|アカウント/i,
  setAsideName:
    /dialog|modal|pop-?(?:up|over)|quick[-_]?(?:view|shop)|drawer|variant|variation|menu|cart/i,
};
