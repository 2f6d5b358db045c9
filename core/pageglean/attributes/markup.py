"""What a page's markup says of the thing that the page is about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pageglean.attributes.markup_items import Item, Items, types_of
from pageglean.attributes.markup_offers import Offers, read_offers
from pageglean.attributes.words import squeeze
from pageglean.comparison.ratings import SCALES
from pageglean.page.snapshot import Snapshot

# Person and Organization are left out: most sites mark up their owner on every page. An item of
# two kinds has the earlier one.
_TYPES = {
    "recipe": "Recipe",
    "book": "Book Audiobook",
    "movie": "Movie",
    "tv": "TVSeries TVSeason TVEpisode",
    "album": "MusicAlbum",
    "real-estate": "RealEstateListing Residence SingleFamilyResidence House Apartment"
    " Accommodation ApartmentComplex",
    "car": "Car Vehicle Motorcycle",
    "software": "VideoGame SoftwareApplication MobileApplication WebApplication",
    "job": "JobPosting",
    "restaurant": "Restaurant CafeOrCoffeeShop BarOrPub",
    "hotel": "Hotel Hostel Resort BedAndBreakfast VacationRental",
    "product": "Product ProductGroup ProductModel IndividualProduct SomeProducts"
    " ProductCollection DietarySupplement",
    "course": "Course",
    "event": "Event MusicEvent TheaterEvent SportsEvent ComedyEvent EducationEvent BusinessEvent"
    " ExhibitionEvent Festival",
}
_KINDS = {name.lower(): kind for kind, names in _TYPES.items() for name in names.split()}
_OPEN_GRAPH_KINDS = {
    **dict.fromkeys(("product", "product.item", "product.group", "og:product"), "product"),
    **dict.fromkeys(("book", "books.book"), "book"),
    "video.movie": "movie",
    "video.tv_show": "tv",
    "music.album": "album",
}
_ARTICLES = frozenset(("article", "newsarticle", "blogposting", "discussionforumposting", "review"))
# For each fact, the properties that may give it as plain text.
_PROPERTIES = {
    "Name": "name title",
    "Phone": "telephone",
    "Brand": "brand",
    "Publisher": "publisher",
    "Employer": "hiringOrganization",
    "Model": "model",
    "Part number": "mpn",
    "SKU": "sku",
    "GTIN": "gtin13 gtin gtin12 gtin14 gtin8",
    "ISBN": "isbn",
    "Color": "color",
    "Material": "material",
    "Pages": "numberOfPages",
    "Year built": "yearBuilt",
}
_LISTS = {
    "Author": "author",
    "Director": "director",
    "Genre": "genre",
    "Cuisine": "recipeCuisine servesCuisine",
}
_MEASURES = {
    "Weight": "weight",
    "Floor area": "floorSize",
    "Bedrooms": "numberOfBedrooms",
    "Bathrooms": "numberOfBathroomsTotal",
}
_DURATIONS = {"Total time": "totalTime", "Prep time": "prepTime", "Cook time": "cookTime"}
_OPEN_GRAPH = {
    "Brand": "product:brand og:brand",
    "ISBN": "book:isbn books:isbn",
    "Pages": "books:page_count",
    "Release date": "book:release_date video:release_date",
}
# For other kinds, `datePublished` is the page's date and not the thing's.
_RELEASED = ("book", "movie", "tv", "album", "software")
_UNIT_CODES = {"KGM": "kg", "GRM": "g", "LBR": "lb", "ONZ": "oz", "MTK": "m²", "FTK": "sq ft"}
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode")
_PART = r"(?:(\d{1,6}(?:\.\d+)?)%s)?"
_ISO_DURATION = re.compile(
    rf"P(?:0Y)?(?:0M)?{_PART % 'D'}T?{_PART % 'H'}{_PART % 'M'}{_PART % 'S'}"
)
_DAY = re.compile(r"\d{4}(?:-\d\d){0,2}(?=T|$| \d)")
_SCORE = re.compile(r"\d{1,3}(?:[.,]\d+)?")
_YIELD = re.compile(r"\d.*")
_SHARE_OF_NAME = 0.6
_MOST_LISTED = 5
_MOST_FURTHER = 60


@dataclass(slots=True)
class Markup:
    kind: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    """By the names in `comparison.kinds`. A rating is written with its scale, as `4.6/5`."""
    offers: Offers = field(default_factory=Offers)
    further: dict[str, str] = field(default_factory=dict)
    """The properties that the site names itself."""
    is_article: bool = False


def read_markup(snapshot: Snapshot, items: Items, headline: str) -> Markup:
    """Only items named in the `headline` or title count: others are adverts, or out of date."""
    metadata = snapshot.metadata
    things = _things_named(snapshot, items, headline)
    kinds = {_kind_of(thing) for thing in things}
    kind = next((kind for kind in _TYPES if kind in kinds), "")
    og_title = metadata.get("og:title", "")
    if og_title and not any(_is_alike(og_title, name) for name in (headline, snapshot.title)):
        metadata = {}
    if kind in ("", "product"):
        kind = _open_graph_kind(metadata) or kind
    markup = Markup(kind, is_article=any(_ARTICLES.intersection(types_of(i)) for i in items.all))
    about = [*things, *_loose_items(items, things)]
    markup.offers = read_offers(items, about, metadata)
    for thing in about if kind else ():
        for fact, text in _facts_of(items, thing, kind, is_loose=not _kind_of(thing)):
            if squeeze(text).strip("0") and not text.startswith("http"):
                markup.facts.setdefault(fact, text)
        for part in items.parts(thing, "additionalProperty")[:_MOST_FURTHER]:
            if (name := items.text(part, "name")) and (value := _measure(items, part)):
                markup.further.setdefault(name, value)
    for fact, names in _OPEN_GRAPH.items() if kind else ():
        if text := next(filter(None, map(metadata.get, names.split())), "")[:200]:
            markup.facts.setdefault(fact, _day(text) if fact == "Release date" else text)
    if kind and (state := markup.offers.availability.rpartition("/")[2]).replace(" ", "").isalpha():
        markup.facts["Availability"] = re.sub("(?<=[a-z])(?=[A-Z])", " ", state).capitalize()
    return markup


def _kind_of(item: Item) -> str:
    kinds = {_KINDS.get(name) for name in types_of(item)}
    return next((kind for kind in _TYPES if kind in kinds), "")


def _open_graph_kind(metadata: Mapping[str, str]) -> str:
    is_priced = "product:price:amount" in metadata or "og:price:amount" in metadata
    return _OPEN_GRAPH_KINDS.get(metadata.get("og:type", "").lower(), "product" * is_priced)


def _things_named(snapshot: Snapshot, items: Items, headline: str) -> list[Item]:
    """A shop and its review service often describe one product, each in part."""
    things = [(items.text(item, "name", "title"), item) for item in items.all if _kind_of(item)]
    site = squeeze(snapshot.metadata.get("og:site_name", ""))
    named = [
        (name, item)
        for name, item in things
        if squeeze(name) != site and any(_is_alike(name, h) for h in (headline, snapshot.title))
    ]
    if not named:
        # A title may say anything of the page's one recipe or home, or translate a film's name.
        kinds = {"recipe", "real-estate", _open_graph_kind(snapshot.metadata)} - {"product"}
        is_sole = len(things) == 1 and (not things[0][0] or _kind_of(things[0][1]) in kinds)
        return [things[0][1]] if is_sole else []
    best = max((name for name, _ in named), key=lambda name: _likeness(name, headline))
    if len({squeeze(name) for name, _ in named}) > 2 and _likeness(best, headline) < _SHARE_OF_NAME:
        # The goods on a page entitled `Chairs` are all named like it.
        return []
    return [item for name, item in named if squeeze(name) == squeeze(best)] + [
        item for name, item in named if _kind_of(item) == "recipe" and name != best
    ]


def _loose_items(items: Items, things: Sequence[Item]) -> list[Item]:
    """An offer or a rating that stands by itself is the subject's, if there is only one."""
    offers, ratings, unscoped = (
        [item for item in items.all if types_of(item) == types]
        for types in (["offer"], ["aggregaterating"], [])
    )
    loose = offers if len(offers) == 1 else []
    loose += [item for item in unscoped if len(items.texts(item, "price")) == 1]
    if len(ratings) == 1 and things:
        reviewed = items.text(ratings[0], "itemReviewed")
        if not reviewed or _is_alike(reviewed, items.text(things[0], "name")):
            loose.append({"aggregateRating": ratings[0]})
    return loose


