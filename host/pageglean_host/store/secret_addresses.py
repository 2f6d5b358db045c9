"""Find the parts of an address that would let its reader act as the user."""

import re
from collections.abc import Iterator
from itertools import chain
from urllib.parse import unquote

from pageglean_host.store.tokens import has_both_cases, is_random, issued_tokens

_PARAMETER = re.compile(r"(?<=[?&#;])[^?&#;=/]{1,100}=(?:[^&#;]|;(?![\w.-]{1,40}=))*")
_PATH_PARAMETER = re.compile(r"(?<=[;&])[^&;=/]{1,100}=[^/;&]*")
_SECRET_NAME = re.compile(
    r"(?:^|[\W_])(?:pass|pwd|pw|auth|authorization|jwt|otp|nonce|sso|e-?mail|hmac|login_hint)$"
    r"|pass(?:word|wd|code)|(?<!page)(?<!page_)token(?!i[sz]|_?id)|secret(?!ar)|signature"
    r"|credential|(?:api|access|auth|reset|activation)[-_]?key|^saml|^code_(?:verifier|challenge)$"
    r"|(?:auth|access|reset|activation|verification|confirmation|oob)[-_]?code|^jsessionid$"
)
# `?code=7203` is a company and `?ticket=48213` a bug report. Under such names, a secret is a value
# that is this long and is not made of words.
_SECRET_FROM_LENGTH = [
    (re.compile(r"(?:^|[\W_])(?:ticket|sig)$|sess(?:ion)?[-_]?(?:id|key|state)?$"), 10),
    (
        re.compile(
            r"^(?:code|state|sid|hash|tk|tok|tkn|ott|otl|sas|sign|mac|magic|bearer|assertion)$"
            r"|key$|csrf|xsrf|invit|^(?:reset|verif|confirm|activat|recover|unlock|login|auth(?!or))"
        ),
        16,
    ),
    (re.compile(r"^(?:t|k|access|share)$"), 24),
]
# After such a step, whatever is drawn by lot is the proof that the link was sent to the user.
_GUARDED_STEP = re.compile(
    r"/(?:[a-z]{1,12}[-_]?){0,2}?(?:reset|verif(?:y|ication)|confirm|activat(?:e|ion)|invit(?:e|ation)"
    r"|token|magic|unsubscribe|log-?in|sign[-_]?in|auth(?!or)|password|recover|unlock|webhook|otp|join"
    r"|one-?time|sign[-_]?up|sso|callback)"
    r"[a-z]{0,5}(?:[-_]?[a-z]{2,12})?(?:\.\w{2,4})?(?=[/?#]|$)|//hooks\.[^/]+|/wp-login\.php",
    re.IGNORECASE | re.ASCII,
)
_STEP = re.compile(r"(?<=/)[\w.=~%:+-]{16,}(?![^/?#;&])", re.ASCII)
_SLUG = re.compile(
    r"(?:^|[-_])[a-z]{3,}[-_][a-z]{2,}[-_]|^0x|%[89a-f]|\.[a-z]{2,4}$", re.IGNORECASE
)
# A repository may be called "auth".
_REVISION = re.compile(r"/(?:commits?|blob|tree|raw|compare|blame)/")
_SESSION_STEP = re.compile(r"/\(S\(\w{24}\)\)", re.IGNORECASE)
# Services that encrypt in the browser keep the key where their server does not see it.
_KEY_IN_FRAGMENT = re.compile(r"(?<=#)[\w-]{20,}$", re.ASCII)
_DEEPEST = 3


def secrets_in_address(address: str, depth: int = 0) -> Iterator[tuple[int, int]]:
    """Whole parameters and steps. The address may lack its beginning."""
    guard = _GUARDED_STEP.search(address, _path_start(address))
    guarded_from = guard.end() if guard and not _REVISION.search(address) else len(address)
    path_end = len(address.partition("?")[0].partition("#")[0])
    for field in chain(
        _PATH_PARAMETER.finditer(address, 0, path_end), _PARAMETER.finditer(address, path_end)
    ):
        if _is_secret(field[0], field.start() > guarded_from, depth):
            yield field.span()
    for step in _STEP.finditer(address, guarded_from):
        if is_random(step[0]) and not (_SLUG.search(step[0]) and not has_both_cases(step[0])):
            yield step.span()
    yield from issued_tokens(address)
    yield from (step.span() for step in _SESSION_STEP.finditer(address))
    key = _KEY_IN_FRAGMENT.search(address)
    if key and is_random(key[0]) and has_both_cases(key[0]) and not _SLUG.search(key[0]):
        yield key.span()


def _path_start(address: str) -> int:
    host = re.match(r"(?:\w*:)?//(?!hooks\.)[^/?#]*", address)
    return host.end() if host else 0


def _is_secret(field: str, is_guarded: bool, depth: int) -> bool:
    name, _, value = map(unquote, field.partition("="))
    name = name.lower()
    if not value:
        return False
    if any(issued_tokens(value)):
        return True
    # A parameter can hold a whole address to return to, with secrets of its own.
    is_address = re.match(r"(?:https?:)?/.*[/?#]|[^?]*\?.*=", value)
    if is_address and depth < _DEEPEST and any(secrets_in_address(value, depth + 1)):
        return True
    if _SECRET_NAME.search(name):
        return True
    lengths = [length for pattern, length in _SECRET_FROM_LENGTH if pattern.search(name)]
    lengths += [20] if is_guarded else []
    return any(len(value) >= length for length in lengths) and not is_address and is_random(value)
