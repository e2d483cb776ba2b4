"""A trained perceptron for yes-or-no decisions, such as "a word ends here".

Label 1 is yes, and a score above 0 means it. With two labels a feature needs one weight, so
templates that differ only by a shift share a slot of the table, each in its own 16-bit *lane*:
one look-up of a pair of characters serves every gap near it (after Vaporetto).
"""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.perfect_hash import Table
from cython.cimports.wordclass.perceptron.gaps import FLAG_LANE, LANES, gap_weight
from cython.cimports.wordclass.perceptron.templates import LANE_BITS, Templates

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass._native.perfect_hash import build_table
from wordclass.errors import ModelError
from wordclass.section import Array, Arrays, Section

if TYPE_CHECKING:
    from wordclass.perceptron.learner import Weights


class GapWeights:
    """Immutable. Each template's first atom has an offset from -3 to +1."""

    def __init__(
        self, section: Section, name: str, templates: Sequence[str], attributes: Sequence[str]
    ) -> None:
        self.table = Table(section, name)
        self.templates = Templates(templates, attributes)
        i: cython.Py_ssize_t
        for i in range(self.templates.count):
            if not FLAG_LANE < self.templates.items[i].lane < LANES:
                raise ValueError(f"the template {templates[i]!r} starts too far from the gap")

    def score(self, row: cython.p_uint) -> cython.int:
        """The score for yes at ``row``, whose neighbours lie on either side of it."""
        total: cython.int = 0
        i: cython.Py_ssize_t
        for i in range(self.templates.count):
            total += gap_weight(cython.address(self.table.slots), self.templates.items + i, row)
        return total

    def weights(self, row: cython.p_uint) -> list[int]:
        """Each template's share of ``score``."""
        return [
            gap_weight(cython.address(self.table.slots), self.templates.items + i, row)
            for i in range(self.templates.count)
        ]


def merge_lanes(weights: Weights, scale: float) -> tuple[Array, Array]:
    """A ``Learner``'s weights, times ``scale``, as the sorted keys and the lanes of slots."""
    import numpy as np

    yes = weights.labels == 1  # the weight for no is minus this one
    values = np.rint(weights.values[yes] * (2 * scale)).clip(-0x7FFF, 0x7FFF).astype(np.int16)
    features, values = weights.keys[yes][values != 0], values[values != 0]
    keys, slots = np.unique(features & ~np.uint64(LANE_BITS), return_inverse=True)
    lanes = np.zeros((len(keys), LANES), np.int16)
    lanes[slots, features.astype(np.uint8) & LANE_BITS] = values
    return keys, lanes


def split_lanes(keys: Array, lanes: Array, scale: float) -> Weights:
    """The inverse of ``merge_lanes``, for a ``Learner`` to start from."""
    import numpy as np

    from wordclass.perceptron.learner import Weights

    slots, places = np.nonzero(lanes * (np.arange(LANES) != FLAG_LANE))
    halves = lanes[slots, places] / (2 * scale)
    return Weights(
        np.repeat(keys[slots] | places.astype(np.uint64), 2),
        np.tile([0, 1], len(slots)),
        np.stack([-halves, halves], axis=1).ravel(),
    )


def pack_lanes(name: str, keys: Array, lanes: Array) -> Arrays:
    """The arrays that ``GapWeights`` reads."""
    return build_table(name, keys, lanes.view("uint32"))


def unpack_lanes(table: Table) -> tuple[Array, Array]:
    """The inverse of ``pack_lanes``."""
    keys, values = table.items()
    if (keys.astype("uint8") & LANE_BITS).any():
        raise ModelError("the model is damaged: a key of its weights has a lane's bits set")
    return keys, values.copy(order="C").view("int16")
