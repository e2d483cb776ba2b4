"""Damaged models, corpora, dictionaries and tables give an error or an answer, never a crash.

WORDCLASS_FUZZ_ROUNDS sets the rounds for each kind of file, and WORDCLASS_FUZZ_SEED the first
seed. `.ci/checked` runs this under AddressSanitizer, which stops at any read outside an array.
"""

import contextlib
import copy
import faulthandler
import gzip
import itertools
import lzma
import os
import random
import re
import sys
from pathlib import Path

import contracted
import inflected
import numpy as np
import pytest
import test_refiner
import toys
from command import output_of, run

import wordclass
from wordclass._native.memory import zeroed
from wordclass.cli.info import cards_of, outline
from wordclass.modelfile import read_model, write_model
from wordclass.perceptron.trainer import prepared
from wordclass.readers.corpus import as_corpus
from wordclass.section import Section
from wordclass.writers.formats import FORMATS, Writer

ROUNDS = int(os.environ.get("WORDCLASS_FUZZ_ROUNDS", 12))
FIRST_SEED = int(os.environ.get("WORDCLASS_FUZZ_SEED", 0))
SECONDS_TO_CALL_A_HANG = 120
# Loading refuses most damage. A round tries this often to get a damaged model to the kernels.
TRIES = 100

ENGLISH = """\
Mr./NNP Lee/NNP does/VBZ n't/RB like/VB the/DT fish/NN ./.
The/DT cats/NNS fish/VBP in/IN 1999/CD ,/, e.g./FW at/IN www.example.org/ADD ./.
They/PRP like/VBP fishing/VBG and/CC the/DT well/RB -/HYPH known/VBN cats/NNS !/.
It/PRP 's/VBZ like/IN the/DT U.S./NNP
"""
CHINESE = """\
19980101-01-001-001/m 云南/ns 全面/ad 完成/v 党报/n 发行/vn 任务/n 。/w
[中国/ns 银行/n]nt 发行/v １２/m 种/q 债券/n ，/w 江/nr 泽民/nr 说/v 。/w
我们/r 的/u 书店/n 完成/v 了/u 任务/n ！/w
"""
TEXT = (
    "Mr. Lee doesn't like the fish. The cats fish, e.g. in the U.S. They like\nUnseen words in "
    "1999 at www.example.org!\n\n云南全面完成黨報发行任务。中国银行发行12种债券，C++ 😀\n\n"
    f"Москва \0 {'long' * 30} {'书' * 40}"
)
TEXT += "\n\n这本书是礼物。他喜欢这。"
# Every training word, so that every entry of every table is read.
TEXT += "\n\n" + re.sub(r"/[A-Z.,]+|/[a-z]+ ?", "", ENGLISH + "\n" + CHINESE)
DICTIONARY = "Unseen words\t5\tNNS\nC++\t3\tbrand\n全面完成 v\n发行任务 10\nthe fish 0\n云南\n"
MODELS = {
    "perceptron": (ENGLISH, {}),
    "basic": (ENGLISH, {"features": "basic"}),
    "trigram": (ENGLISH, {"algorithm": "hmm"}),
    "textbook": (ENGLISH, {"algorithm": "hmm", "order": 2, "smoothing": "add-one"}),
    "add-one": (ENGLISH, {"algorithm": "hmm", "smoothing": "add-one"}),
    "unigram": (ENGLISH, {"algorithm": "unigram"}),
    "segmenter": (CHINESE, {}),
    "chinese-hmm": (CHINESE, {"algorithm": "hmm"}),
    "chinese-unigram": (CHINESE, {"algorithm": "unigram"}),
}
TEXT += "\n\n" + inflected.text_of(inflected.sentences(30))
TEXT += "\n\n" + contracted.text_of(contracted.sentences(30))
KINDS = [*MODELS, "dictionary", "two-models", "morphology", "boundaries", "refiner", "prepared"]
ODD_VALUES = [
    *[None, True, "", "x", "\ud800", "hmm", "unspaced", [], [[]], [0], ["x"], {}, {"x": None}],
    *[0, -1, 1, 2, 3, 255, 65_535, 2**31, 2**64, -(2**63), 10**400],
    *[0.0, -1.0, 1e-320, 1e308, float("inf"), float("nan")],
]
ODD_WORDS = [0, 1, 0xFF, 0x7FFF, 0xFFFF, 0x110000, 0x7F800000, 0x7FFFFFFF, 2**31, 2**32 - 1]
ODD_TEXT = [
    *" \t\n\r\0/\\[]\"'_#|-.01,{}:\ufeff\u3000\u2028²😀",
    *["\r\n", "\n\n", "]nt", "1-2", "1.1", "null", "\\u", "\\uD800", "9" * 5000],
]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """A small model file of each kind."""
    folder = tmp_path_factory.mktemp("models")
    taggers = {}
    for kind, (corpus, options) in MODELS.items():
        (folder / "corpus.txt").write_text(corpus * 3, encoding="utf-8")
        taggers[kind] = wordclass.train(folder / "corpus.txt", **options)
    (folder / "terms.txt").write_text(DICTIONARY, encoding="utf-8")
    taggers["dictionary"] = taggers["segmenter"].with_dictionary(folder / "terms.txt")
    taggers["two-models"] = toys.tagger_of(
        *taggers["basic"]._engine.models, *taggers["segmenter"]._engine.models
    )
    taggers["morphology"] = inflected.tagger().with_dictionary({"cats": ("NNS", "cat")})
    taggers["boundaries"] = contracted.tagger()
    taggers["refiner"] = test_refiner.refined()
    model = taggers["perceptron"]._engine.models[0]
    taggers["prepared"] = toys.tagger_of(
        model.replaced(tagger=prepared(model.tagger, TEXT.split(), 1))
    )
    for kind, tagger in taggers.items():
        tagger.save(folder / f"{kind}.wcm")
    return {kind: folder / f"{kind}.wcm" for kind in taggers}


