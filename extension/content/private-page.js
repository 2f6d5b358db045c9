// Judge by what a page shows whether it is the user's own business. This runs before any of the
// page leaves the tab. background/private-address.js judges by the address.

// A sign-in form with more text than this around it is a box on an article.
const MOST_TEXT_AROUND_SIGN_IN = 900;
const LONGEST_LABEL = 40;

/** Matches a whole label, or a whole part of a title: an article about checkouts is not one.
 * @param {string} alternatives */
function wholly(alternatives) {
  return new RegExp(`^(?:${alternatives.trim().replace(/\s*\n\s*/g, "|")})$`);
}

/** @type {[PrivateKind, RegExp][]} */
const PRIVATE_HEADINGS = [
  [
    "signIn",
    wholly(`(?:sign|log) ?(?:in|on)(?: to .{1,30})?|sign ?up|create (?:an |your )?account
      (?:reset|change|forgot) (?:your )?password|two-(?:factor|step) (?:authentication|verification)
      .{0,12}(?:ログイン|サインイン)(?:画面|ページ)?|パスワードの?(?:再設定|変更|再発行)|新規会員登録`),
  ],
  [
    "checkout",
    wholly(`(?:secure )?checkout|(?:your |my )?shopping (?:cart|bag|basket)|(?:your|my) (?:cart|basket)
      order (?:confirmation|summary|review)|(?:review|place|confirm) your order
      thank you for your (?:order|purchase)|payment (?:details|information)
      ショッピングカート|買い物かご|ご?(?:注文|購入|予約)(?:内容|情報)?の?(?:確認|完了|手続き)|お支払い?(?:方法の選択|情報の入力)`),
  ],
  [
    "banking",
    wholly(`(?:my |your )?accounts? (?:summary|overview|activity|statement)|transaction history
      残高照会|入出金明細(?:照会)?|口座(?:一覧|情報|残高)|[ごお]?(?:利用|取引)明細(?:照会)?`),
  ],
  ["webmail", wholly("inbox|受信(?:トレイ|箱)")],
  [
    "medical",
    wholly(`patient portal|mychart|(?:my|your) (?:health|medical) records?
      (?:my|your) (?:test results|lab results|medications|prescriptions)
      (?:診療|受診|通院|処方)(?:履歴|記録)|(?:健診|健康診断|検査)結果(?:照会|一覧)`),
  ],
  [
    "account",
    wholly(`(?:my|your) (?:account|profile|orders|details|addresses|applications?|resume|cv)
      account (?:settings|details|information)|edit (?:your )?profile|order history
      pay ?(?:slip|stub)s?|マイページ|マイアカウント|アカウント(?:設定|情報|サービス)
      (?:会員|ご?登録|お客様)情報の?(?:確認|変更|編集|確認・変更)|会員情報|(?:注文|購入|応募)履歴
      (?:給与|賞与)明細書?|源泉徴収票|プロフィール(?:編集|設定)|web履歴書`),
  ],
];

/** Each line is one sign. A kind needs three, or two on a page that offers to sign out.
 * @type {[PrivateKind, string][]} */
