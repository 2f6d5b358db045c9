"""The fields that people browse, named as they would name them."""

_NAMES = {
    "food": ("Food and drink", "料理・グルメ"),
    "software": ("Software", "ソフトウェア"),
    "home": ("Home and garden", "住まい"),
    "electronics": ("Electronics", "パソコン・家電"),
    "business": ("Business", "ビジネス"),
    "education": ("Education and careers", "学び・仕事"),
    "sport": ("Sport and outdoors", "スポーツ・アウトドア"),
    "arts": ("Arts and crafts", "アート・ものづくり"),
    "books": ("Books, film and TV", "本・映画・テレビ"),
    "health": ("Health", "健康"),
    "money": ("Money", "お金"),
    "clothes": ("Clothes and beauty", "ファッション・美容"),
    "property": ("Property", "不動産"),
    "ai": ("AI", "AI"),
    "travel": ("Travel and places", "旅行・地域"),
    "marketing": ("Marketing", "マーケティング"),
    "family": ("Family and relationships", "家族・恋愛"),
    "pets": ("Pets and animals", "ペット・動物"),
    "games": ("Games", "ゲーム"),
    "music": ("Music", "音楽"),
    "science": ("Science and environment", "科学・環境"),
    "news": ("News and society", "ニュース・社会"),
    "law": ("Law", "法律・手続き"),
    "cars": ("Cars and transport", "車・乗り物"),
    "history": ("History", "歴史"),
    "religion": ("Religion and philosophy", "宗教・思想"),
}
FIELDS = tuple(_NAMES)


def field_name(field: str, language: str = "en") -> str:
    """In Japanese, or else in English. A field of a later release has no name."""
    english, japanese = _NAMES.get(field, ("", ""))
    return japanese if language.startswith("ja") else english
