"""The content script and the HTML reader make the same snapshot of the same page."""

import json
import re
from pathlib import Path

import msgspec
import pytest

from pageglean.page import snapshot_rules
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from support.pages import page
from support.web import sample_address

AWKWARD = page(
    """<!-- note --><p>One<b> two</b> <i>three</i><br>four &amp; 𠮷 five<!-- cut -->six</p>
    <pre>a
      <b>b</b>
    </pre><p style="white-space: pre-line">c\nd</p><div> <span></span> </div>
    <table><tr><th scope="row" colspan="2">Weight<td>1 kg<tr><td></td></table>
    <dl><dt>資本金<dd><ruby>一億<rp>(<rt>いちおく<rp>)</ruby>円</dl>
    <p hidden>hidden</p><p style="display:none">hidden</p><template>hidden</template>
    <noscript>hidden</noscript><dialog>hidden</dialog><svg><text>hidden</text></svg>
    <form><input value="typed"><input type="hidden"><textarea>typed</textarea>
    <select><option>typed</select></form><div contenteditable>typed</div>
    <div itemscope itemtype="https://schema.org/Product"><meta itemprop="sku" content="A1">
    <a href="/x?token=1" class="more" data-x="1">More</a><img alt="x">
    <link itemprop="availability" href="https://schema.org/InStock"><link itemprop="url" href="/t">
    <div hidden itemprop="offers" itemscope><b>unseen<i itemprop="price"> 5.00 </i></b></div>
    <div hidden class="quick-view"><i itemprop="price">9.00</i></div></div>
    <p vocab="https://schema.org/" typeof="Book"><time property="date" datetime="2020">Then</time>
    <span aria-label="4.5 out of 5 stars"></span><a title="Page 2">2</a><s>$9</s>
    <span style="text-decoration: line-through">$8</span></p>
    <button role="tab" aria-controls="one">Specifications</button><div id="one" hidden>Wide</div>
    <button role="tab" aria-controls="two">15-inch</button><div id="two" hidden>hidden</div>
    <h3><button aria-expanded="false">仕様</button></h3><div style="display: none">軽い</div>
    <h3 aria-expanded="false">Dimensions</h3><div hidden>Tall</div>
    <h3 aria-expanded="false">Your details</h3><div hidden>hidden</div>
    <details><summary>Details</summary>Folded</details>
    <x-card><template shadowrootmode="closed"><h2><slot name="name">hidden</slot></h2><slot></slot>
    <slot name="none">Spare</slot></template>Rest<b slot="name">Name</b>
    <i slot="no">hidden</i></x-card>
    <b>one<p>two</b>three</p><table>stray<tr><td>cell</table>""",
    head="""<meta name="description" content="A laptop"><style>p { color: red }</style>
    <meta property="product:price:amount" content="5"><meta property="og:image" content="/a.png">
    <script type="application/ld+json">{"@type": "Product"}</script>""",
)


@pytest.mark.parametrize("name", ["awkward", "northbyte/aster-14", "aobaseiki/company"])
def test_both_readers_agree(browser, name):
    if name == "awkward":
        url = browser.web.put("http://shop.example/awkward", AWKWARD)
    else:
        url = sample_address(name)
    browser.visit(url)

    live = msgspec.convert(browser.sent("record")[-1]["snapshot"], Snapshot)

    saved = read_html(browser.web.get(url)[0])
    for live_node, saved_node in zip(live.nodes, saved.nodes, strict=False):
        assert live_node == saved_node
    assert live == saved


def twin_of(name):
    return getattr(snapshot_rules, re.sub("([A-Z])", r"_\1", name).upper())


def test_both_readers_have_the_same_rules():
    script = (Path(__file__).parents[2] / "extension/content/snapshot-rules.js").read_text("utf-8")
    found = re.findall(r"(\w+): (?:namesIn\(\s*[`\"]([^`\"]+)|([\d_]+))", script)
    patterns = re.findall(r"(\w+):\s+/(.+)/i,", script)

    assert len(found) + len(patterns) == len(re.findall(r"(?m)^  \w+:", script))
    for name, pattern in patterns:
        assert twin_of(name).pattern == pattern.replace("\\/", "/"), name
    for name, names, number in found:
        assert twin_of(name) == (int(number) if number else frozenset(names.split())), name


def test_a_page_too_large_for_one_message_arrives_whole(browser):
    text = "𠮷野家 " * 150_000
    # Laying out so long a paragraph would take the browser a minute.
    far_below = "<p style='margin-top: 9000px; content-visibility: auto'>"
    stored = browser.visit("http://long.example/", page(far_below + text))

    assert b'"piece"' in browser.wire()
    kept = browser.ask("stored_page", page_id=stored["page"]["id"])
    assert len(json.dumps(kept, ensure_ascii=False).encode()) > 1 << 20
    assert kept["text"].count("𠮷野家") == 150_000
