"""Tiebreakers that read a word's view of its sentence."""

import random

import pytest

import wordclass
from wordclass.perceptron.explanation import SentenceFeatures
from wordclass.perceptron.features import FULL, WIDE


def far_cues(seed, count):
    """A word is a noun or a verb by a cue on either side, beyond a run of adjectives."""
    generator = random.Random(seed)
    sentences = []
    for _ in range(count):
        run = [(f"a{generator.randrange(9)}", "ADJ") for _ in range(generator.randrange(4, 8))]
        cue, tag = generator.choice([(("does", "AUX"), "VERB"), (("with", "ADP"), "NOUN")])
        words = generator.choice([[cue, *run, ("help", tag)], [("work", tag), *run, cue]])
        sentences.append([*words, (".", "PUNCT")])
    return sentences


def trained(features):
    return wordclass.train(far_cues(0, 600), features=features, segmenter="none", tags="upos")


@pytest.fixture(scope="module")
def tagger():
    return trained(WIDE)


def test_a_view_reaches_cues_that_neighbours_do_not(tagger):
    unseen = far_cues(1, 200)

    assert wordclass.evaluate(tagger, unseen).to_dict()["accuracy"] == 1
    assert wordclass.evaluate(trained(FULL), unseen).to_dict()["accuracy"] < 0.97


@pytest.mark.parametrize("length", [1, 2, 9, 127, 128, 129, 130, 400])
def test_the_features_that_are_explained_make_the_decision(tagger, length):
    model, generator = tagger._engine.models[0].tagger, random.Random(length)
    vocabulary = ["does", "with", "help", "work", "a1", "a2", "new", "Odd", "."]
    words = generator.choices(vocabulary, k=length)
    forced = generator.choices([None, 0, 1], [8, 1, 1], k=length)
    decoder = model.new_decoder()
    decoder.decode_words([generator.choices(vocabulary, k=300)])

    labels, _ = decoder.decode_words([words], forced)

    evidence = model.explain(words, forced).words
    assert [word.candidates[0].label for word in evidence] == [model.labels[i] for i in labels]


def test_a_view_is_put_into_words(tagger):
    model, words = tagger._engine.models[0].tagger, ["does", "a1", "a2", "a3", "a4", "help", "."]
    features = SentenceFeatures(model, model.new_decoder(), words, [None] * len(words))

    names = "; ".join(features._name(template, 5) for template in WIDE.tiebreakers)

    assert 'last word outside a noun phrase is "does"' in names
    assert "clause has the finite verb AUX" in names
    assert 'sentence ends in "."' in names
    assert "no quotation mark yet" in names


@pytest.mark.parametrize(
    "features",
    [FULL._replace(tiebreakers=("verb+1",)), FULL._replace(templates=("verb+0",))],
)
def test_only_a_tiebreaker_reads_a_view_and_only_its_own(features):
    with pytest.raises(wordclass.UsageError, match="verb"):
        trained(features)
