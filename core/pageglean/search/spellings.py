"""Other ways to write a word. Most are guesses, of which the index keeps those that it has."""

import re
from itertools import product
from string import ascii_lowercase

from pageglean.language.lexicon import look_up

# Each pair of patterns is British and American, and is tried in both directions.
_BRITISH_AND_AMERICAN = (
    (r"(?<=\w{2}[bcdgilmnprtv])our|(?<=^od)our", "or"),
    (r"(?<=\w{2}[bcdgilmnprtv])or|(?<=^od)or", "our"),
    (r"(?<=\w{3}[iy])s(?=e|ing|ation|able)", "z"),
    (r"(?<=\w{3}[iy])z(?=e|ing|ation|able)", "s"),
    (r"(?<=\w{2}[tb])re(?=s?$)", "er"),
    (r"(?<=\w{2}[tb])er(?=s?$)", "re"),
    (r"(?<=\w{3}[ea])ll(?=ed|ing|er|or|ous)", "l"),
    (r"(?<=\w{3}[ea])l(?=ed|ing|er|or|ous)", "ll"),
    (r"(?<=\w{3}en)c(?=es?$)", "s"),
    (r"(?<=\w{3}en)s(?=es?$)", "c"),
    (r"(?<=\w{3}og)ue(?=s?$)", ""),
    (r"(?<=\w{3}og)(?=s?$)", "ue"),
    (r"[ao]e(?=di[ac]|mi[ac]|mo|sth|stro|soph|tus|col|ol|uv|a$)", "e"),
    (r"e(?=di[ac]|mi[ac]|mo[gr]|sth|col|ol)", "ae"),
    (r"e(?=stro|soph|tus|a$)", "oe"),
)
_CHANGES = [(re.compile(pattern), change) for pattern, change in _BRITISH_AND_AMERICAN]
_IRREGULAR = """
    aluminium/aluminum grey/gray tyre/tire programme/program jewellery/jewelry
    mould/mold plough/plow pyjama/pajama sceptic/skeptic sceptical/skeptical cosy/cozy
    doughnut/donut draught/draft kerb/curb manoeuvre/maneuver moustache/mustache
    aeroplane/airplane ageing/aging judgement/judgment yoghurt/yogurt chilli/chili
    sulphur/sulfur storey/story cheque/check omelette/omelet fulfil/fulfill enrol/enroll
    enrolment/enrollment instalment/installment skilful/skillful practise/practice
    artefact/artifact mum/mom maths/math whisky/whiskey"""
_OTHER_SIDE = {
    one + ending: other + ending
    for pair in _IRREGULAR.split()
    for one, other in (pair.split("/"), pair.split("/")[::-1])
    for ending in ("", "s")
}
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
_KATAKANA_WORD = re.compile("[ァ-ヺー]+")
_LIKE_SOUNDS = """
    ヴァ/バ ヴィ/ビ ヴェ/ベ ヴォ/ボ ヴ/ブ ディ/デ ディ/ジ ティ/テ
    ティ/チ ウィ/ウイ ウェ/ウエ ウォ/ウオ フォ/ホ フィ/フイ ファ/フア
    イア/イヤ ェイ/ェー レイ/レー メイ/メー テイ/テー デイ/デー ネイ/ネー
    ケイ/ケー ボウ/ボー ドウ/ドー ヅ/ズ ヂ/ジ"""
_SOUND_CHANGES = [
    (one, other)
    for pair in _LIKE_SOUNDS.split()
    for one, other in (pair.split("/"), pair.split("/")[::-1])
] + [("ー", ""), ("ッ", "")]
# The kana in which a verb of five rows may end, by its dictionary form.
_VERB_ENDINGS = {
    "う": "わいうえおっ", "く": "かきくけこいっ", "ぐ": "がぎぐげごい", "す": "さしすせそ",
    "つ": "たちつてとっ", "ぬ": "なにぬねのん", "ぶ": "ばびぶべぼん", "む": "まみむめもん",
    "る": "らりるれろっ",
}  # fmt: skip


def base_form(word: str) -> str:
    """wrote becomes write, and mice mouse."""
    return (look_up("english", word) or "").partition(" ")[2] or word


def inflections(word: str) -> set[str]:
    """What an English word's plural, past and other forms may be."""
    if not (word.isascii() and word.isalpha()):
        return {word}
    base = base_form(word)
    forms = {word, base, *(look_up("irregular-forms", base) or "").split()}
    if len(base) > 2 and base != "new":
        forms.add(base + "s")
        forms.update(base + ending for ending in _endings(base))
        if base.endswith("e"):
            forms.add(base[:-1] + "ing")
        if base.endswith("y"):
            forms.update((base[:-1] + "ies", base[:-1] + "ied"))
    # "Caring" is no form of "car", and the lexicon knows it.
    forms = {form for form in forms if base_form(form) in (base, form)}
    if len(word) > 3 and word.endswith("s") and not look_up("english", word):
        forms.add(word[:-1])
    return forms


