"""Units and currencies, and the ways in which pages spell them."""

from typing import NamedTuple

from pageglean.comparison import currencies


class Unit(NamedTuple):
    symbol: str
    kind: str
    size: float = 1.0
    """In the base unit of its kind."""


COUNT = Unit("", "count")
DATE = Unit("year", "date")

_DAY = 86_400
# Each unit's size and spellings, its symbol first. `_` stands for a space.
_UNITS: dict[str, list[tuple[float, str]]] = {
    "mass": [
        (1e-6, "µg μg mcg microgram micrograms"),
        (1e-3, "mg milligram milligrams ミリグラム"),
        (1, "g gram grams gramme grammes gramm gr gramos grammi グラム 克"),
        (1e3, "kg kgs kilo kilos kilogram kilograms キログラム 千克 公斤"),
        (1e6, "t tonne tonnes トン"),
        (28.349523125, "oz ounce ounces オンス"),
        (453.59237, "lb lbs pound pounds ポンド"),
        (6350.29318, "stone st"),
    ],
    "length": [
        (1e-9, "nm"),
        (1e-6, "µm μm micron microns"),
        (1e-3, "mm millimeter millimeters millimetre millimetres ミリメートル"),
        (1e-2, "cm centimeter centimeters centimetre centimetres センチ センチメートル"),
        (1, "m meter meters metre metres メートル"),
        (1e3, "km kilometer kilometers kilometre kilometres キロメートル"),
        (0.0254, 'in inch inches " インチ 型 v型'),
        (0.3048, "ft foot feet ' フィート"),
        (0.9144, "yd yds yard yards ヤード"),
        (1609.344, "mi mile miles マイル"),
    ],
    "area": [
        (1, "m² m2 sqm sq_m sq._m sq.m mq qm square_meters square_metres 平米 平方米 平方メートル"),
        (1e4, "ha hectare hectares ヘクタール"),
        (1e6, "km² km2 sq_km square_kilometers square_kilometres 平方キロメートル"),
        (0.09290304, "ft² ft2 sqft sq_ft sq._ft sq.ft sf sq_feet square_feet square_foot"),
        (0.83612736, "yd² sq_yd sq._yd sq_yards sq._yards square_yards"),
        (4046.8564224, "acre acres"),
        (2589988.110336, "mi² mi2 sq_mi square_miles"),
        (400 / 121, "坪"),
    ],
    "volume": [
        (1e-3, "mL cc cm3 milliliters millilitres ミリリットル"),
        (1, "L l liter liters litre litres リットル"),
    ],
    "data": [
        (1, "bytes byte バイト"),
        (1e3, "kB kilobytes キロバイト"),
        (1e6, "MB megabyte megabytes メガバイト mバイト"),
        (1e9, "GB gigabyte gigabytes ギガバイト gバイト"),
        (1e12, "TB terabyte terabytes テラバイト tバイト"),
        (2**10, "KiB"),
        (2**20, "MiB"),
        (2**30, "GiB"),
        (2**40, "TiB"),
    ],
    "frequency": [(1, "Hz hertz ヘルツ"), (1e3, "kHz"), (1e6, "MHz megahertz"), (1e9, "GHz")],
    "time": [
        (1e-3, "ms millisecond milliseconds ミリ秒"),
        (1, "s sec secs second seconds 秒 秒間"),
        (60, "min mins minute minutes mn minuten minutos minuti minut minuter 分 分間 分钟 分鐘"),
        (
            3600,
            "h hr hrs hour hours std stunde stunden heure heures hora horas ore uur 時間 小时 小時",
        ),
        (_DAY, "days day 日 日間"),
        (7 * _DAY, "weeks week 週 週間"),
        (365.25 * _DAY / 12, "months month ヶ月 ヵ月 か月 カ月 ケ月 箇月 ヶ月間 か月間 カ月間"),
        (365.25 * _DAY, "years year yr yrs 年 年間 歳 才"),
    ],
    "energy": [
        (1, "J joules"),
        (1e3, "kJ"),
        (3600, "Wh whr whrs watt-hour watt-hours watt_hour watt_hours"),
        (3.6e6, "kWh"),
        (4184, "kcal calories kilocalories cal cals kcals キロカロリー 千卡 大卡"),
    ],
    "charge": [(1e-3, "mAh"), (1, "Ah")],
    "power": [(1, "W w watt watts ワット"), (1e3, "kW"), (745.69987158227, "hp bhp horsepower")],
    "resistance": [(1, "Ω ohm ohms オーム")],
    "voltage": [(1, "V volt volts ボルト")],
    "speed": [(1, "km/h kph"), (1.609344, "mph"), (3.6, "m/s"), (1.852, "knots")],
    "luminance": [(1, "cd/m² cd/m2 nit nits")],
    "pixels": [(1, "pixels 画素"), (1e6, "MP megapixel megapixels")],
    "frame rate": [(1, "fps")],
    "share": [(1, "% percent パーセント")],
}
_COUNTED = (
    "people persons employees staff students pages servings cores threads seats doors pieces pcs"
    " 人 名 個 台 件 本 枚 冊 社 店 店舗 席 室 戸 回 株 ページ 頁 コア スレッド 人分 人前"
)
# Capitals tell these from something else: 5G is no mass, Nm no length, and a gigabit no gigabyte.
_EXACT = {"Ah", "st", "mn"}
_BITS = {"Kb", "Mb", "Gb", "Tb"}