def _is_alike(name: str, heading: str) -> bool:
    one, other = squeeze(name), squeeze(heading)
    is_within = min(len(one), len(other)) > 1 and (one in other or other in one)
    return is_within or _likeness(name, heading) >= _SHARE_OF_NAME


def _likeness(one: str, other: str) -> float:
    ours, theirs = (set(pairwise(squeeze(text[:300]))) for text in (one, other))
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def _facts_of(items: Items, thing: Item, kind: str, is_loose: bool) -> Iterator[tuple[str, str]]:
    yield from _rating(items, thing)
    if is_loose:
        return
    for fact, names in _PROPERTIES.items():
        if fact != "Publisher" or kind in _RELEASED:
            yield fact, items.text(thing, *names.split())
    for fact, names in _LISTS.items():
        texts = [text for name in names.split() for text in items.texts(thing, name)]
        if fact != "Author" or kind in ("book", "recipe"):
            yield fact, ", ".join(texts[:_MOST_LISTED])
    for fact, name in _MEASURES.items():
        yield from ((fact, _measure(items, part)) for part in items.parts(thing, name))
        yield fact, items.text(thing, name)
    for fact, name in _DURATIONS.items():
        yield fact, _duration(items.text(thing, name))
    for address in items.parts(thing, "address"):
        yield "Address", ", ".join(filter(None, (items.text(address, p) for p in _ADDRESS_PARTS)))
    yield "Address", items.text(thing, "address")
    yield "Format", items.text(thing, "bookFormat").rpartition("/")[2].removesuffix("Format")
    if kind in _RELEASED:
        yield "Running time", _duration(items.text(thing, "duration"))
        for event in items.parts(thing, "releasedEvent"):
            yield "Release date", _day(items.text(event, "startDate"))
        yield "Release date", _day(items.text(thing, "datePublished", "releaseDate"))
    if kind == "recipe":
        yield from _recipe_facts(items, thing)


