"""Find the secrets in a text: by their shape, by a checksum, or by the label before them.

A tab stands for the edge between a table's cells, or between a term and its description.
"""

import re
from collections.abc import Iterator
from itertools import islice

from pageglean_host.store.secret_addresses import secrets_in_address
from pageglean_host.store.tokens import has_both_cases, is_random, issued_tokens

Spans = Iterator[tuple[int, int]]

# One character for one, so that offsets hold.
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" ")),
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), ord("-")),
    **dict.fromkeys(map(ord, "“”「」『』"), ord('"')),
}
_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_SMALL = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}

# Thirteen digits are left alone: those are bar codes.
_CARD = re.compile(
    r"\d(?<!\d\d)(?<!\d\.\d)\d{3}[ -]?(?:\d{4}[ -]?\d{4}[ -]?\d{4}|\d{6}[ -]?\d{4,5})(?!\d)"
)
_IBAN = re.compile(r"[A-Z](?<!\w.)[A-Z][0-9]{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[0-9]{1,3})?\b")
_WRITTEN_ADDRESS = re.compile(r"[/?&#][\w/?&#;:=@.,%~+!$*-]{12,}", re.ASCII)
# Places that have no label: in an address, on a command line, and in a JSON Web Key.
_BY_PLACE = {
    "://": re.compile(r"://[\w.%-]{0,64}:([^\s/@]{1,128})@"),
    "curl ": re.compile(r" (?:-u|--user) [\"']?[\w.@-]{1,64}:(?![$<{])([^\s\"']{4,128})"),
    "mysql": re.compile(r"mysql[^\n]{0,80}? -p[\"']?(?![$<{])([^\s\"']{4,128})"),
    '"kty"': re.compile(r'"(?:[dpqk]|dp|dq|qi)": ?"([\w-]{20,})"'),
}

_KEY_START = re.compile(r"(?:PRIVATE KEY(?: BLOCK)?|Static key V1) ?-{4,5}|Private-Lines: \d+")
_KEY_END = re.compile(r"-{4,5} ?END")
_KEY_LINE = re.compile(r"[A-Za-z0-9+/=]{24,}")
_KEY_TAIL = re.compile(r"(?:\s|\\[rn]){1,8}[A-Za-z0-9+/]{2,23}(?:=+|(?=\n|\\n|$))")
_PROSE = re.compile(r"(?<!\S)[a-z]{2,} [a-z]{2,}(?!\S)|[ぁ-ん]")
_LONGEST_KEY, _LONGEST_KEY_HEADERS, _LONGEST_LINE_BREAK = 20_000, 300, 24

