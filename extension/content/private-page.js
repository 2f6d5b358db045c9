// Judge by what a page shows whether it is the user's own business. This runs before any of the
// page leaves the tab. No one sign decides: an article on banks says "balance", and a shop greets
// its customer. background/private-address.js judges by the address.

const POINTS_OF_A_PRIVATE_PAGE = 6;
// Being signed in is never enough by itself, however many things show it.
const MOST_POINTS_FOR_USER = 3;
const POINTS = { noindex: 4, published: -3, advertised: -1, prose: -3, manual: -4, plain: 1 };
// These are private however much they read like an article.
const KINDS_WITH_PROSE = ["chat", "document", "internal", "signedIn"];
// A sign-in form with more text than this around it is a box on an article.
const MOST_TEXT_AROUND_SIGN_IN = 900;
const LONGEST_LABEL = 40;
const LONGEST_PHRASE = 200;
// A private page shows its signs at its top or its foot, so the middle of a vast one is passed over.
const NODES_JUDGED_AT_EACH_END = 10_000;
const MOST_CONTROLS = 300;

const FURNITURE = "header, nav, aside, footer, [role=banner], #header, .header, #sidebar";
const CARD_FIELD = /cc-(?:number|csc)|card.?n(?:umber|o\b)|\bcv[cv]\b|カード番号/i;
const CARD_FRAME =
  /card.?(?:number|payment|field|form|detail|input|data|element)|(?:secure|hosted).?(?:card|payment|field)|payment.?(?:input|form|field|element)|\bcv[cv]\b|カード(?:番号|情報|決済)/i;
const PAYMENT_FRAME = /\bpay(?:ments?)?\b|checkout|決済|支払/i;
const COMPOSER =
  /\b(?:message \S|(?:send|type|write|enter) (?:a |your )?(?:message|prompt)|ask (?:me )?(?:anything|a follow|\w+(?:…|\.\.\.|$))|reply to \S|how can i help)|メッセージを(?:入力|送信|送る)|質問(?:を入力|して)|[何な]ん?でも(?:聞いて|お尋ね)|プロンプト/i;
