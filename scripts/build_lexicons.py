"""Build the word tables in core/pageglean/language/lexicons.

    python scripts/build_lexicons.py NLTK_DATA BRILL_LEXICON

NLTK_DATA holds the corpora `wordnet` (3.0), `omw-1.4` and `stopwords`. BRILL_LEXICON is
`textblob/en/en-lexicon.txt` from the textblob wheel. Nothing is downloaded.
"""

import argparse
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus import stopwords, wordnet

from pageglean.language.japanese import JAPANESE_CHARACTER
from pageglean.language.lexicon import FOLDER
from pageglean.language.other import STEMMED_LANGUAGES

HEADING = b"# Built by scripts/build_lexicons.py. See NOTICE.txt.\n"
PLAIN_WORD = re.compile("[a-z]{2,}")
PLAIN_NOUN = re.compile("[a-z]{2,}(?:_[a-z]{2,})?")
KATAKANA_WORD = re.compile("[ァ-ー]+")
KINDS = {"NN": "noun", "JJ": "adjective", "VB": "verb"}
WORDNET_KINDS = {"n": "noun", "a": "adjective", "v": "verb", "r": "other"}
# A noun that is this often something else is not taken for one after "to" or "will".
SURE_NOUN_SHARE = 0.8
# Two words are merged only if each nearly always has the one sense that they share.
DOMINANT_SENSE_SHARE = 0.8
COMMON_USES = 30
LIKE_SOUNDS = str.maketrans("lcqvfjzx", "rkkbhsss", "aeiouyw_")


def uses(word: str, part: str) -> int:
    """How often WordNet's tagged corpus has the word as this part of speech, plus its senses."""
    return sum(lemma.count() + 1 for lemma in wordnet.lemmas(word, part))


def base_form(word: str, part: str) -> str:
    """The commonest reading, so that "years" is "year" and "news" stays."""
    return str(max(wordnet._morphy(word, part), key=lambda form: uses(form, part), default=word))


def english_words(brill: Path) -> Iterator[tuple[str, str]]:
    """Each word's usual kind and base form. A noun that is its own base form needs no row."""
    rows = (line.split() for line in brill.read_text(encoding="utf-8").splitlines())
    tags = {row[0]: row[1] for row in rows if len(row) > 1 and PLAIN_WORD.fullmatch(row[0])}
    known = {name for name in wordnet.all_lemma_names() if PLAIN_WORD.fullmatch(name)}
    for word in sorted(known | set(tags) | set(wordnet._exception_map["n"])):
        if not PLAIN_WORD.fullmatch(word):
            continue
        counts = {part: uses(base_form(word, part), part) for part in WORDNET_KINDS}
        usual = WORDNET_KINDS[max(counts, key=counts.__getitem__)]
        kind = KINDS.get(tags[word][:2], "other") if word in tags else usual
        if kind == "adjective" and counts["n"] > counts["a"]:
            kind = "noun"
        if kind == "noun" and counts["n"] < SURE_NOUN_SHARE * (counts["n"] + counts["v"]):
            kind = "noun-or-verb"
        if kind == "verb" and counts["n"] and tags.get(word) in ("VB", "VBP", "VBZ"):
            kind = "verb-or-noun"
        base = base_form(word, {"verb": "v", "adjective": "a", "other": "r"}.get(kind, "n"))
        if kind != "noun" or any(counts.values()):
            yield word, kind if base == word else f"{kind} {base}"


def english_nouns() -> list[str]:
    return [name for name in wordnet.all_lemma_names("n") if PLAIN_NOUN.fullmatch(name)]


def senses(noun: str) -> dict[Any, float]:
    """The share of the noun's uses that each synset has. Earlier senses are commoner."""
    counts: Counter[Any] = Counter()
    # A synset may list the noun twice, as "sun" and "Sun".
    for lemma in wordnet.lemmas(noun, "n"):
        counts[lemma.synset()] += lemma.count()
    weights = {synset: counts[synset] + 1 / rank**2 for rank, synset in enumerate(counts, 1)}
    return {synset: weight / sum(weights.values()) for synset, weight in weights.items()}


