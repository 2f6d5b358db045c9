"""Text that any site may carry, whatever it is about. The patterns are model-written."""

import re
from collections import Counter
from collections.abc import Sequence

from pageglean.page.main_content import Passage

_LONGEST_NOTICE = 900
# A caption such as "Reply" or "Add to cart" goes altogether. A longer line counts once.
_LONGEST_CAPTION = 20
_LONGEST_REPEATED = 120
_LEAST_REPEATS = 3
_NUMBERS = re.compile(r"[\d\s,.:/]+")
_PLACEHOLDER = re.compile(
    r"lorem ipsum|dolor sit amet|consectetur adipi|duis aute irure|ダミーテキスト|この文章はダミー"
    r"|(?:テキスト(?:が入ります。?)?){3}"
)
# Baking has cookies too, so the word alone shows nothing.
_COOKIES = re.compile(r"cookie|クッキー")
_ABOUT_CONSENT = re.compile(
    r"\b(?:we|site|website|partners) (?:\w+ )?(?:uses?|sets?|stores?) (?:\w+ ){0,3}cookies"
    r"|consent|privacy|browser|third.party|analytic|advertis|tracking|\baccept|\breject|\bopt.out"
    r"|cookies? (?:policy|settings|preferences|notice)|(?:necessary|functional|essential) cookies"
    r"|utilis|verwende|utiliz|同意|ブラウザ|当(?:ウェブ)?サイト|プライバシー"
)
_SMALL_PRINT = re.compile(
    r"all rights reserved|©|affiliate (?:links?|commission)|earn (?:a |an )?(?:small )?commission"
    r"|amazon associate|(?:enable|turn on) javascript|javascript (?:is|must be|seems to be) "
    r"(?:disabled|enabled|required)|protected by recaptcha|email address will not be published"
    r"|(?:subscribe to|sign up for) (?:our|the) newsletter|agree to (?:our|the) (?:terms|privacy)"
    r"|^skip to |無断転載|javascript\s?[をが](?:有効|無効)|アフィリエイト(?:広告|リンク)を"
)
# One search rules out nearly every passage.
_ANY = re.compile(
    "cookie|ipsum|dolor|consectetur|reserved|©|affiliate|commission|associate|javascript|recaptcha"
    "|published|newsletter|agree to|skip to|クッキー|ダミー|テキスト|無断|アフィリエイト"
)


def without_notices(content: Sequence[Passage]) -> list[Passage]:
    """Leave out cookie notices, small print, placeholders, and what each post or item repeats."""
    texts = [passage.text for passage in content]
    forms = [_NUMBERS.sub("", text) if len(text) <= _LONGEST_REPEATED else "" for text in texts]
    repeats, seen, kept = Counter(forms), set(), []
    for passage, text, form in zip(content, texts, forms, strict=True):
        is_repeated = form and repeats[form] >= _LEAST_REPEATS
        is_furniture = is_repeated and (form in seen or len(form) <= _LONGEST_CAPTION)
        seen.add(form)
        if not is_furniture and not is_notice(text):
            kept.append(passage)
    return kept


def is_notice(text: str) -> bool:
    text = text.strip().lower()
    if not _ANY.search(text):
        return False
    if _PLACEHOLDER.search(text):
        return True
    is_about_cookies = _COOKIES.search(text) and _ABOUT_CONSENT.search(text)
    return len(text) <= _LONGEST_NOTICE and bool(is_about_cookies or _SMALL_PRINT.search(text))
