"""What speaks for and against each amount on a page being the price to pay."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

from pageglean.attributes.deciding.price_tags import Tag
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.attributes.markup import Markup
from pageglean.comparison.labels import meanings_of
from pageglean.page.blocks_hints import Hint

Features = dict[str, float]

FEATURES_VERSION = 1
# The words beside an amount. The ranker learns a weight for each group, on each side.
_WORDINGS = {
    "former": r"\b(?:was|rrp|msrp|uvp|list|original(?:ly)?|retail|compare|previous(?:ly)?|old|reg"
    r"|mrp|m\.r\.p|statt|vorher|avant|au lieu|conseillé|antes|listino|adviesprijs|valued?|worth)\b"
    r"|定価|参考|希望小売|通常|原价|原價|定价|定價|市價",
    "regular": r"\bregular\b|\bde:",
    "current": r"\b(?:now|sale|our|your|special|today|only|current|jetzt|nur|ahora|por|ora)\b"
    r"|販売価格|特価|セール|售价|售價|特價|優惠價|網路價",
    "saving": r"\b(?:sav(?:e|ings?)|off|discount|coupon|rebate|cashback|credit|rewards?|points?"
    r"|gift|trade-in|spar\w+|rabatt|économi\w+|ahorr\w+|descuento|desconto|risparmi\w*|sconto"
    r"|korting)\b"
    r"|割引|引き|ポイント|還元|クーポン|节省|省|折(?!價)",
    "shipping": r"\b(?:shipping|deliver\w*|postage|orders?|over|above|spend|returns?|versand\w*"
    r"|livraison|env[ií]os?|frete|portes|spedizione|dostawa|verzend\w*)\b|送料|以上|運費|运费|滿|满",
    "instalment": r"\b(?:payments?|instal+ments?|financ\w+|apr|klarna|afterpay|affirm|interest|emi"
    r"|mortgage|est|estimated?|as low as|raten?|mensualités?|cuotas?|juros|parcelas?|rate)\b"
    r"|\b\d\d? ?x\b|分割|月々|分期",
    "other cost": r"\b(?:deposit|fees?|tax|duty|hoa|warranty|protection|plan|add(?! to)|subtotal"
    r"|total|members?(?:hip)?|subscri\w+|used|refurbished|bundle|per|each|average|median|sold)\b"
    r"|\b(?:condom[ií]nio|iptu|comunidad|mantenimiento|charges|hausgeld|nebenkosten|spese)\b"
    r"|管理費|敷金|礼金|手数料|合計|中古",
    "from": r"\b(?:from|starting|starts|ab|dès|desde|partir|vanaf)\b",
}
_WORDING = re.compile("|".join(f"({words})" for words in _WORDINGS.values()), re.IGNORECASE)
_PERCENTAGE = re.compile(r"(?:\bsave\s+)?\d\d?\s*(?:%|折)(?:\s*(?:off|引き?))?", re.IGNORECASE)
_SIGNED = re.compile(r"(?:[-−]\x1f?|\+\s{0,2})$")
_GROUPS = list(_WORDINGS)
_EXPLAINED = (
    "in prose",
    "named former",
    "restated",
    "regular beside lower",
    *(f"{group} {side}" for group in ("saving", "shipping") for side in ("before", "after")),
    *(f"{group} before" for group in ("former", "instalment", "other cost")),
)
_CLASS_GROUPS = {
    "price": "price prices pricing prix preis precio prezzo preco prijs cena pris money amount",
    "former": "old was compare compared original list rrp msrp strike strikethrough through crossed"
    " before previous retail uvp mrp striked struck",
    "regular": "regular normal standard base",
    "current": "sale special current now final new actual our offer reduced discounted main"
    " primary",
    "saving": "save saving savings discount badge coupon",
    "instalment": "installment installments instalment finance financing monthly klarna afterpay"
    " affirm payment payments mortgage credit",
    "shipping": "shipping delivery",
    "unit": "unit per",
    "card": "card tile grid carousel slide slider swiper related upsell recommended recommendations"
    " accessory accessories addon bundle similar",
    "choice": "option options variant variants swatch",
    "cart": "cart minicart basket total subtotal",
    "hidden": "hidden hide none",
    "large": "large big lg xl xxl huge h1 h2 h3 headline",
    "small": "small xs sm caption muted note",
}
_GROUP_OF_WORD = {word: group for group, text in _CLASS_GROUPS.items() for word in text.split()}
_CLASS_WORD = re.compile("[A-Z]?[a-z]+[123]?|[A-Z]+(?![a-z])")
_HINTS = (
    Hint.BOLD | Hint.LINK | Hint.HEADING | Hint.CONTROL | Hint.FORM_LABEL | Hint.LIST_ITEM
    | Hint.DATA_CELL | Hint.NAVIGATION | Hint.FOOTER | Hint.ASIDE | Hint.NAMED_OTHERS
    | Hint.NAMED_MENU | Hint.NAMED_COMMENTS | Hint.NAMED_OVERLAY | Hint.NAMED_PRICE
).value  # fmt: skip
_FOR_SALE = ("product", "pc", "electronics", "real-estate", "car", "book", "software", "course")
_LEVELS = 3
_FIRST_FEW = 6
_NEIGHBOURS = 40
_WORDS_REACH = 28
_PROSE = 80


def features_of_tags(
    around: Surroundings, tags: Sequence[Tag], struck: Sequence[bool], markup: Markup
) -> list[Features]:
    blocks, prices = around.blocks, markup.offers.prices
    amounts = [tag.quantity.number for tag in tags]
    paths = blocks.tree.path[blocks.element[[tag.block for tag in tags]]].tolist()
    counts = Counter(amounts)
    texts = [_signs(around, tags, struck, place) for place in range(len(tags))]
    # An amount that its own words explain is no rival of the price, in a list or in line.
    is_rival = [
        not s and not any(map(t.get, _EXPLAINED)) for s, t in zip(struck, texts, strict=True)
    ]
    rivals = set(compress(zip(paths, amounts, strict=True), is_rival))
    has_outright = not all(map(_has_period, compress(tags[:_FIRST_FEW], is_rival)))
    amounts_on_path = Counter(path for path, _ in rivals)
    in_title = set(re.findall(r"\d+", re.sub(r"(?<=\d)[., ](?=\d{3})", "", around.titles)))
    earlier: set[float] = set()
    described = []
    for place, tag in enumerate(tags):
        amount, lines = amounts[place], around.lines_from_headline(tag.block)
        features = {
            "lines after headline": math.log1p(max(lines, 0)),
            "lines before headline": math.log1p(max(-lines, 0)),
            "shared with headline": around.remoteness(tag.block),
            "lines from button": math.log1p(around.lines_from_button(tag.block)),
            "amounts on its path": math.log(amounts_on_path[paths[place]] or 1),
            "repeats": math.log(counts[amount]),
            "in markup": float(any(abs(amount - price) < 0.006 for price in prices)),
            "dearer in markup": float(amount in prices and amount > min(prices)),
            "in headline": float(lines == 0),
            "in card": float(around.is_in_card(tag.block)),
            "after a linked name": float(around.is_linked_name(tag.block - 1)),
            "former in markup": float(amount in markup.offers.former_prices),
            "in title": float(amount >= 100 and str(int(amount)) in in_title),
            "period among outright prices": float(_has_period(tag) and has_outright),
            "is range": float(tag.quantity.is_range),
            "tax excluded": float("tax excluded" in tag.quantity.qualifiers),
            "under others' heading": float(around.is_under_others(tag.block)),
        }
        features |= texts[place]
        if lines >= 0 and is_rival[place] and "link" not in features:
            features["amounts before it"] = math.log1p(len(earlier - {amount}))
            features["first after headline"] = float(not earlier)
            earlier.add(amount)
        described.append(features)
    return described


def features_of_page(
    around: Surroundings, tags: Sequence[Tag], markup: Markup, kind: str
) -> Features:
    """For the rival of every amount: that the page shows no price of its own."""
    amounts = {tag.quantity.number for tag in tags}
    prices, blocks = markup.offers.prices, around.blocks
    after = [tag for tag in tags if tag.block > around.headline][:_FIRST_FEW]
    next_ones = {(blocks.tree.path.item(blocks.element[t.block]), t.quantity.number) for t in after}
    return {
        "none": 1.0,
        "none: marked up for sale": float(markup.kind in _FOR_SALE),
        "none: of a kind for sale": float(kind in _FOR_SALE),
        "none: of another kind": float(bool(kind) and kind not in _FOR_SALE),
        "none: article": float(markup.is_article),
        "none: one button": float(0 < len(around.buttons) <= 3),
        "none: a list follows": math.log(
            max(Counter(path for path, _ in next_ones).values(), default=1)
        ),
        "none: amounts": math.log1p(len(amounts)),
        "none: markup's price is not shown": float(bool(prices) and amounts.isdisjoint(prices)),
    }


def _has_period(tag: Tag) -> bool:
    return "/" in tag.quantity.unit.symbol


def _signs(
    around: Surroundings, tags: Sequence[Tag], struck: Sequence[bool], place: int
) -> Features:
    """What an amount's own words, names and neighbours say."""
    found = {*_names(around, tags[place]), *_among_neighbours(tags, struck, place)}
    features = dict.fromkeys(found, 1.0) | _text(around, tags, place)
    if "named former" in found and "beside lower" in found:
        # `old-price` does not name the price.
        features |= {"named price": 0, "named_price": 0}
    is_regular = "regular before" in features or "named regular" in features
    return features | {"regular beside lower": float(is_regular and "beside lower" in found)}


