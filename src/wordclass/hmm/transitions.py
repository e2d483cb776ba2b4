"""How likely each label is after the one or two before it.

The model keeps only the counts of the n-grams that it saw. Probabilities are worked out on demand
and cached, so thousands of labels need no cubic table.

A *history* holds two labels, the older in its high half. The label after the last one,
``boundary``, stands before and after each sentence.
"""

import cython
from cython.cimports.wordclass._native.hashing import absorb, scramble
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.perfect_hash import Table, find
from cython.cimports.wordclass.hmm.transitions import NO_STATE, CachedTransition

from wordclass._native.memory import zeroed
from wordclass.errors import ModelError
from wordclass.section import Array, Section

ABSENT: int = NO_STATE

_LARGEST_CACHE = 1 << 18
_ALL_ONES = cython.declare(cython.ulonglong, 0xFFFFFFFF)
# No path is impossible, so a forced label or a damaged count never empties the lattice.
_LEAST = cython.declare(cython.double, 1e-15)


class Transitions:
    """The cache makes an instance belong to one thread."""

    def __init__(self, section: Section, label_count: int) -> None:
        self.order = section.integer("order", 2, 3)
        self.boundary = label_count
        self._add_one = section.setting("smoothing", str) == "add-one"
        self._counts = Table(section, "ngrams")
        weights = section.array("ngrams.weights", "d", 3)
        if not all(0 <= weight <= 1 for weight in weights):
            raise ModelError(f"the n-gram weights {weights.tolist()} are not between 0 and 1")
        self._weights = weights.tolist()
        size = min(1 << ((label_count + 2) ** self.order).bit_length(), _LARGEST_CACHE)
        self._memory = zeroed(size * cython.sizeof(CachedTransition))
        self.cache = cython.cast(cython.pointer[CachedTransition], address_of(self._memory))
        self.mask = size - 1

    def probability(self, history: cython.uint, label: cython.uint) -> cython.double:
        """P(label | history). With ``ABSENT`` as the older label, the bigram estimate."""
        if self._add_one:
            if label == self.boundary:
                return 1  # the textbook model has no end state
            seen: cython.double = self._count(history, label)
            return min((seen + 1) / (self._count(history, NO_STATE) + self.boundary), 1)

        mixture: cython.double = 0
        estimate: cython.double = 0
        length: cython.int
        for length in range(3):
            # The labels that are too far back for this length become NO_STATE, which is all ones.
            context: cython.uint = history | _ALL_ONES << 16 * length
            total: cython.double = self._count(context, NO_STATE)
            # After a context that was never seen, the shorter one's estimate stands.
            if total:
                estimate = self._count(context, label) / total
            mixture += self._weights[length] * estimate
        return min(max(mixture, _LEAST), 1)

    def _count(self, history: cython.uint, label: cython.uint) -> cython.double:
        """How often ``label`` followed ``history``; for ``NO_STATE``, how often anything did."""
        count: cython.uint = find(cython.address(self._counts.slots), _key(history, label))[0]
        return count


def ngram_keys(ngrams: Array) -> Array:
    """The table's keys for a NumPy array of ``history << 16 | label``."""
    array = ngrams.astype("uint64")
    keys: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(array))
    i: cython.Py_ssize_t
    for i in range(len(array)):
        keys[i] = _key(keys[i] >> 16, keys[i] & 0xFFFF)
    return array


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _key(history: cython.uint, label: cython.uint) -> cython.ulonglong:
    key: cython.ulonglong = scramble(absorb(absorb(0x452821E638D01377, history), label))
    return key