def usual_forms(word: str) -> list[str]:
    """A cheaper guess than `inflections`: the word, its plural or katakana, or a verb's stem."""
    if word.isascii():
        return [word, word[:-1] + "ies" if re.search("[^aeiou]y$", word) else word + "s"]
    if re.fullmatch(".*[㐀-鿿][ぁ-ゖ]+[るい]", word):
        return [word[:-1]]
    return [word, katakana(word) if len(word) > 2 else word]


def _endings(base: str) -> list[str]:
    if base.endswith("e"):
        return ["d"]
    plural = ["es"] * base.endswith(("s", "x", "z", "ch", "sh", "o"))
    return [*plural, "ed", "ing", base[-1] + "ed", base[-1] + "ing"]


def across_the_atlantic(word: str) -> set[str]:
    """colour for color, and color for colour."""
    found = {pattern.sub(change, word, count=1) for pattern, change in _CHANGES}
    return (found | {_OTHER_SIDE.get(word, word)}) - {word}


def splits(word: str) -> list[tuple[str, str]]:
    return [(word[:place], word[place:]) for place in range(1, len(word))]


def partings(word: str) -> set[str]:
    """ebike may be e-bike, notebook note book, and 16gb 16 GB."""
    if not word.isalpha():
        return {" ".join(re.findall(r"\d+|\D+", word))} if word.isalnum() else set()
    # One letter at the end would be a plural or a possessive.
    return {f"{start} {end}" for start, end in splits(word) if len(end) > 1 and len(word) > 3}


def slips(word: str) -> list[str]:
    """With two characters swapped or one dropped, for scripts with too many to try them all."""
    halves = [("", word), *splits(word)]
    swapped = [start + end[1:2] + end[0] + end[2:] for start, end in halves]
    return swapped + [start + end[1:] for start, end in halves if len(word) > 4]


def one_edit_away(word: str) -> set[str]:
    """With a letter dropped, added or changed, or two swapped."""
    halves = [("", word), *splits(word), (word, "")]
    found = {start + end[1:] for start, end in halves}
    found.update(start + end[1:2] + end[:1] + end[2:] for start, end in halves)
    for (start, end), letter in product(halves, ascii_lowercase):
        found.update((start + letter + end, start + letter + end[1:]))
    return found - {word}


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def is_katakana(word: str) -> bool:
    return _KATAKANA_WORD.fullmatch(word) is not None


def kana_spellings(word: str, reading: str = "") -> set[str]:
    """リンゴ for りんご or 林檎, プリンタ for プリンター, and バイオリン for ヴァイオリン."""
    found = {katakana(word)}
    # Two hiragana are part of any number of other words.
    for each in (word, reading):
        if len(each) > 2:
            found.update((katakana(each), each.translate(_TO_HIRAGANA)))
    if len(reading) == 2:
        found.add(reading)
    if len(word) > 3 and is_katakana(loanword := katakana(word)):
        for one, other in (change for change in _SOUND_CHANGES if change[0] in loanword):
            places = (match.start() for match in re.finditer(f"{one}(?![ァィェォ])", loanword))
            found.update(loanword[:at] + other + loanword[at + len(one) :] for at in places)
        if len(word) > 4:
            found.update(f"{start}ー{end}" for start, end in splits(loanword))
    return found - {word}


def kanji_spellings(reading: str) -> list[str]:
    """The common words that are read so: 牛蒡 for ゴボウ, 引越し and 引っ越し for ヒッコシ."""
    return (look_up("readings", reading) or "").split()


def share_kanji(one: str, other: str) -> bool:
    """Whether all the kanji of one are in the other."""
    first, second = (set(re.findall("[㐀-鿿]", word)) for word in (one, other))
    return first <= second or second <= first


def conjugations(base: str, kind: str) -> set[str]:
    """What every form of a Japanese verb or adjective begins with. `kind` is IPADIC's."""
    stem = base[:-1]
    if kind.startswith("五段"):
        return {stem + ending for ending in _VERB_ENDINGS.get(base[-1], base[-1])}
    if len(stem) > 1:
        return {stem}
    return {
        stem + ending for ending in ("いくかさけ" if kind.startswith("形容詞") else "るたてまなれ")
    }
