"""Lemmas and features are the same by every way in and out."""

import csv
import io
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import inflected
import pyarrow as pa
import pytest
from command import output_of, run

import wordclass
from wordclass.readers.corpus import as_corpus
from wordclass.tagsets import universal_features

SENTENCES = inflected.sentences(320)[:8]
TEXT = inflected.text_of(SENTENCES)
WORDS, LEMMAS, _, TAGS, FEATS = (inflected.column(SENTENCES, place) for place in range(5))
PAIRS = list(zip(LEMMAS, FEATS, strict=True))
CELLS = [[lemma, feats or "_"] for lemma, feats in PAIRS]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "toy.wcm"
    inflected.tagger().save(path)
    return path


@pytest.fixture
def doc():
    return inflected.tagger().tag(TEXT)


def pairs(tokens):
    return [(token.lemma, token.feats) for token in tokens]


def columns(doc):
    return list(zip(doc.lemmas, doc.feats, strict=True))


def rows(output):
    return [line.split("\t") for line in output.split("\n") if line and line[0] != "#"]


def scores(report):
    return report.scores()["lemma_accuracy"], report.scores()["feats_accuracy"]


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    "read",
    [
        columns,
        pairs,
        lambda doc: pairs(doc[i] for i in range(len(doc))),
        lambda doc: pairs(doc[::-1])[::-1],
        lambda doc: [pair for each in doc.sentences for pair in columns(each)],
        # A word alone still agrees with those that were cut off.
        lambda doc: [columns(doc[i : i + 1])[0] for i in range(len(doc))],
        lambda doc: [columns(copied(doc[i : i + 1]))[0] for i in range(len(doc))],
        lambda doc: columns(copied(doc)),
        lambda doc: pairs(copied(doc)[:3]) + columns(copied(doc)[3:]),
        lambda doc: pairs(map(copied, doc)),
        lambda doc: [(each["lemma"], each["feats"]) for each in doc.to_dict()["tokens"]],
    ],
)
def test_a_doc_gives_the_same_however_it_is_read(read, doc):
    assert read(doc) == PAIRS


def test_an_empty_doc_has_none():
    assert columns(inflected.tagger().tag("")) == columns(inflected.tagger().tag(TEXT)[2:2]) == []


def test_threads_give_the_same():
    docs = inflected.tagger().tag_many([f"{TEXT} " * 15] * 40, threads=3)
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(columns, docs)) == [PAIRS * 15] * 40


def test_arrow_gives_the_same():
    found = inflected.tagger().tag_arrow(pa.array([TEXT, None, ""]), fields=["lemma", "feats"])
    assert found.to_pylist() == [[{"lemma": a, "feats": b} for a, b in PAIRS], None, []]


def test_arrow_has_nulls_for_a_model_without_features():
    found = wordclass.load().tag_arrow(["北京", "Dogs"], fields=["feats"]).to_pylist()
    assert [tokens[0]["feats"] is None for tokens in found] == [True, False]


def test_every_format_writes_them(model):
    def written(format):
        return output_of("tag", "--model", model, "--to", format, "--fields", "lemma,feats", TEXT)

    tokens = [each for line in written("jsonl").splitlines() for each in json.loads(line)["tokens"]]

    assert tokens == [{"lemma": lemma, "feats": feats} for lemma, feats in PAIRS]
    assert rows(written("vertical")) == CELLS
    assert [item.split("/") for item in written("slash").split()] == CELLS
    assert rows(written("tsv")) == [["lemma", "feats"], *CELLS]


def test_conllu_from_raw_text_has_them(model):
    output = output_of("tag", "--model", model, "--to", "conllu", TEXT)
    assert [[row[2], row[5]] for row in rows(output)] == CELLS


def test_fields_choose_the_columns_that_conllu_fills(model):
    output = output_of("tag", "--model", model, "--to", "conllu", "--fields", "form,lemma", TEXT)
    assert [row[2:6] for row in rows(output)] == [[lemma, "_", "_", "_"] for lemma, _ in CELLS]


def test_conllu_keeps_its_own_unless_they_are_named(model, tmp_path):
    stale = [[(word[0], "old", *word[2:4], "Old=Yes") for word in each] for each in SENTENCES]
    path = inflected.write(tmp_path / "a.conllu", stale)
    line = "tag", "--model", model, "-i", path, "--to", "conllu"
    right = inflected.write(tmp_path / "b.conllu", SENTENCES).read_text()

    assert output_of(*line) == path.read_text()
    assert output_of(*line, "--fields", "feats,lemma") == right
    assert [row[2] for row in rows(output_of(*line, "--fields", "feats"))] == ["old"] * len(WORDS)


def test_a_tables_new_column_can_hold_them(model, tmp_path):
    (tmp_path / "a.csv").write_text(f"id,body\n1,{TEXT}\n")
    options = "-i", tmp_path / "a.csv", "--column", "body", "--fields", "lemma,feats"

    _, row = csv.reader(io.StringIO(output_of("tag", "--model", model, *options)))

    assert [item.split("/") for item in row[-1].split()] == CELLS


