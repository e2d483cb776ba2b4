"""What the slots of runs of characters say besides their weights.

A run's flags tell whether it is a word. A pair's flags also rule out most of the longer runs that
start with the pair, which spares the segmenter their look-ups.
"""

from collections.abc import Sequence, Sized

import cython
from cython.cimports.wordclass._native.characters import copy_text
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.perfect_hash import Table, find
from cython.cimports.wordclass.language.folding import narrow
from cython.cimports.wordclass.perceptron.gaps import FLAG_LANE
from cython.cimports.wordclass.perceptron.templates import Template, Templates, family_key
from cython.cimports.wordclass.segmenter import attributes
from cython.cimports.wordclass.segmenter.attributes import STRIDE, longer_run_flag

from wordclass.segmenter.features import ATTRIBUTES, RUNS

_RUNS = cython.declare(Templates, Templates(RUNS, ["char"]))


def is_word(table: Table, word: str) -> bool:
    if not 2 <= len(word) <= attributes.RUN_FAMILIES + 1:
        return False
    slot: cython.p_uint = find(cython.address(table.slots), _run_key(word))
    return bool(cython.cast(cython.p_ushort, slot)[FLAG_LANE] & attributes.IS_WORD)


def word_flags(known: Sequence[str], listed: Sequence[str]) -> list[tuple[int, int]]:
    """The keys and flags that put words in the two lists, if they are short enough."""
    flags = []
    for words, flag in ((known, attributes.IS_KNOWN), (listed, attributes.IS_LISTED)):
        for word in words:
            if 2 <= len(word) <= attributes.RUN_FAMILIES + 1:
                flags.append((_run_key(word), flag))
            if 3 <= len(word) <= attributes.RUN_FAMILIES + 1:
                longer = longer_run_flag(len(word), narrow(ord(word[-1])))
                flags.append((_run_key(word[:2]), longer))
    return flags


@cython.cfunc
def _run_key(word: str) -> cython.ulonglong:
    codes = cython.declare(cython.uint[4])  # type: ignore[misc, valid-type]
    copy_text(word, codes)
    for i in range(len(word)):
        codes[i] = narrow(codes[i])
    template: cython.pointer[Template] = _RUNS.items + cython.cast(cython.int, len(word) - 2)
    return cython.cast(cython.ulonglong, family_key(template, codes))


def flag_runs(numbers: Table, rows: Sized, flags: object) -> None:
    """For each longer run in ``rows``, write the key and the flag that its first pair needs.

    ``numbers`` gives a run's line in ``flags``; line 0 takes the runs that it does not hold.
    """
    templates: Templates = Templates(RUNS, ATTRIBUTES)
    first: cython.p_uint = cython.cast(cython.p_uint, address_of(rows))
    lines: cython.p_ulonglong = cython.cast(cython.p_ulonglong, address_of(flags))
    count: cython.Py_ssize_t = len(rows)
    family: cython.Py_ssize_t
    i: cython.Py_ssize_t
    for family in range(1, attributes.RUN_FAMILIES):
        for i in range(count - family - 1):
            row: cython.p_uint = first + i * STRIDE
            key: cython.ulonglong = family_key(templates.items + family, row)
            line: cython.p_ulonglong = lines + 2 * find(cython.address(numbers.slots), key)[0]
            line[0] = family_key(templates.items, row)
            line[1] = longer_run_flag(family + 2, row[(family + 1) * STRIDE + attributes.CHAR])