def _rating(items: Items, thing: Item) -> Iterator[tuple[str, str]]:
    for rating in items.parts(thing, "aggregateRating"):
        score, best = (_score(items.text(rating, name)) for name in ("ratingValue", "bestRating"))
        best = best or (5 if score <= 5 else 10 if score <= 10 else 100)
        counts = [items.text(rating, name) for name in ("ratingCount", "reviewCount")]
        count = next((text for text in counts if text.strip("0")), "")
        # Some shops give five stars to whatever nobody has rated.
        if 0 < score <= best and best in SCALES and (count or not any(counts)):
            yield "Rating", f"{round(score, 2):g}/{best:g}"
            yield "Number of ratings", count


def _recipe_facts(items: Items, recipe: Item) -> Iterator[tuple[str, str]]:
    for text in items.texts(recipe, "recipeYield"):
        if amount := _YIELD.search(text):
            yield "Servings", amount[0]
    for nutrition in items.parts(recipe, "nutrition"):
        yield "Calories", items.text(nutrition, "calories")
        yield "Protein", items.text(nutrition, "proteinContent")
    listed = items.texts(recipe, "recipeIngredient") or items.texts(recipe, "ingredients")
    yield "Ingredients", "\n".join(listed)


def _measure(items: Items, part: Item) -> str:
    value = items.text(part, "value")
    unit = items.text(part, "unitText") or items.text(part, "unitCode")
    return f"{value} {_UNIT_CODES.get(unit, unit)}".strip() if value else ""


def _score(text: str) -> float:
    number = _SCORE.match(text)
    return float(number[0].replace(",", ".")) if number else 0


def _day(text: str) -> str:
    day = _DAY.match(text)
    return day[0] if day else text


def _duration(text: str) -> str:
    """`PT90M` becomes `1 h 30 min`. Some sites write words, which stay."""
    match = _ISO_DURATION.fullmatch(text.upper())
    if not match:
        return "" if text.startswith("P") else text
    sizes = (24 * 60, 60, 1, 1 / 60)
    total = sum(float(part or 0) * size for part, size in zip(match.groups(), sizes, strict=True))
    hours, minutes = divmod(round(total), 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{minutes} min"] * bool(minutes))
