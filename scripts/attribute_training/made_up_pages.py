"""Training pages made by setting real and seed records among menus, prose, forms and timelines."""

import random
import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from attribute_training.layouts import Pairs, Writer
from attribute_training.sections import sections
from attribute_training.seed_records import phrases, seed_classes

_PARAGRAPH_END = re.compile("</p>|</h[12]>")
_SHARE_IN_SECTIONS = 0.6
_SHARE_OF_SHELVES = 0.08
_WRAPPERS = (
    *("{}", "<div>{}</div>", "<section><div>{}</div></section>") * 4,
    # Facts stand in parts of every name.
    *(f"<div class={name}>{{}}</div>" for name in ("meta", "sidebar", "entry", "review", "tabs")),
    "<article>{}</article>",
    "<aside>{}</aside>",
)


class PageMaker:
    def __init__(self, language: str, records: Sequence[Pairs], prose: Sequence[str], seed: int):
        self._language, self._records, self._prose = language, records, prose
        self._chance = random.Random(seed)
        self._writer = Writer(self._chance, language)
        self._pairs: list[tuple[str, str]] = []
        self._optional: list[str] = []
        self._date_form = self._chance.randrange(4)

    def page(self, host: str = "") -> dict[str, Any]:
        """A line as in `labels.jsonl`, with `html`. `host` is a real page that has no pairs."""
        chance = self._chance
        ends = [match.end() for match in _PARAGRAPH_END.finditer(host, max(host.find("<h1"), 0))]
        is_in_sections = chance.random() < _SHARE_IN_SECTIONS
        if ends:
            at = ends[0] if is_in_sections else chance.choice(ends[:12])
            html = host[:at] + (self._sections() if is_in_sections else self._facts()) + host[at:]
        elif chance.random() < _SHARE_OF_SHELVES:
            html = self._frame(self._shelf() + self._paragraphs() * chance.randint(0, 1))
        elif is_in_sections:
            html = self._frame(self._sections() + self._distraction())
        else:
            parts = [self._distraction() for _ in range(chance.randint(1, 6))]
            for _ in range(chance.choice((0, 1, 1, 1, 2))):
                parts.insert(chance.randint(0, len(parts)), self._facts())
            html = self._frame("".join(parts))
        pairs = [{"attribute": a, "value": v} for a, v in self._pairs]
        return {"html": html, "pairs": pairs, "optional": self._optional, "complete": True}

    def _phrases(self, group: str, fewest: int = 1, most: int = 1) -> list[str]:
        return self._chance.sample(
            phrases(self._language, group), self._chance.randint(fewest, most)
        )

    def _words(self, longest: int) -> str:
        """The opening of a real paragraph."""
        text = self._chance.choice(self._prose)
        if self._language == "ja":
            return escape(text[: longest // 2])
        return escape(text if len(text) <= longest else text[:longest].rpartition(" ")[0])

    def _sections(self) -> str:
        """A page of some kind, whose facts are scattered as they are on real ones."""
        chance, seeds = self._chance, seed_classes(self._language)
        texts = {
            "prose": lambda: self._words(chance.randint(70, 300)),
            "short": lambda: self._words(chance.randint(15, 40)),
            "name": lambda: self._phrases("name")[0],
            "title": lambda: chance.choice(chance.choice(seeds).titles),
            "date": self._date,
        }
        parts = []
        for section in sections(self._language, chance, texts):
            parts.append(chance.choice(_WRAPPERS).format(section.html))
            self._pairs += section.pairs
            self._optional += section.optional
        if self._pairs and chance.random() < 0.2:
            parts.insert(chance.randint(len(parts) // 2, len(parts)), self._facts())
        return "".join(parts)

    def _facts(self) -> str:
        chance, writer = self._chance, self._writer
        seed = chance.choice(seed_classes(self._language))
        heading = f"<h2>{self._phrases('section')[0]}</h2>" if chance.random() < 0.6 else ""
        pairs = chance.choice(self._records) if chance.random() < 0.5 else seed.record(chance)
        pairs = list(dict(pairs).items())
        pairs = [pairs[i] for i in sorted(chance.sample(range(len(pairs)), min(len(pairs), 12)))]
        pairs = pairs[: chance.randint(2, 12)]
        draw = chance.random()
        if draw < 0.08:
            pairs = self._figures()
            body = writer.cards(pairs)
        elif draw < 0.2:
            return heading + self._several_subjects()
        else:
            pairs = self._credits() if draw < 0.26 else pairs
            body = writer.facts(pairs)
        self._pairs += pairs
        return chance.choice(_WRAPPERS).format(heading + body)

    def _credits(self) -> list[tuple[str, str]]:
        joint = self._chance.choice((", ", "\n"))
        roles = self._phrases("role", 3, 9)
        return [(role, joint.join(self._phrases("name", 1, 3))) for role in roles]

    def _figures(self) -> list[tuple[str, str]]:
        if self._chance.random() < 0.4:
            case = self._chance.choice((str, str.lower))
            return [(case(name), self._number()) for name in self._phrases("count", 3, 5)]
        figures = [
            (self._chance.choice(names), value)
            for names, values in self._chance.choice(seed_classes(self._language)).attributes
            if re.fullmatch(r"\W?\d.{0,12}", value := self._chance.choice(values))
        ]
        return self._chance.sample(figures, min(len(figures), self._chance.randint(3, 5)))

    def _several_subjects(self) -> str:
        chance = self._chance
        seed = chance.choice(seed_classes(self._language))
        chosen = chance.sample(seed.attributes[:12], chance.randint(3, 7))
        count = chance.randint(1, 4)
        brand = chance.choice(("Aero", "LX", "Nova", "Type", "Model", "KM", "Basic", "Studio"))
        subjects = [f"{brand}{chance.choice(' -')}{chance.randrange(9, 900)}" for _ in range(count)]
        rows = [
            [chance.choice(names), *chance.choices(values, k=count)] for names, values in chosen
        ]
        self._pairs += [(row[0], value) for row in rows for value in row[1:]]
        if count == 1:
            return self._writer.matrix(list(zip(*rows, strict=True)), side_heads=False)
        corner = chance.choice(("", "", "モデル" if self._language == "ja" else "Model"))
        self._optional.append(corner)
        rows.insert(0, [corner, *subjects])
        is_turned = chance.random() < 0.35
        table = list(zip(*rows, strict=True)) if is_turned else rows
        return self._writer.matrix(table, side_heads=True)

    def _frame(self, content: str) -> str:
        chance = self._chance
        titles = chance.choice(seed_classes(self._language)).titles
        title = chance.choice(titles) if chance.random() < 0.6 else self._words(50)
        top, main, bottom = chance.choice((("nav", "main", "footer"), ("div", "div", "div")))
        side = f"<div><h3>{self._phrases('heading')[0]}</h3>{self._menu()}</div>"
        level = chance.choice((1, 1, 1, 2))
        return (
            f"<{top}>{self._menu()}</{top}><{main}><h{level}>{title}</h{level}>{content}</{main}>"
            f"{side * chance.randint(0, 1)}<{bottom}>{self._menu()}<p>© 2024</p></{bottom}>"
        )

    def _distraction(self) -> str:
        kinds: dict[Callable[[], str], float] = {
            self._paragraphs: 5,
            self._features: 2,
            self._asides: 1.5,
            self._timeline: 1.5,
            self._byline: 1,
            self._form: 0.7,
            self._other_products: 0.7,
            self._headlines: 1,
            self._interview: 0.4,
            self._listing: 0.4,
            self._archive: 0.5,
        }
        return self._chance.choices(list(kinds), list(kinds.values()))[0]()

    def _number(self) -> str:
        return f"{int(10 ** self._chance.uniform(0.3, 4.5)):,}"

    def _listing(self) -> str:
        """A long table of results or events, which describes no one thing."""
        heads = self._phrases("field") + self._phrases("count", 2, 5)
        first = self._chance.choice((self._date, lambda: self._phrases("name")[0]))
        rows = [
            [first(), *(self._number() for _ in heads[1:])]
            for _ in range(self._chance.randint(7, 16))
        ]
        return self._writer.matrix([heads, *rows], side_heads=True)

    def _archive(self) -> str:
        form = self._chance.choice(("{} ({})", "{} <span>{}</span>", "{}: {}"))
        items = (
            form.format(f'<a href="">{name}</a>', self._chance.randint(1, 99))
            for name in self._phrases(self._chance.choice(("menu", "label")), 4, 10)
        )
        return f"<ul><li>{'</li><li>'.join(items)}</li></ul>"

    def _menu(self) -> str:
        items = "".join(f'<li><a href="">{text}</a></li>' for text in self._phrases("menu", 3, 12))
        return f"<ul>{items}</ul>"

    def _date(self) -> str:
        year, month, day = (
            self._chance.randint(*span) for span in ((1960, 2025), (1, 12), (1, 28))
        )
        if self._language == "ja":
            forms = (
                f"{year}年{month}月",
                f"{year}.{month}.{day}",
                f"平成{day}年{month}月",
                f"{year}年",
            )
        else:
            forms = (
                f"{year}",
                f"March {year}",
                f"June {day}, {year}",
                f"{year}-{month:02}-{day:02}",
            )
        return forms[self._date_form]

    def _paragraphs(self) -> str:
        count = self._chance.randint(1, 5)
        text = "".join(f"<p>{self._words(600)}</p>" for _ in range(count))
        return f"<h2>{self._phrases('heading')[0]}</h2>{text}"

    def _features(self) -> str:
        return "".join(
            f"<div><h3>{title}</h3><p>{self._words(self._chance.randint(60, 250))}</p></div>"
            for title in self._phrases("heading", 2, 4)
        )

    def _asides(self) -> str:
        forms = ["<p>{}" + self._writer.colon + "{}</p>", "<p><b>{}:</b> {}</p>"]
        forms += ["<p>【{}】{}</p>"] * (self._language == "ja")
        form = self._chance.choice(forms)
        return self._paragraphs().join(
            form.format(word, self._words(self._chance.randint(30, 200)))
            for word in self._phrases("aside", 1, 2)
        )

    def _timeline(self) -> str:
        events = [(self._date(), event) for event in self._phrases("history", 3, 8)]
        heading = "沿革" if self._language == "ja" else "History"
        self._optional.append(heading)
        return f"<h2>{heading}</h2>{self._writer.facts(events)}"

    def _byline(self) -> str:
        parts = (
            f"<span>{word}{self._writer.colon}"
            f'<a href="">{self._chance.choice((self._date(), self._phrases("menu")[0]))}</a></span>'
            for word in self._phrases("byline", 1, 3)
        )
        return f"<div>{' | '.join(parts)}</div>{self._paragraphs()}"

    def _form(self) -> str:
        required = "必須" if self._language == "ja" else "Required"
        row, whole = self._chance.choice(
            (
                ("<tr><th>{}</th><td><input> {}</td></tr>", "<form><table>{}</table></form>"),
                ("<p><label>{}:</label><input>{}</p>", "<form>{}</form>"),
                ("<dt>{} <span>{}</span></dt><dd><input></dd>", "<dl>{}</dl>"),
            )
        )
        return whole.format("".join(row.format(f, required) for f in self._phrases("field", 2, 6)))

    def _other_products(self) -> str:
        chance = self._chance
        seed = chance.choice(seed_classes(self._language))
        shown = chance.sample(seed.attributes[:8], chance.randint(1, 2))
        cards = (
            f'<li><a href=""><img>{chance.choice(seed.titles)}</a>'
            + "".join(f"<p>{n[0]}{self._writer.colon}{chance.choice(v)}</p>" for n, v in shown)
            + "</li>"
            for _ in range(chance.randint(3, 8))
        )
        heading = "関連商品" if self._language == "ja" else "You may also like"
        name = chance.choice(("related", "carousel", "list"))
        return f'<div class="{name}"><h2>{heading}</h2><ul>{"".join(cards)}</ul></div>'

    def _shelf(self) -> str:
        """A shop's list of goods, with its filters."""
        chance = self._chance
        seed = chance.choice(seed_classes(self._language))
        filters = (
            f"<div><h4>{names[0]}</h4><ul>"
            + "".join(f"<li><label><input>{escape(v[:20])}</label>" for v in values)
            + "</ul></div>"
            for names, values in chance.sample(seed.attributes, chance.randint(0, 4))
        )
        name = chance.choice(('<a href=""><img>{}</a>', '<img><h3><a href="">{}</a></h3>'))
        price = "<p class=price>{}円</p>" if self._language == "ja" else "<p class=price>${}</p>"
        button = f"<button>{self._phrases('action')[0]}</button>" * chance.randint(0, 1)
        cards = (
            f"<li>{name.format(chance.choice(seed.titles))}{price.format(self._number())}{button}"
            for _ in range(chance.randint(8, 40))
        )
        return f"<div>{''.join(filters)}</div><ul>{''.join(cards)}</ul>"

    def _headlines(self) -> str:
        form = "【{}】{}" if self._language == "ja" else "{}: {}"
        items = (
            f'<li><a href="">{form.format(self._words(14), self._words(60))}</a></li>'
            for _ in range(self._chance.randint(2, 7))
        )
        return f"<ul>{''.join(items)}</ul>"

    def _interview(self) -> str:
        names = (
            ("山田", "佐藤", "記者", "――") if self._language == "ja" else ("Ann", "Lee", "Q", "MK")
        )
        speakers = self._chance.sample(names, 2) * self._chance.randint(2, 4)
        return "".join(f"<p>{name}{self._writer.colon}{self._words(200)}</p>" for name in speakers)
