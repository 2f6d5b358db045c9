"""What a kind derives may change only with its version, or old pages would never be reread."""

import hashlib
import zlib
from collections import defaultdict
from contextlib import suppress

from pageglean.language.vectors import text_vector
from pageglean_host.history import derived
from pageglean_host.trial.samples import sample_html
from support.stores import store_page

# By kind and version. Add a line with each new version, and change none that was released.
OUTPUTS = {
    ("search", 2): "a23d6e53b39b",
    ("description", 2): "ee582dc4867d",
    ("keywords", 2): "a3eb81e5ee85",
    ("learning", 2): "68a7a3eb74ab",
    ("pairs", 2): "4e52ba025d10",
    ("facts", 2): "623494ce2e1e",
}
SAMPLES = (
    "voltmarket/aster-14",
    "pasokondo/tsubame-13",
    "aobaseiki/company",
    "wrenfield/ilse-varnholt",
    "saltandsorrel/lentil-soup",
    "daidokoro/nikujaga",
    "nightfield/saturn",
    "yamamichi/rain-gear",
)
PAGES = {f"https://{name.replace('/', '.example/')}": sample_html(name, 80) for name in SAMPLES} | {
    "https://shop.example/gone": "<title>404 Not Found</title><h1>Page not found</h1>",
    "https://shop.example/search?q=lamp": "<title>lamp - Search</title><h1>Results for lamp</h1>",
    "https://shop.example/odd": "<title>Łódź e-bike</title><p>ﾌﾟﾘﾝﾀｰ camelCase C++ co\u00adop",
}


def steady(value):
    """Without the last digits and the compression, which differ between machines."""
    if isinstance(value, float):
        return f"{value:.2g}"
    if isinstance(value, bytes):
        with suppress(zlib.error):
            return zlib.decompress(value)
        return len(value)
    return value


def outputs(db, monkeypatch):
    """A digest, for each kind, of the rows that it writes."""
    written = defaultdict(list)

    def watched(kind):
        def note(change):
            before = change.old or [None] * len(change.new or ())
            row = [
                steady(new)
                for old, new in zip(before, change.new or (), strict=False)
                if old != new
            ]
            if row and not change.table_name.startswith("search_index"):
                written[kind.name].append(repr(row))

        def save(db, page_id, page):
            db.preupdate_hook(note)
            kind.save(db, page_id, page)
            db.preupdate_hook(None)

        return kind._replace(save=save)

    monkeypatch.setattr(derived, "DERIVED", tuple(map(watched, derived.DERIVED)))
    for number, (url, html) in enumerate(PAGES.items()):
        store_page(db, url, html, at=10**12 + number)
    # These store vectors, of which `steady` keeps only the length.
    for name in ("search", "keywords"):
        written[name].append(repr((text_vector("telescope 望遠鏡") > 0).tolist()))
    return {
        (kind.name, kind.version): hashlib.sha256(repr(sorted(rows)).encode()).hexdigest()[:12]
        for kind in derived.DERIVED
        if (rows := written[kind.name])
    }


def test_no_kind_derives_something_else_under_the_same_version(db, monkeypatch):
    found = outputs(db, monkeypatch)
    assert len(found) == len(derived.DERIVED)
    changed = {key: digest for key, digest in found.items() if OUTPUTS.get(key) != digest}
    assert not changed, f"Give these version {derived.newest_version() + 1}: {changed}"
