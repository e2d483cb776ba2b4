import numpy as np
import pytest

from wordclass.perceptron.gaps import (
    GapWeights,
    merge_lanes,
    pack_lanes,
    split_lanes,
    unpack_lanes,
)
from wordclass.perceptron.learner import Weights
from wordclass.section import Section

WEIGHTS = Weights(
    np.array([16 | 3, 16 | 3, 16 | 4, 16 | 4, 8 | 1, 8 | 1, 24 | 5, 24 | 5], np.uint64),
    np.array([0, 1] * 4),
    np.array([-1.5, 1.5, 2, -2, -9000, 9000, -0.01, 0.01]),
)


def test_shifted_templates_share_a_slot():
    keys, lanes = merge_lanes(WEIGHTS, scale=10)

    assert keys.tolist() == [8, 16]
    assert lanes.tolist() == [[0, 32767, 0, 0, 0, 0], [0, 0, 0, 30, -40, 0]]


def test_packed_weights_come_back_without_their_flags():
    keys, lanes = merge_lanes(Weights(*(array[:4] for array in WEIGHTS)), scale=10)
    lanes[:, 0] = 7
    packed = GapWeights(Section({}, pack_lanes("gaps", keys, lanes)), "gaps", [], ["label"])

    weights = split_lanes(*unpack_lanes(packed.table), scale=10)

    assert [array.tolist() for array in weights] == [array[:4].tolist() for array in WEIGHTS]


def test_a_template_without_a_lane_is_refused():
    section = Section({}, pack_lanes("gaps", *merge_lanes(WEIGHTS, scale=1)))
    with pytest.raises(ValueError, match="too far"):
        GapWeights(section, "gaps", ["char+2"], ["label", "char"])
