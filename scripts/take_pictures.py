"""Take the README's pictures from the sample pages, in Chromium with the real extension and host.

uv run --group research python scripts/take_pictures.py
"""

import io
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))

from support.browser import Browser, eventually  # noqa: E402
from support.pages import import_pages, import_samples  # noqa: E402
from support.web import sample_address, serve_web  # noqa: E402

FOLDER = ROOT / "docs" / "pictures"
WIDTH, SIDEBAR_WIDTH, HEIGHT, SCALE = 1200, 380, 740, 1.5
LAPTOPS = ("voltmarket/aster-14", "northbyte/tern-15", "pasokondo/tsubame-13")
SUBJECTS = {
    "Sourdough starter": "crumb", "Kyoto hotels": "wayfarer", "Index funds": "ledger",
    "Python debugging": "snippets", "Marathon training": "pacer", "Green curry": "saltandsorrel",
    "Kitchen renovation": "hearth", "Lisbon flights": "wayfarer", "Git rebase": "snippets",
    "Tomato seedlings": "allotment", "Cold brew coffee": "crumb", "Puppy food": "kennel",
}  # fmt: skip
TITLES = (
    "{}: where to begin", "Notes on {}", "All about {}", "{}: a guide", "{}: tips",
    "{}: the basics", "{}: questions", "More on {}",
)  # fmt: skip


def further_reading() -> list[tuple[str, str, float]]:
    """The samples alone have too few topics for themes."""
    return [
        (f"https://{site}.example/{number}", f"<title>{form.format(subject)}</title>", days)
        for place, (subject, site) in enumerate(SUBJECTS.items())
        for number, form in enumerate(TITLES[place % 3 :][: 3 + place % 4], 10 * place)
        for days in [0.4 + 1.7 * place + (number % 10) ** 2]
    ]


def picture(browser: Any, window: str, width: int) -> Image.Image:
    driver = browser.window(window)
    size = {"width": width, "height": HEIGHT, "deviceScaleFactor": SCALE, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    # Let the view finish moving.
    time.sleep(1)
    taken = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB")
    return ImageOps.expand(taken, 1, "#c8ccd2")


def save(name: str, *parts: Image.Image) -> None:
    whole, left = Image.new("RGB", (sum(part.width for part in parts), parts[0].height)), 0
    for part in parts:
        whole.paste(part, (left, 0))
        left += part.width
    whole.save(FOLDER / f"{name}.webp", quality=85)


def take_pictures(browser: Any) -> None:
    import_samples(browser)
    browser.visit(sample_address(LAPTOPS[0]))
    eventually(browser.highlighted)
    browser.find(".similar-page", window="sidebar")
    page = picture(browser, "page", WIDTH - SIDEBAR_WIDTH)
    save("page", page, picture(browser, "sidebar", SIDEBAR_WIDTH))
    import_pages(browser, further_reading())
    browser.command("groups")
    browser.open_view("history/history.html")
    browser.find(".topic-card")
    save("history", picture(browser, "page", WIDTH))
    ids = [browser.ask("page", url=sample_address(each))["page"]["id"] for each in LAPTOPS]
    browser.open_view(f"compare/compare.html?pages={','.join(map(str, ids))}")
    browser.find("table")
    save("comparison", picture(browser, "page", WIDTH))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, serve_web() as web:
        browser = Browser("chromium", Path(folder), web)
        browser.start()
        try:
            take_pictures(browser)
        finally:
            browser.quit()


if __name__ == "__main__":
    main()
