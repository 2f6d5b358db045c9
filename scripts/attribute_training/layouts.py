"""Lay a record out in one of the many ways that pages do."""

import random
import re
from collections.abc import Callable, Sequence
from html import escape

from attribute_training.seed_records import phrases

Pairs = Sequence[tuple[str, str]]

_LABEL_CLASSES = ("label", "spec-name", "key", "title", "item__ttl", "font-bold", "head", "term")
_VALUE_CLASSES = ("value", "spec-value", "data", "text", "item__txt", "desc", "content")
_LIST_CLASSES = ("specs", "details", "product-info", "attributes", "profile", "box", "list", "grid")
_ROW_CLASSES = ("row", "item", "field", "flex", "col")
_STRESSES = ("span", "span", 'a href=""', 'a href=""', "b", "em", "font", "small")


class Writer:
    """One site's habits, chosen at random and then kept."""

    def __init__(self, chance: random.Random, language: str) -> None:
        self.chance, self.is_japanese = chance, language == "ja"
        pick = chance.choice
        self.colon = pick(
            ("：", "：", " : ", "： ", "　：　", ":") if self.is_japanese else (": ",)
        )
        self._label_class, self._value_class, self._list_class, self._row_class = (
            pick(("", f' class="c{chance.randrange(999)}"', f' class="{pick(names)}"'))
            for names in (_LABEL_CLASSES, _VALUE_CLASSES, _LIST_CLASSES, _ROW_CLASSES)
        )
        self._lines = pick(("{}<br>", "{}<br>", "<p>{}</p>", "<li>{}</li>", "<div>{}</div>"))
        self._link_share = pick((0, 0, 0, 0.15, 0.4, 0.9))
        self._stress_share = pick((0, 0, 0.1, 0.4))
        self._pads = self.is_japanese and chance.random() < 0.15
        self._splits_words = chance.random() < 0.06
        self._actions = phrases(language, "action") if chance.random() < 0.15 else []
        self._cell_colon = self.colon.strip() if chance.random() < 0.2 else ""

    def facts(self, pairs: Pairs) -> str:
        layouts: dict[Callable[[Pairs], str], float] = {
            self._table: 3,
            self._wide_table: 0.7,
            self._definitions: 2,
            self._grid: 4,
            self._lines_of_text: 5,
            self._one_line: 0.8,
            self._headings: 2,
        }
        return self.chance.choices(list(layouts), list(layouts.values()))[0](pairs)

    def label(self, text: str) -> str:
        if self._pads and len(text) <= 3 and not text.isascii():
            text = ("　" if len(text) == 2 else " ").join(text)
        return escape(text)

    def value(self, text: str, *, inline: bool = False) -> str:
        lines = [self._marked_up(line) for line in text.split("\n")]
        if self._actions and self.chance.random() < 0.25:
            tag = self.chance.choice(('a href=""', 'a href=""', "button"))
            lines[-1] += f" <{tag}>{self.chance.choice(self._actions)}</{tag.split()[0]}>"
        return self.lines(lines, inline=inline)

    def lines(self, lines: Sequence[str], *, inline: bool) -> str:
        if inline or len(lines) == 1 or self._lines == "{}<br>":
            return "<br>".join(lines)
        joined = "".join(self._lines.format(line) for line in lines)
        return f"<ul>{joined}</ul>" if "li" in self._lines else joined

    def _marked_up(self, text: str) -> str:
        if self._splits_words:
            # Word processors wrap each run of digits or letters in an element of its own.
            return "".join(f"<span>{escape(run)}</span>" for run in re.findall(r"\d+|\D+", text))
        if self.chance.random() < self._stress_share:
            words = re.findall(r"[\d,.]+|\w+\s*|.", text)
            at, tag = self.chance.randrange(len(words) or 1), self.chance.choice(_STRESSES)
            before, word, after = words[:at], words[at : at + 1], words[at + 1 :]
            return f"{{}}<{tag}>{{}}</{tag.split()[0]}>{{}}".format(
                *(escape("".join(part)) for part in (before, word, after))
            )
        if self.chance.random() >= self._link_share:
            return escape(text)
        tag = self.chance.choice(('a href=""', 'a href=""', "span"))
        return ", ".join(f"<{tag}>{escape(part)}</{tag.split()[0]}>" for part in text.split(", "))

    def _table(self, pairs: Pairs) -> str:
        head = self.chance.choice(("<th>{}</th>",) * 3 + ("<td>{}</td>", "<td><b>{}</b></td>") * 2)
        rows = [
            f"<tr>{head.format(self.label(a) + self._cell_colon)}<td>{self.value(v)}</td></tr>"
            for a, v in pairs
        ]
        if self.chance.random() < 0.2:
            title = "基本仕様" if self.is_japanese else "General"
            rows.insert(self.chance.randrange(len(rows)), f'<tr><th colspan="2">{title}</th></tr>')
        return f"<table{self._list_class}>{''.join(rows)}</table>"

    def _wide_table(self, pairs: Pairs) -> str:
        head = self.chance.choice(("th", "th", "td"))
        cells = [f"<{head}>{self.label(a)}</{head}><td>{self.value(v)}</td>" for a, v in pairs]
        rows = ("".join(cells[at : at + 2]) for at in range(0, len(cells), 2))
        return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"

    def _definitions(self, pairs: Pairs) -> str:
        row = self.chance.choice(("{}", "{}", "<div>{}</div>", "</dl><dl>{}"))
        rows = (
            row.format(f"<dt>{self.label(a)}{self._cell_colon}</dt><dd>{self.value(v)}</dd>")
            for a, v in pairs
        )
        return f"<dl{self._list_class}>{''.join(rows)}</dl>"

    def _grid(self, pairs: Pairs) -> str:
        pick = self.chance.choice
        label, value = pick(
            [("div", "div")] * 3
            + [("span", "span")] * 2
            + [("p", "p"), ("strong", "span"), ("span", "p"), ("label", "span"), ("h4", "p")]
        )
        outer, row = pick([("div", "div")] * 4 + [("ul", "li")] * 2 + [("div", "")])
        wrap = pick(("{}", "{}", "{}", "<div>{}</div>"))
        icon = pick(("", "", "", "", "<img>"))
        rows = [
            icon
            + wrap.format(
                f"<{label}{self._label_class}>{self.label(a)}{self._cell_colon}</{label}>"
            )
            + wrap.format(
                f"<{value}{self._value_class}>{self.value(v, inline=value != 'div')}</{value}>"
            )
            for a, v in pairs
        ]
        cells = (f"<{row}{self._row_class}>{text}</{row}>" if row else text for text in rows)
        return f"<{outer}{self._list_class}>{''.join(cells)}</{outer}>"

    def line_form(self) -> str:
        """A format for one label and its value, which can stand by itself."""
        pick = self.chance.choice
        row = pick(("div", "div", "p", "p", "li"))
        label, value = pick(("span", "span", "strong", "label", "div")), pick(("span", "div"))
        row = "div" if "div" in (label, value) else row
        colon = pick((self.colon, self.colon, " "))
        in_elements = (
            f"<{label}{self._label_class}>{{}}{colon}</{label}>"
            f"<{value}{self._value_class}>{{}}</{value}>"
        )
        in_list = f"<dl><dt>{{}}{self._cell_colon}</dt><dd>{{}}</dd></dl>"
        if self.chance.random() < 0.1:
            return in_list
        return f"<{row}{self._row_class}>{pick((in_elements, self._label_form() + '{}'))}</{row}>"

    def heading_form(self) -> str:
        """The same, with the label above its value."""
        level, name, colon = self.chance.randint(2, 5), self._label_class, self._cell_colon
        return self.chance.choice(
            (
                f"<h{level}>{{}}{colon}</h{level}><div>{{}}</div>",
                f"<h{level}>{{}}</h{level}>{{}}",
                f"<section><h{level}{name}>{{}}</h{level}><div>{{}}</div></section>",
                f"<p><strong>{{}}{colon}</strong></p><div>{{}}</div>",
                f"<p>{{}}{self.colon}</p><div>{{}}</div>",
                f"<div{self._row_class}><div{name}>{{}}</div><div>{{}}</div></div>",
                "<dl><dt>{}</dt><dd>{}</dd></dl>",
                f"<details><summary><h{level}>{{}}</h{level}></summary><div>{{}}</div></details>",
                "<div class=accordion><button>{}</button><div><div>{}</div></div></div>",
            )
        )

    def figure_form(self) -> str:
        label, value = self.chance.choice(
            (("div", "div"), ("span", "strong"), ("h4", "p"), ("dt", "dd"), ("small", "div"))
        )
        parts = [f"<{label}{self._label_class}>{{0}}</{label}>", f"<{value}>{{1}}</{value}>"]
        return f"<div{self._row_class}>{' '.join(parts[:: self.chance.choice((1, 1, -1))])}</div>"

    def _label_form(self) -> str:
        colon = self.colon
        forms = [f"{{}}{colon}"] * 5 + [f"<b>{{}}{colon}</b>", f"<strong>{{}}</strong>{colon}"] * 2
        forms += [f"<span>{{}}{colon}</span>", "<strong>{}</strong> ", "<b>{}</b><br>"]
        if self.is_japanese:
            forms += ["【{}】", "【{}】", "【{}】<br>", "■{}　", f"■{{}}{colon}", f"・{{}}{colon}"]
            forms += ["{}　", "{}　　", "{} ", "●{}／", "［{}］", "{}…", "■{}<br>", "◆{}<br>"]
        else:
            forms += ["{} - ", "{} – ", "• {}: ", "- {}: ", "{} = ", "{} "]
        return self.chance.choice(forms)

    def _lines_of_text(self, pairs: Pairs) -> str:
        form = self._label_form()
        lines = [form.format(self.label(a)) + self.value(v, inline=True) for a, v in pairs]
        joint, whole = self.chance.choice(
            (
                ("<br>\n", "<p>{}</p>"),
                ("<br><br>" if "<br>" in form else "<br>", "<div>{}</div>"),
                ("</li><li>", "<ul><li>{}</li></ul>"),
                ("</p><p>", "<p>{}</p>"),
                ("</div><div>", "<div><div>{}</div></div>"),
            )
        )
        return whole.format(joint.join(lines))

    def _one_line(self, pairs: Pairs) -> str:
        joint = self.chance.choice(("　", " / ", "、") if self.is_japanese else (" | ", ", ", "; "))
        form = self.chance.choice(("{}", "<b>{}</b>")) + self.colon
        parts = [form.format(escape(a)) + self.value(v, inline=True) for a, v in pairs]
        return "".join(f"<p>{joint.join(parts[at : at + 3])}</p>" for at in range(0, len(parts), 3))

    def _headings(self, pairs: Pairs) -> str:
        level = self.chance.randint(2, 5)
        row = self.chance.choice(("{}", "<div>{}</div>", "<section>{}</section>"))
        body = self.chance.choice(("<div>{}</div>", "{}" if self._lines[0] == "<" else "<p>{}</p>"))
        rows = (
            row.format(f"<h{level}>{self.label(a)}</h{level}>{body.format(self.value(v))}")
            for a, v in pairs
        )
        return f"<div{self._list_class}>{''.join(rows)}</div>"

    def cards(self, pairs: Pairs) -> str:
        """Each value stands above or before its label."""
        value, label = self.chance.choice(
            (("div", "div"), ("span", "span"), ("strong", "span"), ("h3", "p"), ("b", "small"))
        )
        outer, row = self.chance.choice((("div", "div"), ("ul", "li")))
        link = self.chance.choice(("{}", "{}", "{}", '<a href="">{}</a>'))
        rows = (
            f"<{row}{self._row_class}>"
            + link.format(
                f"<{value}{self._value_class}>{escape(v)}</{value}> "
                f"<{label}{self._label_class}>{escape(a)}</{label}>"
            )
            + f"</{row}>"
            for a, v in pairs
        )
        return f"<{outer}{self._list_class}>{''.join(rows)}</{outer}>"

    def matrix(self, rows: Sequence[Sequence[str]], *, side_heads: bool) -> str:
        top = self.chance.choice(("th", "th", "th", "td"))
        side = self.chance.choice(("th", "td")) if side_heads else "td"
        lines = []
        for number, row in enumerate(rows):
            tags = [top] * len(row) if number == 0 else [side] + ["td"] * (len(row) - 1)
            cells = (f"<{t}>{self.value(text)}</{t}>" for t, text in zip(tags, row, strict=True))
            lines.append(f"<tr>{''.join(cells)}</tr>")
        return f"<table{self._list_class}>{''.join(lines)}</table>"
