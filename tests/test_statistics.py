import itertools

import numpy as np
import pytest

from wordclass.analysis.evaluation import statistics


def random_counts(seed, sentences, accuracy):
    sizes = np.random.default_rng(0).integers(1, 30, sentences)
    return np.stack([np.random.default_rng(seed).binomial(sizes, accuracy), sizes], axis=1)


def test_the_interval_matches_resampling_sentences_one_by_one():
    counts = random_counts(1, 300, 0.9)
    resampled = counts[np.random.default_rng(2).integers(0, 300, (4000, 300))].sum(axis=1)

    expected = np.quantile(resampled[:, 0] / resampled[:, 1], [0.025, 0.975])

    assert statistics.bootstrap_interval(counts) == pytest.approx(expected, abs=0.001)


def test_errors_that_come_together_widen_the_interval():
    together = np.array([[0, 10]] * 10 + [[10, 10]] * 90)
    apart = np.array([[9, 10]] * 100)

    assert statistics.bootstrap_interval(apart) == pytest.approx([0.9, 0.9])
    assert statistics.bootstrap_interval(together) == pytest.approx([0.84, 0.955], abs=0.011)


@pytest.mark.parametrize("seed", range(4))
def test_the_p_value_matches_trying_every_swap(seed):
    first, second = random_counts(seed, 10, 0.9), random_counts(seed + 10, 10, 0.82)
    differences = first[:, 0] - second[:, 0]
    signs = np.array(list(itertools.product([1, -1], repeat=10)))

    expected = np.mean(np.abs(signs @ differences) >= abs(differences.sum()))

    assert statistics.paired_p_value(first, second) == pytest.approx(expected, abs=0.03)


def test_a_model_does_not_differ_from_itself():
    counts = random_counts(1, 50, 0.9)

    assert statistics.paired_p_value(counts, counts) == 1


def test_calibration_by_hand():
    confidence = np.array([1.0] * 16 + [0.55] * 4)
    right = np.array([True] * 15 + [False] + [True, False, False, False])

    result = statistics.calibration(confidence, right)

    assert result["error"] == pytest.approx(0.8 * (1 - 15 / 16) + 0.2 * (0.55 - 0.25))
    # The least confident tenth is half of the four words at 0.55: 1.5 of the 4 errors.
    assert result["errors_in_least_confident_tenth"] == pytest.approx(1.5 / 4)
    assert [(row["from"], row["words"]) for row in result["bins"]] == [(0.5, 4), (0.9, 16)]
