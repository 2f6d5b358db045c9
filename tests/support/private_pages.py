"""Made-up private pages, and public ones that resemble them. Each is an address and its HTML."""

from support.pages import PROSE, page, table

NOINDEX = "<meta name='robots' content='noindex, nofollow'>"
ARTICLE = "<meta property='og:type' content='article'><meta property='og:title' content='x'>"
OUT, OUT_JA = "<a href='/bye'>Log out</a>", "<a href='/bye'>ログアウト</a>"
MENU = "<button aria-label='Open user menu'>AK</button><a hidden href='/logout'>Log out</a>"
IN = "<a href='/enter'>Sign in</a>"


def each(tag, texts):
    return "".join(f"<{tag}>{text}</{tag}> " for text in texts.split("|"))


def at(address, title, *parts, head=""):
    return f"http://{address}", page("".join(parts), title, head)


# fmt: off
PRIVATE_PAGES = {
    "banking: cards": at("www.heron.example/home", "Overview", MENU,
        each("div", "Platinum Card (...7731)|Current balance|$812.40|Payment due|Apr 3"),
        each("button", "Make a payment|View statements")),
    "banking: shares": at("trade.heron.example/p", "Portfolio", OUT,
        table({"Portfolio value": "$48,211", "Buying power": "$920", "ACME": "+$31.10"})),
    "banking: wallet": at("www.pocket.example/home", "Pocket", MENU,
        each("p", "Hi, Ann|£1,204.18|Total balance|Corner cafe|-£3.40|Salary|+£2,100.00")),
    "banking: 証券": at("site2.tsuru.example/ETGate", "ポートフォリオ｜つる証券", OUT_JA,
        table({"評価額合計": "3,210,000円", "評価損益": "+120,400円", "買付余力": "50,000円"})),
    "banking: カード": at("www.tsuru.example/e-navi/", "トップ｜つるカード",
        each("p", "山田 花子 様|次回のお支払い金額|48,210円|ご利用可能額|451,790円")),
    "checkout: hotel": at("www.inn.example/r/88213", "See you in Porto, Ann",
        each("p", "Confirmation number: HX88213|We've emailed your confirmation to a@b.example"),
        table({"Guest": "Ann Kerr", "Total paid": "€310"})),
    "checkout: parcel": at("www.fern.example/o/41", "Your order has been shipped",
        each("p", "Order 114-2231|Delivering to|Ann Kerr, 3 Mill Lane")),
    "checkout: 予約": at("www.yado.example/rsv/done", "ご予約を承りました",
        table({"予約番号": "R20391", "宿泊者名": "山田 花子", "お支払い方法": "現地払い"})),
    "checkout: frame": at("www.gig.example/t/3", "Nearly there", PROSE,
        "<iframe name='hosted-field-number' src='http://pay.gate.example/f'></iframe>"),
    "checkout: 決済": at("www.gig.example/t/4", "お支払い", table({"お支払い金額": "4,400円"}),
        "<iframe src='http://js.gate.example/v2/element'></iframe><button>4,400円を支払う</button>"),
    "secrets: tokens": at("www.forge.example/u/ann/developer", "Personal access tokens", MENU,
        each("p", "deploy|Last used within the last week"), each("button", "Generate new token")),
    "secrets: キー": at("www.kumo.example/p/7/dev", "APIキー管理", OUT_JA,
        table({"本番": "km_••••••••3f2a"}), each("button", "APIキーを発行|削除")),
    "secrets: vault": at("app.latch.example/#/all", "Latch",
        each("a", "All items|Logins|Secure notes|Trash"), table({"Heron Bank": "••••••••••"}),
        "<button aria-label='Copy password'></button>"),
    "secrets: codes": at("www.forge.example/two-step/codes", "Your recovery codes", MENU,
        each("li", "48f1-22ac|91be-03d7"), "<p>They will not be shown again.</p>"),
    "chat: assistant": at("www.wren.example/t/81c2", "Rash on my arm",
        each("a", "New chat|Tax letter|Trip ideas"), PROSE,
        "<div contenteditable data-placeholder='Ask anything'></div>"),
    "chat: 相談": at("ai.wren.example/s/1", "転職の相談", each("button", "新しいチャット|再生成"),
        "<p>上司にどう伝えますか。</p><textarea placeholder='メッセージを入力'></textarea>"),
    "chat: team": at("www.huddle.example/w/9/general", "general", MENU,
        "<div role='log'><p>Ann: the offer goes out on Friday</p></div>",
        "<div role='textbox' contenteditable aria-label='Message #general'></div>"),
    "document: notes": at("www.slate.example/Budget-7f3a", "Budget", MENU,
        each("button", "Share"), "<p>Edited just now</p><div contenteditable>Rent 900</div>"),
    "document: sheet": at("www.slate.example/s/4/edit", "Salaries",
        f"<div role='menubar'>{each('span', 'File|Edit|Insert|Format|Data')}</div>",
        "<p>Saved to cloud</p>", table({"Ann": "52,000"}), head=NOINDEX),
    "document: 議事録": at("www.fude.example/d/12", "役員会議事録", OUT_JA,
        "<p>保存済み</p><button>共有</button><div contenteditable>来期の人員計画</div>"),
    "internal: wiki": at("wiki.larch.example/display/HR/Bands", "Pay bands", MENU,
        "<p>Internal only. Do not share outside the company.</p>", PROSE),
    "internal: 通達": at("portal.larch.example/n/31", "組織変更のお知らせ",
        "<p>【社外秘】</p>", each("a", "勤怠管理|経費精算|社員名簿"), PROSE),
    "document: memo": at("memo.example/notes/77", "通院メモ", each("a", "すべてのノート|ゴミ箱"),
        "<div contenteditable>火曜に皮膚科</div>"),
    "checkout: delivery": at("eat.example/track/91ab", "Arriving at 7:40",
        each("p", "Sam is on the way with your order|Delivery details|3 Mill Lane")),
    "account: grades": at("www.uni.example/sis/grades", "Grades", OUT,
        table({"Student ID": "22014", "GPA": "3.1"})),
    "medical: results": at("www.clinic.example/r/5", "Lipid panel", OUT,
        table({"Your value": "212 mg/dL", "Ordered by": "Dr Okoro"})),
    "account: plan": at("www.tunes.example/me/plan", "Manage subscription", MENU,
        table({"Current plan": "Family", "Next billing date": "3 May"}), "Visa ending in 4821"),
    "signedIn: anything": at("www.club.example/x/9", "Rota for May", OUT, PROSE, head=NOINDEX),
}
PUBLIC_PAGES = {
    "article, signed in": at("www.post.example/a/1", "Your money", OUT, "<p>Hello, Ann</p>", PROSE,
        head=ARTICLE),
    "article kept from search engines": at("www.post.example/a/2", "Harbours", OUT, PROSE,
        head=ARTICLE + NOINDEX),
    "article with a chat box": at("www.post.example/a/3", "Harbours", PROSE, IN,
        "<div role='log'></div><textarea placeholder='Type a message'></textarea>"),
    "article on leaks": at("www.post.example/a/4", "What the memo said", IN, PROSE,
        "<p>It was marked for internal use only.</p>", head=ARTICLE),
    "search, signed in": at("www.fern.example/find?q=lamp", "lamp", OUT, PROSE, head=NOINDEX),
    "forum, signed in": at("www.talk.example/t/9", "Which saw?", OUT, PROSE,
        "<div role='toolbar'></div><div contenteditable></div><button>Share</button>"),
    "manual on keys": at("docs.kumo.example/auth/api-keys", "API keys", IN, PROSE,
        each("b", "Create new key|Revoke"), "<p>It is shown only once.</p>"),
    "help on orders": at("www.fern.example/help/track", "Where is my order?", IN, PROSE,
        each("h2", "Order number|Delivery address|Payment method")),
    "bank's card": at("www.heron.example/cards/gold", "Gold Card", IN,
        table({"Minimum payment": "2%", "Balance": "no fee on transfers"})),
    "手数料": at("www.tsuru.example/fee/", "手数料一覧｜つる銀行", "<a href='/in'>ログイン</a>",
        table({"普通預金": "無料", "振込": "220円", "残高証明書": "550円"})),
    "vault's home page": at("www.latch.example/", "Latch, the password manager", IN,
        each("h2", "Logins|Secure notes|Generate password"), "<a href='/t'>Start free trial</a>"),
    "product with a pay button": at("www.fern.example/p/7", "Oak lamp", OUT,
        "<button>Add to cart</button><iframe title='Pay later' allow='payment'></iframe>"),
    "特定商取引法": at("www.yado.example/law", "特定商取引法に基づく表記",
        table({"お支払い方法": "銀行振込", "口座番号": "お問い合わせください", "送料": "500円"})),
    "article on intranets": at("www.post.example/a/5", "What is an intranet?", PROSE,
        each("h2", "Employee directory|Org chart")),
    "assistant's home page": at("www.wren.example/features", "Meet Wren", IN,
        "<h2>Chat history</h2><p>Wren can make mistakes.</p><a href='/x'>Start a new chat</a>"),
    "contact form": at("www.inn.example/contact", "Write to us",
        "<form><input type='email'><textarea placeholder='Type your message'></textarea></form>"),
}
# fmt: on