@pytest.mark.parametrize(
    "options",
    [
        ["conllu"],
        ["jsonl", "--fields", "text,tag,lemma,feats"],
        ["tsv", "--fields", "sentence,feats,text,lemma,tag"],
    ],
)
@pytest.mark.parametrize("name", ["toy", "en"])
def test_what_is_written_reads_back_for_training(name, options, model, tmp_path):
    text = TEXT if name == "toy" else 'He said "it\'s 3.50, +1 or 1/2", and that was true.'
    model = model if name == "toy" else name
    output_of("tag", "--model", model, "-o", tmp_path / "corpus", "--to", *options, text)
    doc, read = wordclass.load(model).tag(text), as_corpus(tmp_path / "corpus").columns

    found = {name: [values[i] for i in ids] for name, (values, ids) in read.items()}

    assert found["lemma"] == doc.lemmas
    assert [each.lstrip("_") for each in found["feats"]] == doc.feats


@pytest.mark.parametrize("format", ["slash", "vertical"])
@pytest.mark.parametrize(
    "fields", ["text,tag,lemma", "text,lemma,tag", "text,tag,feats", "text,lemma"]
)
@pytest.mark.parametrize("start", ["", "1 "])
def test_formats_that_do_not_name_their_fields_are_not_misread(format, fields, start, tmp_path):
    text = start + "dog ran home, and the cats sat on the mat with her."
    output_of("tag", "-o", tmp_path / "corpus", "--to", format, "--fields", fields, text)
    if format == "vertical" and "tag" in fields:
        expected = [(token.text, token.tag) for token in wordclass.tag(text)]
        assert list(wordclass.read_corpus(tmp_path / "corpus")) == [expected]
    else:
        with pytest.raises(wordclass.DataError, match="corpus"):
            wordclass.read_corpus(tmp_path / "corpus")


def test_words_with_slashes_and_tags_that_are_words_are_still_read(tmp_path):
    (tmp_path / "a").write_text("and/or/CC km/h/NN 1/2/CD ./.\n")
    (tmp_path / "b").write_text("a/det noun/noun is/verb no/det verb/noun or/conj adverb/noun\n")

    assert wordclass.read_corpus(tmp_path / "a")[0][:2] == [("and/or", "CC"), ("km/h", "NN")]
    assert wordclass.read_corpus(tmp_path / "b")[0][1] == ("noun", "noun")


def test_plain_tagging_imports_none_of_it():
    code = """if True:
        import sys, wordclass
        def loaded(): return [m for m in sys.modules if "morphology" in m or ".annotation" in m]
        doc = wordclass.tag("Dogs barked.")
        list(doc), str(doc), doc.forms
        print(loaded(), doc.lemmas[0], bool(loaded()), "numpy" in sys.modules)
    """
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("[] dog True False\n", "")


def test_scores_follow_the_rules_of_conll_2018(tmp_path):
    gold = [list(map(list, each)) for each in SENTENCES[:2]]
    first = gold[0]
    first[0][1], first[1][1], first[2][1] = "", "wrong", first[2][1].upper()
    first[0][4] += "|Typo=Yes"
    first[1][4] = "|".join(first[1][4].split("|")[::-1])
    first[2][4] = ""
    report = wordclass.evaluate(inflected.tagger(), inflected.write(tmp_path / "a.conllu", gold))

    assert scores(report) == pytest.approx((10 / 12, 11 / 12))


def test_scores_of_raw_text_are_f1(tmp_path):
    path = inflected.write(tmp_path / "a.conllu", SENTENCES[:1])
    # Two of the six words become one, whose lemma and features count for nothing.
    tagger = inflected.tagger().with_dictionary({" ".join(WORDS[3:5]): "N"})

    f1 = wordclass.evaluate(tagger, path, raw=True).to_dict()["f1"]

    assert [f1["words"], f1["lemma"], f1["feats"]] == pytest.approx([2 * 4 / (6 + 5)] * 3)


def test_what_the_corpus_or_the_model_lacks_is_not_scored(tmp_path):
    path = inflected.write(tmp_path / "a.conllu", SENTENCES, blank=[1])
    report = wordclass.evaluate(inflected.tagger(), path)
    without = wordclass.evaluate(inflected.trained(SENTENCES, morphology="none"), path)

    assert scores(report) == (None, 1)
    assert scores(without) == (None, None)


@pytest.mark.parametrize(
    ("name", "shown", "absent"),
    [
        ("Case=Nom", ["Case=Nom", "nominative"], "Case=Acc"),
        ("case", ["Case=Nom", "Case=Acc"], "Number"),
        ("Case=Acc|Number=Plur", ["accusative", "plural"], "Case=Nom"),
    ],
)
def test_the_tags_command_explains_features(name, shown, absent):
    output = output_of("tags", name)
    assert [each for each in [*shown, absent] if each in output] == shown


def test_an_unknown_feature_is_bad_usage():
    assert run("tags", "Case=Nom|Colour=Red").status == 2


def test_every_feature_of_en_is_explained():
    bundles = wordclass.load("en")._engine.models[0].morphology("feats").bundles
    features = {feature for bundle in bundles[1:] for feature in bundle.split("|")}
    meanings = {each: str(universal_features.describe(each)) for each in features}

    assert "Number=Plur" in features
    assert [each for each, text in meanings.items() if text == "[]" or "bank's own" in text] == []
