import json

import pytest
import toys

import wordclass
from wordclass.analysis.evaluation import compare
from wordclass.cli import main
from wordclass.model import Model

# A unigram model of this says: the DT, dog NN, dogs NNS, runs VBZ, fish NN, and NN for the unseen.
TRAIN = """the/DET|DT dog/NOUN|NN runs/VERB|VBZ ./PUNCT|.
the/DET|DT fish/NOUN|NN runs/VERB|VBZ ./PUNCT|.
fish/NOUN|NN ./PUNCT|.
dog/NOUN|NN
dog/NOUN|NN
dogs/NOUN|NNS fish/VERB|VBP ./PUNCT|."""
TEST = """the/DET|DT cat/NOUN|NN runs/VERB|VBZ ./PUNCT|.
dogs/NOUN|NNS fish/VERB|VBP ./PUNCT|.
cats/NOUN|NNS fish/VERB|VBP ./PUNCT|."""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="corpus.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return save


@pytest.fixture
def unigram(saved):
    return wordclass.train(saved(TRAIN, "train.txt"), "unigram")


def conllu(*sentences):
    """Sentences of word/UPOS/XPOS items; + joins a word to the next, and ¶ starts a paragraph."""
    lines = []
    for sentence in sentences:
        lines += ["# newpar"] * sentence.startswith("¶")
        for number, item in enumerate(sentence.removeprefix("¶").split(), 1):
            word, upos, xpos = item.removesuffix("+").split("/")
            space = "SpaceAfter=No" if item.endswith("+") else "_"
            lines.append("\t".join([str(number), word, "_", upos, xpos, *"____", space]))
        lines.append("")
    return "\n".join(lines) + "\n"


def test_every_figure_matches_a_count_by_hand(unigram, saved):
    report = wordclass.evaluate(unigram, saved(TEST)).to_dict()

    assert (report["words"], report["sentences"], report["scored"]) == (10, 3, "tag")
    assert report["accuracy"] == report["tag_accuracy"] == pytest.approx(7 / 10)
    assert report["upos_accuracy"] == pytest.approx(8 / 10)
    assert report["sentence_accuracy"] == pytest.approx(1 / 3)
    assert report["known"] == {"words": 8, "accuracy": 6 / 8}
    assert report["unseen"] == {"words": 2, "accuracy": 1 / 2}
    assert report["ambiguous"] == {"words": 2, "accuracy": 0}
    assert report["interval"] == pytest.approx([1 / 3, 1])
    assert report["notes"] == []
    by_tag = {row["tag"]: (row["precision"], row["recall"], row["f1"]) for row in report["tags"]}
    assert by_tag["NN"] == pytest.approx((1 / 4, 1, 2 / 5))
    assert by_tag["NNS"] == pytest.approx((1, 1 / 2, 2 / 3))
    assert by_tag["VBP"] == (None, 0, 0)
    first, second = report["confusions"]
    assert (first["gold"], first["predicted"], first["count"]) == ("VBP", "NN", 2)
    assert second["examples"] == [{"sentence": 3, "before": "", "word": "cats", "after": "fish ."}]


def test_calibration_uses_each_words_own_confidence(unigram):
    # "fish" is NN two times in three.
    report = wordclass.evaluate(unigram, [[("fish", "NN"), ("fish", "VBP"), ("the", "DT")]])

    assert report.to_dict()["calibration"]["error"] == pytest.approx(2 / 3 * (2 / 3 - 1 / 2))


def test_scores_repeat_exactly_and_are_json(unigram, saved):
    first, second = (wordclass.evaluate(unigram, saved(TEST)).scores() for _ in range(2))

    assert json.dumps(first, allow_nan=False) == json.dumps(second)


def test_another_tag_set_is_scored_on_universal_tags_and_says_so(unigram, saved):
    corpus = saved(conllu("the/DET/ART dog/NOUN/SUBST fish/VERB/VFIN ./PUNCT/STOP"))

    report = wordclass.evaluate(unigram, corpus)

    assert (report.accuracy, report.to_dict()["tag_accuracy"]) == (3 / 4, None)
    assert "Penn tag set and the corpus has another tag set (ART, STOP" in str(report)
    assert "Universal tags are scored" in str(report)


def test_a_known_tag_set_with_one_column_is_mapped(unigram):
    report = wordclass.evaluate(unigram, [[("dog", "n"), ("runs", "v"), (".", "w"), ("x", "v")]])

    assert report.accuracy == 3 / 4
    assert "PKU" in str(report) and "mapped" in str(report)


def test_tag_sets_with_nothing_in_common_are_refused(unigram):
    with pytest.raises(wordclass.DataError, match=r"cannot be scored.*another tag set \(Subst"):
        wordclass.evaluate(unigram, [[("dog", "Subst"), ("runs", "Vfin")]])


def test_a_model_of_an_unknown_tag_set_has_no_universal_score():
    corpus = [[("dog", "Subst"), ("runs", "Vfin")]]

    report = wordclass.evaluate(wordclass.train(corpus, "unigram"), corpus).to_dict()

    assert (report["accuracy"], report["upos_accuracy"]) == (1, None)