def _by_spelling() -> dict[str, Unit]:
    groups = [(kind, *unit) for kind, units in _UNITS.items() for unit in units]
    found = dict.fromkeys(_COUNTED.split(), COUNT)
    for kind, size, spellings in groups:
        symbol = spellings.split()[0]
        for name in spellings.split():
            spelling = name if len(name) == 1 or name in _EXACT else name.lower()
            found[spelling.replace("_", " ")] = Unit(symbol, kind, size)
    return found


_MONEY = {spelling: Unit(code, "money") for spelling, code in currencies.SPELLINGS.items()}
_MONEY |= {code.lower(): _MONEY[code] for code in ("USD", "EUR", "GBP", "JPY", "CHF", "US$")}
_BY_SPELLING = _by_spelling()
_LONGEST = max(map(len, _BY_SPELLING))
_LONGEST_CURRENCY_SIGN = 5


def unit_named(spelling: str, expected: str = "") -> Unit | None:
    if spelling == "Nm" or (spelling in _BITS and expected != "data"):
        return None
    if spelling in _MONEY and (expected == "money" or spelling not in currencies.ALSO_WORDS):
        return _MONEY[spelling]
    unit = _BY_SPELLING.get(spelling)
    return unit or (_BY_SPELLING.get(spelling.lower()) if len(spelling) > 1 else None)


def unit_at(text: str, start: int, expected: str) -> tuple[Unit, int] | None:
    """The longest unit that begins at `start` and is a whole word, and where it ends."""
    for end in range(min(len(text), start + _LONGEST), start, -1):
        splits_word = _is_latin(text[end - 1]) and _is_latin(text[end : end + 1])
        if not splits_word and (unit := unit_named(text[start:end], expected)):
            return unit, end
    return None


def currency_before(text: str, end: int, expected: str) -> tuple[Unit, int] | None:
    """The currency sign or code that ends at `end`, and where it begins."""
    for start in range(max(0, end - _LONGEST_CURRENCY_SIGN), end):
        unit = unit_named(text[start:end], expected)
        if unit and unit.kind == "money" and not _is_latin(text[start - 1 : start]):
            return unit, start
    return None


def spellings_of(kind: str) -> list[str]:
    """The longest first, as a pattern needs them."""
    spellings = (spelling for spelling, unit in _BY_SPELLING.items() if unit.kind == kind)
    return sorted(spellings, key=len, reverse=True)


def _is_latin(character: str) -> bool:
    return character.isalpha() and character < "ɐ"