@pytest.fixture
def chances(models, tmp_path, monkeypatch):
    """A generator of random numbers for each round. After a crash, `seed.txt` names the round."""

    def each_round():
        for seed in range(FIRST_SEED, FIRST_SEED + ROUNDS):
            Path("seed.txt").write_text(str(seed))
            print(f"WORDCLASS_FUZZ_SEED={seed}")
            faulthandler.dump_traceback_later(
                SECONDS_TO_CALL_A_HANG, exit=True, file=sys.__stderr__
            )
            yield random.Random(seed)

    # The sanitizer cannot see the edges of mapped pages, where kernels keep their caches.
    for name, module in list(sys.modules.items()):
        if name.startswith("wordclass.") and vars(module).get("zeroed") is zeroed:
            monkeypatch.setattr(module, "zeroed", lambda size: np.zeros(max(size, 1), np.uint8))
    monkeypatch.chdir(tmp_path)
    yield each_round()
    faulthandler.cancel_dump_traceback_later()


def damaged_bytes(data, chance):
    """Cut short, or with up to eight bytes changed, of which half are near the start."""
    if chance.random() < 0.3:
        return data[: chance.randrange(len(data))]
    data = bytearray(data)
    for _ in range(chance.randint(1, 8)):
        place = chance.randrange(min(len(data), chance.choice([4000, len(data)])))
        data[place] = chance.choice([chance.randrange(256), data[place] ^ 1 << chance.randrange(8)])
    return bytes(data)


def damaged_text(text, chance):
    """With pieces dropped, repeated, or replaced by what means something to a reader."""
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 1, 1, 3, 40, len(text)])
        middle = chance.choice(["", text[start:end] * 2, *chance.choices(ODD_TEXT, k=3)])
        text = text[:start] + middle + text[end:]
    data = text.encode()
    return damaged_bytes(data, chance) if data and chance.random() < 0.2 else data


