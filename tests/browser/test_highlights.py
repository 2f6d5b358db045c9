import signal
from contextlib import closing
from pathlib import Path

from pageglean_host.store.database import connect, transaction
from support.browser import eventually
from support.pages import CAMERA, LAPTOP, page, table

URL = "http://shop.example/aster"
MODULES = Path(__file__).parents[2] / "node_modules"
LAYOUT = """return [document.documentElement.outerHTML,
    [...document.querySelectorAll('*')].map((e) => JSON.stringify(e.getBoundingClientRect()))]"""


def shows(browser, pairs, frame=None):
    eventually(lambda: set(pairs.values()) <= set(browser.highlighted("value", frame)))
    assert set(pairs) <= set(browser.highlighted("attribute", frame))


def test_highlights_cover_exactly_the_right_characters(browser):
    lines = "<li>𠮷🙂 Colour: Red</li><li>  Memory:   16 GB </li><li>Weight: <b>1.2</b> kg</li>"
    browser.open(URL, page(f"<h2>Specifications</h2><ul>{lines}<li>Battery: 52 Wh</li></ul>"))

    eventually(lambda: {"Red", "16 GB", "1.2", "52 Wh"} <= set(browser.highlighted("value")))
    assert {"Memory", "Weight", "Battery"} <= set(browser.highlighted("attribute"))


def test_highlights_do_not_wait_for_the_page_to_be_stored(browser):
    browser.visit("http://shop.example/camera", page(table(CAMERA)))
    with closing(connect(browser.data / "store.sqlite3")) as db, transaction(db):
        browser.open(URL, page(table(LAPTOP)))
        shows(browser, LAPTOP)
        assert browser.state()["phase"] == "reading"

    eventually(lambda: browser.state()["phase"], "recorded")
    shows(browser, LAPTOP)


def test_the_page_is_the_same_with_highlights_on_and_off(browser):
    browser.open(URL, page(table(LAPTOP)))
    shows(browser, LAPTOP)
    lit, lit_picture = browser.run(LAYOUT), browser.find("table").screenshot_as_png

    browser.click("[aria-label='Highlights on all sites']", window="sidebar")

    eventually(browser.highlighted, [])
    assert browser.run(LAYOUT) == lit
    assert browser.find("table").screenshot_as_png != lit_picture


def test_the_site_switch_works_without_a_reload(browser):
    browser.visit(URL, page(table(LAPTOP)))
    browser.find(".pair", window="sidebar")
    browser.choose("#toolbar", "shop.example", "Turn off highlights on this site", "sidebar")
    eventually(browser.highlighted, [])

    browser.visit("http://other.example/", page(table(CAMERA)))
    shows(browser, CAMERA)

    browser.visit(URL)
    assert browser.highlighted() == []
    browser.find(".pair", "16 GB", "sidebar")
    browser.choose("#toolbar", "shop.example", "Turn on highlights on this site", "sidebar")
    shows(browser, LAPTOP)


def test_react_renders_a_highlighted_page_a_hundred_times(browser):
    for name in ("react", "react-dom"):
        source = MODULES / name / "umd" / f"{name}.production.min.js"
        browser.web.put(f"http://shop.example/{name}.js", source.read_text())
    app = """<div id="root"></div>
    <script src="react.js"></script><script src="react-dom.js"></script>
    <script>
    const errors = [], foreign = [], h = React.createElement;
    addEventListener('error', (event) => errors.push(event.message));
    const root = ReactDOM.createRoot(document.getElementById('root'));
    const observer = new MutationObserver((records) => foreign.push(...records));
    observer.observe(document,
        {subtree: true, childList: true, attributes: true, characterData: true});
    window.show = (round) => {
        const pairs =
            {Processor: 'Corvid C7', Memory: `${round} GB`, Weight: '1.2 kg', Battery: '52 Wh'};
        const rows = Object.entries(pairs).map(([name, value]) =>
            h('tr', {key: name + (round >> 3)}, h('th', null, name), h('td', null, value)));
        ReactDOM.flushSync(() => root.render(h('table', null, h('tbody', null, rows))));
        observer.takeRecords();
    };
    window.report = () => [errors, foreign.length];
    addEventListener('DOMContentLoaded', () => { show(16); foreign.length = 0; });
    </script>"""
    browser.open(URL, page(app))
    shows(browser, LAPTOP)

    browser.run("""return (async () => { for (let round = 1; round <= 100; round++) {
        show(round); await new Promise((resolve) => setTimeout(resolve, 10)); } })()""")

    shows(browser, {**LAPTOP, "Memory": "100 GB"})
    assert browser.run("return report()") == [[], 0]


