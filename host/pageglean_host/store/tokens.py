"""What a key or token looks like, wherever it stands."""

import re
from collections.abc import Iterator

# The beginnings that issuers give their keys so that a leak can be found.
_ISSUED = r"""
    (?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16} | AIza[\w-]{35} | ya29\.[\w.-]{20,} | GOCSPX-[\w-]{20,}
    | 1//0[\w-]{30,} | (?:gh[pousr]|github_pat)_\w{30,} | gl(?:pat|ptt|dt|rt|cbt)-[\w.-]{20,}
    | [sr]k[-_](?:live|test|prod|proj|ant|or|svcacct|admin)[-_][\w-]{16,} | sk[-_][A-Za-z0-9]{32,}
    | (?:xox[a-z]|xapp|pypi|xkeysib|xai|pplx|nvapi|tskey|sq0atp|sq0csp|PMAK|NRAK)-[\w-]{20,}
    | (?:hf|npm|whsec|gsk|r8|shp(?:at|ss|ca|pa)|do[opr]_v1|lin_api|ntn|secret|sbp|sb_secret|dckr_pat
        |figd|glsa|glc|sntry[su]|rubygems|nfp|pscale_(?:tkn|pw))_(?=[a-z_]*[A-Z0-9])[\w-]{24,}
    | SG\.[\w-]{16,}\.[\w-]{16,} | hv[sb]\.[\w-]{24,} | dp\.[ps]t\.[\w.-]{30,} | sl\.[\w.-]{100,}
    | (?:SK|dapi|key-)[0-9a-f]{32} | [0-9a-f]{32}-us\d{1,2} | pat\w{14}\.[0-9a-f]{64}
    | ATATT3[\w=-]{30,} | EAA[A-Za-z0-9]{80,} | AGE-SECRET-KEY-1[A-Z0-9]{50,}
    | (?:bot)?\d{8,10}:AA[\w-]{33} | [MNO][\w-]{23,25}\.[\w-]{6}\.[\w-]{27,38}
    | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*
"""
# Only the start of a run is tried, or a run full of "eyJ" would take quadratic time.
_RUN = re.compile(r"(?<![\w-])[\w-][\w.:/=-]{19}", re.ASCII)
_ISSUED_TOKEN = re.compile(_ISSUED, re.ASCII | re.VERBOSE)
# Issuers that are not listed follow the same custom. Checksums and public keys are no secret.
_PREFIXED = re.compile(
    r"(?!sha\d|md5|pk_|pub)[a-z]{2,10}(?:[-_][a-z0-9]{1,8}){0,2}[-_]([A-Za-z0-9]{30,})(?![\w/+-])",
    re.ASCII,
)
_WORDS = re.compile(
    r"(?:[A-Z]?[a-z]{2,15}|[A-Z]{2,15}(?![a-z])|[A-Za-z](?![A-Za-z])|\d{1,4}(?!\d))"
)
_DIGIT_BY_LETTER = re.compile(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)")
_LETTERS_OR_DIGITS = re.compile(r"[A-Za-z0-9]+")


def issued_tokens(text: str) -> Iterator[tuple[int, int]]:
    """Where the text has keys that can be told by their shape alone."""
    position = 0
    while run := _RUN.search(text, position):
        position = run.start() + 1
        token = _ISSUED_TOKEN.match(text, run.start())
        if not token and (token := _PREFIXED.match(text, run.start())):
            token = token if is_random(token[1]) and has_both_cases(token[1]) else None
        if token:
            yield token.span()
            position = token.end()


def has_both_cases(text: str) -> bool:
    return text not in (text.lower(), text.upper())


def is_random(text: str) -> bool:
    """Whether it was drawn by lot, unlike `spring-2024`, `YOUR_API_KEY` and `getAccessToken`."""
    if not text.isascii():
        return False
    parts = _LETTERS_OR_DIGITS.findall(text[:200])
    if not any(map(str.isalpha, text[:200])):
        return bool(parts)
    return len(_DIGIT_BY_LETTER.findall(text[:200])) > 4 or any(map(_is_jumble, parts))


def _is_jumble(part: str) -> bool:
    words = _WORDS.findall(part)
    if len(set(part)) < 3:
        return False
    if not has_both_cases(part) and len(part) > 15:
        return sum(map(part.lower().count, "aeiou")) < 0.3 * len(part)
    left_over = len(part) - sum(map(len, words))
    # Chance changes between digits, capitals and small letters every two or three characters.
    return left_over > 4 or (len(part) > 7 and len(part) < 3.4 * (len(words) + left_over))
