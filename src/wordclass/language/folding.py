"""Makes variant characters one for a model's features: ２ is read as 2, and 醫 as 医.

Folding is one for one, so an offset means the same in the folded copy and in the text.
"""

from __future__ import annotations

from collections import Counter

import cython
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import SPACE, character, codes_of
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass.language.folding import TABLE_SIZE

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass.errors import ModelError
from wordclass.section import Section

if TYPE_CHECKING:
    from wordclass.corpus import CorpusData

__all__ = ["Folding", "folding_for", "needs_segmenter"]

# Their width tells a clause's end from the inside of a number or an address: 100，200 is two.
_KEPT_WIDE = "！（），：；？"
# The table changes hardly any Han characters of Simplified text, and many of any other.
_MOST_CHANGED_IN_SIMPLIFIED = 0.05


class Folding:
    """A table of the forms of the first 65,536 characters. It is immutable."""

    def __init__(self, section: Section) -> None:
        self.section = section
        self._array = section.array("forms", "H", TABLE_SIZE)
        self._forms = cython.cast(cython.p_ushort, address_of(self._array))
        # The engine counts on every paragraph having a token, folded or not.
        code: cython.uint
        for code in range(cython.cast(cython.uint, TABLE_SIZE)):
            form: cython.uint = code ^ self._forms[code]
            if form != code and (character(form).kind == SPACE) != (character(code).kind == SPACE):
                raise ModelError(f"its folding table mixes U+{code:04X} up with white space")

    def apply(
        self, text: cython.p_uint, folded: cython.p_uint, length: cython.Py_ssize_t
    ) -> cython.void:
        """Write the folded ``text`` to ``folded``, which may be ``text`` itself."""
        forms: cython.p_ushort = self._forms
        i: cython.Py_ssize_t
        for i in range(length):
            code: cython.uint = text[i]
            # The table holds differences, so that most of it is zeros and compresses away.
            folded[i] = code ^ forms[code] if code < TABLE_SIZE else code

    def fold(self, text: str) -> str:
        buffer: Buffer = Buffer()
        codes: cython.p_uint = codes_of(text, buffer)
        self.apply(codes, codes, len(text))
        return cython.cast(str, PyUnicode_FromKindAndData(4, codes, len(text)))


def needs_segmenter(corpus: CorpusData) -> bool:
    """Whether most of the corpus's words are in a script that is written without spaces."""
    lead = 0
    for word, count in corpus.word_counts().items():
        if any(character(ord(char)).flags & characters.UNSPACED for char in word):
            lead += count
        elif not all(character(ord(char)).kind == characters.PUNCTUATION for char in word):
            lead -= count
    return lead > 0


def folding_for(corpus: CorpusData) -> Folding | None:
    """The folding that suits a model of this corpus; one that is written with spaces needs none."""
    if not needs_segmenter(corpus):
        return None
    han: Counter[str] = Counter()
    for word, count in corpus.word_counts().items():
        for char in word:
            han[char] += count * (character(ord(char)).script == characters.HAN)
    forms, simplified = _usual_widths(), _simplified()
    if sum(han[char] for char in simplified) < _MOST_CHANGED_IN_SIMPLIFIED * han.total():
        forms = {char: simplified.get(form, form) for char, form in forms.items()} | simplified
    table = memoryview(bytearray(2 * TABLE_SIZE)).cast("H")
    for char, form in forms.items():
        table[ord(char)] = ord(char) ^ ord(form)
    return Folding(Section({}, {"forms": table}))


def _usual_widths() -> dict[str, str]:
    from unicodedata import normalize

    chars = map(chr, range(ord("！"), ord("ﾝ") + 1))  # full-width ASCII, then half-width katakana
    return {char: normalize("NFKC", char) for char in chars if char not in _KEPT_WIDE}


def _simplified() -> dict[str, str]:
    from importlib.resources import files

    table = files("wordclass.language") / "simplified.txt"
    lines = table.read_text(encoding="utf-8").splitlines()
    return {line[0]: line[1] for line in lines if not line.startswith("#")}
