import gc
import random

import pytest
import toys

import wordclass
from wordclass import ModelError, Tagger
from wordclass.dictionary.index import Dictionary, build_dictionary
from wordclass.engine.engine import Engine
from wordclass.language.scripts import scripts_in
from wordclass.model import Model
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


def damaged(section, generator):
    settings, arrays = dict(section.settings), dict(section.arrays)
    if settings and (not arrays or generator.random() < 0.2):
        wrong = [None, -1, 0, 1, 2**40, 1e300, float("nan"), "", [], [[]], {}]
        settings[generator.choice(sorted(settings))] = generator.choice(wrong)
        return Section(settings, arrays)
    name = generator.choice(sorted(arrays))
    data = arrays[name] = bytearray(arrays[name])
    if generator.random() < 0.2:
        del data[generator.randrange(len(data) + 1) // 16 * 16 :]
    for _ in range(min(len(data), generator.choice([1, 30, 1000]))):
        data[generator.randrange(len(data))] = generator.choice([0, 1, 0x7F, 0x80, 0xFF])
    return Section(settings, arrays)


@pytest.mark.parametrize("algorithm", ["perceptron", "hmm", "unigram"])
@pytest.mark.parametrize("toy", [toys.english, toys.chinese])
def test_damage_behind_a_good_checksum_gives_an_error_or_an_answer(toy, algorithm, rounds=150):
    generator = random.Random(5)
    text = "The cat can fish in New York, Mr. Zork. 我们喜欢精美的礼物。他在上海。"
    header, whole = toy(algorithm)._engine.models[0].contents()
    whole["dictionary"] = build_dictionary(
        ["New York", "美的", "cat"], ["n", None, False], False
    ).section
    refusals = 0
    for name in generator.choices(sorted(whole), k=rounds):
        sections = whole | {name: damaged(whole[name], generator)}
        try:
            model = Model.from_contents(header, sections, "toy")
            doc = Tagger(Engine([model], None, Dictionary(sections["dictionary"]))).tag(text)
        except ModelError:
            refusals += 1
        else:
            assert "".join("".join(doc.words).split()) == "".join(text.split())
            assert len(list(doc)) == len(doc.tags)
    assert 0 < refusals < rounds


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
