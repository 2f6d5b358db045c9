"""Pages for the browser tests to serve, and the sample history for them to start from."""

import json
import time

from pageglean_host.trial.samples import sample_visits
from support.web import sample_address

LAPTOP = {"Processor": "Corvid C7", "Memory": "16 GB", "Weight": "1.2 kg", "Battery": "52 Wh"}
CAMERA = {"Sensor": "24 MP", "Lens mount": "Type R", "Weight": "640 g", "Viewfinder": "OLED"}
PROSE = "<p>" + "The light here is soft in the morning, and the harbour is quiet. " * 20 + "</p>"


def table(pairs):
    rows = "".join(f"<tr><th>{name}</th><td>{value}</td></tr>" for name, value in pairs.items())
    return f"<table>{rows}</table>"


def page(body, title="Aster 14", head=""):
    return (
        f'<!doctype html><html lang="en"><head><meta charset="utf-8"><title>{title}</title>{head}'
        f"</head><body><main><h1>{title}</h1>{body}</main></body></html>"
    )


def import_pages(browser, pages):
    """Store `(url, html, days ago)` triples through the command line."""
    file = browser.folder / "pages.jsonl"
    lines = (
        {"url": url, "html": html, "visited_at": time.time() - days * 86_400}
        for url, html, days in pages
    )
    file.write_text("\n".join(map(json.dumps, lines)))
    browser.command("import", file)


def import_samples(browser):
    """Returns the groups that the sample history forms."""
    visits = [(sample_address(each.page), each.minutes_ago / 1440) for each in sample_visits()]
    import_pages(browser, [(url, browser.web.get(url)[0], days) for url, days in visits])
    return browser.command("groups")
