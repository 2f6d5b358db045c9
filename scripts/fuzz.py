"""Fuzz a parser with libFuzzer. What fails is saved as crash-* in the working folder.

uv run --with atheris scripts/fuzz.py framing|file|snapshot|offsets [-max_total_time=600]
"""

import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path

import atheris
import msgspec

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

with atheris.instrument_imports(include=["pageglean", "pageglean_host"]):
    import pageglean_host.messaging.handlers.recording  # noqa: F401
    from pageglean.page.html_reader import read_html
    from pageglean_host.trial.samples import sample_html, sample_pages
    from support import any_input
    from support.host_process import frame

PAGES = [sample_html(page, 80)[:3000] for page in sample_pages()[::4]]
MHTML = (
    b"Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>a\n--b--"
)
# Whole pieces of pages, so that most changes to an input give a page that still has pairs.
WORDS = (
    "<table> </table> <tr><th> <td> <dl><dt> <dt> <dd> <p> <li> <br> <b> </b> <pre> <h1>"
    " <ruby> <rt> </ruby> <!----> <wbr> Weight Price Color 資本金 設立 1億円 1.2kg $899 Red"
    " : ： 【 】 ・ / , ( ) 🙂 𠮷 e\u0301 ﾒﾓﾘ İ ß &amp; &#xD800;"
)
SPACES = " \n\t\r\0\x0b\xa0\xad\u200b\u2028\u3000\ufeff"
PIECES = [*WORDS.split(), *SPACES, "<span itemscope><i itemprop=price>"]


def check_offsets(data: bytes) -> None:
    any_input.check_html("".join(PIECES[byte % len(PIECES)] for byte in data[:200]))


def check_snapshot(data: bytes) -> None:
    """Most changes to JSON break it, so they are made to MessagePack, which bears more."""
    snapshot = None
    with contextlib.suppress(ValueError, TypeError, RecursionError, OverflowError):
        snapshot = json.loads(json.dumps(msgspec.msgpack.decode(data)))
    if snapshot:
        any_input.check_snapshot_message(snapshot)


def check_framing(data: bytes) -> None:
    any_input.check_stream(data)
    any_input.check_stream(b"".join(map(frame, data.split(b"\n"))))


TARGETS = {
    "framing": (
        check_framing,
        [b'{"piece":"{\\"a\\":","last":false}\n{"piece":"[1.5,\\"\\ud83d\\"]}","last":true}'],
    ),
    "file": (
        any_input.check_file,
        [page.encode(name, "replace") for page in PAGES for name in ("utf-8", "cp932")] + [MHTML],
    ),
    "offsets": (check_offsets, [bytes([0, 2, 19, 3, 25, 2, 20, 3, 26, 1, 7, 22, 29, 24])]),
    "snapshot": (check_snapshot, [msgspec.msgpack.encode(read_html(page)) for page in PAGES]),
}


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    check, seeds = TARGETS[sys.argv[1]]
    # libFuzzer ends the process itself, so nothing could delete this folder afterwards.
    folder = Path(tempfile.mkdtemp(prefix="pageglean-fuzz-"))
    os.environ["PAGEGLEAN_HOME"] = str(folder / "data")
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (folder / "corpus" / str(number)).write_bytes(seed)
    options = ["-max_total_time=600", "-max_len=4096", "-timeout=60", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], *options, str(folder / "corpus")], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
