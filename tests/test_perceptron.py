import random

import numpy as np
import pytest

import wordclass
from wordclass.interfaces import Examples, Label
from wordclass.lexicon import Lexicon, build_lexicon
from wordclass.perceptron import features
from wordclass.perceptron.attributes import ATTRIBUTES, describe_words, shape_of
from wordclass.perceptron.calibration import Outcomes, fit_terms
from wordclass.perceptron.confidence import TABLE_STARTS, TERM_UNIT
from wordclass.perceptron.learner import Learner
from wordclass.perceptron.lexicons import LexiconCounts, describe
from wordclass.perceptron.model import Perceptron
from wordclass.perceptron.templates import Templates, padded_rows
from wordclass.perceptron.trainer import pack
from wordclass.perceptron.weights import PackedWeights, pack_weights
from wordclass.section import Section

NO_WORDS = Lexicon(Section({}, build_lexicon(*np.zeros((3, 0), np.int64))), 1)


def noisy_sentences(seed, count, label_count=40):
    """Words whose tag depends on their ending, on the tag before, and on chance."""
    generator = random.Random(seed)
    sentences = []
    for _ in range(count):
        sentence, tag = [], 0
        for _ in range(generator.randrange(1, 12)):
            stem = int(generator.paretovariate(0.5)) % 5000
            tag = (stem + (tag % 3 if stem % 2 else 0) + (generator.random() < 0.05)) % label_count
            sentence.append((f"w{stem}x{stem % label_count}", f"T{tag}"))
        sentences.append(sentence)
    return sentences


def attributes_of(word):
    return dict(zip(ATTRIBUTES, describe_words([word], NO_WORDS, 0)[0], strict=True))


@pytest.fixture(scope="module")
def tagger():
    return wordclass.train(noisy_sentences(0, 1500), epochs=4, segmenter="none")


def test_the_decoder_agrees_with_the_trainers_own_scores():
    sentences = noisy_sentences(1, 300)
    tokens = [token for sentence in sentences for token in sentence]
    labels = [Label(f"T{number}", "X") for number in range(40)]
    examples = Examples(
        vocabulary := sorted({word for word, _ in tokens}),
        labels,
        np.array([vocabulary.index(word) for word, _ in tokens], np.uint32),
        np.array([int(tag[1:]) for _, tag in tokens], np.uint16),
        np.cumsum([0, *map(len, sentences)]),
    )
    unpruned = features.FeatureSet(features.FULL.templates, features.FULL.tiebreakers)
    templates = Templates(unpruned.templates + unpruned.tiebreakers, ATTRIBUTES)
    lexicon = LexiconCounts(examples).lexicon()
    learner = Learner(templates, len(labels))
    learner.learn(describe(examples, [(slice(None), lexicon)], 0), range(len(sentences)))
    weights = learner.averaged()
    model = Perceptron(pack(weights, lexicon, unpruned, len(labels), 10**9), labels)
    by_key = {}
    for key, label, value in zip(*(array.tolist() for array in weights), strict=True):
        by_key.setdefault(key, np.zeros(len(labels)))[label] = np.rint(
            np.float32(value) * model.scale
        )

    words = [word for sentence in noisy_sentences(2, 60) for word, _ in sentence]
    decoded, _ = model.new_decoder().decode_words([words])

    rows = padded_rows(describe_words(words, model.lexicon, 0)[0], decoded)
    scores = [sum(by_key.get(key, 0) for key in templates.keys(rows, i)) for i in range(len(words))]
    assert len(words) > 256
    assert decoded == np.argmax(scores, axis=1).tolist()


@pytest.mark.parametrize("label_count", [2, 30, 300])
def test_packed_weights_read_back_in_every_form(label_count):
    generator = np.random.default_rng(label_count)
    table = generator.integers(-500, 500, (200, label_count)).astype(np.int16)
    table[generator.random(table.shape) > generator.random((200, 1)) ** 4] = 0
    keys = generator.integers(1, 2**64, 200, np.uint64)
    numbers, labels = np.nonzero(table)

    arrays = pack_weights(keys[numbers], labels, table[numbers, labels], label_count)
    weights = PackedWeights(Section({}, arrays), label_count)

    assert [weights.of_feature(key)[:label_count].tolist() for key in keys] == table.tolist()
    assert sorted(zip(*weights.unpack(), strict=True)) == sorted(
        zip(keys[numbers], labels, table[numbers, labels], strict=True)
    )


