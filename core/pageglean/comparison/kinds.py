"""Kinds of thing, and the facts on which people decide between things of each kind."""

from collections.abc import Collection
from functools import cache

from pageglean.comparison.labels import Meaning, read_label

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


def facts_of_kind(kind: str) -> list[str]:
    """A kind that is not listed is taken as something to buy."""
    return _DECIDING.get(kind, _DECIDING["product"]).split(", ")


def deciding_rows(names: Collection[str]) -> list[str]:
    """Those of the rows that matter for the kind of thing that they describe best."""
    lists = (
        [name for fact in facts_of_kind(kind) if (name := read_label(fact).name) in names]
        for kind in _DECIDING
    )
    return max(lists, key=len)


def called(fact: str, language: str) -> str:
    return IN_JAPANESE[fact] if language == "ja" else fact


@cache
def settled_concepts() -> dict[str, Meaning]:
    """Extraction gives a pair one of these concepts only if the pair states that very fact."""
    facts = {*facts_of_kind("real-estate")[:7], *facts_of_kind("recipe")[:7]}
    facts |= {"List price", "Pages", "Release date", "Running time", "Weight"}
    return {
        name: meaning
        for fact in facts & IN_JAPANESE.keys()
        for name in (fact, IN_JAPANESE[fact])
        if (meaning := read_label(name).meaning)
    }