def damaged_array(data, chance):
    data = np.frombuffer(data, np.uint8).copy()
    style = chance.random()
    if style < 0.2 or len(data) < 8:
        size = chance.choice([0, len(data) // 2, 2 * len(data), *(len(data) + 2 ** np.arange(7))])
        return np.resize(data, chance.choice([size, abs(2 * len(data) - size)]))
    width = chance.choice([1, 2, 4, 4, 8])
    items = data[: len(data) // width * width].view(f"u{width}")
    # Most of a hash table is empty, and damage there is never seen.
    places = np.flatnonzero(items) if chance.random() < 0.6 else np.arange(len(items))
    places = places[chance.randrange(4) :: chance.choice([1, 2, 4, 16, len(items)])]
    if style < 0.4:
        items[places] = np.frombuffer(chance.randbytes(width * len(places)), items.dtype)
    elif style < 0.6:
        items[places] += chance.choice([1, 2, 17, 256**width - 1])
    else:
        items[places] = chance.choice([*ODD_WORDS, 2**64 - 1, 2**63 - 1]) % 256**width
    return data


def damage_value(parent, chance):
    """Drop, repeat or replace one value somewhere inside a list or a dict."""
    if not parent:
        return
    key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    value, style = parent[key], chance.random()
    if isinstance(value, dict | list) and value and style < 0.7:
        damage_value(value, chance)
    elif isinstance(value, int | float) and abs(value) < 2**32 and style < 0.5:
        parent[key] = chance.choice([value + 1, value - 1, value * 2, value // 2, -value])
    elif style < 0.85:
        parent[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    elif isinstance(parent, list) and style < 0.93:
        parent.append(value)
    else:
        del parent[key]


def arrays_of(sections):
    """Every array in an allocation of its own, so that the sanitizer sees a step past its end."""
    return {
        (name, key): np.frombuffer(data, np.uint8).copy()
        for name, section in sections.items()
        for key, data in section.arrays.items()
    }


def sections_of(settings, arrays):
    return {
        name: Section(values, {key: data for (part, key), data in arrays.items() if part == name})
        for name, values in settings.items()
    }


def as_bytes(sections):
    return {key: data.tobytes() for key, data in arrays_of(sections).items()}


def damaged_contents(header, sections, chance):
    header, arrays = copy.deepcopy(header), arrays_of(sections)
    settings = {name: copy.deepcopy(section.settings) for name, section in sections.items()}
    for _ in range(chance.choice([1, 1, 2, 4])):
        style = chance.random()
        if style < 0.7:
            key = chance.choice(list(arrays))
            arrays[key] = damaged_array(arrays[key], chance).copy()
        elif style < 0.88 and settings:
            damage_value(chance.choice([*filter(None, settings.values())] or [header]), chance)
        elif style < 0.98:
            damage_value(header, chance)
        elif settings:
            del settings[chance.choice(list(settings))]
    return header, sections_of(settings, arrays)


def assert_nothing_is_lost(doc, text):
    assert all(text[token.start : token.end] == token.text != "" for token in doc)
    tokens = {token.start: token.text for token in doc}
    assert "".join("".join(tokens.values()).split()) == "".join(text.split())


def is_run(path, chance):
    """Whether the model tagged a text. If so, use everything else that its arrays can reach."""
    try:
        tagger = wordclass.load(path)
        doc = tagger.tag(TEXT)
    except wordclass.WordclassError:
        return False
    assert_nothing_is_lost(doc, TEXT)
    assert len(list(doc)) == len(doc.tags) == len(doc.lemmas) == len(doc.feats)
    assert all(0 <= confidence <= 1 for confidence in doc.confidences)
    for model in tagger._engine.models:
        words, names = ["", "\ud800", *doc.words[::5]], model.tagger.labels
        labels, _ = model.tagger.new_decoder().decode_words([words])
        evidence = model.tagger.explain(words, [None] * len(words)).words
        # A perceptron's decoder sums in 16 bits, which damaged weights can overflow.
        if model.tagger.section.settings["algorithm"] != "perceptron":
            assert [word.candidates[0].label for word in evidence] == [names[i] for i in labels]
        assert max(labels) < len(names)
    assert all(w in (t.text, t.form) for w, t in zip(tagger.tokenize(TEXT), doc, strict=True))
    assert len(tagger.tag_words(["", *TEXT.split()]).tags) == len(TEXT.split()) + 1
    Writer(chance.choice(FORMATS)).render(doc)
    assert_nothing_is_lost(tagger.with_dictionary({"fish": "NN", "面完": None}).tag(TEXT), TEXT)
    tagger.explain("The cats like Unseen fish\n\n云南全面完成黨報").to_dict()
    for card in cards_of(path):
        list(outline(card))
    if chance.random() < 0.2:
        with contextlib.suppress(wordclass.WordclassError):
            wordclass.train([[("fish", "NN"), ("云南", "new")]], base=tagger, epochs=1).tag(TEXT)
    return True


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_with_damaged_bytes_is_refused(kind, models, chances):
    data = models[kind].read_bytes()
    for chance in chances:
        if (changed := damaged_bytes(data, chance)) != data:
            Path("m.wcm").write_bytes(changed)
            with pytest.raises(wordclass.ModelError, match=r"m\.wcm"):
                wordclass.load("m.wcm")


@pytest.mark.parametrize("kind", KINDS)
def test_kernels_survive_damage_that_no_checksum_shows(kind, models, chances, monkeypatch):
    contents = read_model(models[kind])

    def is_run_with_damage(chance):
        damaged = damaged_contents(*contents, chance)
        write_model("m.wcm", *damaged)
        with monkeypatch.context() as patch:
            if chance.random() < 0.8:
                patch.setattr("wordclass.engine.saving.read_model", lambda *_, **__: damaged)
            # Damage to the header or the settings alone is tried too, but does not count.
            return is_run("m.wcm", chance) and as_bytes(damaged[1]) != as_bytes(contents[1])

    for chance in chances:
        assert any(is_run_with_damage(chance) for _ in range(TRIES)), "none reached the kernels"


@pytest.mark.parametrize("field", ["lemma", "feats"])
def test_analysers_survive_damage_in_use_and_in_fine_tuning(field, models, chances, monkeypatch):
    header, sections = read_model(models["morphology"])
    corrections = inflected.write(Path("corrected.conllu"), inflected.sentences(6, ["zub", "tark"]))

    def is_run_with_damage(chance):
        _, damaged = damaged_contents({}, {field: sections[field]}, chance)
        contents = header, {**sections, **damaged}
        monkeypatch.setattr("wordclass.engine.saving.read_model", lambda *_, **__: contents)
        try:
            tagger = wordclass.load(models["morphology"])
        except wordclass.ModelError:
            return False
        docs = [tagger.tag(TEXT)]
        with contextlib.suppress(wordclass.ModelError):
            docs.append(wordclass.train(corrections, base=tagger, epochs=1).tag(TEXT))
        for doc in docs:
            assert {type(value) for value in doc.lemmas + doc.feats} == {str}
        return as_bytes(contents[1]) != as_bytes(sections)

    for chance in chances:
        assert any(is_run_with_damage(chance) for _ in range(TRIES)), "none reached the kernels"


def test_analysers_have_room_for_the_most_templates_that_a_model_may_have(models, tmp_path):
    header, sections = read_model(models["morphology"])

    def with_templates(count):
        changed, templates = dict(sections), ["lower-2 suffix2+2"] * count
        for field in ("lemma", "feats"):
            more = dict.fromkeys(["templates", "context", "casing"], templates)
            changed[field] = Section(sections[field].settings | more, sections[field].arrays)
        write_model(tmp_path / f"{count}.wcm", header, changed)
        return wordclass.load(tmp_path / f"{count}.wcm")

    doc = with_templates(96).tag(TEXT)

    assert None not in doc.lemmas + doc.feats
    with pytest.raises(wordclass.ModelError, match="over 96"):
        with_templates(97)


@pytest.mark.parametrize(
    "kind", ["perceptron", "trigram", "textbook", "unigram", "dictionary", "morphology"]
)
def test_kernels_stay_inside_an_array_that_is_an_item_short(kind, models, monkeypatch):
    header, sections = read_model(models[kind])
    settings = {name: section.settings for name, section in sections.items()}
    arrays = arrays_of(sections)
    for key, size in itertools.product(arrays, [2, 4, 8, 16]):
        damaged = header, sections_of(settings, {**arrays, key: arrays[key][:-size].copy()})
        monkeypatch.setattr("wordclass.engine.saving.read_model", lambda *_, d=damaged, **__: d)
        with contextlib.suppress(wordclass.ModelError):
            doc = wordclass.load(models[kind]).tag(TEXT)
            assert_nothing_is_lost(doc, TEXT)
            assert len(doc.lemmas) == len(doc.feats) == len(doc)


@pytest.mark.parametrize("kind", ["perceptron", "trigram", "dictionary"])
def test_kernels_survive_a_file_that_is_not_verified(kind, models, chances, monkeypatch):
    monkeypatch.setattr(
        "wordclass.engine.saving.read_model", lambda path, **_: read_model(path, False)
    )
    data = models[kind].read_bytes()
    # A mapped file must not change, so each try has its own.
    paths = (Path(f"{number}.wcm") for number in itertools.count())

    def is_run_with_damage(chance):
        path, damaged = next(paths), damaged_bytes(data, chance)
        path.write_bytes(damaged)
        was_run = is_run(str(path), chance)
        with contextlib.suppress(PermissionError):
            path.unlink()
        return was_run and damaged != data

    for chance in chances:
        assert any(is_run_with_damage(chance) for _ in range(TRIES)), "none reached the kernels"


def test_a_model_that_folds_a_letter_to_a_space_is_refused(models, tmp_path):
    header, sections = read_model(models["segmenter"])
    forms = np.zeros(0x10000, np.uint16)
    forms[ord("a")] = ord("a") ^ ord(" ")
    folding = Section(sections["folding"].settings, {"forms": forms})
    write_model(tmp_path / "m.wcm", header, {**sections, "folding": folding})

    with pytest.raises(wordclass.ModelError, match="0061"):
        wordclass.load(tmp_path / "m.wcm")


@pytest.mark.filterwarnings("ignore::wordclass.DataWarning")
@pytest.mark.parametrize("format", [*FORMATS, "people's daily"])
def test_a_damaged_corpus_is_refused_by_name_or_trained_on(format, models, chances):
    text = CHINESE
    if format in FORMATS:
        text = output_of("tag", "--model", models["unigram"], "--to", format, TEXT[:75])
    for chance in chances:
        Path("corpus").write_bytes(damaged_text(text, chance))
        try:
            corpus = as_corpus("corpus", compounds=chance.choice(["split", "merge"]))
            tagger = wordclass.train(corpus, chance.choice(["perceptron", "hmm", "unigram"]))
        except wordclass.DataError as error:
            assert "corpus" in str(error)
        else:
            assert_nothing_is_lost(tagger.tag(TEXT), TEXT)


@pytest.mark.filterwarnings("ignore::wordclass.DataWarning")
@pytest.mark.parametrize("kind", ["perceptron", "segmenter"])
def test_a_damaged_dictionary_is_refused_by_name_or_used(kind, models, chances):
    tagger = wordclass.load(models[kind])
    for chance in chances:
        Path("terms").write_bytes(damaged_text(DICTIONARY, chance))
        try:
            doc = tagger.with_dictionary("terms", force=chance.random() < 0.5).tag(TEXT)
        except wordclass.DataError as error:
            assert "terms" in str(error)
        else:
            assert_nothing_is_lost(doc, TEXT)


INPUTS = {
    "in.txt": TEXT,
    "in.txt.gz": TEXT,
    "in.txt.xz": TEXT,
    "in.conllu": "# newpar\n1-2\tal\t_\t_\t_\t_\t_\t_\t_\t_\n1\ta\ta\tX\tX\t_\t0\t_\t_\t_\n"
    "2\tel\tel\t_\t_\t_\t1\t_\t_\tExactForm=\\u0020\n2.1\t云\t_\t_\t_\t_\t_\t_\t_\t_\n\n" * 2,
    "in.csv": 'Title\nid,body,n\n1,"The ""cats""\nfish",2\n\n2,云南,3\n',
    "in.jsonl": '{"id": [1, {}], "body": "The cats"}\n{"body": null}\n{"body": "云南\\n"}\n',
}


@pytest.mark.parametrize("name", INPUTS)
def test_damaged_input_gives_the_command_no_traceback(name, models, chances):
    compress = {".gz": gzip.compress, ".xz": lzma.compress}.get(Path(name).suffix)
    for chance in chances:
        text = INPUTS[name]
        data = damaged_bytes(compress(text.encode()), chance) if compress else None
        Path(name).write_bytes(damaged_text(text, chance) if data is None else data)
        options = ["--to", chance.choice(FORMATS)]
        if name.endswith((".csv", ".jsonl")):
            options = ["--column", "body", *chance.choice([[], ["--to", "jsonl"]])]
        elif name == "in.txt":
            options += ["--from", chance.choice(["text", "lines", "tokens"])]

        result = run("tag", "--model", models["two-models"], "-i", name, *options)

        assert result.status == 0 or (result.status == 1 and name in result.err)