def test_code_editable_and_hidden_text_are_left_alone(browser):
    others = f"""<pre><code>Memory: 64 GB\nWeight: 9 kg\nColour: Red</code></pre>
        <div contenteditable>{table({"Memory": "1 GB", "Weight": "2 kg", "Colour": "Blue"})}</div>
        <style>.gone {{ display: none }} .unseen {{ visibility: hidden }}</style>
        <div class="gone">{table(CAMERA)}</div><div class="unseen">{table(CAMERA)}</div>
        <details><summary>More</summary>{table(CAMERA)}</details>"""
    browser.open(URL, page(table(LAPTOP) + others))

    shows(browser, LAPTOP)
    assert set(browser.highlighted()) - {"Aster 14"} == set(LAPTOP.values())


def test_highlights_follow_late_content_tabs_and_accordions(browser):
    more = {"Colour": "Silver", "Warranty": "2 years", "Storage": "1 TB"}
    body = f"""<div id="late"></div><details><summary>Camera</summary>{table(CAMERA)}</details>
        <style>#tab:not(:checked) + div {{ display: none }}</style>
        <input id="tab" type="checkbox"><div>{table(more)}</div>"""
    browser.visit(URL, page(body))

    browser.run("late.innerHTML = arguments[0]", table(LAPTOP))
    shows(browser, LAPTOP)
    browser.click("summary")
    shows(browser, CAMERA)
    browser.click("#tab")
    shows(browser, more)
    assert len(browser.ask("timeline")) == 1


def test_a_changed_value_never_keeps_the_old_range(browser):
    browser.open(URL, page(table(LAPTOP)))
    shows(browser, LAPTOP)

    browser.run("document.querySelector('td').firstChild.data = 'Something longer'")

    assert "Something" not in browser.highlighted()
    shows(browser, {**LAPTOP, "Processor": "Something longer"})


def test_shadow_roots_and_frames_are_painted_under_a_strict_policy(browser):
    closed = {"Colour": "Silver", "Warranty": "2 years", "Storage": "1 TB"}
    browser.web.put("http://shop.example/frame", page(table(CAMERA), "Camera"))
    browser.web.put("http://elsewhere.example/frame", page("<p>foreignword</p>"))
    body = f"""<div id="open"><template shadowrootmode="open">{table(LAPTOP)}</template></div>
        <x-specs><template shadowrootmode="closed">{table(closed)}</template></x-specs>
        <iframe id="own" src="/frame" height="250"></iframe>
        <iframe src="http://elsewhere.example/frame"></iframe>"""
    policy = "default-src 'none'; frame-src *"
    browser.open(URL, page(body), Content_Security_Policy=policy)
    shows(browser, LAPTOP)
    shows(browser, CAMERA, "#own")
    browser.find(".pair", "2 years", "sidebar")

    def pictures():
        return [browser.find(each).screenshot_as_png for each in ("#open", "x-specs", "#own")]

    browser.ask("change_settings", changes={"highlights": False})
    eventually(browser.highlighted, [])
    plain = pictures()
    browser.ask("change_settings", changes={"highlights": True})

    eventually(lambda: [a != b for a, b in zip(plain, pictures(), strict=True)], [True] * 3)
    assert b"foreignword" not in browser.wire()


def test_a_frame_that_loads_another_page_is_read_again(browser):
    browser.web.put("http://shop.example/first", page("<p>Loading</p>"))
    browser.web.put("http://shop.example/frame", page(table(CAMERA), "Camera"))
    browser.visit(URL, page(f'{table(LAPTOP)}<iframe id="own" src="/first"></iframe>'))
    eventually(lambda: b"Loading" in browser.wire())

    # With the host stopped, the latest reading stays the one with the frame that has gone.
    browser.signal_host(signal.SIGSTOP)
    try:
        browser.run("document.querySelector('#own').contentWindow.location.replace('/frame')")
        eventually(
            lambda: (
                "24 MP"
                in browser.run(
                    "return document.querySelector('#own').contentDocument.body?.innerText ?? ''"
                )
            )
        )
        eventually(lambda: browser.state().get("phase"), "recorded")
    finally:
        browser.signal_host(signal.SIGCONT)

    shows(browser, CAMERA, "#own")


def test_a_page_with_very_many_highlights_is_painted_around_the_window(browser):
    parts = [str(number) for number in range(1500)]
    stored = browser.visit(URL, page("".join(f"<p>{part}</p>" for part in parts)))
    browser.ask("add_pair", page_id=stored["page"]["id"], attribute="Parts", value=" ".join(parts))
    browser.open(URL)
    eventually(lambda: parts[0] in browser.highlighted())
    assert parts[-1] not in browser.highlighted()

    browser.run("scrollTo(0, document.body.scrollHeight)")

    eventually(lambda: parts[-1] in browser.highlighted())
    assert parts[0] not in browser.highlighted()


def test_going_back_shows_the_highlights_and_the_sidebar_again(browser):
    browser.visit(URL, page(table(LAPTOP)))
    browser.visit("http://shop.example/camera", page(table(CAMERA), "Camera"))

    browser.window("page").back()

    shows(browser, LAPTOP)
    browser.find(".pair", "Corvid C7", "sidebar")
