"""What errors, walls and pages of results say, in lower case. The lists are model-written.

A `_NAME` must be a whole title or heading, or a whole part of one. The others may lie anywhere.
"""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_CODE = r"(?:http )?(?:error ?)?(?:40[0-8]|410|429|451|50[0-4]|52[0-6])(?: error| ?エラー)?"
_OOPS = r"(?:(?:oops|whoops|sorry|uh[ -]oh|oh no|hmm+)\W+)?"
_THING = (
    r"(?:page|file|article|post|story|content|item|product|listing|video|document|resource|url"
    r"|link|site|website|blog|account|profile|thread|topic|job|property|recipe)"
)
_CANNOT = r"(?:can't|cannot|can not|couldn't|could not|unable to|weren't able to)"
_STATUS = (
    r"not found|forbidden|gone|bad request|unauthori[sz]ed|too many requests|bad gateway"
    r"|(?:internal )?server error|service (?:temporarily )?unavailable|gateway time-?out"
)
_MISSING_IN_JAPANESE = r"(?:見つかりません|みつかりません|存在しません|表示できません)"
_MISSING_ELSEWHERE = (
    r"page (?:introuvable|non trouvée)|seite (?:wurde )?nicht gefunden|pagina non trovata"
    r"|página (?:no|não) encontrada|pagina niet gevonden|страница не найдена|页面不存在"
)

DEAD_PAGE_NAME = _any_of(
    rf"(?:{_CODE}\W*)?{_OOPS}(?:page not found|page {_CANNOT} be found)\W*(?:{_CODE}\W*)?",
    rf"(?:{_CODE}\W*)?(?:お探しの|指定された)?ページ[がは]{_MISSING_IN_JAPANESE}(?:でした)?\W*",
    _MISSING_ELSEWHERE,
)
ERROR_NAME = _any_of(
    rf"(?:{_CODE}\W*)?(?:{_THING} )?(?:{_STATUS})",
    _CODE,
    rf"{_OOPS}(?:(?:an? )?(?:unexpected |application |database |server )?error(?: page)?"
    r"(?: (?:has )?occurred)?|something(?: has|'s)? (?:went|gone) wrong|nothing (?:found|here)"
    r"|(?:site |website )?(?:is )?(?:down for|under|undergoing) (?:maintenance|construction)"
    rf"|maintenance mode|(?:{_THING} |temporarily )(?:unavailable|removed|deleted|suspended)"
    r"|welcome to nginx|it works|apache2? .{0,12}default page|(?:domain )?parked(?: domain)?)",
    r"oops|whoops|(?:システム|サーバー?)?エラー(?:ページ)?|(?:ただいま)?メンテナンス中(?:です)?",
    r"(?:ただいま)?(?:準備|工事)中(?:です)?",
)
ERROR = _any_of(
    rf"{_THING}\b[^.!?]{{0,50}}(?:{_CANNOT} be (?:found|reached|displayed|located)"
    r"|(?:was|is)(?: not|n't) (?:found|here)|(?:does not|doesn't|no longer) exists?"
    r"|(?:is|are) (?:no longer|not) available|isn't available|is (?:\w+ )?unavailable|is missing"
    r"|(?:has|have|had|was) (?:been )?(?:removed|deleted|expired|suspended|taken down))",
    rf"{_THING} not found|{_CODE}\W+(?:{_STATUS})|\berror (?:code\W+)?[45]\d\d\b",
    rf"{_CANNOT} (?:seem to )?(?:find|locate) (?:that|this|the {_THING}|what you)",
    rf"{_CANNOT} (?:complete|process|handle) (?:your|this|the) request",
    r"link\b[^.!?]{0,30} (?:is|be) (?:broken|dead|outdated)|(?:may|might) have been (?:re)?moved",
    r"something(?: has|'s)? (?:went|gone) wrong|nothing was found|error (?:has )?occurred",
    r"(?:down|unavailable|offline|closed) for (?:\w+ )?maintenance|be back (?:soon|shortly)",
    r"temporarily unavailable|try again (?:later|in a few)|internal server error|bad gateway",
    r"error establishing a database|(?:don't|do not) have permission to (?:access|view)",
    r"(?:domain(?: name)?|\w\.[a-z]{2,}) (?:is|may be) for sale|buy this domain",
    r"domain (?:name )?(?:has expired|is parked)",
    rf"(?:ページ|記事|商品|ファイル|コンテンツ|動画|物件|求人|url)[^。]{{0,30}}"
    rf"(?:{_MISSING_IN_JAPANESE}|見つけること[がは]でき|削除され|公開を終了)",
    r"(?:掲載|公開)(?:期間|期限)?[がはを](?:終了|過ぎ)|エラーが発生しました|メンテナンス中",
    r"アクセスが集中|このドメイン[はを][^。]{0,20}(?:販売|購入|期限|取得され)",
    _MISSING_ELSEWHERE,
)