const PUBLISHED_TYPE =
  /"@type"\s*:[\s[]*"(?:\w*Article|\w*Posting|Product\w*|Recipe|\w*Event|Movie|Book|Review|HowTo|(?:QA|FAQ)Page|VideoObject)"/;
/** Marks that are shapes of text. */
const SHAPES = {
  maskedNumber:
    /(?:[•●*·]{2}|x{4}|\.{3})[ -]?\d{3,4}(?!\d)|[a-z] x\d{4}$|\bending (?:in |with )?\d{4}\b|(?:下4桁|末尾)[ :]*\d{4}/,
  maskedSecret: /[•●*]{8}|\b[a-z]{2,8}[-_]\w{0,12}(?:\.{3}|[•*]{3,})\w{3,6}\b/,
};
const SIGNED_AMOUNT = /^[-+−] ?(?:[$£€¥][\d,.]+|[\d,]+円)$/;

/**
 * @typedef {object} PageOutline All that the judgement looks at.
 * @property {string[]} titles
 * @property {Set<string>} labels
 * @property {Set<string>} links
 * @property {Set<string>} phrases
 * @property {Set<string>} marks
 * @property {number} characters Outside links.
 */

/**
 * @param {LiveSnapshot} snapshot
 * @param {boolean} isReference Its address is that of a manual or an encyclopedia.
 * @returns {Generator<void, PrivateKind | null>}
 */
function* privateKindOf(snapshot, isReference, address = location.href) {
  const outline = yield* outlineOf(snapshot);
  if (outline.marks.has("cardField")) return "checkout";
  if (outline.marks.has("secretField") && outline.characters <= MOST_TEXT_AROUND_SIGN_IN) {
    return "signIn";
  }
  const hints = { ...addressHints(address), isReference };
  const [kind, points] = likeliestKind(yield* signsIn(outline), outline, hints);
  return points >= POINTS_OF_A_PRIVATE_PAGE ? kind : null;
}

/**
 * @param {Sign[]} signs @param {PageOutline} outline
 * @param {{points: number, isSearch: boolean, isReference: boolean}} hints
 * @returns {[PrivateKind, number]}
 */
function likeliestKind(signs, { marks, characters }, hints) {
  /** @param {string} group */
  const pointsOf = (group) =>
    signs.reduce((sum, sign) => sum + (sign.group === group ? sign.points : 0), 0);
  const user = Math.min(pointsOf("user"), MOST_POINTS_FOR_USER);
  const isProse = characters > MOST_TEXT_AROUND_SIGN_IN;
  const isPlain = !isProse && !marks.has("advertised");
  const isIndexed = !marks.has("noindex");
  const setting =
    user +
    hints.points -
    (user < MOST_POINTS_FOR_USER ? pointsOf("visitor") : 0) -
    pointsOf("shop") +
    (isIndexed || hints.isSearch ? 0 : POINTS.noindex) +
    (marks.has("published") ? POINTS.published : 0) +
    (marks.has("advertised") && isIndexed ? POINTS.advertised : 0) +
    (hints.isReference && isProse && isIndexed ? POINTS.manual : 0);
  /** @type {[PrivateKind, number]} */
  let best = ["signedIn", user ? setting : 0];
  for (const kind of new Set(signs.map((sign) => sign.group))) {
    if (kind === "user" || kind === "visitor" || kind === "shop") continue;
    const own = signs.filter((sign) => sign.group === kind);
    // Faint signs, such as a Share button, only add to others.
    if (own.every((sign) => sign.points < 2)) continue;
    const prose = isProse && !KINDS_WITH_PROSE.includes(kind) ? POINTS.prose : 0;
    const plain = isPlain && (own.length > 1 || user) ? POINTS.plain : 0;
    const points = setting + pointsOf(kind) + prose + plain;
    if (points > best[1]) best = [/** @type {PrivateKind} */ (kind), points];
  }
  return best;
}

/** @param {PageOutline} outline @returns {Generator<void, Sign[]>} */
function* signsIn({ titles, labels, links, phrases, marks }) {
  const places = { label: [labels], link: [labels, links], phrase: [phrases], mark: [marks] };
  const found = signsInTitles(...titles);
  for (const sign of SIGNS) {
    if (sign.place === "heading" || sign.place === "title") continue;
    if (places[sign.place].some((texts) => texts.values().some((t) => sign.pattern.test(t)))) {
      found.push(sign);
    }
    yield;
  }
  return found;
}

/** @param {LiveSnapshot} snapshot @returns {Generator<void, PageOutline>} */
function* outlineOf(snapshot) {
  /** @type {PageOutline} */
  const outline = {
    titles: [document.title, mainHeading(snapshot)],
    labels: new Set(),
    links: new Set(),
    phrases: new Set(),
    marks: new Set(),
    characters: 0,
  };
  yield* addText(outline, snapshot);
  for (const root of snapshot.roots) {
    addControls(outline, root);
    yield;
  }
  const amounts = outline.phrases.values().filter((phrase) => SIGNED_AMOUNT.test(phrase));
  const marks = {
    ...declarations(),
    cardField: snapshot.fields.some((field) => CARD_FIELD.test(purposeOf(field))),
    secretField: snapshot.fields.some(isMainSecretField),
    ledger: amounts.toArray().length > 1,
  };
  for (const [mark, isFound] of Object.entries(marks)) if (isFound) outline.marks.add(mark);
  for (const [mark, shape] of Object.entries(SHAPES)) {
    if (outline.phrases.values().some((phrase) => shape.test(phrase))) outline.marks.add(mark);
  }
  return outline;
}

/** @param {PageOutline} outline @param {LiveSnapshot} snapshot */
function* addText(outline, { nodes, linkTexts }) {
  let line = "";
  let lineHolder = 0;
  const endLine = () => {
    if (line && line.length <= LONGEST_PHRASE) outline.phrases.add(asPhrase(line));
    line = "";
  };
  for (const [index, [parent, tag, text]] of nodes.entries()) {
    if (index % 256 === 0) yield;
    if (Math.min(index, nodes.length - index) > NODES_JUDGED_AT_EACH_END) continue;
    if (parent < lineHolder || (tag && !RULES.inlineTags.has(tag))) {
      endLine();
      lineHolder = tag && !RULES.inlineTags.has(tag) ? index : parent;
    }
    if (!text) continue;
    const shown = text.trim();
    const isLink = linkTexts.has(index);
    if (!isLink) line += text;
    // A Japanese character says about as much as two Latin ones.
    if (!isLink) outline.characters += shown.length * (shown.charCodeAt(0) > 0x3000 ? 2 : 1);
    if (!shown || shown.length > LONGEST_LABEL) continue;
    (isLink ? outline.links : outline.labels).add(asSignLabel(shown.split(/[:：]/)[0]));
    // A name is often the link to its account, and a status has an element to itself.
    outline.phrases.add(asPhrase(shown));
  }
  endLine();
}

/** What a snapshot leaves out: editors, frames, closed menus and the names of icon buttons.
 * @param {PageOutline} outline @param {Document | ShadowRoot} root */
function addControls({ labels, marks }, root) {
  /** @param {string} selector */
  const shown = (selector) =>
    Array.from(root.querySelectorAll(selector))
      .slice(0, MOST_CONTROLS)
      .filter((element) => element.checkVisibility({ visibilityProperty: true }));
  for (const button of shown("button[aria-label], [role=button][aria-label], [type=submit]")) {
    const name = asSignLabel(button.ariaLabel ?? button.getAttribute("value") ?? "");
    if (name.length <= LONGEST_LABEL) labels.add(name);
    if (/(?:user|profile|account) menu|アカウントメニュー/.test(name)) marks.add("accountMenu");
  }
  for (const frame of shown("iframe")) {
    const purpose = purposeOf(frame);
    const address = frame.getAttribute("src")?.split("?")[0] ?? "";
    if (CARD_FRAME.test(`${purpose} ${address}`)) marks.add("cardFrame");
    if (PAYMENT_FRAME.test(`${purpose} ${address} ${frame.getAttribute("allow")}`)) {
      marks.add("paymentFrame");
    }
  }
  const editable = "[contenteditable]:not([contenteditable=false]), [role=textbox]";
  for (const field of shown(`${editable}, textarea, input[placeholder]`)) {
    // A contact form asks for a message too, but also for where to send the answer.
    const isContact = field.closest("form")?.querySelector("[type=email], [name*=mail]");
    if (COMPOSER.test(purposeOf(field)) && !isContact) marks.add("composer");
    // An empty editor is a box for comments, and manuals show their examples in editors of code.
    else if (field.matches(editable) && field.textContent.trim() && !field.closest(".cm-editor")) {
      marks.add("editor");
    }
  }
  if (shown("[role=log], [data-message-author-role]").length) marks.add("log");
  if (shown("[role=menubar]:not(nav *), [role=toolbar]").length) marks.add("toolbar");
  const signOut = ["logout", "log_out", "signout", "sign_out", "sign-out"].map(
    (word) => `a[href*=${word} i], form[action*=${word} i]`,
  );
  const portrait = "img:is([alt*='your avatar' i], [alt*='your profile' i])";
  if (root.querySelector([...signOut, portrait].join())) marks.add("accountMenu");
}

/** What the page tells search engines. */
function declarations() {
  /** @param {string} selector */
  const has = (selector) => !!document.querySelector(selector);
  const scripts = document.querySelectorAll('script[type="application/ld+json" i]');
  return {
    noindex: has("meta[name=robots i]:is([content*=noindex i], [content=none i])"),
    advertised: has("link[rel=canonical], meta[property='og:title']"),
    published:
      has("meta[property='og:type']:is([content=article i], [content*=product i])") ||
      Array.from(scripts).some((script) => PUBLISHED_TYPE.test(script.textContent)),
  };
}

/** @param {Element} control */
function purposeOf(control) {
  return "type autocomplete name id title aria-label data-placeholder placeholder"
    .split(" ")
    .flatMap((name) => control.getAttribute(name) ?? [])
    .filter((text) => text.length <= LONGEST_PHRASE) // An advertisement's frame is named with JSON.
    .join(" ");
}

/** @param {Element} field */
function isMainSecretField(field) {
  return /^password|one-time-code/i.test(purposeOf(field)) && !field.closest(FURNITURE);
}
