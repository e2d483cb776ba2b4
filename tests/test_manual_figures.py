"""The check of the manual's accuracy figures, without the corpora."""

import json
from types import SimpleNamespace

import pytest

import wordclass
from benchmarks import cases, figures
from benchmarks.check import ROOT, check
from benchmarks.manual import Claim, Measure, Sentence, Table, claims_in, read_pages
from wordclass.readers.corpus import as_corpus

PAGE = """\
| Model | Accuracy | Peer | Speed |
|---|--:|--:|---|
| `a` | **97.10** | 85.6% | 2.2 million, 5.80x (5.38–5.82) |
| `b` | 74%, −0.07 | | 17.3 MB on 10% of the text |

It loses
0.30 on tweets.

| Data | Licence |
|---|---|
| EWT 2.16 | CC BY-SA 4.0, `v1.5` |
"""
TRUE = {"a": 97.1, "b": 74, "gain": -0.07, "loss": 0.3}


def measure(name, **options):
    return Measure(name, lambda values: values[name], **options)


TABLES = [
    Table(
        "page.md",
        "Model | Accuracy | Peer | Speed",
        {"`a`": [measure("a"), None], "`b`": [measure("b", slow=True), measure("gain")]},
    )
]
SENTENCES = [Sentence("page.md", "It loses {} on", [measure("loss", lower_is_better=True)])]


def status(page=PAGE, quick=False, **changes):
    return check(*claims_in({"page.md": page}, TABLES, SENTENCES), TRUE | changes, quick)


def test_figures_are_read_from_tables_and_sentences():
    claims, faults = claims_in({"page.md": PAGE}, TABLES, SENTENCES)

    found = {claim.measure.title: claim.figure for claim in claims}
    assert (found, faults) == ({"a": "97.10", "b": "74", "gain": "−0.07", "loss": "0.30"}, [])


@pytest.mark.parametrize(
    ("figure", "value", "lower_is_better", "verdict"),
    [
        ("97.10", 97.096, False, "holds"),
        ("97.10", 97.094, False, "WORSE"),
        ("97.1", 97.06, False, "holds"),
        ("97.1", 97.2, False, "better"),
        ("−0.07", -0.08, False, "WORSE"),
        ("0.00", -0.001, True, "holds"),
        ("0.30", 0.31, True, "WORSE"),
        ("0.30", 0.29, True, "better"),
    ],
)
def test_a_figure_is_compared_as_the_page_rounds_it(figure, value, lower_is_better, verdict):
    claim = Claim("page.md", figure, measure("a", lower_is_better=lower_is_better))

    assert claim.verdict(value) == verdict


def test_only_a_drop_fails(capsys):
    assert status() == status(a=98, loss=0) == 0
    assert status(a=97.09) == status(loss=0.31) == status(PAGE.replace("74%", "75%")) == 1
    assert "WORSE   page.md: a: stated 97.10, measured 97.09\n" in capsys.readouterr().out


def test_the_quick_part_skips_only_the_slow_figures():
    assert (status(b=0), status(b=0, quick=True), status(a=0, quick=True)) == (1, 0, 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "It loses",
            "| Corpus | F1 |\n|---|---|\n| GUM | 95.6 |\n\nIt loses",
            "nothing measures",
        ),
        ("| Accuracy |", "| Score |", "there is no table"),
        ("| `b` |", "| `c` | 91.2 | | |\n| `b` |", "'`c`' has 1 figures for 0"),
        ("**97.10**", "97.10, 96.2", "'`a`' has 3 figures for 2"),
        ("**97.10**", "", "'`a`' has 1 figures for 2"),
        ("| `b` | 74%, −0.07", "| `c` | ", "there is no row '`b`'"),
        ("It loses", "It drops", "there is no sentence"),
    ],
)
def test_what_cannot_be_matched_fails(capsys, old, new, message):
    assert status(PAGE.replace(old, new), quick=True) == 1
    assert message in capsys.readouterr().out


def test_a_figure_that_cannot_be_measured_fails(tmp_path, capsys):
    missing = Measure("a", lambda _: as_corpus(tmp_path / "none.conllu"))

    assert check([Claim("page.md", "97.1", missing)], [], None) == 1
    assert "none.conllu" in capsys.readouterr().out


def test_every_table_of_figures_in_the_manual_is_accounted_for():
    claims, faults = claims_in(read_pages(ROOT), figures.TABLES, figures.SENTENCES)

    assert faults == []
    assert {"README.md", "docs/models.md", "docs/benchmarks.md"} <= {each.page for each in claims}


@pytest.mark.parametrize(
    ("expect", "passes"),
    [
        ({"tokens_include": ["n't", "."], "tokens_exclude": ["don't"], "sentences": 2}, True),
        ({"tokens_include": ["n't", "don't"]}, False),
        ({"tokens_exclude": ["don't", "n't"]}, False),
        ({"tokens_include": ["n't"], "sentences": 1}, False),
        ({"upos": {"We": ["NOUN", "PRON"]}}, True),
        ({"upos": {"We": ["NOUN"]}}, False),
        ({"upos": {"absent": ["NOUN"]}}, False),
        ({"upos": {"work": ["VERB"]}}, False),
    ],
)
def test_a_case_passes_if_all_its_expectations_hold(expect, passes):
    assert cases.passes(wordclass.tag("We don't work. The work is hard."), expect) == passes


def test_lemmas_and_features_count_only_where_a_token_has_them():
    bare = [SimpleNamespace(text="was")]
    full = [SimpleNamespace(text="was", lemma="be", feats="Mood=Ind|Tense=Past")]

    for expect in ({"lemmas": {"was": ["be"]}}, {"feats": {"was": "Tense=Past"}}):
        assert (cases.passes(bare, expect), cases.passes(full, expect)) == (False, True)
    assert not cases.passes(full, {"lemmas": {"was": ["was"]}})
    assert not cases.passes(full, {"feats": {"was": "Mood=Ind|Tense=Pres"}})


def test_cases_are_scored_by_topic_and_an_unknown_expectation_is_refused(tmp_path):
    def read(*pairs):
        rows = ({"id": 1, "topic": topic, "text": "Go.", "expect": each} for topic, each in pairs)
        (tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        return cases.read_cases(tmp_path / "cases.jsonl")

    found = read(("a", {"sentences": 1}), ("a", {"sentences": 2}), ("b", {"sentences": 1}))

    assert cases.percent_passed(found) == {"a": 50, "b": 100}
    with pytest.raises(ValueError, match="heads"):
        read(("a", {"heads": {}}))