def _names(around: Surroundings, tag: Tag) -> Iterator[str]:
    blocks = around.blocks
    yield from _names_of_hints(around.own_hints(tag.block) & _HINTS)
    element = blocks.element.item(tag.block)
    size = max(tag.end - tag.start, 12)
    for level in range(2 * _LEVELS):
        node = blocks.tree.nodes[element]
        if element == 0 or around.holds_headline(element):
            break
        first, stop = blocks.first_in.item(element), blocks.stop_in.item(element)
        # The names of an element that holds other text too say less of this amount.
        start, end = around.extent(first, max(stop, first + 1))
        is_own = level <= _LEVELS and end - start <= size + 12
        for group in _groups_in(f"{node.get('class')} {node.get('id')}"):
            yield f"named {group}" if is_own else f"within {group}"
        if is_own and node.get("itemprop") == "price":
            yield "named price"
        element = node.parent


@lru_cache(maxsize=256)
def _names_of_hints(hints: int) -> tuple[str, ...]:
    return tuple(str(hint.name).lower() for hint in Hint(hints))


@lru_cache(maxsize=2048)
def _groups_in(names: str) -> frozenset[str]:
    words = map(str.lower, _CLASS_WORD.findall(names))
    return frozenset(_GROUP_OF_WORD[word] for word in words if word in _GROUP_OF_WORD)