def test_missing_labels_are_left_out(unigram, saved):
    corpus = saved(conllu("the/DET/DT dog/NOUN/_ fish/_/VBP", "fish/_/_"))

    report = wordclass.evaluate(unigram, corpus).to_dict()

    assert (report["words"], report["tag_accuracy"], report["upos_accuracy"]) == (2, 1 / 2, 1)
    assert report["notes"] == ["Words with no label to score are left out: 2."]
    assert next(row for row in report["tags"] if row["tag"] == "NN")["precision"] == 0


def test_a_corpus_without_xpos_is_scored_on_upos(unigram, saved):
    report = wordclass.evaluate(unigram, saved(conllu("dogs/NOUN/_ runs/VERB/_"))).to_dict()

    assert (report["scored"], report["accuracy"], report["calibration"]) == ("upos", 1, None)


def test_raw_text_is_scored_by_spans(unigram, saved):
    # The tagger cuts "the dog" in two, keeps "dogfish" whole, and finds no sentence end after it.
    corpus = conllu(
        "¶the~dog/NOUN/NN runs/VERB/VBZ+ ./PUNCT/.",
        "¶dog/NOUN/NN+ fish/NOUN/NN",
        "fish/VERB/VBP+ ./PUNCT/.",
    ).replace("~", " ")

    report = wordclass.evaluate(unigram, saved(corpus), raw=True).to_dict()

    # Seven words in the corpus and seven given: four spans agree, and three of their tags.
    expected = {"words": 4 / 7, "sentences": 2 * 1 / (3 + 2), "tag": 3 / 7, "upos": 3 / 7}
    assert report["f1"] == pytest.approx(expected)
    assert report["confusions"][0]["predicted"] is None


@pytest.mark.parametrize(("names", "words"), [("joined", 2), ("split", 3)])
def test_names_are_joined_for_a_model_that_joins_them(names, words):
    tagger = wordclass.train([[("王小明", "nr"), ("来", "v"), ("去", "v")]], "unigram")
    (model,) = tagger._engine.models
    card = {**model.card, "names": names}
    tagger = toys.tagger_of(
        Model(card, model.tagger, model.tokenizer, model.folding, model.scripts)
    )

    report = wordclass.evaluate(tagger, [[("王", "nr"), ("小明", "nr"), ("来", "v")]])

    assert report.to_dict()["words"] == words
    assert report.accuracy == (1 if names == "joined" else 1 / 3)
    assert ("names are joined" in str(report)) == (names == "joined")


def test_a_comparison_tests_each_pair(unigram, saved):
    corpus = saved("\n".join([TEST] * 10))
    better = wordclass.train(corpus, "unigram")

    pairs = compare({"a": unigram, "b": better, "c": unigram}, corpus).to_dict()["comparisons"]

    assert [pair["difference"] for pair in pairs] == pytest.approx([0.3, 0, -0.3])
    assert pairs[0]["p_value"] < 0.001 and pairs[1]["p_value"] == 1


def test_models_with_different_columns_are_compared_on_universal_tags(unigram, saved):
    universal = wordclass.train(saved(TRAIN, "train.txt"), "unigram", tags="upos")

    models = compare({"both": unigram, "upos": universal}, saved(TEST)).to_dict()["models"]

    assert [(model["scored"], model["accuracy"]) for model in models] == [("upos", 0.8)] * 2


def test_the_command_prints_tables_or_json_and_writes_a_page(unigram, saved, tmp_path, capsys):
    model, page = str(tmp_path / "m.wcm"), tmp_path / "report.html"
    unigram.save(model)
    command = ["evaluate", saved(TEST), "--model", model]

    assert main([*command, "--json", "--html", str(page)]) == 0
    assert json.loads(capsys.readouterr().out)["accuracy"] == 0.7
    assert "70.00%" in page.read_text(encoding="utf-8")
    assert main([*command, "--html", command[1]]) == 2
    assert main([*command, "--model", model]) == 0
    output = capsys.readouterr().out
    assert output.count("70.00%") == 2 and "may be chance" in output and "\x1b" not in output


def test_a_name_in_place_of_a_tagger_is_a_type_error():
    with pytest.raises(TypeError, match="takes a Tagger first"):
        wordclass.evaluate("en", "toy")


def test_changing_the_list_of_reports_does_not_change_a_comparison():
    comparison = compare({name: wordclass.train("toy", name) for name in ("unigram", "hmm")}, "toy")

    comparison.reports.pop()

    assert len(comparison.reports) == len(comparison.to_dict()["models"]) == 2


def test_results_show_only_what_the_manual_does(unigram):
    comparison = compare({"a": unigram, "b": unigram}, [[("dog", "NN")]])

    def public(result):
        return {name for name in dir(result) if not name.startswith("_")}

    assert public(comparison) == {"reports", "to_dict", "to_html"}
    assert public(comparison.reports[0]) == {"accuracy", "scores", "to_dict", "to_html"}


def test_sentences_run_on_where_no_paragraphs_are_marked(unigram):
    corpus = [[("dog", "NN")], [("dog", "NN"), (".", ".")], [("Dog", "NN")]]
    report = wordclass.evaluate(unigram, corpus, raw=True).to_dict()

    # "dog dog . Dog" is cut in two, and the second part is right.
    assert report["f1"]["sentences"] == 2 * 1 / (3 + 2)


def test_lines_of_chinese_are_not_scored_as_sentences():
    report = wordclass.evaluate(wordclass.load("zh"), "toy-zh", raw=True).to_dict()

    assert report["f1"]["sentences"] is None
    assert "sentence ends are not scored" in report["notes"][-1]