LOG_IN = _any_of(r"\b(?:log|sign)[ -]?(?:in|on)\b|password|ログイン|サインイン|認証")
CONSENT_NAME = _any_of(
    r"before you continue(?: to .{1,30})?|we (?:value|care about|respect) your privacy",
    r"(?:cookie|privacy) consent|your (?:privacy|cookie) choices|consent required",
    r".{1,20} is part of the .{1,20} family of brands|.{0,20}に移動する前に",
)
WALL_NAME = _any_of(
    r"(?:please )?(?:log|sign)[ -]?(?:in|on|up)(?: (?:or|/) (?:log|sign)[ -]?(?:in|up))?"
    r"(?: (?:to|with) \S+(?: \S+){0,2}| required| page)?",
    r"just a moment|one moment,? please|one more step|please wait|redirecting|attention required",
    r"(?:security|robot|bot|browser) (?:check(?:point)?|verification)|human verification|captcha",
    r"access (?:denied|blocked|restricted)|(?:request )?blocked|client challenge",
    r"pardon our interruption|(?:age )?verification(?: required)?|session (?:has )?expired",
    r"unsupported browser|browser not supported|authentication required",
    r"(?:\S+ ){0,3}(?:you are|you're|are you) (?:not )?(?:an? )?(?:human|robot|bot)\??",
    r"(?:会員)?ログイン(?:画面|ページ)?|サインイン|年齢(?:確認|認証)|しばらくお待ちください",
)
WALL = _any_of(
    r"(?:you are|you're|are you) (?:not )?(?:an? )?(?:real )?(?:human|robot|bot)\b|not a robot",
    r"(?:checking|verifying|review) (?:if |that )?(?:the security of )?(?:your|the site) "
    r"(?:browser|connection)",
    r"unusual (?:traffic|activity)|(?:complete|solve) the (?:captcha|security)",
    r"press (?:&|and) hold|you have been blocked|access to this page has been denied",
    r"enter the characters you see|(?:disable|turn off) (?:your |any )?ad ?blocker",
    r"enable (?:javascript|js|cookies)\b[^.!?]{0,40}to continue",
    r"browser is (?:not |no longer |un)supported|(?:update|upgrade) your browser",
    r"(?:log|sign)[ -]?in (?:or [\w ]{1,20} )?to (?:continue|view|see this|access|read)",
    r"(?:must|need to) (?:be )?(?:log|sign)(?:ged|ed)?[ -]?in to (?:continue|view|see|access|read)",
    r"(?:accept|agree to|consent to)\b[^.!?]{0,40}cookies to continue",
    r"not available in your (?:country|region)|(?:confirm|verify) (?:your age|that you are over)",
    r"ロボットでは(?:ない|ありません)|人間であること",
    r"ログインが必要です|ログインしてください",
    r"アクセスが(?:拒否|制限)され|歳以上ですか",
    r"ブラウザー?[はに][^。]{0,10}(?:対応して|サポートされて)いません",
)

RESULTS_TITLE = _any_of(
    r"\bsearch(?: results?)?\s*(?:$|[-–—:|·»]|for\b)|\bresults for\b|you searched",
    r"検索(?:結果|\s*(?:$|[-–—:|]))|suche\b|suchergebnis|recherche\b|búsqueda|buscar",
)
RESULTS_LINE = _any_of(
    r"\bsearch results?\b|\bresults? for\b|\d (?:results?|matches|hits)\b|no results|you searched",
    r"検索結果|\d ?件(?:中|の結果|見つかり|ヒット)",
)
