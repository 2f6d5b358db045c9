"""A page's keywords, weighted by how often and in which tags they occur."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from pageglean.language.word import Word, word_set
from pageglean.language.words import detect_language, word_reader
from pageglean.page.main_content import Passage, Passages
from pageglean.page.snapshot import Snapshot
from pageglean.topics.notices import without_notices
from pageglean.topics.settings import READING
from pageglean.topics.titles import subject_of_title

# Table I of the paper. Any other text weighs 1.
TAG_WEIGHTS = {
    "title": 10, "h1": 9, "h2": 8, "h3": 7, "h4": 6, "h5": 5, "h6": 4,
    "a": 3, "b": 2, "strong": 2, "i": 2, "em": 2,
}  # fmt: skip
# A table's labels show what kind of page it is, and its values what the page is about.
_LABEL_TAGS = frozenset(("th", "dt"))
# A model-written list of what forums, shops and blogs say whatever they are about.
_INTERFACE_WORDS = word_set(
    """forum forums thread threads post posts posted reply replies quote member members joined
    messages moderator likes views edited comment comments discussion click login newsletter
    subscribe cart checkout wishlist shipping delivery returns sku qty reviews ratings stars
    january february march april june july august september october november december
    カート 送料 税込 配送 投稿 コメント 返信 ログイン クリック"""
)
_DESCRIPTION = ("description",)


class Keyword(NamedTuple):
    term: str
    spelling: str
    weight: float
    is_noun: bool = True


def page_keywords(
    snapshot: Snapshot,
    site: str = "",
    content: Iterable[Passage] | None = None,
    titles_of_site: Iterable[str] = (),
) -> list[Keyword]:
    """The keywords of the title and of `content` (by default `content_of`), heaviest first."""
    subject = subject_of(snapshot, site, titles_of_site)
    content = content_of(snapshot) if content is None else content
    return keywords_of(subject, content, snapshot.language)


def subject_of(snapshot: Snapshot, site: str = "", titles_of_site: Iterable[str] = ()) -> str:
    site_name = snapshot.metadata.get("og:site_name", "")
    return subject_of_title(snapshot.title, site, site_name, titles_of_site)


def content_of(snapshot: Snapshot, text: Passages | None = None) -> list[Passage]:
    """The page's description of itself and its main content, without notices."""
    content = (text or Passages(snapshot)).main
    if own := snapshot.metadata.get("description", "").strip()[: READING.longest_description]:
        size = len(own.encode(errors="replace"))
        content = [Passage(0, [(own, _DESCRIPTION)], size, text=own), *content]
    return without_notices(content)


def keywords_of(subject: str, content: Iterable[Passage], language: str) -> list[Keyword]:
    """`language` is what the page declares."""
    texts = _weighted_texts(subject, content)
    read = word_reader(detect_language(" ".join(text for _, text in texts), language))
    weights: dict[Word, float] = {}
    for weight, text in texts:
        for word, count in Counter(read(text)).items():
            weights[word] = weights.get(word, 0) + weight * count
    return _heaviest(weights)


def tag_weight(tags: Iterable[str]) -> int:
    """Text in several tags takes the heaviest."""
    return max((TAG_WEIGHTS.get(tag, 1) for tag in tags), default=1)


def _weighted_texts(title: str, content: Iterable[Passage]) -> list[tuple[float, str]]:
    """The start of the page's text, gathered by weight."""
    pieces: dict[float, list[str]] = defaultdict(list, {TAG_WEIGHTS["title"]: [title]})
    room = READING.most_letters
    for passage in content:
        last = 0.0
        for text, tags in passage.runs:
            weight = _run_weight(tags)
            # The full stop keeps compounds from forming across the gap.
            pieces[weight].append(text[:room] if weight == last else " . " + text[:room])
            # A Japanese character, of three bytes, says about as much as two letters.
            room -= (len(text) + len(text.encode(errors="replace"))) // 2
            last = weight
            if room <= 0:
                break
        if room <= 0:
            break
    return [(weight, "".join(texts)) for weight, texts in pieces.items()]


@lru_cache(maxsize=256)
def _run_weight(tags: tuple[str, ...]) -> float:
    if tags == _DESCRIPTION:
        return READING.description_weight
    return tag_weight(tags) if _LABEL_TAGS.isdisjoint(tags) else READING.label_weight


def _lowered(spelling: str, lower_form: str) -> str:
    is_same_word = spelling.lower()[:3] == lower_form[:3]
    return spelling.lower() if is_same_word and spelling.istitle() else spelling


def _heaviest(weights: dict[Word, float]) -> list[Keyword]:
    """Sum the forms of each term, which is then spelt as its heaviest form is."""
    totals: dict[str, float] = {}
    shown: dict[str, Word] = {}
    for word, weight in sorted(weights.items(), key=itemgetter(1), reverse=True):
        term, spelling, is_noun, is_compound = word
        share = (
            READING.compound_share if is_compound else 1 if is_noun else READING.other_word_share
        )
        if spelling.lower() in _INTERFACE_WORDS:
            share *= READING.interface_word_share
        if term in totals:
            totals[term] += share * weight
            # A title's "Curry" may be a verb, until the text shows "the curry".
            if is_noun and not shown[term].is_noun:
                shown[term] = word
            # Headings capitalise everything, so a form in lower case shows that it is no name.
            elif spelling.islower() and not shown[term].spelling.islower():
                shown[term] = shown[term]._replace(
                    spelling=_lowered(shown[term].spelling, spelling)
                )
        elif weight >= READING.least_phrase_weight or " " not in spelling:
            totals[term], shown[term] = share * weight, word
    terms = sorted(totals, key=totals.__getitem__, reverse=True)[: READING.most_keywords]
    return [Keyword(t, shown[t].spelling, totals[t], shown[t].is_noun) for t in terms]
