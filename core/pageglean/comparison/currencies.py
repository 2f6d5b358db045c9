"""The world's currencies: their ISO 4217 codes, their signs, and the countries that use them."""

CODES = frozenset(
    """AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP
    BYN BZD CAD CDF CHF CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL
    GHS GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF
    KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR
    MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR SDG
    SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU
    UZS VED VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG""".split()  # noqa: SIM905
)
# Beside a number these are more often something else: `AMD 7840`, `1 CUP`, `TOP 10`, `RM 2`.
ALSO_WORDS = frozenset(
    """ALL AMD BAM BOB BSD CDF COP CRC CUP DOP ERN GEL MAD MDL MOP NAD NIO PEN SCR SDG SHP SLE SOS
    SRD SSP SVC TMT TOP TTD WST Ft MN R RM Rp TL S/ S/. Fr Fr. SR KD Tk lei Lei din""".split()  # noqa: SIM905
)
# Their smallest coin is a thousandth, so `1.250` is not twelve hundred and fifty.
WITH_THREE_DECIMALS = frozenset(("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"))

# A currency and its other spellings. `_` stands for a space.
_SPELLINGS = """
    USD US$ US_$ U$S $US $_US 米ドル 美元, EUR € euro euros Euro Euros ユーロ 欧元,
    JPY yen Yen JP¥ 円 日元, CNY RMB CN¥ 人民元 人民币, CAD C$ CA$ CDN$ Can$,
    AUD A$ AU$ AU_$, NZD NZ$, HKD HK$ 港元, SGD S$ SG$, TWD NT$ NT_$ NTD,
    MXN MX$ Mex$ MN, BRL R$, DOP RD$, UYU $U, INR ₹, KRW ₩ 원 ウォン, PHP ₱, THB ฿ บาท,
    PLN zł zl, CZK Kč, HUF Ft, RON lei Lei, BGN лв лв., RSD din дин, RUB ₽ руб руб., UAH ₴ грн грн.,
    TRY ₺ TL, ILS ₪, VND ₫ đ, IDR Rp, MYR RM, ZAR R, NGN ₦, GHS ₵ GH₵, KES KSh Ksh, KZT ₸, GEL ₾,
    AZN ₼, AMD ֏, MNT ₮, LAK ₭, KHR ៛, BDT ৳ Tk, CRC ₡, PYG ₲, PEN S/ S/., CHF Fr Fr. SFr. sFr.,
    SAR SR ر.س ر.س. ريال, AED د.إ Dhs Dhs. درهم, KWD KD د.ك, EGP E£ ج.م, ¥, £, 元,
    $ dollar dollars Dollar Dollars ドル, kr kr. Kr Kr., Rs Rs. ₨
"""
SPELLINGS = {code: code for code in CODES} | {
    spelling.replace("_", " "): names.split()[0]
    for names in _SPELLINGS.split(",")
    for spelling in names.split()
}
"""For each spelling, its ISO code, or the sign that several currencies share."""

# The first is what a sign means where nothing says otherwise. No krone is likelier than another.
_SHARING = {
    "$": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL DOP JMD TTD FJD NAD BND MOP",
    "¥": "JPY CNY",
    "£": "GBP EGP GIP",
    "元": "CNY TWD HKD MOP",
    "kr": "kr SEK NOK DKK ISK",
    "Rs": "INR PKR LKR NPR MUR",
}
_OF_COUNTRY = (
    "us USD, ca CAD, au AUD, nz NZD, sg SGD, hk HKD, tw TWD, mx MXN, ar ARS, cl CLP, uy UYU,"
    " cn CNY, se SEK, no NOK, dk DKK, is ISK, pk PKR, lk LKR, np NPR, mu MUR, jm JMD, mo MOP"
)
OF_COUNTRY = {pair.split()[0]: pair.split()[1] for pair in _OF_COUNTRY.split(",")}
"""Only the countries whose sign others use too."""
_OF_LANGUAGE = {"sv": "SEK", "da": "DKK", "no": "NOK", "nb": "NOK", "is": "ISK", "zh": "CNY"}


def is_shared(sign: str) -> bool:
    return sign in _SHARING


def of_language(tag: str) -> str:
    """The currency that a language tag suggests: `en-AU` does, and so does `sv`."""
    language, _, country = tag.lower().replace("_", "-").partition("-")
    return OF_COUNTRY.get(country.rpartition("-")[2]) or _OF_LANGUAGE.get(language, "")


def meant_by(sign: str, *likely: str) -> str:
    """The code that a sign stands for, given the currencies that the page is `likely` to use."""
    sharing = _SHARING.get(sign, sign).split()
    return next((code for code in likely if code in sharing), sharing[0])
