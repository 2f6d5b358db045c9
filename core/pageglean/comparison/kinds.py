"""Kinds of thing, and the facts on which people decide between things of each kind."""

from collections.abc import Mapping
from functools import cache, lru_cache

from pageglean.comparison.labels import Meaning, read_label
from pageglean.comparison.quantities import noun_key

# A fact goes by its English name. Both names must be labels of one meaning in `meanings.txt`.
IN_JAPANESE = {
    "Name": "名称",
    "Price": "価格",
    "List price": "定価",
    "Currency": "通貨",
    "Rating": "評価",
    "Number of ratings": "評価数",
    "Availability": "在庫状況",
    "Brand": "ブランド",
    "Model": "モデル",
    "Part number": "メーカー品番",
    "SKU": "商品コード",
    "GTIN": "JANコード",
    "Color": "カラー",
    "Material": "素材",
    "Weight": "重量",
    "Battery life": "駆動時間",
    "Address": "住所",
    "Phone": "電話番号",
    "Bedrooms": "寝室数",
    "Bathrooms": "浴室数",
    "Floor area": "床面積",
    "Layout": "間取り",
    "Walk to station": "駅徒歩",
    "Year built": "築年月",
    "Author": "著者",
    "Publisher": "出版社",
    "ISBN": "ISBN",
    "Format": "判型",
    "Pages": "ページ数",
    "Release date": "発売日",
    "Director": "監督",
    "Genre": "ジャンル",
    "Running time": "上映時間",
    "Total time": "合計時間",
    "Prep + cook time": "準備と調理の時間",
    "Prep time": "準備時間",
    "Cook time": "調理時間",
    "Servings": "何人分",
    "Calories": "カロリー",
    "Protein": "たんぱく質",
    "Ingredients": "材料",
    "Cuisine": "料理ジャンル",
    "Employer": "会社名",
    "Salary": "給与",
}

# The weightiest first.
_DECIDING = {
    "product": "Price, Rating, Number of ratings, List price, Brand, Weight, Battery life,"
    " Processor, RAM, Storage, Screen size, Availability, Warranty, Dimensions, Material, Color",
    "real-estate": "Price, Rent, Bedrooms, Bathrooms, Floor area, Layout, Walk to station,"
    " Property type, Plot area, Year built, Tenure, Parking, Address",
    "book": "Author, Rating, Number of ratings, Pages, Release date, Price, Publisher, Format,"
    " Genre, Language",
    "movie": "Rating, Number of ratings, Release date, Running time, Director, Genre, Cast,"
    " Country, Language",
    "software": "Price, Rating, Number of ratings, Release date, Genre, Developer, Publisher,"
    " Operating system",
    "recipe": "Total time, Rating, Number of ratings, Servings, Calories, Prep time, Cook time,"
    " Protein, Cuisine, Ingredients",
    "company": "Business, Established, Share capital, Employees, Revenue, Address, Representative",
    "job": "Salary, Work location, Employment type, Working hours, Annual holidays, Company name",
}
SETTLED = (
    "Price", "List price", "Rating", "Number of ratings", "Weight", "Bedrooms", "Bathrooms",
    "Floor area", "Year built", "Pages", "Release date", "Running time", "Total time", "Prep time",
    "Cook time", "Servings", "Calories", "Walk to station", "Battery life",
)  # fmt: skip
"""The facts for which extraction chooses one value among all that a page says."""

# Labels that mean a fact only on a page of one kind.
_VAGUE_LABELS = {
    ("real-estate", "Floor area"): "size, area, surface, superficie, superfície, área, fläche,"
    " oppervlakte, powierzchnia, m², m2, 面積, 面积",
    ("book", "Pages"): "length, paperback, hardcover, hardback, 単行本, 文庫",
    ("book", "Release date"): "year, date, jahr, année, año, anno, 発行, 発売",
    ("movie", "Release date"): "year, jahr, année, año, anno, 公開, 製作",
    (
        "movie",
        "Running time",
    ): "length, duration, time, dauer, länge, durée, duración, durata, 時間",
    ("software", "Release date"): "year, 発売",
    ("recipe", "Total time"): "total, time, ready, takes, duration, zeit, temps, tiempo, tempo,"
    " 時間, 所要時間, 調理時間, 目安時間",
}
_VAGUE = 0.8


def facts_of_kind(kind: str) -> list[str]:
    """A kind that is not listed is taken as something to buy."""
    return _DECIDING.get(kind, _DECIDING["product"]).split(", ")


def deciding_rows(columns_with: Mapping[str, int]) -> list[str]:
    """Given how many columns have each row, those that matter for the likeliest kind of thing."""
    lists = (
        [name for fact in facts_of_kind(kind) if (name := read_label(fact).name) in columns_with]
        for kind in _DECIDING
    )
    return max(lists, key=lambda names: sum(columns_with[name] for name in names))


def called(fact: str, language: str) -> str:
    return IN_JAPANESE[fact] if language == "ja" else fact


def measure_of(fact: str) -> str:
    meaning = read_label(fact).meaning
    return meaning.kind if meaning else ""


@lru_cache(maxsize=4096)
def facts_labelled(attribute: str, kind: str) -> tuple[tuple[str, float], ...]:
    """The settled facts that a label may mean on a page of this kind, and how surely."""
    label = read_label(attribute)
    meanings = (label.meaning, *label.possible)
    sure = [(fact, 1.0) for fact in SETTLED if settled_concepts()[fact] in meanings]
    return (*sure, *((fact, _VAGUE) for fact in _vague_labels().get((kind, label.key), ())))


def facts_named_by(noun: str) -> list[str]:
    return _nouns().get(noun_key(noun), [])


@cache
def settled_concepts() -> dict[str, Meaning]:
    """Extraction gives a pair one of these concepts only if it chose the pair for that fact."""
    return {
        name: meaning
        for fact in SETTLED
        for name in (fact, IN_JAPANESE[fact])
        if (meaning := read_label(name).meaning)
    }


@cache
def _vague_labels() -> dict[tuple[str, str], list[str]]:
    return {
        (kind, read_label(label).key): [fact]
        for (kind, fact), labels in _VAGUE_LABELS.items()
        for label in labels.split(", ")
    }


@cache
def _nouns() -> dict[str, list[str]]:
    return {noun: [fact] for fact in SETTLED for noun in settled_concepts()[fact].nouns}