# Labels are looked for in the text with its capitals made small.
_MY_NUMBER = (
    r"マイ[・ ]?ナンバ|ﾏｲ ?ﾅﾝﾊﾞ|まいなんば|個人番号|my[ _-]?n(?:umber|o\.)|individual[ _]number"
)
_NUMBER = (
    rf"{_MY_NUMBER}|ssn|social security|(?:social|national) insurance n"
    r"|account (?:number|no\b|#)"
    r"|passport (?:number|no\b)|driv(?:er's|ing) licen[sc]e|taxpayer id"
    r"|口座番号|基礎年金番号|(?:旅券|パスポート|免許証|被保険者|在留カード)番号|住民票コード"
)
_CODE = (
    r"pin(?: code| number)?|cv[cv]2?|(?:security|verification|one-time|authentication) code"
    r"|暗証番号|(?:セキュリティ|認証|確認|pin)コード"
)
_CODES = r"(?:recovery|backup) (?:codes?|key)|(?:リカバリー?|バックアップ)コード|回復キー"
_PASSWORD = (
    r"pass[ _-]?(?:word|phrase|code)|passwd|pwd|pw|pass|psk|(?:network|security|wi-?fi|wpa2?) key"
    r"|(?:recovery|seed) phrase|mnemonic|パスワード|ﾊﾟｽﾜｰﾄﾞ|パスコード|パスフレーズ|暗号化キー|合言葉"
)
_API_KEY = (
    r"(?:api|secret|access|private|account|license|licence|product|subscription|signing|encryption"
    r"|master|app|auth|client|consumer|shared|preshared)[ _-]?key|(?:api|access|auth|refresh|bot)"
    r"[ _-]?token|(?:client|app|api|signing|webhook)[ _-]?secret|bearer"
    r"|(?:api ?|アクセス|シークレット|ライセンス|プロダクト|認証)(?:キー|トークン)|秘密鍵"
)
_ANY_KEY = (
    r"secret|token|key|credentials?|authorization|auth|cookie|sessionid|シークレット|トークン"
)
_LABELS = {"number": _NUMBER, "codes": _CODES, "code": _CODE, "password": _PASSWORD}
_LABELS |= {"api_key": _API_KEY, "key": _ANY_KEY}
LABEL = re.compile("|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items()))
# Every label has one of these in it. Looking for them first takes a tenth of the time.
_STEMS = r"""pass pw psk key token secret bearer credential auth cookie sessionid code pin cv phrase
    mnemonic number no\. ssn social insurance account licen taxpayer 番号 ナンバ ﾅﾝﾊﾞ なんば
    コード キー パス ﾊﾟｽ 合言葉 トークン シークレット 秘密鍵"""
_STEM_PATTERNS = [re.compile(stem) for stem in _STEMS.split()]
_LONGEST_LABEL = 24

_REMARK = r"(?: ?\([^()\n]{1,30}\))?"
_JOIN = r"""["'\]】]? ?(?:=>|:=|[:=>】→⇒]|- |(?:(?:for|to|of) [\w -]{1,40}? )?\bis\b:?|は、?)"""
_DIGITS = re.compile(
    r"(?:\D{0,12}\d{1,2}[ -]?(?:桁|けた|ケタ|digits?))?"
    r"\D{0,24}?((?:\b[A-Z]{1,2} ?)?\d(?:[ \t\nーｰ・.-]{0,3}\d){6,16})"
)
_NUMBER_GROUPS = re.compile(r"\d(?:[ ーｰ・.-]{0,3}\d){6,16}")
_SHORT_CODE = re.compile(
    rf"{_REMARK}(?:{_JOIN}|\s*\t)\s*\"?(\d{{3}} \d{{3}}|\d{{3,8}})(?![\w.,-]\w|[\d桁])", re.ASCII
)
_LISTED_CODE = re.compile(
    r"(?<![\w-])(?:[A-Za-z0-9]{4,6}(?:-[A-Za-z0-9]{4,6})+|\d{4} \d{4}|[A-Za-z0-9]{8,16})(?![\w-])"
)
_VALUE = re.compile(
    rf"""(?:[_-]?(?:id|base|value|\d))?{_REMARK}(?P<join>{_JOIN}\s*|\s+)"""
    r"""(?:(?:Basic|Bearer|[Tt]oken) )?"""
    r"""(?:(?P<quote>["'`])(?P<quoted>[^"'`\\\n]{4,200})(?P=quote)|(?P<bare>[!#-&(-\[\]-~]{4,200}))"""
)
_NO_KEY = re.compile(r"://| .* |^0x\w{40}$|^[\d.:/-]+$")
_NEARBY_KEY = re.compile(r"(?<![\w+/.-])[\w+/-]{20,4096}+=*", re.ASCII)
# Far more than a page has, unless it was made to keep the host busy.
_MOST_LABELS = 20_000
_FARTHEST_KEY, _FARTHEST_CODE = 80, 300
_LINE_END = re.compile(r"""[ "',;]*(?:[\n\t]|$|です|[(/|] )""")
_WORDS_TO_LINE_END = re.compile(r"[a-z]{3,}(?: [a-z]{3,}){3,23}(?= *(?:[\n\t]|$))")
_TWELVE_DIGITS = re.compile(r"(?<![\d/=-])\d{4}[ \t\nーｰ-]{0,3}\d{4}[ \t\nーｰ-]{0,3}\d{4}(?![\d-])")
# What manuals and programs have where a password would stand.
_STAND_IN = re.compile(
    r"\$[A-Z_{(]{2}|[<{%]\D*$|[A-Za-z_.]{3,}[(\[]|[a-z_]+(?:\.[A-Za-z_]+)+\W*$|https?:|[*x.•_-]+$|~?/[a-z]+/|\*[A-Za-z]+$"
    r"|[A-Z]+(?:_[A-Z]+)+$|\d+(?:-\d+)?\W*$(?<!\d{4})|\d+-[a-z]+$|(?=\D*$)(?i:.*(?:password|passwd|your|example))"
)
_SAID_OF_PASSWORDS = re.compile(
    r"required|optional|none|null|true|false|string|text|varchar|hidden|enabled|disabled|default"
    r"|empty|blank|unknown|same|reset|change|forgot|show|hide|edit|protected|encrypted|supported"
    r"|included|unlimited|available|login|email|username|description|type|value|undefined|never"
    r"|characters|must|least|your|the|and|for|with|that|this|not|are|you|should|strong|weak"
)


def secrets_in(text: str) -> Spans:
    """In no order, and they may overlap."""
    text = _NOT_PLAIN.sub(lambda wide: wide[0].translate(_PLAIN), text)
    yield from _checksummed(text)
    yield from issued_tokens(text)
    yield from _private_keys(text)
    for sign, pattern in _BY_PLACE.items():
        yield from (match.span(1) for match in pattern.finditer(text if sign in text else ""))
    yield from _in_addresses(text)
    yield from _labelled(text)


def _checksummed(text: str) -> Spans:
    for pattern, is_real in ((_CARD, _is_card), (_IBAN, _is_iban)):
        position = 0
        while match := pattern.search(text, position):
            # A real one may begin inside a false one: "2027 4111 1111 1111" and then "1111".
            position = match.start() + 1
            if is_real(match[0]):
                yield match.span()
                position = match.end()


def _digits(text: str) -> list[int]:
    return [int(character) for character in text if character.isdecimal()]


def _is_card(text: str) -> bool:
    digits = _digits(text)
    doubled = [sum(divmod(2 * digit, 10)) for digit in digits[-2::-2]]
    # No card starts like a year, and one row of four years in ten has a valid checksum.
    is_issued = [2, 2] <= digits[:2] < [7] and (len(digits) > 14 or digits[:2] == [3, 6])
    return is_issued and (sum(digits[-1::-2]) + sum(doubled)) % 10 == 0


def _is_iban(text: str) -> bool:
    compact = text.replace(" ", "")
    number = "".join(str(int(character, 36)) for character in compact[4:] + compact[:4])
    return len(compact) >= 15 and int(number) % 97 == 1


def _is_my_number(text: str) -> bool:
    *body, check = _digits(text)
    weights = [6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2]
    rest = sum(digit * weight for digit, weight in zip(body, weights, strict=True)) % 11
    return check == (0 if rest <= 1 else 11 - rest)


def _private_keys(text: str) -> Spans:
    """Whole or cut short, in lines or in a string with escaped line ends."""
    starts = [match.end() for match in _KEY_START.finditer(text)]
    for start, following in zip(starts, [*starts[1:], len(text)], strict=False):
        if "END" in text[max(0, start - 40) : start].rpartition("BEGIN")[2]:
            continue
        limit = min(following, start + _LONGEST_KEY)
        closing = _KEY_END.search(text, start, limit)
        limit = closing.start() if closing else limit
        if closing and not _PROSE.search(text, start, limit):
            yield start, limit
            continue
        end, gap = start, _LONGEST_KEY_HEADERS
        for line in _KEY_LINE.finditer(text, start, limit):
            if line.start() - end > gap:
                break
            yield line.span()
            end = line.end()
            gap = _LONGEST_LINE_BREAK if len(line[0]) > 48 else gap
        if end > start and closing and limit - end < 3 * _LONGEST_LINE_BREAK:
            yield end, limit
        elif end > start and (tail := _KEY_TAIL.match(text, end, limit)):
            yield tail.span()


def _in_addresses(text: str) -> Spans:
    """A page without a title is often given its address as one."""
    for match in _WRITTEN_ADDRESS.finditer(text):
        for start, end in secrets_in_address(match[0]):
            # A manual writes `?api_key=YOUR_KEY`.
            if is_random(match[0][start:end].rpartition("=")[2] or match[0][start:end]):
                yield match.start() + start, match.start() + end


def _labelled(text: str) -> Spans:
    small = text.lower() if len(text.lower()) == len(text) else text.translate(_SMALL)
    has_my_number = False
    for label in islice(_labels_in(small), _MOST_LABELS):
        start, end = label.span()
        # `dbPass` and `PGPASSWORD` end in a label, but `monkey` and `ISSN` do not.
        before = text[start - 1 : start]
        is_inside_word = before.isascii() and before.isalpha() and label[0].isascii()
        if is_inside_word and before.islower() == text[start].islower() and end - start < 7:
            continue
        has_my_number |= label.lastgroup == "number" and bool(re.match(_MY_NUMBER, label[0]))
        match label.lastgroup:
            case "number":
                yield from _number_after(text, end)
            case "code" if code := _SHORT_CODE.match(text, end):
                yield code.span(1)
            case "codes":
                yield from _codes_after(text, end)
            case "password":
                yield from _password_after(text, start, end)
            case "api_key" | "key":
                yield from _key_after(text, start, end, is_sure=label.lastgroup == "api_key")
    # In a list of people, the label is far from most of its numbers.
    if has_my_number:
        yield from (n.span() for n in _TWELVE_DIGITS.finditer(text) if _is_my_number(n[0]))


def _labels_in(small: str) -> Iterator[re.Match[str]]:
    done = 0
    stems = (found for stem in _STEM_PATTERNS for found in stem.finditer(small))
    for place in sorted(found.start() for found in stems):
        start = max(done, place - _LONGEST_LABEL)
        while start <= place and (label := LABEL.search(small, start, place + _LONGEST_LABEL)):
            if label.start() > place:
                break
            yield label
            start = done = label.end()


def _number_after(text: str, position: int) -> Spans:
    if not (number := _DIGITS.match(text, position)):
        return
    # Only a My Number is spread over cells. Otherwise, the next cell holds something else.
    start = number.start(1)
    whole = _TWELVE_DIGITS.match(text, start) or _NUMBER_GROUPS.search(text, start, number.end())
    if whole and not re.match(r"0120|0570|(?:19|20)\d\d[.-]\d\d?[.-]\d\d?$", whole[0]):
        yield start, whole.end()


def _codes_after(text: str, position: int) -> Spans:
    farthest = _FARTHEST_CODE
    while code := _LISTED_CODE.search(text, position, position + farthest):
        if is_random(code[0].replace("-", "")):
            yield code.span()
            farthest = 2 * _LONGEST_LINE_BREAK + len(code[0])
        else:
            farthest -= code.end() - position
        position = code.end()


def _password_after(text: str, start: int, end: int) -> Spans:
    if not (match := _VALUE.match(text, end)):
        return
    group = "quoted" if match["quoted"] else "bare"
    value = re.sub(r"</\w+>.*|[,;]$|;\w[\w ]*=.*", "", match[group])
    first, last = match.start(group), match.start(group) + len(value)
    is_assigned = bool(re.search(r"[:=>\t】]", match["join"]))
    # "Pass" is also a ticket and a mountain road.
    is_vague = text[start:end].lower() in ("pass", "pw", "pwd", "mnemonic")
    is_ticket = is_vague and (re.search(r"(?i)[a-z] pass$", text[max(0, start - 2) : end]))
    if _STAND_IN.match(value) or len(value) < 4 or is_ticket:
        return
    word = value.rstrip(".!?:)")
    is_odd = bool(re.search(r"[\d@#$%^&*_+=~]|[!?]\w|[a-z][A-Z].*[a-z][A-Z]", word))
    is_mixed = is_odd and any(map(str.isalpha, word)) and not re.match(r"\d+-?[a-z]+$|\(", word)
    if is_mixed and len(word) > 5 and (is_assigned or not is_vague):
        yield first, last
    elif is_assigned and not is_vague and value.isascii():
        phrase = _WORDS_TO_LINE_END.match(text, first)
        words = (phrase[0] if phrase else word).lower().split()
        is_alone = phrase or match["quoted"] or _LINE_END.match(text, last)
        if is_alone and value[-1] not in ":?" and not any(map(_SAID_OF_PASSWORDS.fullmatch, words)):
            yield first, phrase.end() if phrase else last


def _key_after(text: str, start: int, end: int, *, is_sure: bool) -> Spans:
    if re.search("(?i)pub|pgp|gpg", text[max(0, start - 12) : start]):
        return
    may_be_apart = is_sure
    if match := _VALUE.match(text, end):
        group = "quoted" if match["quoted"] else "bare"
        value = match["quoted"] or re.split(r"[<,;&]", match["bare"])[0].rstrip(".)")
        # A bare "key" or "token" also heads many a table of names and numbers.
        is_sure |= text[start:end].lower() == "secret" or text[start - 1 : start] == "_"
        is_named = is_sure or re.search(r"[:=>]", match["join"]) or has_both_cases(value)
        is_named = is_named or ("\t" in match["join"] and len(value) >= 32)
        is_key = len(value) >= (10 if is_sure else 16) and is_random(value)
        is_code = not match["quoted"] and re.search(r"[(\[{]", value)
        if is_named and is_key and not (is_code or _NO_KEY.search(value)):
            first = match.start(group)
            whole = _NEARBY_KEY.match(text, first)
            yield first, max(first + len(value), whole.end() if whole else 0)
    if may_be_apart and (near := _NEARBY_KEY.search(text, end, end + _FARTHEST_KEY + 20)):
        whole = _NEARBY_KEY.match(text, near.start())
        if whole and is_random(whole[0]) and (has_both_cases(whole[0]) or len(whole[0]) == 32):
            yield whole.span()
