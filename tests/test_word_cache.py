"""What the decoder keeps between words, and the sentences that it takes together."""

import random
from pathlib import Path

import numpy as np
import pytest
from test_perceptron import noisy_sentences

import wordclass
from wordclass.model import bundled
from wordclass.perceptron.attributes import ATTRIBUTES, describe_words
from wordclass.perceptron.cache import WordCache
from wordclass.perceptron.features import FULL, WIDE
from wordclass.perceptron.model import Perceptron
from wordclass.perceptron.templates import Templates, padded_rows
from wordclass.perceptron.trainer import prepared
from wordclass.section import Section

FAR = FULL._replace(
    templates=(*FULL.templates, "prefix3-4", "length-3", "suffix4+3 word+3"),
    tiebreakers=(*FULL.tiebreakers, "label-4 lower+0", "label+1 likely+0", "label+0 label-1"),
)
NEAR = FULL._replace(templates=("lower+0", "suffix2+0", "label-1"), guesses=3)


def model_of(features, label_count=40):
    corpus = noisy_sentences(0, 700, label_count)
    tagger = wordclass.train(corpus, features=features, epochs=2, segmenter="none")
    return tagger._engine.models[0].tagger


def changed(model, settings=(), arrays=()):
    section = model.section
    both = {**section.settings, **dict(settings)}, {**section.arrays, **dict(arrays)}
    return Perceptron(Section(*both), model.labels)


def text(seed, count=150):
    """Short sentences, among some that end near the edge of a piece or a window."""
    generator = random.Random(seed)
    sentences = [[word for word, _ in each] for each in noisy_sentences(seed, count)]
    words = [word for sentence in sentences for word in sentence]
    for length in (127, 128, 129, 131, 132, 133, 248, 257, 390):
        sentences.insert(generator.randrange(count), generator.choices(words, k=length))
    return sentences


