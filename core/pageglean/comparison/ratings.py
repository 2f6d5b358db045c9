"""Ratings, each on its own scale: `4.6 out of 5`, `8,9/10`, `5つ星のうち4.3`, `4.5 stars`."""

import re

from pageglean.comparison.units import Unit

RATING = "rating"
SCALES = {best: Unit(f"/{best}", RATING, 100 / best) for best in (5, 10, 20, 100)}

_SCORE = r"(?<![\w.,/])\d{1,3}(?:[.,]\d{1,2})?"
_OUT_OF = r"(?:/|out of|of|von|sur|de|su|van|av|af|z|em|uit)"
_STARS = r"(?:stars?|sternen?|étoiles?|estrellas?|estrelas?|stelle|sterren|gwiazdek|★)"
_BEST = r"(?:5|10|20|100)(?:[.,]0)?(?![\d/]|[.,]\d)"
STATED_RATING = re.compile(
    rf"(?P<score>{_SCORE})\s*(?:{_STARS}\s*)?{_OUT_OF}\s*(?P<best>{_BEST})(?:\s*{_STARS})?"
    rf"|(?P<top>5|10)\s*(?:つ星のうち|点満点中|段階中)\s*(?P<mark>\d\d?(?:\.\d\d?)?)"
    rf"|(?P<stars>{_SCORE})\s*{_STARS}|[★☆]\s*(?P<starred>\d\.\d\d?)",
    re.IGNORECASE,
)
_BARE = re.compile(rf"(?:rated |[★☆ ]+)?({_SCORE})(?![\d/%]|[.,]\d)(?:分|点)?", re.IGNORECASE)
_LEAD = re.compile(r"(?:rated:? |[★☆ ]+)?", re.IGNORECASE)
# All that may follow is how many people voted.
_VOTES = re.compile(
    r"\W*(?:(?:from|based on|by)\s)?\(?(?:\d[\d,. ]*[kK]?\)?\s*[^\W\d]*(?: [^\W\d]+)?)?\W*"
)


def read_rating(text: str, scale: str = "") -> tuple[float, Unit] | None:
    """The score of tidied text. With no `scale`, a bare one is on the smallest that holds it."""
    lead = _LEAD.match(text)
    if match := STATED_RATING.match(text, lead.end() if lead else 0):
        written = match["score"] or match["mark"] or match["stars"] or match["starred"]
        best = int(_number(match["best"] or match["top"] or "5"))
    elif match := _BARE.match(text):
        written = match[1]
        best = int(scale.strip("/")) if scale else 5 if _number(written) <= 5 else 10
    else:
        return None
    score = _number(written)
    is_sound = 0 < score <= best and _VOTES.fullmatch(text, match.end())
    return (score, SCALES[best]) if is_sound and best in SCALES else None


def _number(written: str) -> float:
    return float(written.replace(",", "."))
