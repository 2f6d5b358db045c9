"""How many ordinary pages the extension would take for private, and how long it takes to judge.

    uv run benchmarks/private_pages.py PAGES.jsonl.gz...

Each line has `url` and `html`; one with a `role` counts only if that is "content". The pages are
drawn in Chromium without their scripts and style sheets, so closed menus count as shown.
"""

import gzip
import json
import os
import re
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import quantiles
from typing import Any

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from support.drivers import start_chromium  # noqa: E402
from support.web import serve_web  # noqa: E402

MANIFEST = json.loads((ROOT / "extension/manifest.json").read_bytes())
# The last would start reading the page by itself.
SCRIPTS = [*MANIFEST["content_scripts"][0]["js"][:-1], "background/private-address.js"]
PREPARE = """
    const [url, snapshot] = [arguments[0], await LiveSnapshot.take()];
    window.judge = () => {
        const judging = privateKindOf(snapshot, isReference(url), url);
        let step;
        do step = judging.next(); while (!step.done);
        return addressRefusal(url, {}) ?? step.value;
    };
"""
NOTHING_FETCHED = "default-src 'none'; style-src 'unsafe-inline'"


def judged(pages: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    sources = (ROOT / "extension" / name for name in SCRIPTS)
    code = re.sub(r"(?m)^export ", "", "\n".join(file.read_text("utf-8") for file in sources))
    script = f"""const chrome = {{dom: {{openOrClosedShadowRoot: (host) => host.shadowRoot}}}};
        {code}; return (async () => {{ {PREPARE} }})()"""
    with (
        serve_web() as web,
        tempfile.TemporaryDirectory() as folder,
        start_chromium(Path(folder), "", web.port, dict(os.environ)) as driver,
    ):
        driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        for page in pages:
            html = re.sub(r"(?i)http-equiv=\W?refresh", "", page["html"])
            address = "http://page.example/"
            driver.get(web.put(address, html, Content_Security_Policy=NOTHING_FETCHED))
            driver.execute_script(script, page["url"])
            started = thread_time(driver)
            answer = driver.execute_cdp_cmd("Runtime.evaluate", {"expression": "judge()"})
            spent = 1000 * (thread_time(driver) - started)
            yield {"url": page["url"], "kind": answer["result"]["value"], "milliseconds": spent}


def thread_time(driver: Any) -> float:
    metrics = driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))


def main() -> None:
    os.environ["SE_OFFLINE"] = "true"
    for name in sys.argv[1:]:
        with gzip.open(name, "rt", encoding="utf-8") as lines:
            pages = (p for p in map(json.loads, lines) if p.get("role", "content") == "content")
            results = list(judged(pages))
        skipped = [result for result in results if result["kind"]]
        for result in skipped:
            print(f"  {result['kind']:10}{result['url']}")
        times = quantiles((result["milliseconds"] for result in results), n=20)
        print(f"{name}: {len(skipped)} of {len(results)} skipped")
        print(f"Judging took {times[9]:.0f} ms of CPU at the median, {times[18]:.0f} at the 95th")


if __name__ == "__main__":
    main()