const SIGNS_BY_KIND = [
  [
    "banking",
    `(?:available|current|account|closing|statement) balance|balance|(?:現在|預金|口座|差引|お?引出し?可能)?残高
    (?:recent|pending) transactions|transactions|入出金明細|お?取引(?:明細|内容|履歴)
    (?:checking|savings|current)(?: account)?|普通預金
    account (?:number|no)|sort code|routing number|口座番号
    minimum payment|available credit|お(?:支払|引出|預り|預入)(?:い|し|れ)?金額`,
  ],
  [
    "webmail",
    `inbox|受信(?:トレイ|箱)
    drafts|下書き
    sent(?: mail| items)?|送信済み?(?:トレイ|アイテム|メール)?
    spam|junk(?: e?-?mail)?|迷惑メール
    compose|メール(?:の|を)?作成`,
  ],
  [
    "medical",
    `patient(?: id| name| number)?|medical record number|mrn|患者(?:id|番号|氏名|名)|診察券番号
    (?:test|lab) results|検査結果
    (?:current )?medications|prescriptions|処方(?:薬|内容|箋)?
    (?:upcoming|next) appointments?|次回(?:の)?(?:予約|受診|診察)日?
    diagnos[ie]s|診断名|病名`,
  ],
  [
    "account",
    `(?:gross|net) pay|総支給額|差引支給額
    employee (?:id|number)|member(?:ship)? (?:id|number)|(?:社員|会員)番号
    (?:home|billing|shipping|delivery) address|現住所|お届け先(?:住所)?
    (?:your|current) salary|現在の?年収|希望年収
    change (?:your )?password|パスワードの?変更
    date of birth|生年月日`,
  ],
];
const PRIVATE_SIGNS = SIGNS_BY_KIND.flatMap(([kind, lines]) =>
  lines.split("\n").map((line) => ({ kind, pattern: wholly(line) })),
);
const ANY_PRIVATE_SIGN = wholly(SIGNS_BY_KIND.map(([, lines]) => lines).join("\n"));
const SIGN_OUT = wholly("(?:sign|log) ?(?:out|off)|ログアウト|サインアウト|ログオフ");
const CARD_FIELD = /cc-(?:number|csc)|card.?n(?:umber|o\b)|\bcv[cv]\b|カード番号/i;

/**
 * @param {LiveSnapshot} snapshot
 * @param {boolean} isReference Its address is that of a manual or an encyclopedia.
 * @returns {Generator<void, PrivateKind | null>}
 */
function* privateKindOf(snapshot, isReference) {
  const { labels, isSignedIn, characters } = yield* labelsOf(snapshot);
  if (snapshot.fields.some((field) => CARD_FIELD.test(purposeOf(field)))) return "checkout";
  if (characters <= MOST_TEXT_AROUND_SIGN_IN && snapshot.fields.some(isMainSecretField)) {
    return "signIn";
  }
  const headings = [...document.title.split(/\s[-–—·]\s|[|｜:：]/), mainHeading(snapshot)].map(
    asLabel,
  );
  // There, a long page called "Checkout" explains one.
  const isArticle = isReference && !isSignedIn && characters > MOST_TEXT_AROUND_SIGN_IN;
  for (const [kind, pattern] of isArticle ? [] : PRIVATE_HEADINGS) {
    if (headings.some((heading) => pattern.test(heading))) return kind;
  }
  const found = PRIVATE_SIGNS.filter(({ kind, pattern }) =>
    // Public pages link to "Balance" and "Test results" too. A mailbox's folders are links.
    labels.some(({ text, isLink }) => (!isLink || kind === "webmail") && pattern.test(text)),
  ).map((sign) => sign.kind);
  const needed = isSignedIn ? 2 : 3;
  return found.find((kind) => found.filter((other) => other === kind).length >= needed) ?? null;
}

/** @param {LiveSnapshot} snapshot */
function* labelsOf(snapshot) {
  const labels = [];
  let isSignedIn = false;
  let characters = 0;
  for (const [index, node] of snapshot.nodes.entries()) {
    if (index % 256 === 0) yield;
    const shown = node[2]?.trim();
    if (!shown) continue;
    const isLink = snapshot.linkTexts.has(index);
    // A Japanese character says about as much as two Latin ones.
    if (!isLink) characters += shown.length * (shown.charCodeAt(0) > 0x3000 ? 2 : 1);
    if (shown.length > LONGEST_LABEL) continue;
    const text = asLabel(shown.split(/[:：]/)[0]);
    isSignedIn ||= SIGN_OUT.test(text);
    if (ANY_PRIVATE_SIGN.test(text)) labels.push({ text, isLink });
  }
  return { labels, isSignedIn, characters };
}

/** "Inbox (12)" becomes "inbox". @param {string} text */
function asLabel(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\([\d,]+\)|[.!。]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** @param {Element} field */
function purposeOf(field) {
  return ["type", "autocomplete", "name", "id", "placeholder", "aria-label"]
    .map((name) => field.getAttribute(name) ?? "")
    .join(" ");
}

/** @param {Element} field */
function isMainSecretField(field) {
  return (
    /^password|one-time-code/i.test(purposeOf(field)) &&
    !field.closest("header, nav, aside, footer, [role=banner], #header, .header, #sidebar")
  );
}
