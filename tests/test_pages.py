import html
import json
import os
import re
import shutil
import subprocess

import pytest

import wordclass
from wordclass.analysis.display import drawings
from wordclass.analysis.display.pages import MAX_WORDS_DRAWN, report_page
from wordclass.analysis.evaluation import compare
from wordclass.doc import doc_from_tokens
from wordclass.readers.corpus import as_corpus

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
MARKUP = "\"'></title><script>document.title='ran'</script><img>"

# What a reader would see, left in the page as JSON.
PROBE = """<script>
const rgb = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((value) => value / 255);
const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
const light = (colour) => rgb(colour).map(linear).reduce(
  (sum, value, i) => sum + value * [0.2126, 0.7152, 0.0722][i], 0.05);
const all = (selector) => [...document.querySelectorAll(selector)];
const paper = light(getComputedStyle(all(".wordclass")[0]).backgroundColor);
const inks = all(".wordclass :is(span, p, td, a)").map((e) => light(getComputedStyle(e).color));
const square = all(".heat")[0].querySelector("a[title='DET tagged as NOUN']");
const shown = () => [...all(".examples")[0].children].filter((card) => card.offsetHeight);
const before = shown().map((card) => card.innerText);
square.click();
document.body.innerText = JSON.stringify({
  paper,
  contrast: Math.min(...inks.map((ink) => Math.max(ink / paper, paper / ink))),
  injected: all("script, img").length - 1,
  words: all(".word bdi").map((word) => word.innerText),
  bars: all(".axis i").filter((bar) => bar.offsetWidth && bar.offsetHeight).length,
  path: all(".lattice path.best").filter((path) => path.getTotalLength()).length,
  before,
  after: shown().map((card) => card.innerText),
});
</script>"""


@pytest.fixture(scope="module")
def pages():
    corpus = [*as_corpus("toy"), [(MARKUP, "NOUN")]]
    perceptron, hmm, unigram = (
        wordclass.train(corpus, a) for a in ("perceptron", "hmm", "unigram")
    )
    odd_corpus = [[("we", MARKUP), ("fish", "b"), (MARKUP, MARKUP)]]
    odd = wordclass.train(odd_corpus, "hmm")
    test = [[("fish", "VERB"), ("fish", "VERB"), (MARKUP, "DET")]]
    words = ["we", "fish", MARKUP]
    return [
        report_page([wordclass.evaluate(unigram, test)], learning_curve=[0.5, 0.9, 0.8]),
        compare({MARKUP: odd, "other": odd}, [[("we", "b"), ("fish", MARKUP)]])._repr_html_(),
        odd.tag_words(words)._repr_html_(),
        *(tagger.explain(words)._repr_html_() for tagger in (perceptron, hmm, unigram, odd)),
    ]


def test_pages_keep_markup_as_text_and_fetch_nothing(pages):
    for page in pages:
        assert "&lt;script&gt;" in page
        assert not re.search(
            r"<script|<img|<link|src=|url\(|@import|http:|https:|href=\"[^#]", page
        )


def test_doubtful_words_are_marked_and_tags_have_their_meanings():
    tokens = [(0, 4, "NNS", "NOUN", 0.99), (5, 8, "VBP", "VERB", 0.4)]

    page = doc_from_tokens("dogs run", [tokens])._repr_html_()

    assert re.findall(r'class="word doubtful"[^>]*><bdi>(\w+)', page) == ["run"]
    assert 'title="NNS: common noun, plural' in page


def test_too_long_a_doc_names_the_limit_instead():
    doc = wordclass.train("toy", "unigram").tag_words(["fish"] * (MAX_WORDS_DRAWN + 1))

    assert "the limit is 2,000 words" in doc._repr_html_() and "fish" not in doc._repr_html_()


@pytest.mark.parametrize("curve", [[1.0], [0.0, 0.0], [0.931, 0.95, 0.9502], [0.1, 1.0] * 40])
def test_a_learning_curve_stays_on_its_axes(curve):
    chart = drawings.learning_curve_chart(curve)
    low, high = (float(chart.y_ticks[i][1].rstrip("%")) / 100 for i in (0, -1))

    assert 0 <= low <= min(curve) and max(curve) <= high <= 1
    assert [low + y * (high - low) for _, y, _ in chart.points] == pytest.approx(curve)


@pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")
@pytest.mark.parametrize("dark", [False, True])
def test_pages_work_in_a_browser(pages, dark, tmp_path):
    # All in one page and without their policy, as in a notebook, so that escaping alone protects.
    notebook = re.sub(r"<meta http-equiv[^>]*>", "", "".join(pages)) + PROBE
    (tmp_path / "page.html").write_text(notebook, encoding="utf-8")
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --dump-dom "
        f"--blink-settings=preferredColorScheme={0 if dark else 1}"
    )
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile, url = f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "page.html").as_uri()

    dom = subprocess.run(
        [CHROMIUM, *flags.split(), *as_root, profile, url],
        capture_output=True,
        check=True,
        encoding="utf-8",
        timeout=120,
    ).stdout

    seen = json.loads(html.unescape(re.search(r"<body[^>]*>(.*)</body>", dom, re.S)[1]))
    assert (seen["paper"] < 0.5) == dark
    assert seen["contrast"] >= 4.5
    assert seen["injected"] == 0
    assert seen["words"] == ["we", "fish", MARKUP] * 5
    assert seen["bars"] > 0 and seen["path"] == 4
    assert len(seen["before"]) == len(seen["after"]) == 1
    assert "VERB tagged as NOUN" in seen["before"][0]
    assert "DET tagged as NOUN" in seen["after"][0] and MARKUP in seen["after"][0]