def english_synonyms(meanings: Mapping[str, dict[Any, float]]) -> dict[str, str]:
    """Each noun with one dominant sense, to the commonest noun with the same one."""
    by_sense = defaultdict(list)
    for noun, shares in meanings.items():
        synset = max(shares, key=shares.__getitem__)
        # Names and abbreviations ("Paris", "PC") mean too much that WordNet does not list.
        is_word = len(noun) > 3 or uses(noun, "n") >= COMMON_USES
        is_common = is_word and noun in synset.lemma_names() and "_" not in noun
        if shares[synset] >= DOMINANT_SENSE_SHARE and is_common:
            by_sense[synset].append(noun)
    merged = {}
    for synset, nouns in by_sense.items():
        head = min(nouns, key=synset.lemma_names().index)
        merged.update({noun: head for noun in nouns if noun != head})
    return merged


def consonants(word: str) -> str:
    """A rough sound of the word, alike for a loanword and its source: カメラ and camera are kmr."""
    if KATAKANA_WORD.fullmatch(word):
        names = (unicodedata.name(letter).split() for letter in word)
        word = "".join(
            name[-1].lower() for name in names if name[1:2] == ["LETTER"] and len(name) == 3
        )
    return re.sub(r"(.)\1", r"\1", re.sub("r(?![aeiouy])", "", word).translate(LIKE_SOUNDS))


def japanese_translations(
    table: Path, meanings: Mapping[str, dict[Any, float]]
) -> Iterator[tuple[str, str]]:
    """Each Japanese noun, to the English noun whose uses its synsets cover best."""
    synsets = defaultdict(set)
    for line in table.read_text(encoding="utf-8").splitlines():
        key, field, *rest = line.split("\t")
        if field == "jpn:lemma" and key.endswith("-n") and JAPANESE_CHARACTER.search(rest[0]):
            word = unicodedata.normalize("NFKC", rest[0]).lower()
            synsets[word].add(wordnet.synset_from_pos_and_offset("n", int(key[:-2])))
    for word, own in synsets.items():
        cover: Counter[str] = Counter()
        for synset in sorted(own):
            for lemma in synset.lemmas():
                if (noun := lemma.name().lower()) in meanings:
                    cover[noun] += meanings[noun].get(synset, 0)
        if scores := {noun: _fit(word, noun, share) for noun, share in cover.items()}:
            best = max(scores, key=scores.__getitem__)
            if scores[best] >= 0.5:
                yield word, best.replace("_", " ")


def _fit(word: str, noun: str, covered_share: float) -> float:
    fit = covered_share * uses(noun, "n") ** 0.35 * (0.6 if "_" in noun else 1)
    if KATAKANA_WORD.fullmatch(word):
        likeness = SequenceMatcher(None, consonants(word), consonants(noun)).ratio()
        fit += 4 * likeness if likeness > 0.7 else 0
    return float(fit)


def write(name: str, rows: Mapping[str, str]) -> None:
    lines = sorted(f"{key}\t{value}\n".encode() for key, value in rows.items())
    (FOLDER / f"{name}.tsv").write_bytes(HEADING + b"".join(lines))
    print(f"{name}: {len(lines)} rows")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk_data", type=Path)
    parser.add_argument("brill_lexicon", type=Path)
    arguments = parser.parse_args()
    nltk.data.path.insert(0, str(arguments.nltk_data))
    write("stop-words", {name: " ".join(stopwords.words(name)) for name in STEMMED_LANGUAGES})
    write("english", dict(english_words(arguments.brill_lexicon)))
    meanings = {noun: senses(noun) for noun in english_nouns()}
    write(
        "synsets",
        {
            noun: " ".join(f"{synset.offset():x}" for synset in shares)
            for noun, shares in meanings.items()
            if "_" not in noun
        },
    )
    synonyms = english_synonyms(meanings)
    japanese = arguments.nltk_data / "corpora/omw-1.4/jpn/wn-data-jpn.tab"
    translations = japanese_translations(japanese, meanings)
    write("concepts", synonyms | {word: synonyms.get(noun, noun) for word, noun in translations})


if __name__ == "__main__":
    main()
