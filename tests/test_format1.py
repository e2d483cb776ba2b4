"""Model files that commit 51dc61e saved keep working. Never renew them to make a test pass."""

import hashlib
import json
import lzma
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import wordclass

FOLDER = Path(__file__).parent / "data" / "format1"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


@pytest.fixture(params=EXPECTED)
def name(request):
    return request.param


@pytest.fixture
def path(name, tmp_path):
    path = tmp_path / f"{name}.wcm"
    path.write_bytes(lzma.decompress((FOLDER / f"{name}.wcm.xz").read_bytes()))
    return path


def assert_tags_as_recorded(tagger, name):
    for words, tags, upos, confidences in EXPECTED[name]["given"]:
        doc = tagger.tag_words(words)
        assert (doc.words, doc.tags, doc.upos) == (words, tags, upos)
        assert doc.confidences == pytest.approx(confidences, abs=1e-4)


def assert_cuts_as_recorded(tagger, name):
    text = EXPECTED[name]["text"]
    doc = tagger.tag(text)
    assert [sentence.words for sentence in doc.sentences] == EXPECTED[name]["sentences"]
    assert [text[token.start : token.end] for token in doc] == doc.words


def assert_card_as_recorded(path, name, but=()):
    """A card may gain entries, but loses none."""
    command = [sys.executable, "-m", "wordclass", "info", "--json", "--model", str(path)]
    found = json.loads(subprocess.check_output(command))
    for card, recorded in zip(found.get("models", [found]), EXPECTED[name]["cards"], strict=True):
        keys = recorded.keys() - set(but)
        assert {key: card.get(key) for key in keys} == {key: recorded[key] for key in keys}


def test_every_file_has_its_record():
    assert {path.name.removesuffix(".wcm.xz") for path in FOLDER.glob("*.xz")} == EXPECTED.keys()


def test_the_file_is_the_one_that_was_saved(path, name):
    assert hashlib.sha256(path.read_bytes()).hexdigest() == EXPECTED[name]["cards"][0]["sha256"]


def test_it_keeps_its_card(path, name):
    assert_card_as_recorded(path, name)


def test_it_tags_given_words_as_it_did(path, name):
    assert_tags_as_recorded(wordclass.load(path), name)


def test_it_cuts_raw_text_as_it_did(path, name):
    assert_cuts_as_recorded(wordclass.load(path), name)


def test_it_explains_its_tags(path, name):
    tagger = wordclass.load(path)

    for words, tags, _, _ in EXPECTED[name]["given"]:
        tokens = tagger.explain(words).to_dict()["tokens"]
        assert [token["tag"] for token in tokens] == tags
        assert all(token["candidates"] for token in tokens if token["reason"] == "scored")
    for paragraph in EXPECTED[name]["text"].split("\n\n"):
        tokens = tagger.explain(paragraph).to_dict()["tokens"]
        assert [token["tag"] for token in tokens] == tagger.tag(paragraph).tags


def test_it_survives_saving_and_pickling(path, name, tmp_path):
    tagger, copy = wordclass.load(path), tmp_path / "copy" / path.name
    copy.parent.mkdir()

    tagger.save(copy)

    assert_card_as_recorded(copy, name, but=["size", "sha256"])
    for again in (wordclass.load(copy), pickle.loads(pickle.dumps(tagger))):
        assert_tags_as_recorded(again, name)
        assert_cuts_as_recorded(again, name)
