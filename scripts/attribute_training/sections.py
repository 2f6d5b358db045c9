"""Fill in the model-written parts of pages in `seeds/sections-*.txt`.

A line is `[kind of page] HTML`, in which:

    {a|b}          is a or b, and # is any digit (but not after a space and before " =")
    %name          is drawn from the text of that name, such as %prose or %date
    «a = b»        is a pair on a line; «a > b» under a heading; «a : b» in a strip of figures
    «? a = b»      may or may not count as a pair, and «- a = b» only looks like one
    ‹a› and ⟨b⟩    are a label and a value in markup of their own, paired in order
    ¶              breaks a value into lines
"""

import random
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from attribute_training.layouts import Writer
from attribute_training.seed_records import headed_lines

_CHOICE = re.compile(r"\{([^{}]*)\}")
_DIGIT = re.compile(r"#(?! =)|(?<! )#")
_PAIR = re.compile(r"«([?-] )?(.+?) ([=>:]) (.+?)»")
_TAG = re.compile("<[^>]+>")
_SHARE_SHOWN = 0.4


@dataclass
class Section:
    html: str = ""
    pairs: list[tuple[str, str]] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)


def sections(
    language: str, chance: random.Random, texts: Mapping[str, Callable[[], str]]
) -> list[Section]:
    """Some of the parts of one kind of page, in order."""
    lines = headed_lines(f"sections-{language}.txt")
    kind, _ = chance.choice(lines)
    templates = [template for own, template in lines if own == kind]
    shown = [t for t in templates if chance.random() < _SHARE_SHOWN] or [chance.choice(templates)]
    return [_section(_filled(t, chance, texts), Writer(chance, language)) for t in shown]


def _filled(text: str, chance: random.Random, texts: Mapping[str, Callable[[], str]]) -> str:
    while _CHOICE.search(text):
        text = _CHOICE.sub(lambda match: chance.choice(match[1].split("|")), text)
    text = _DIGIT.sub(lambda _: str(chance.randint(1, 9)), text)
    return re.sub(f"%({'|'.join(texts)})", lambda match: texts[match[1]](), text)


def _section(text: str, writer: Writer) -> Section:
    section = Section()
    values = [_TAG.sub(" ", value) for value in re.findall("⟨(.+?)⟩", text)]
    section.pairs += zip(re.findall("‹(.+?)›", text), values, strict=True)
    forms = {"=": writer.line_form(), ">": writer.heading_form(), ":": writer.figure_form()}

    def write(match: re.Match[str]) -> str:
        mark, label, sign, value = match.groups()
        plain = _TAG.sub("", value)
        if not mark:
            section.pairs.append((label, plain))
        elif mark == "? ":
            section.optional.append(f"{label} {plain}")
        return forms[sign].format(label, writer.lines(value.split(" ¶ "), inline=sign != ">"))

    section.html = re.sub("[‹›⟨⟩]", "", _PAIR.sub(write, text))
    return section
