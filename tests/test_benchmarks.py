import lzma

import pytest

import wordclass
from benchmarks import report, search
from benchmarks.accuracy import Scores
from benchmarks.cache import Cache
from benchmarks.jobs import JOBS, Job, by_table
from benchmarks.kernels import own_costs
from benchmarks.runs import RUNS
from benchmarks.scoring import score
from benchmarks.texts import Text, treebank_text

LABELLED = """\
Trained/VERB|VBN on/ADP|IN ./PUNCT|.
Twice/ADV|RB !/PUNCT|.
Twice/ADV|RB !/PUNCT|.
"/PUNCT|`` Do/AUX|VB n't/PART|RB "/PUNCT|'' ,/PUNCT|, 1/2/NUM|CD -/PUNCT|HYPH pint/NOUN|NN ./PUNCT|.
"""


@pytest.fixture
def cache(tmp_path):
    (tmp_path / "model_labelled").mkdir()
    (tmp_path / "model_labelled/en.txt.xz").write_bytes(lzma.compress(LABELLED.encode()))
    (tmp_path / "zh_pd98").mkdir()
    (tmp_path / "zh_pd98/dev.txt").write_text("我/r 的/u 书包/n 。/w\n", encoding="utf-8")
    return Cache(tmp_path, tmp_path / "cache", 12, "dev")


def test_text_comes_from_the_end_unrepeated_and_spaced_as_written(cache):
    assert list(Text("en", raw=True).read(cache, 11)) == ['"Don\'t", 1/2-pint. Twice!']
    assert list(map(len, Text("en", raw=False).read(cache, 12))) == [9, 2, 1]


@pytest.mark.parametrize(
    ("kind", "result", "right"),
    [
        ("words", ["我", "的", "书", "包", "。"], 3),
        ("PKU", (["我", "的", "书", "包", "。"], ["r", "uj", "n", "n", "x"]), 1),
        ("jieba", [("我", "r"), ("的", "uj"), ("书", "n"), ("包", "n"), ("。", "x")], 3),
    ],
)
def test_raw_text_is_scored_by_spans(cache, kind, result, right):
    f1 = score(lambda texts: [result], cache, Text("zh", raw=True), kind)

    assert f1 == pytest.approx(2 * right / (4 + 5))


def write_treebank(cache, name, *sentences):
    """A sentence is a string of words, each with its lemma after a slash."""
    lines = []
    for sentence in sentences:
        pairs = [item.split("/") for item in sentence.split()]
        lines.append("# text = " + " ".join(word for word, _ in pairs))
        for number, (word, lemma) in enumerate(pairs, 1):
            lines.append(f"{number}\t{word}\t{lemma}\tNOUN" + "\t_" * 6)
        lines.append("")
    path = cache.data / f"{name}.conllu.xz"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.compress("\n".join([*lines, ""]).encode()))


def test_a_lemma_must_match_exactly_unless_the_corpus_gives_none(cache):
    write_treebank(cache, "en_ewt/dev", "Dogs/dog cats/cat mice/mouse ice/_")
    found = [["Dog", "cat", "mouse", "anything"]]

    assert score(lambda items: found, cache, Text("en", raw=False), "lemmas") == 3 / 4


def test_a_treebanks_text_has_no_sentence_twice_and_none_from_training(cache):
    write_treebank(cache, "ud25/tr_imst/train", "Evet/_")
    write_treebank(cache, "ud25/tr_imst/dev", "Evet/_", "Kuş/_ uçtu/_")
    write_treebank(cache, "ud25/tr_imst/test", "Kuş/_ uçtu/_", "Gel/_")

    path, words = treebank_text("tr", cache)

    assert (path.read_text(encoding="utf-8"), words) == ("Kuş uçtu Gel\n\n", 3)


def test_the_lemmas_have_a_table_that_can_be_renewed_alone():
    assert by_table(["lemmas"]) == {"lemmas": JOBS["lemmas"]}
    assert by_table(["hmm", "english"]) == {"speed": JOBS["english"] + JOBS["hmm"]}


def test_rows_compare_the_best_rounds_and_own_up_to_failures(cache):
    results = report.Results("wall", {})
    for name, amount, seconds in [("arrow", 100, 2), ("arrow", 100, 1), ("en-tokens", 50, 2)]:
        results.add(name, {"amount": amount, "wall": seconds})
    jobs = [Job("", "arrow", "en-tokens"), Job("", "arrow", "nltk")]

    rows = report.speed_report(jobs, results, cache, 2).split("\n")

    assert rows[2].endswith("| 4.00x |")
    assert rows[3].endswith("| not measured |")


def test_scoring_a_pruned_model_leaves_the_bundled_one_whole(cache):
    text = "他们在图书馆研究生命的起源。"
    before = wordclass.load("zh").tag(text).confidences

    assert Scores(cache.data, "dev").pruned("zh", 8) == 100

    assert wordclass.load("zh").with_dictionary({}).tag(text).confidences == before


def test_jobs_and_runs_name_each_other():
    named = {name for jobs in JOBS.values() for job in jobs for name in (job.run, job.rival)}

    assert named - {None} == set(RUNS)


def test_splicing_replaces_only_what_lies_between_the_markers(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("above\n<!-- speed -->\nold\n<!-- /speed -->\nbelow\n", encoding="utf-8")

    report.splice(page, "speed", "new\n")

    assert page.read_text() == "above\n<!-- speed -->\n\nnew\n\n<!-- /speed -->\nbelow\n"


def test_a_kernel_is_not_charged_for_what_it_calls():
    dump = (
        "events: Ir Dr\nob=/x/wordclass/hmm/viterbi.cpython-311.so\n0 5 2\ncalls=1 0\n0 90 9\n+1 3"
    )

    assert own_costs(dump.split("\n")) == {"`hmm.viterbi`": {"Ir": 8, "Dr": 2}}


def test_the_search_benchmark_counts_the_documents_that_a_query_misses():
    # jieba cuts 朋友 in the first thirty, and loses it across 宾朋 and 友好 in the last ten.
    documents = [f"{'，' * i}朋友" for i in range(30)] + [f"{'，' * i}宾朋友好" for i in range(10)]

    assert search.measure(documents)[:4] == (1, 75, 100, 0)
