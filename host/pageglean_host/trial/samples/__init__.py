"""Fictional, model-written pages, and a history of visits to them, for `pageglean try`.

A page is named `<site>/<name>` and is kept in `pages/<site>/<name>.html`.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

PAGES = Path(__file__).with_name("pages")
FIRST_PAGE = "voltmarket/aster-14"

_MINUTES_ON_A_PAGE = 4


@dataclass(frozen=True)
class SampleVisit:
    page: str
    minutes_ago: int
    came_from: str | None


def sample_visits() -> list[SampleVisit]:
    """The sample history, oldest visit first."""
    trails = tomllib.loads(Path(__file__).with_name("trails.toml").read_text(encoding="utf-8"))
    return [
        SampleVisit(
            page=page,
            minutes_ago=trail["hours_ago"] * 60 - step * _MINUTES_ON_A_PAGE,
            came_from=trail["pages"][step - 1] if step else None,
        )
        for trail in trails["trail"]
        for step, page in enumerate(trail["pages"])
    ]


def sample_pages() -> list[str]:
    return sorted(f"{file.parent.name}/{file.stem}" for file in PAGES.glob("*/*.html"))


def sample_url(page: str, port: int) -> str:
    """Browsers send every name under .localhost to loopback, so each site gets its own."""
    site, name = page.split("/")
    return f"http://{site}.localhost:{port}/{name}.html"


def sample_html(page: str, port: int) -> str:
    """The page, with its links to other sample sites pointing at this port."""
    html = (PAGES / f"{page}.html").read_text(encoding="utf-8")
    return html.replace(".localhost/", f".localhost:{port}/")
