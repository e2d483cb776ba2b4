"""``wordclass train`` and ``wordclass info``."""

import hashlib
import json
import re
from pathlib import Path

import pytest
from command import output_of, run

import wordclass
from wordclass.readers import corpus as readers
from wordclass.readers.corpus import as_corpus

CORPUS = "we/PRON like/VERB fish/NOUN\nthey/PRON fish/VERB\nthe/DET café/NOUN opens/VERB\n" * 5


@pytest.fixture(autouse=True)
def in_folder_with_corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.txt").write_text(CORPUS, encoding="utf-8")
    Path("dev.txt").write_text("they/PRON like/VERB fish/NOUN\n")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"features": "basic", "epochs": 2, "seed": 7},
        {"algorithm": "hmm", "order": 2, "smoothing": "add-one"},
        {"algorithm": "unigram"},
    ],
)
def test_the_command_writes_the_model_that_the_library_does(options):
    flags = [part for name, value in options.items() for part in (f"--{name}", value)]
    wordclass.train("train.txt", **options).save("library.wcm")

    assert run("train", "train.txt", "-o", "command.wcm", *flags) == (0, "", "wrote command.wcm\n")
    assert Path("command.wcm").read_bytes() == Path("library.wcm").read_bytes()


def test_dev_accuracy_is_reported_for_each_epoch_and_drawn():
    options = ["--dev", "dev.txt", "--epochs", 3, "--html", "curve.html"]

    result = run("train", "train.txt", "-o", "m.wcm", *options)

    reported = re.findall(r"epoch (\d): dev accuracy ([\d.]+%)", result.err)
    curve = wordclass.load("m.wcm")._engine.models[0].card["learning_curve"]
    assert reported == [(str(epoch), f"{score:.2%}") for epoch, score in enumerate(curve, 1)]
    assert len(reported) == 3
    assert "learning curve" in Path("curve.html").read_text(encoding="utf-8").lower()


def test_a_model_without_epochs_is_scored_on_dev_once():
    command = ["train", "toy", "--algorithm", "unigram", "-o", "m.wcm", "--dev"]

    assert run(*command, "missing.txt").status == 1
    assert not Path("m.wcm").exists()
    assert f"dev accuracy {16 / 17:.2%}" in run(*command, "toy").err


def test_encoding_and_labelled_text_reach_the_trainer():
    Path("old.txt").write_bytes(CORPUS.encode("cp1252"))
    arguments = ["train", "old.txt", "--labelled", "dev.txt", "-o", "m.wcm"]

    assert "--encoding" in run(*arguments).err
    assert run(*arguments, "--encoding", "cp1252").status == 0
    card = json.loads(output_of("info", "--model", "m.wcm", "--json"))
    assert [part["model_labelled"] for part in card["training_data"]] == [False, True]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("-o nowhere/m.wcm", 1, "cannot write nowhere/m.wcm"),
        ("-o .", 1, "cannot write ."),
        ("-o m.wcm --dev dev.txt --html nowhere/a.html", 1, "cannot write nowhere/a.html"),
        ("-o ./train.txt", 2, "both an input and an output"),
        ("-o dev.txt --dev dev.txt", 2, "both an input and an output"),
        ("-o dev.txt --labelled dev.txt", 2, "both an input and an output"),
        ("-o m.wcm --dev dev.txt --html dev.txt", 2, "both an input and an output"),
        ("-o m.wcm --dev dev.txt --html m.wcm", 2, "the same file"),
        ("-o m.wcm --html a.html", 2, "--dev"),
    ],
)
def test_a_bad_output_is_refused_before_training(arguments, status, message, monkeypatch):
    monkeypatch.setattr("wordclass.train", lambda *_, **__: pytest.fail("trained"))

    result = run("train", "train.txt", *arguments.split())

    assert result.status == status
    assert message in result.err
    assert sorted(path.name for path in Path().iterdir()) == ["dev.txt", "train.txt"]


@pytest.mark.parametrize("options", ["--order 2", "--algorithm hmm --epochs 3", "--epochs 0"])
def test_an_option_that_does_not_apply_is_bad_usage(options):
    assert run("train", "train.txt", "-o", "m.wcm", *options.split()).status == 2


def test_a_bad_corpus_leaves_the_old_model():
    Path("m.wcm").write_text("old")
    Path("bad.txt").write_text(f"{CORPUS}no/DET tag here/ADV\n", encoding="utf-8")

    result = run("train", "bad.txt", "-o", "m.wcm")

    assert result.status == 1
    assert "bad.txt, line 16" in result.err
    assert Path("m.wcm").read_text() == "old"


def test_a_warning_about_the_corpus_is_one_line():
    Path("mixed.txt").write_text("a/DT dog/NN\na/DT cat/nn\n")

    lines = run("train", "mixed.txt", "--algorithm", "unigram", "-o", "m.wcm").err.splitlines()

    assert len(lines) == 2
    assert lines[0].startswith("wordclass: warning: mixed.txt")


def test_info_shows_the_card_and_identifies_the_file():
    wordclass.train("train.txt", algorithm="hmm").save("m.wcm")
    data = Path("m.wcm").read_bytes()

    lines = output_of("info", "--model", "m.wcm").splitlines()

    assert lines[:4] == ["model: m", "algorithm: hmm", "tag set: Universal", "tags: 4"]
    assert f"({len(data):,} bytes)" in lines[4]
    assert lines[5] == f"SHA-256: {hashlib.sha256(data).hexdigest()}"
    assert {"training data:", "  - name: train.txt", "    words: 40"} <= set(lines)


def test_info_on_auto_shows_both_models():
    assert re.findall("(?m)^model: (.*)", output_of("info")) == ["en", "zh"]


def test_a_chinese_hmm_with_a_segmenter_tags_raw_text():
    run("train", "toy-zh", "--algorithm", "hmm", "--segmenter", "auto", "-o", "m.wcm")
    sentence = as_corpus("toy-zh")[0]

    output = output_of("tag", "".join(word for word, _ in sentence), "--model", "m.wcm")

    assert output.split() == [f"{word}/{tag}" for word, tag in sentence]


@pytest.mark.parametrize("algorithm", ["perceptron", "hmm"])
@pytest.mark.parametrize("page", [[], ["--html", "report.html"]])
def test_dev_is_read_once(algorithm, page, monkeypatch):
    opened, open_text = [], readers.open_text
    monkeypatch.setattr(
        readers, "open_text", lambda path, *rest: opened.append(path) or open_text(path, *rest)
    )

    result = run("train", "train.txt", "--algorithm", algorithm, "--dev=dev.txt", "-o=m.wcm", *page)

    assert "dev accuracy 100.00%" in result.err
    assert sorted(opened) == ["dev.txt", "train.txt"]