def greedy(model, words):
    """One word at a time, with every feature looked up on its own."""
    candidates = model.new_decoder().candidates(words)
    rows = padded_rows(describe_words(words, model.lexicon, 0)[0], [0] * len(words))
    stride, edge = len(ATTRIBUTES), (len(rows) // len(ATTRIBUTES) - len(words)) // 2
    first_label = rows[edge * stride]
    for position in range(len(words)):
        rows[(edge + position) * stride] = 0
    stages = [Templates(each, ATTRIBUTES) for each in model.features[:2]]
    labels = []
    for position, possible in enumerate(map(sorted, candidates)):
        scores = np.zeros(len(possible), int)
        for templates in stages:
            for key in templates.keys(rows, position):
                scores += np.asarray(model.weights.of_feature(key))[possible]
            if len(scores) == 1 or np.ptp(np.sort(scores)[-2:]) >= model.clear_lead:
                break
        labels.append(possible[scores.argmax()])
        rows[(edge + position) * stride] = first_label + labels[-1]
    return labels


@pytest.mark.parametrize(
    ("features", "label_count"), [(FULL, 12), (FULL, 40), (FULL, 300), (FAR, 40), (NEAR, 40)]
)
def test_the_decoder_chooses_as_a_plain_greedy_search_does(features, label_count):
    model, sentences = model_of(features, label_count), text(1, 40)

    labels, _ = model.new_decoder().decode_words(sentences)

    assert labels == [label for words in sentences for label in greedy(model, words)]


@pytest.mark.parametrize("features", [FULL, WIDE, FAR])
def test_neither_company_nor_familiarity_changes_a_sentence(features):
    model, sentences = model_of(features), text(2)
    alone = [model.new_decoder().decode_words([words]) for words in sentences]
    expected = tuple([value for each in alone for value in each[column]] for column in (0, 1))
    roomy, small = model.new_decoder(), model.new_decoder()

    for decoder in (roomy, small):
        for _ in range(4):  # by when every word has become frequent
            assert decoder.decode_words(sentences) == expected
        decoder.decode_words([[f"new{number // 4}" for number in range(160_000)]])
        assert decoder.decode_words(sentences) == expected


def test_words_that_are_nearly_alike_have_keys_of_their_own():
    letters = ["\0", "a", "š", "\U00010061", "\U00020000"]
    words = {"a" * length for length in range(20)}
    words |= {w[:i] + each + w[i + 1 :] for w in words for i in range(12) for each in letters}

    keys, _ = WordCache(model_of(NEAR), 0).records(sorted(words))

    assert len(set(keys)) == len(words)


@pytest.fixture(scope="module")
def plain():
    return model_of(WIDE)


@pytest.fixture(scope="module")
def ready(plain):
    return prepared(plain, [word for words in text(3) for word in words], 2)


def records_of(model):
    records = np.array(model.section.array("prepared.records", "I"))
    return records.reshape(-1, 1 + len(model.word_columns))


def test_prepared_words_change_no_result(plain, ready):
    words = {word for words in text(3) for word in words}
    common = [word for word in words if sum(plain.lexicon.counts(word).values()) >= 2]

    assert 20 < records_of(ready).any(axis=1).sum() == len(common) < len(words)
    assert ready.new_decoder().trace(text(3)) == plain.new_decoder().trace(text(3))


def test_prepared_words_are_read_only_in_the_layout_that_this_release_knows(plain, ready):
    records = records_of(ready)
    records[:, 1], records[:, 9] = 1, 7  # one candidate, label 7
    forged = changed(ready, arrays={"prepared.records": records})
    later = changed(forged, {"prepared": ready.section.settings["prepared"] + 1})

    assert forged.new_decoder().candidates(["w1x1"]) == [[7]]
    assert later.new_decoder().decode_words(text(3)) == plain.new_decoder().decode_words(text(3))


@pytest.mark.parametrize(
    ("column", "value"),
    [(1, 0), (1, 9), (1, 16 << 16 | 1), (1, 12 << 24 | 1), (4, 43), (9, 40), (16, 0xFFFF)],
)
def test_a_prepared_word_that_is_out_of_range_is_worked_out_again(plain, ready, column, value):
    records = records_of(ready)
    records[:, column] = value
    damaged = changed(ready, arrays={"prepared.records": records})

    assert damaged.new_decoder().decode_words(text(3)) == plain.new_decoder().decode_words(text(3))


@pytest.mark.parametrize("name", ["en", "zh"])
def test_a_bundled_models_prepared_words_fit_its_weights(name):
    model, files = bundled(name), (Path(__file__).parent / "data/golden").glob("*.txt")
    texts = [model.fold(path.read_text(encoding="utf-8")) for path in files]
    words = sorted({word for each in texts for word in wordclass.load(name).tokenize(each)})
    bare = changed(model.tagger, {"prepared": None})

    assert model.tagger.prepared
    assert len(words) > 500
    assert WordCache(model.tagger, 0).records(words) == WordCache(bare, 0).records(words)


def test_fine_tuning_leaves_no_word_prepared_by_the_old_weights():
    tuned = wordclass.train([[("Dogs", "NNS"), ("bark", "VBP")]], base="en", epochs=1)

    assert not any("prepared" in name for name in tuned._engine.models[0].tagger.section.arrays)


@pytest.mark.parametrize("name", ["en", "zh", "auto"])
def test_items_that_are_labelled_together_are_tagged_as_they_are_alone(name):
    pieces = [
        *["Time flies.", "Dogs don't bark\n\nThey ﬁsh here", "", " \n", "我们发行１２种债券。"],
        *["He said 你好 to us.", "黨報，Москва", ["book", "that"], [], ["学习", "Python", ""]],
    ]
    tagger = wordclass.load(name).with_dictionary({"bark": "NN", "债券": "n"})
    items = random.Random(0).choices(pieces, k=600)

    alone = [(tagger.tag if isinstance(item, str) else tagger.tag_words)(item) for item in items]

    assert list(tagger.tag_many(items, threads=1)) == alone
