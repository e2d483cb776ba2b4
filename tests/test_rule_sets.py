"""A model holds its own switches and word lists, so nothing outside it changes how it cuts text."""

import hashlib
import json
from pathlib import Path

import pytest

import wordclass
from wordclass import modelfile
from wordclass.errors import ModelError
from wordclass.language import rule_sets
from wordclass.section import Section

TEXT = "Dr. Li can't open a.pdf at 9pm"
WORDS = ["Dr.", "Li", "ca", "n't", "open", "a.pdf", "at", "9", "pm"]


def trained():
    return wordclass.train([[("the", "DT"), ("dog", "NN")]], "unigram")


@pytest.fixture
def save(tmp_path, monkeypatch):
    """Saves a model in a format, with changes to its tokenizer's settings."""

    def save(version, **changes):
        path = tmp_path / "model.wcm"
        trained().save(path)
        header, sections = modelfile.read_model(path)
        settings = {"kind": "spaced", "rules": "english"}
        if version > 1:
            settings = sections["sentences"].settings
        sections["sentences"] = Section(settings | changes, {})
        with monkeypatch.context() as patch:
            patch.setattr(modelfile, "FORMAT_VERSION", version)
            modelfile.write_model(path, header, sections)
        return path

    return save


@pytest.mark.parametrize("version", [1, 2])
def test_editing_the_rule_sets_changes_only_new_models(version, save, tmp_path, monkeypatch):
    path = save(version)
    edited = json.loads(rule_sets.RULE_SETS.read_bytes())
    edited["generic"]["words"] = {}
    edited["english"] |= {"split_units": False, "words": {}}
    monkeypatch.setattr(rule_sets, "RULE_SETS", tmp_path / "edited.json")
    rule_sets.RULE_SETS.write_text(json.dumps(edited))

    assert " ".join(trained().tokenize(TEXT)) == "Dr . Li can't open a . pdf at 9pm"
    assert wordclass.load(path).tokenize(TEXT) == WORDS


def test_the_rules_of_format_1_are_never_edited():
    frozen = json.loads(Path(wordclass.__file__).with_name("format1_rules.json").read_bytes())
    assert hashlib.sha256(json.dumps(frozen).encode()).hexdigest().startswith("f45f9f0a43467f90")


def test_a_format_1_model_keeps_its_own_words_and_hyphens(save):
    tagger = wordclass.load(save(1, split_hyphens=False, words={"title": "hr"}))
    assert tagger.tokenize("Hr. Li-Wu and Dr. Wu") == ["Hr.", "Li-Wu", "and", "Dr.", "Wu"]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    "damage",
    [
        {"split_hyphens": "yes"},
        {"ordinal_dot": None},
        {"words": []},
        {"words": {"title": 1}},
        {"words": {"elvish": ""}},
        {"words": {"fused": "gonna"}},
        {"words": {"fused": "|gonna"}},
    ],
)
def test_damaged_settings_are_refused(save, version, damage):
    with pytest.raises(ModelError, match=r"model\.wcm"):
        wordclass.load(save(version, **damage))


@pytest.mark.parametrize("rules", ["elvish", 3, [], None])
def test_an_unknown_rule_set_of_format_1_is_refused(save, rules):
    with pytest.raises(ModelError, match=r"model\.wcm"):
        wordclass.load(save(1, rules=rules))
