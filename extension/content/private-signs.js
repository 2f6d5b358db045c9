// The words that private pages use, in English and Japanese. private-page.js adds up their points.
//
// Each line is one sign, and counts once: its points, where it is looked for, and its pattern.
//   heading  a whole part of the title, or the main heading: an article on checkouts is not one
//   title    anywhere in those
//   label    a whole short text or the name of a control, but not a link, as public pages link to
//            "Balance" too
//   link     the same, also as a link
//   phrase   anywhere in a short line
//   mark     something that private-page.js finds in the page's structure

/** @type {Record<string, string>} */
const SIGN_LINES = {
  signIn: String.raw`
    11 heading (?:sign|log) ?(?:in|on)(?: to .{1,30})?|sign ?up|create (?:an |your )?account|(?:reset|change|forgot) (?:your )?password|two-(?:factor|step) (?:authentication|verification)|.{0,12}(?:ログイン|サインイン)(?:画面|ページ)?|パスワードの?(?:再設定|変更|再発行)|新規会員登録
    4 heading verify (?:it's you|your (?:identity|e-?mail(?: address)?))|check your (?:e-?mail|inbox)|本人確認|[2二]段階認証|認証コードの?入力
    3 phrase (?:we(?:'ve| have)? (?:sent|texted)|enter the) (?:you )?(?:an? )?(?:\S+ )?code|(?:認証|確認)コードを(?:入力|送信)`,
  checkout: String.raw`
    11 heading (?:secure )?checkout|(?:your |my )?shopping (?:cart|bag|basket)|(?:your|my) (?:cart|basket)|(?:order|booking|reservation|payment) (?:confirmation|summary|review|confirmed|received|placed|successful|complete)|(?:review|place|confirm) your order|payment (?:details|information)|ショッピングカート|買い物かご|ご?(?:注文|購入|予約|申し?込み?)(?:内容|情報)?の?(?:確認|完了|手続き)|お支払い?(?:方法の選択|情報の入力|完了)
    6 title thank(?:s| you)\b.{0,30}\b(?:order|purchase|booking|payment|reservation|donation)|your (?:\w+ )?(?:order|booking|reservation|trip|stay|flight|payment|tickets?) .{0,30}(?:confirmed|placed|received|booked|shipped|on (?:its|the) way)|you're (?:booked|all set)|(?:order|receipt|invoice|booking) (?:#|no )?[a-z-]{0,4}\d{4}|(?:注文|購入|予約|申し?込み?|買い上げ|支払い?|決済).{0,8}(?:ありがとう|完了しました|承りました|受け付けました|確定しました)
    3 heading (?:order|booking|reservation|trip) details|(?:your )?(?:receipt|invoice|itinerary|e-?ticket|boarding pass)|payment|(?:complete|confirm|review) (?:and pay|your \w+)|ご?(?:注文|予約)(?:詳細|内容)|領収書|請求書|お支払い?|決済
    3 phrase \b(?:order|booking|confirmation|reservation|invoice|receipt) ?(?:number|no|id|code|reference|ref|#)[ :#]*[a-z-]{0,5}\d[\w-]{2}|(?:注文|予約|受付|申込|請求書?)(?:番号|id)[ :]*[a-z-]{0,5}\d
    2 label (?:order|booking|confirmation|reservation|invoice|receipt) (?:number|no|id|code|reference|#)|order (?:date|placed)|ご?(?:注文|予約|受付|申込|請求)(?:番号|id|日時?)
    2 label (?:shipping|shipped|ship|delivering|deliver|delivery|billed|bill) to|(?:billing|shipping|delivery) address|(?:lead )?(?:guest|passenger|travell?er)(?: name)?|お届け先(?:住所)?|ご?(?:請求|配送|送付)先(?:住所)?|ご?(?:注文|予約|宿泊|搭乗|代表)者(?:様|名|氏名|情報)?
    2 label (?:order|booking|trip) (?:summary|details)|delivery details|ご?(?:注文|予約)(?:内容|明細)
    2 phrase \byour (?:order|booking|reservation|payment|parcel|package) (?:is|has|was)\b|\bwith your order\b|ご?(?:注文|予約)を(?:受け付け|承り)ました
    2 label paid (?:with|by)|pay (?:by|with) (?:credit )?card|payment method|card details|お?支払い?方法|(?:クレジット)?カード情報の?(?:入力)?
    2 label (?:total|amount) (?:paid|due|charged|to pay)(?: today| now)?|due (?:today|now)|(?:order|grand) total|ご?(?:請求|お?支払い?|注文)(?:金?額|合計)(?:金額)?
    3 label pay(?: now| securely| \W?[\d,]+(?: now)?)|place (?:your )?order|(?:confirm|complete|submit) (?:and pay|order|payment|purchase|booking)|(?:注文|購入|予約|支払い?|決済)を(?:確定|完了)する|.{0,12}支払う
    3 phrase (?:receipt|confirmation|tickets?)\b.{0,40}\b(?:sent|e-?mailed) to|(?:sent|e-?mailed) .{0,30}(?:receipt|confirmation|tickets?) to|確認の?メールを.{0,30}(?:送り|送信)(?:いた)?しました
    3 mark maskedNumber
    2 mark paymentFrame
    7 mark cardFrame`,
  banking: String.raw`
    11 heading (?:my |your )?accounts? (?:summary|overview|activity|statement)|transaction history|残高照会|入出金明細(?:照会)?|口座(?:一覧|情報|残高)|[ごお]?(?:利用|取引)明細(?:照会)?
    2 label (?:\w+ ){0,2}balance|(?:my|your) accounts|net worth|(?:portfolio|account) value|(?:現在|預金|口座|差引|合計|お?引出し?可能)?残高|(?:総資産|資産(?:合計|総額|残高))額?
    2 phrase [$£€¥][\d,.]+ available|balance\W{1,4}[\d,]{3}|残高[ :¥]*[\d,]{3}
    2 label (?:recent|pending|latest) (?:transactions|activity|payments)|transactions|入出金明細|(?:最近の)?[おご]?(?:取引|入出金|利用)(?:明細|内容|履歴)|最近の[おご]?(?:取引|入出金|利用|明細)
    2 label (?:checking|savings|current)(?: account)?|普通預金
    2 label account (?:number|no)|sort code|routing number|口座番号|店番号?
    2 label minimum payment(?: due)?|payment due(?: date)?|お(?:支払|引出|預り|預入)(?:い|し|れ)?金額|(?:今月|次回)の?(?:ご請求|お支払い?)(?:予定)?金?額
    2 label available credit|credit limit|ご?利用可能(?:額|枠)
    2 label (?:your |my )?(?:holdings|positions)|(?:時価)?評価額(?:合計)?|保有(?:銘柄|資産|証券|商品)(?:一覧)?
    2 label buying power|(?:unreali[sz]ed|total|today's) (?:gain|return)(?:/loss)?|評価損益|買付余力
    1 link (?:transfer|send|move|add) (?:money|funds)|pay (?:a )?bills?|bill pay|e?statements|withdraw|出金|make a (?:payment|transfer)|振込・振替|お?振り?込み?
    3 mark maskedNumber
    2 mark ledger`,
  webmail: `
    11 heading inbox|受信(?:トレイ|箱)
    4 heading (?:direct |private |your |my )?messages|メッセージ(?:一覧)?|トーク
    2 link inbox|受信(?:トレイ|箱)
    2 link drafts|下書き
    2 link sent(?: mail| items)?|送信済み?(?:トレイ|アイテム|メール)?
    2 link spam|junk(?: e?-?mail)?|迷惑メール
    2 link compose|new (?:message|e?-?mail)|メール(?:の|を)?作成
    2 link direct messages|reply all|mark as (?:un)?read|ダイレクトメッセージ|全員に返信|未読にする|既読`,
  medical: `
    11 heading patient portal|mychart|(?:my|your) (?:health|medical) records?|(?:my|your) (?:test results|lab results|medications|prescriptions|appointments)|(?:診療|受診|通院|処方)(?:履歴|記録)|(?:健診|健康診断|検査)結果(?:照会|一覧)
    2 label patient(?: id| name| number)?|medical record number|mrn|nhs number|患者(?:id|番号|氏名|名)|診察券番号|受診者(?:氏?名)?
    2 label (?:test|lab) results|your (?:value|result)|検査結果|今回の?(?:値|結果)
    2 label (?:current )?medications|prescriptions|処方(?:薬|内容|箋)?
    2 label (?:upcoming|next) (?:appointments?|visits?)|次回(?:の)?(?:予約|受診|診察)日?
    2 label diagnos[ie]s|診断名|病名
    2 label ordered by|ordering (?:provider|physician)|(?:your )?care team|担当医|主治医`,
  secrets: String.raw`
    4 heading (?:your |my |manage )?(?:api|access|secret|ssh|personal access) (?:keys?|tokens?|credentials)|credentials|secrets|passwords|environment variables|(?:api ?|アクセス|シークレット)(?:キー|トークン)の?(?:管理|一覧|設定)?|認証情報
    6 heading (?:my|your) (?:vault|passwords|logins)|(?:web |password )?vaults?|saved passwords|パスワード管理|(?:your )?(?:recovery|backup) (?:codes|phrase)|(?:マイ)?保管庫|(?:保存した|保存済みの?)パスワード|パスワード一覧|(?:リカバリー?|バックアップ)コード
    2 label \+? ?(?:create|generate|add|new) (?:an? )?(?:new )?(?:\w+ ){0,2}(?:key|token|secret)|(?:新しい|新規)?.{0,10}(?:キー|トークン)[をの]?(?:新規)?(?:作成|発行|生成)(?:する)?
    2 label (?:revoke|regenerate|rotate|roll|reveal)(?: (?:\w+ )?(?:key|token|secret))?|失効(?:させる|する)?|無効化|再発行|再生成
    2 phrase \b(?:last|never) used\b|最終(?:使用|利用)
    2 phrase (?:able to (?:see|view)|shown?) (?:it |this |them )?again|(?:shown|displayed) (?:only )?once|do not share (?:it|them|your)|(?:再度?|二度と)表示(?:され|でき)|一度(?:だけ|しか|のみ)表示
    3 label (?:copy|show|reveal|generate) (?:password|username|totp)|(?:パスワード|ユーザー名)を(?:コピー|生成)
    3 link (?:lock|search|unlock) (?:my |your |the )?vault|lock now|保管庫を(?:ロック|検索)
    2 phrase \bsecure notes?\b|セキュア(?:メモ|ノート)
    1 link all items|(?:new|add) (?:item|login)|logins|すべての(?:アイテム|項目)|(?:新しい|新規)アイテム
    2 mark maskedSecret`,
  chat: String.raw`
    3 link \+? ?new (?:chat|conversation)|(?:新しい|新規)(?:チャット|会話|トーク|スレッド)(?:を(?:作成|開始))?
    2 link (?:chat|conversation) history|(?:recent|your|search|past) (?:chats|conversations)|chats|conversations|previous \d+ days|(?:チャット|会話)(?:の?履歴|を検索)|過去 ?\d+ ?日間
    2 label you said|you|あなた
    2 label regenerate(?: response| answer)?|stop generating|(?:good|bad) response|copy (?:response|answer)|(?:回答を)?再生成(?:する)?|生成を停止
    2 phrase (?:can|may) (?:make mistakes|(?:produce|display|be) (?:inaccurate|incorrect|wrong))|(?:回答|ai).{0,20}(?:正しいとは限りません|間違|不正確|誤り)
    3 mark composer
    2 mark log`,
  document: String.raw`
    4 heading untitled(?: \w+)?|(?:my|your) (?:drive|files|documents|notes|calendar|tasks)|shared with me|無題の?.{0,12}|マイ(?:ドライブ|ファイル)
    3 phrase ^(?:saved$|all changes (?:are )?saved|(?:auto-?)?saved(?: to \w+| just now| \d.{0,20}ago)|last edit (?:was|made)|edited just now)|変更(?:内容)?[はを].{0,12}保存(?:しました|されました)|保存済み|自動保存
    3 phrase private to (?:only )?(?:me|you)|only (?:you|people (?:with access|invited|you invite)) (?:can|have)|anyone with the link|shared with (?:me|you|\d+)|自分(?:のみ|だけ)|リンクを知っている|と共有中
    2 title \S(?:xlsx|docx|pptx)$
    2 link new (?:note|page|document)|all notes|trash|新規(?:ノート|ページ)|すべてのノート|ゴミ箱
    1 label share|invite|共有|招待
    2 label insert|挿入
    1 label format|表示形式|書式
    2 label view only|suggesting|version history|request (?:edit )?access|閲覧のみ|(?:変更|版の?|バージョン)履歴
    4 mark editor
    1 mark toolbar`,
  internal: String.raw`
    4 heading (?:\S+ ){0,2}(?:intranet|(?:employee|staff|hr) (?:portal|hub)|internal (?:wiki|portal))|.{0,12}(?:イントラ(?:ネット)?|社内(?:ポータル|wiki|サイト|掲示板|報)|グループウェア)
    4 phrase (?:internal|staff|employee|company) use only|^(?:strictly |company |highly )?confidential(?:$|[.:,]| [-–—·|/]| and )|^internal(?: only|[.:]| [-–—·|])|(?:employees|staff) only\b|社外秘|部外秘|社内限|(?:関係者|社員|従業員)(?:外秘|限り|限定|専用)|取扱注意
    3 phrase (?:do not|not to|don't) (?:be )?(?:share|forward|distribute)d?\b.{0,30}\b(?:outside|externally)|not for (?:external )?distribution|keep this (?:within|inside|internal|confidential)|社外(?:へ|に)の?.{0,10}(?:禁止|禁じ|しないで)
    2 link (?:staff|employee|people) directory|org(?:ani[sz]ation)? chart|社員(?:名簿|検索)|内線(?:表|番号)
    2 link time ?sheets?|(?:request )?time off|leave requests?|expense (?:claims|reports)|it (?:help ?desk|support)|勤怠(?:管理|入力)?|経費精算|稟議|ワークフロー`,
  account: String.raw`
    11 heading (?:my|your) (?:account|profile|orders|details|addresses|applications?|resume|cv|bookings|trips|subscriptions?|bills?)|account (?:settings|details|information)|edit (?:your )?profile|order history|pay ?(?:slip|stub)s?|マイページ|マイアカウント|アカウント(?:設定|情報|サービス)|(?:会員|ご?登録|お客様)情報の?(?:確認|変更|編集|確認・変更)|会員情報|(?:注文|購入|応募)履歴|(?:給与|賞与)明細書?|源泉徴収票|プロフィール(?:編集|設定)|web履歴書
    3 heading (?:my |your |admin )?dashboard|settings|billing|ダッシュボード|管理画面|設定|ご?契約(?:内容|情報).{0,4}|成績(?:照会|一覧)
    2 heading your \w+(?: \w+)?
    2 heading (?:hello|hi|welcome(?: back)?|good (?:morning|afternoon|evening)), (?!world)\S+|.{1,12}(?:様|さん)の(?:ページ|ホーム|アカウント)
    2 label (?:gross|net) pay|総支給額|差引支給額
    2 label (?:employee|student|customer|policy|claim|taxpayer|passport|member(?:ship)?) (?:id|number|no)|(?:社員|会員|学籍|お客様|契約|証券|被保険者|基礎年金)番号
    2 label (?:home|billing|shipping|delivery) address|現住所|お届け先(?:住所)?
    2 label (?:your|current) salary|現在の?年収|希望年収
    2 label change (?:your )?password|(?:delete|close) (?:my |your )?account|パスワードの?変更|退会する
    1 label date of birth|生年月日
    2 label (?:your|current) plan|(?:ご契約|現在の|ご利用中の)プラン
    2 label next (?:billing|payment) date|cancel (?:subscription|plan)|次回(?:請求|更新)日
    2 mark maskedNumber`,
  // These three tell who is looking, and count for or against every kind.
  user: String.raw`
    3 link (?:sign|log) ?(?:out|off)|ログアウト|サインアウト|ログオフ
    3 phrase (?:signed|logged) in as \S|last (?:log ?in|sign[ -]?in|signed in|logged in)\b|(?:前回|最終)の?ログイン|(?:さん|様)(?:で|として)?ログイン中|ログイン(?:ユーザー?|者|名) ?:
    2 phrase ^(?:hello|hi|welcome(?: back)?|good (?:morning|afternoon|evening)), (?!sign|log|guest|there|world|every)\S+(?: \S+)?$|^(?:ようこそ|こんにちは)[、, ]*(?!ゲスト).{1,12}(?:さん|様)|^(?!ゲスト|お|皆)[^\s、。]{1,6} [^\s、。]{1,6} ?(?:様|さま)(?: |$)
    2 mark accountMenu`,
  visitor: "2 link (?:sign|log) ?in|ログイン|サインイン",
  shop: `
    2 link add to (?:cart|basket|bag)|(?:カート|買い物かご|かご)(?:に入れる|に追加|へ入れる)|open an account|(?:start (?:your |a )?)?free trial|口座開設(?:はこちら)?`,
};

