import random
from collections import defaultdict

import numpy as np
import pytest

from wordclass.perceptron.learner import Learner, Sequences
from wordclass.perceptron.templates import Templates, atoms_of

ATTRIBUTES = ("label", "word", "kind")
TEMPLATES = ("", "word+0", "word-1", "kind+1 word+0", "label-1", "label-2 label-1")
ROWS = np.array([[0, 10 + word, 10 + word % 3] for word in range(12)])


def random_sentences(label_count, seed):
    generator = random.Random(seed)
    return [
        [(generator.randrange(12), generator.randrange(label_count)) for _ in range(length)]
        for length in generator.choices(range(1, 7), k=60)
    ]


def as_sequences(sentences):
    words, gold = zip(*(token for sentence in sentences for token in sentence), strict=True)
    return Sequences(ROWS, words, gold, np.cumsum([0, *map(len, sentences)]))


def plainly_averaged(sentences, label_count, margin):
    """The textbook algorithm, adding up every weight after every decision."""
    weights, totals, steps = defaultdict(int), defaultdict(int), 0
    for sentence in sentences:
        rows = {i: list(ROWS[word]) for i, (word, _) in enumerate(sentence)}
        for i, (_, gold) in enumerate(sentence):
            features = [
                (template, *(rows.get(i + at, "___")[ATTRIBUTES.index(name)] for name, at in atoms))
                for template, atoms in zip(TEMPLATES, map(atoms_of, TEMPLATES), strict=True)
            ]
            scores = [sum(weights[f, label] for f in features) for label in range(label_count)]
            ranked = sorted(range(label_count), key=lambda label: -scores[label])
            rows[i][0] = ranked[0]
            wrong = next(label for label in ranked if label != gold)
            if ranked[0] != gold or scores[gold] - scores[wrong] < margin:
                for feature in features:
                    weights[feature, gold] += 1
                    weights[feature, wrong] -= 1
            steps += 1
            for pair, weight in weights.items():
                totals[pair] += weight
    return sorted((label, total / steps) for (_, label), total in totals.items() if total)


@pytest.mark.parametrize(("label_count", "margin"), [(2, 0), (5, 0), (40, 0), (12, 4)])
def test_lazy_averaging_matches_plain_averaging(label_count, margin):
    sentences = random_sentences(label_count, seed=label_count)
    learner = Learner(Templates(TEMPLATES, ATTRIBUTES), label_count, margin=margin)

    learner.learn(as_sequences(sentences), range(len(sentences)))

    _, labels, values = learner.averaged()
    found = sorted(zip(labels.tolist(), values.tolist(), strict=True))
    np.testing.assert_allclose(found, plainly_averaged(sentences, label_count, margin), rtol=1e-6)


def test_any_label_of_a_partial_set_is_right():
    learner = Learner(Templates(TEMPLATES, ATTRIBUTES), 3, partial=[[1, 2]])
    learner.learn(as_sequences([[(0, 2)]]), [0])

    assert learner.learn(as_sequences([[(0, 3)]]), [0]) == 0
    assert learner.learn(as_sequences([[(0, 1)]]), [0]) == 1


def test_a_learner_starts_where_saved_weights_left_off():
    first, second = (Learner(Templates(TEMPLATES, ATTRIBUTES), 30) for _ in range(2))
    first.learn(as_sequences(random_sentences(30, seed=1)), range(60))

    second.start_from(first.averaged())

    assert sorted(zip(*second.averaged(), strict=True)) == sorted(
        zip(*first.averaged(), strict=True)
    )


def test_a_label_of_another_group_must_lose_by_more():
    templates = Templates([""], ATTRIBUTES)
    learner = Learner(templates, 3, margin=2, groups=[0, 0, 1], group_margin=10)

    learner.learn(as_sequences([[(0, 0)]]), [0] * 10_000)

    _, labels, values = learner.averaged()
    # Six updates against label 2 put it 12 behind, which leaves label 1 far enough behind too.
    assert dict(zip(labels.tolist(), values.tolist(), strict=True)) == pytest.approx(
        {0: 6, 2: -6}, abs=0.01
    )
