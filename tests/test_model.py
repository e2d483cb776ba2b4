import gc

import pytest
import toys

import wordclass
from wordclass import ModelError
from wordclass.language.scripts import scripts_in
from wordclass.modelfile import write_model
from wordclass.section import Section
from wordclass.training.train import scripts_of


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"labels": None}, "labels are not pairs"),
        ({"labels": [["NN"]]}, "labels are not pairs"),
        ({"labels": [["NN", 1]]}, "labels are not pairs"),
        ({"labels": []}, "0 labels"),
        ({"labels": [["NN", "NOUN"]] * 9000}, "9,000 labels"),
        ({"scripts": [256]}, "scripts"),
        ({"tagset": ["penn"]}, "tag set"),
        ({"notes": [[[[[[[[[[1]]]]]]]]]]}, "nested too deeply"),
        ({"models": [1, 2]}, "list of models"),
        ({"models": [["a", 1], ["b", 2]], "router": []}, "header"),
        ({"models": [["a", 1], ["b", 2]], "router": [[2, 2]]}, "list of models"),
    ],
)
def test_a_bad_header_is_refused_with_the_file_named(tmp_path, change, cause):
    header, sections = toys.english()._engine.models[0].contents()
    write_model(tmp_path / "bad.wcm", header | change, sections)
    with pytest.raises(ModelError, match=rf"bad\.wcm is not a usable model: .*{cause}"):
        wordclass.load(tmp_path / "bad.wcm")


def dictionary(words, values, tags=()):
    return Section({"tags": list(tags)}, {"words": words, "values": values})


@pytest.mark.parametrize(
    ("name", "section", "cause"),
    [
        ("tagger", None, "needs a tagger"),
        ("sentences", None, "sentence model"),
        ("tagger", Section({"algorithm": "crf"}, {}), "no algorithm 'crf'"),
        ("folding", Section({}, {}), "missing"),
        ("dictionary", dictionary(b"\xff\n", b"\2\0"), "words are damaged"),
        ("dictionary", dictionary(b"a\nb\n", b"\2\0"), "1 items, not 2"),
        ("dictionary", dictionary(b"a\n", b"\3\0"), "damaged entry"),
        ("dictionary", dictionary(b"a" * 999 + b"\n", b"\1\0"), "damaged entry"),
        ("dictionary", dictionary(b"a\n", b"\3\0", [5]), "tags are damaged"),
    ],
)
def test_a_bad_section_is_refused_with_the_file_named(tmp_path, name, section, cause):
    header, sections = toys.english()._engine.models[0].contents()
    sections = {key: value for key, value in (sections | {name: section}).items() if value}
    write_model(tmp_path / "bad.wcm", header, sections)
    with pytest.raises(ModelError, match=rf"bad\.wcm is not a usable model: .*{cause}"):
        wordclass.load(tmp_path / "bad.wcm")


def test_an_unknown_name_lists_the_bundled_models():
    with pytest.raises(ModelError, match=r"no model file english, .* auto, en, zh, zh-ud"):
        wordclass.load("english")


def test_a_model_goes_by_the_name_of_its_file(tmp_path):
    toys.english().save(tmp_path / "legal.wcm")
    assert wordclass.load(tmp_path / "legal.wcm").tag("A cat").model == "legal"


def test_a_stray_word_does_not_make_its_script_known():
    (cyrillic,) = scripts_in("да")
    assert cyrillic in scripts_of(["yes", "да"])
    assert cyrillic not in scripts_of([f"w{i}" for i in range(10_000)] + ["да"])


def test_changing_a_card_does_not_change_its_model():
    (model,) = toys.english()._engine.models
    before = model.contents()[0]

    model.card["settings"]["epochs"] = 0
    model.card["training_data"].clear()
    model.contents()[0]["scripts"].clear()

    assert model.contents()[0] == before
    assert all([before["settings"]["epochs"], before["training_data"], before["scripts"]])


def test_a_models_parts_cannot_be_replaced():
    (model,) = toys.english()._engine.models

    with pytest.raises(AttributeError, match="tokenizer cannot be changed"):
        model.tokenizer = None


def test_discarded_taggers_leave_one_set_of_caches():
    tagger = wordclass.train(toys.sentences(toys.ENGLISH))
    kinds = (
        type(tagger._engine.models[0].tagger.new_decoder()),
        type(tagger._engine.models[0].tokenizer.new_tokenizer()),
    )

    def kernels():
        gc.collect()
        return sum(type(each) in kinds for each in gc.get_objects())

    before = kernels()
    taggers = [tagger.with_dictionary({f"term {number}": "NN"}) for number in range(10)]
    assert all(each.tag("The dog barks.").tags for each in taggers)
    assert kernels() == before + 20

    del taggers

    assert kernels() == before + 2