// Public pages have these too, so each is only a point towards the judgement of the page.
const APPLICATION_NAME =
  /^(?:app|my\w*|secure\d*|online|direct|portal|console|dashboard|admin|manage|members?|staff|hr|drive|notes|sheets|workspace)$/;
const APPLICATION_STEP =
  /^(?:app|dashboard|admin|console|portal|workspace|edit|orders?|bookings?|reservations?|receipts?|invoices?|statements?|transactions|payments?|confirm(?:ation|ed)?|complete|success|purchases?|thanks|thank[-_]?you|chats?|conversations?|messages|settings|summary|track(?:ing)?|notes|vault|keys|tokens|internal)$/;
const OPAQUE_STEP =
  /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w-]{20,})$/;
const SEARCH = /[?&](?:q|k|s|query|keywords?|search\w*)=|\/search\b/;

/**
 * @typedef {"heading" | "title" | "label" | "link" | "phrase" | "mark"} SignPlace
 * @typedef {{group: string, points: number, place: SignPlace, pattern: RegExp}} Sign
 */

/** @type {Sign[]} */
const SIGNS = Object.entries(SIGN_LINES).flatMap(([group, lines]) =>
  Array.from(lines.matchAll(/(\d+) (\w+) (.+)/g), ([, points, place, words]) => ({
    group,
    points: Number(points),
    place: /** @type {SignPlace} */ (place),
    pattern: new RegExp(place === "title" || place === "phrase" ? words : `^(?:${words})$`),
  })),
);

