"""Build the two tables of other spellings in core/pageglean/language/lexicons.

    python scripts/build_spellings.py

Needs wordfreq, whose data comes with it. Run it after build_lexicons.py.
"""

import re
from collections import defaultdict

import wordfreq

from pageglean.language.japanese import tokens
from pageglean.language.lexicon import FOLDER

HEADING = "# Built by scripts/build_spellings.py. See NOTICE.txt.\n"
JAPANESE_WORDS = 130_000
MOST_SPELLINGS = 4
WITH_KANJI = re.compile("[ぁ-ヿ]*[㐀-鿿][ぁ-ヿ㐀-鿿々]*")
NOUNS = ("名詞,一般", "名詞,サ変接続", "名詞,形容動詞語幹", "名詞,固有名詞,地域")


def readings() -> dict[str, list[str]]:
    """For each reading, the nouns in kanji that have it, commonest first."""
    found = defaultdict(list)
    for word in filter(WITH_KANJI.fullmatch, wordfreq.top_n_list("ja", JAPANESE_WORDS)):
        first, *rest = tokens(word)
        fields = first.features.split(",")
        if not rest and first.features.startswith(NOUNS) and len("".join(fields[7:8])) > 1:
            found[fields[7]].append(word)
    return {reading: words[:MOST_SPELLINGS] for reading, words in found.items()}


def irregular_forms() -> dict[str, list[str]]:
    """For each English base form, the forms that are not made by adding an ending."""
    found = defaultdict(list)
    for line in (FOLDER / "english.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        word, _, *bases = line.split()
        for base in bases:
            regular = rf"{base}(?:e?[sd]|{base[-1]}?(?:ed|ing))|{base[:-1]}(?:ing|ie[sd])"
            if not re.fullmatch(regular, word) and wordfreq.word_frequency(word, "en"):
                found[base].append(word)
    return found


def main() -> None:
    for name, table in (("readings", readings()), ("irregular-forms", irregular_forms())):
        lines = (f"{key}\t{' '.join(table[key])}\n" for key in sorted(table, key=str.encode))
        (FOLDER / f"{name}.tsv").write_bytes((HEADING + "".join(lines)).encode())


if __name__ == "__main__":
    main()