def test_a_full_cache_changes_no_result(tagger):
    words = [word for sentence in noisy_sentences(3, 40) for word, _ in sentence]
    decoder = tagger._engine.models[0].tagger.new_decoder()
    fresh = decoder.decode_words([words])

    decoder.decode_words([[f"new{number}" for number in range(100_000)]])

    assert decoder.decode_words([words]) == fresh


@pytest.mark.parametrize("label_count", [12, 40, 150])
def test_a_new_word_may_take_the_labels_that_its_own_features_favour(label_count):
    sentences = noisy_sentences(5, 400, label_count)
    model = wordclass.train(sentences, epochs=1, segmenter="none")._engine.models[0].tagger
    own = [each for each in model.features.templates if "-" not in each and each[-2:] in ("", "+0")]
    words = [f"{start}x{number}" for start in ("w", "é", "Q-") for number in range(40)]
    rows = padded_rows(describe_words(words, model.lexicon, 0)[0], [0] * len(words))

    for position, candidates in enumerate(model.new_decoder().candidates(words)):
        keys = Templates(own, ATTRIBUTES).keys(rows, position)
        scores = np.sum([model.weights.of_feature(key) for key in keys], 0)[: len(model.labels)]
        best = np.argsort(-scores, kind="stable")[: model.guesses]
        assert sorted(candidates) == sorted(best[scores[best] >= scores.max() - model.guess_beam])


def test_a_forced_label_is_kept_and_informs_the_next_word(tagger):
    method = tagger._engine.models[0].tagger
    number = {label.tag: i for i, label in enumerate(method.labels)}

    outcomes = [
        method.new_decoder().decode_words([["w2x2", "w1x1"]], [number[tag]])[0]
        for tag in ("T2", "T3")
    ]

    assert outcomes == [[number["T2"], number["T3"]], [number["T3"], number["T1"]]]


def test_confidence_is_calibrated_without_a_dev_set(tagger):
    report = wordclass.evaluate(tagger, noisy_sentences(4, 1500)).to_dict()

    assert 0.7 < report["accuracy"] < 0.96
    assert report["calibration"]["error"] < 0.04


def test_fitted_confidences_follow_the_counts():
    leads, labels = np.repeat([2, 2, 30], 10_000), np.repeat([0, 1, 0], 10_000)
    right = np.arange(30_000) % 100 < np.repeat([60, 80, 97], 10_000)
    _, frequency, purity, label = TABLE_STARTS
    places = np.stack(np.broadcast_arrays(leads, frequency, purity, label + labels), axis=1)

    terms = fit_terms(Outcomes(places, right), 2) * TERM_UNIT

    log_odds = (
        terms[[2, 2, 30]] + terms[[label, label + 1, label]] + terms[[frequency, purity]].sum()
    )
    assert 1 / (1 + np.exp(-log_odds)) == pytest.approx([0.6, 0.8, 0.97], abs=0.015)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("1800", "2100", True),
        ("1799", "2101", True),
        ("1799", "12,680.5", True),
        ("1800", "1799", False),
        ("ÉCOLE", "école", True),
        ("n’t", "n't", True),
        ("cat", "cot", False),
    ],
)
def test_words_are_lower_cased_and_numbers_fall_into_two_classes(first, second, same):
    assert (attributes_of(first)["lower"] == attributes_of(second)["lower"]) == same


def test_dates_times_phone_numbers_and_addresses_are_told_apart():
    pairs = [
        ("01/02/2003", "2024-12-31"),
        ("9:30", "23:59:01"),
        ("555-867-5309", "212-555-0100"),
        ("a@example.org", "b.c@example.com"),
        ("https://example.org/a", "www.example.com"),
        ("cat", "dog"),
    ]

    patterns = [{attributes_of(word)["pattern"] for word in pair} for pair in pairs]

    assert all(len(pattern) == 1 for pattern in patterns)
    assert len(set.union(*patterns)) == len(pairs)


def test_a_shape_stops_runs_at_two():
    assert [shape_of(word) for word in ("Area-5", "USSR", "三百个")] == ["Xxx-d", "XX", "NNc"]


def test_the_textbook_perceptron_gives_a_tie_to_the_later_tag():
    corpus = [[("a", "Z")], [("b", "A")], [("b", "A")], [("c", "M")]]
    trained = wordclass.train(corpus, features="basic")._engine.models[0].tagger
    no_weights = pack_weights(*(np.zeros(0, kind) for kind in (np.uint64, np.uint16, np.int16)), 3)
    section = Section(trained.section.settings, {**trained.section.arrays, **no_weights})

    (label,), _ = Perceptron(section, trained.labels).new_decoder().decode_words([["b"]])

    assert trained.labels[label].tag == "Z"