/** @param {string} text */
function asPhrase(text) {
  return text.normalize("NFKC").toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ").trim();
}

/** "Inbox (12)" becomes "inbox". @param {string} text */
function asSignLabel(text) {
  return asPhrase(text.replace(/[(（][\d,]+[)）]|[.!。！…]/g, ""));
}

/** @param {string[]} titles The page's title, and its main heading if that is known. */
function signsInTitles(...titles) {
  const parts = titles.flatMap((title) => title.split(/\s[-–—·]\s|[|｜:：]/)).map(asSignLabel);
  return SIGNS.filter(
    ({ place, pattern }) =>
      (place === "heading" || place === "title") && parts.some((part) => pattern.test(part)),
  );
}

/** How much an address looks like an application's. @param {string} address */
function addressHints(address) {
  const { hostname, pathname, search, hash } = new URL(address);
  const labels = hostname.split(".");
  const steps = `${pathname}/${hash.includes("/") ? hash : ""}`.split(/[/#!?]/);
  const clues = [
    labels.length > 2 && APPLICATION_NAME.test(labels[0]),
    steps.some((step) => APPLICATION_STEP.test(step.toLowerCase().replace(/\.\w+$/, ""))),
    steps.some((step) => OPAQUE_STEP.test(step) && !/[-_][a-z]{3,}[-_]/i.test(step)),
  ];
  return { points: clues.filter(Boolean).length, isSearch: SEARCH.test(pathname + search) };
}

// The background imports this script, to judge the entries of the browser's history.
Object.assign(globalThis, { signsInTitles, addressHints });