def _text(around: Surroundings, tags: Sequence[Tag], place: int) -> Features:
    tag, text = tags[place], around.text
    start, end = around.line_around(tag.block)
    earliest = tags[place - 1].end if place else 0
    latest = tags[place + 1].start if place + 1 < len(tags) else len(text)
    # The words of a name, as in `Gym membership`, say nothing of the amount below it.
    is_below_name = around.lines_from_headline(tag.block) == 1
    before = around.words_before(tag.start, max(earliest, start * is_below_name))[-_WORDS_REACH:]
    # Words between two amounts of one line introduce the second.
    after = text[tag.end : end][:_WORDS_REACH] if latest >= end else ""
    own = min(end, latest) - tag.end + tag.start - max(start, earliest)
    features = {
        "words in line": math.log1p(max(own, 0) / 10),
        "in prose": float(own > _PROSE),
        "restated": float(start < earliest and text[earliest : tag.start].strip() in ("(", "（")),
        "negative": float(_SIGNED.search(text, max(tag.start - 3, 0), tag.start) is not None),
    }
    return features | _wording(before, after)


@lru_cache(maxsize=512)
def _wording(before: str, after: str) -> Features:
    """A list of goods has the same words beside every amount."""
    is_labelled = any(meaning.name in ("price", "rent") for meaning in meanings_of(before))
    features = {"labelled price": float(is_labelled)}
    for side, words in (("before", before), ("after", after)):
        # `Save 50%` is said of the price beside it, and `Save $50` of the amount itself.
        words, percentages = _PERCENTAGE.subn(" ", words)
        features[f"percentage {side}"] = float(percentages > 0)
        for match in _WORDING.finditer(words):
            group = _GROUPS[(match.lastindex or 0) - 1]
            # `$5 shipping` is no price, but `$249 with free shipping` is.
            is_remark = side == "after" and words[: match.start()].strip() not in ("", "for", "de")
            if not (is_remark and group in ("shipping", "saving")):
                features[f"{group} {side}"] = 1.0
    return features


def _among_neighbours(tags: Sequence[Tag], struck: Sequence[bool], place: int) -> Iterator[str]:
    """A reduced price stands beside a higher one, and often beside their difference."""
    tag, amount = tags[place], tags[place].quantity.number
    near = [
        other
        for other in range(max(place - 2, 0), min(place + 3, len(tags)))
        if max(tags[other].start - tag.end, tag.start - tags[other].end) <= _NEIGHBOURS
    ]
    amounts = [tags[other].quantity.number for other in near]
    if any(amount < other <= 4 * amount for other in amounts):
        yield "beside higher"
    if any(other < amount <= 4 * other for other in amounts):
        yield "beside lower"
    if any(
        abs(high - low - amount) < 0.011 and amount < low for high in amounts for low in amounts
    ):
        yield "is a difference"
    if any(other > 4 * amount for other in amounts):
        yield "beside far higher"
    if any(struck[other] and tags[other].quantity.number > amount for other in near):
        yield "beside struck"
