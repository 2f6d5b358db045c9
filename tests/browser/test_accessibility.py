import json
import re
from pathlib import Path

from selenium.webdriver import ActionChains, Keys

from support.browser import eventually
from support.pages import LAPTOP, page, table
from support.views import each_view

ROOT = Path(__file__).parents[2]
AUDIT = """return (async () => {
    const found = [];
    for (const scheme of ['light', 'dark']) {
        document.documentElement.style.colorScheme = scheme;
        const {violations} = await axe.run({preload: false, resultTypes: ['violations']});
        for (const {id, nodes} of violations) found.push([scheme, id, nodes[0].html]);
    }
    document.documentElement.style.colorScheme = '';
    return found;
})()"""


def test_axe_finds_nothing_in_any_view_in_either_theme(browser):
    script = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8") + f";{AUDIT}"
    findings = {name: browser.run(script, window=window) for name, window in each_view(browser)}
    assert {name: found for name, found in findings.items() if found} == {}


def test_the_sidebar_fits_in_240_pixels(browser):
    long_word = "Supercalifragilistic" * 4
    browser.visit(
        f"http://{long_word[:60].lower()}.example/",
        page(table({**LAPTOP, "Model": long_word}), long_word),
    )
    browser.find(".pair", long_word, "sidebar")

    overflowing = browser.run(
        """document.documentElement.style.width = '240px';
        const found = [...document.body.querySelectorAll('header *, main *')]
            .filter((each) => each.getBoundingClientRect().right > 240.5)
            .map((each) => each.outerHTML);
        document.documentElement.style.width = '';
        return found;""",
        window="sidebar",
    )

    assert overflowing == []


def test_a_menu_is_worked_by_keyboard(browser):
    browser.visit("http://shop.example/", page(table(LAPTOP)))
    browser.find(".pair-text", "Weight", "sidebar").send_keys(Keys.TAB)

    keys = ActionChains(browser.window("sidebar"))
    keys.send_keys(Keys.ENTER).pause(0.2).send_keys(Keys.ARROW_UP, Keys.ENTER).perform()

    eventually(lambda: "1.2 kg" not in browser.highlighted())


def test_every_message_exists_in_both_languages():
    english, japanese = (
        json.loads((ROOT / f"extension/_locales/{language}/messages.json").read_bytes())
        for language in ("en", "ja")
    )
    source = "".join(file.read_text() for file in (ROOT / "extension").rglob("*.js"))

    def places(messages):
        return {key: set(re.findall(r"\{\d\}", each["message"])) for key, each in messages.items()}

    assert places(english) == places(japanese)
    assert set(re.findall(r'\bt\("(\w+)"', source)) - set(english) == set()
    assert {f"{key}_other" for key in re.findall(r'\bcounted\("(\w+)"', source)} <= set(english)
