"""The scores that the last two labels give the next, summed once for each pair."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.wordclass._native.hashing import absorb
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.perfect_hash import find
from cython.cimports.wordclass.perceptron.templates import Templates, feature_key
from cython.cimports.wordclass.perceptron.weights import PackedWeights, Store, add_feature

from wordclass._native.memory import zeroed

_PLACES = cython.declare(cython.size_t, 4096)


class HistoryCache:
    """A pair has one place, and takes it over from any other."""

    def __init__(self, weights: PackedWeights, templates: Templates) -> None:
        self._weights, self._templates = weights, templates
        self._memory = zeroed(_PLACES * (4 + 2 * weights.store.width))
        self._pairs = cython.cast(cython.p_uint, address_of(self._memory))
        self._rows = cython.cast(cython.p_short, self._pairs + _PLACES)

    def scores(self, row: cython.p_uint) -> cython.p_short:
        """A score for each label at ``row``, valid until the next call."""
        store: cython.pointer[Store] = cython.address(self._weights.store)
        pair: cython.uint = row[-2 * self._templates.stride] << 16 | row[-self._templates.stride]
        place: cython.size_t = absorb(0, pair) >> 8 & (_PLACES - 1)
        scores: cython.p_short = self._rows + place * store.width
        i: cython.Py_ssize_t
        if self._pairs[place] != pair:
            self._pairs[place] = pair
            memset(scores, 0, 2 * store.width)
            for i in range(self._templates.count):
                key: cython.ulonglong = feature_key(self._templates.items + i, row)
                add_feature(store, find(cython.address(store.slots), key), scores)
        return scores
