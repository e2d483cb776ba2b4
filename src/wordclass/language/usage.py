"""What a model's lexicon tells of a string: whether it is an ordinary word, a name, or neither."""

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.characters import lower
from cython.cimports.wordclass._native.hashing import absorb, hash_text, scramble, text_seed
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.tokens import NO_LABEL
from cython.cimports.wordclass.language.usage import DECOMPOSED, LONG_S, ODD_HYPHENS, Counts
from cython.cimports.wordclass.lexicon import Entry, Lexicon

_WORDS_PER_STOP = 20
# Among the commonest words of the languages that have the long s, or accents.
_WITH_S = "so she such ist sie sich est se si son su sed som"
_ACCENTED = (
    "à é è és más não için çok și să în på så är ég að für že się će të iš arī või myös ġie "
    "và của là tí ní één καὶ είναι από её який й"
)
# A capital marks the start of a sentence if the word is a name less than once in so many times.
_RARELY_A_NAME = cython.declare(cython.int, 16)


@cython.final
@cython.cclass
class Usage:
    _is_name: cython.p_uchar

    def __init__(self, lexicon: Lexicon, labels: Sequence[tuple[str, str]]) -> None:
        self._lexicon, self._habits = lexicon, -1
        self._name_labels = bytes([upos == "PROPN" for _, upos in labels])
        self._is_name = cython.cast(cython.p_uchar, address_of(self._name_labels))
        # Adding up the whole lexicon would slow the start.
        self.size = 1 + _WORDS_PER_STOP * sum(lexicon.counts(".").values())
        self.has_clitics = any(map(lexicon.counts, ["'s", "’s", "l'", "l’"]))

    def counts(self, word: cython.p_uint, length: cython.Py_ssize_t) -> Counts:
        key: cython.ulonglong = hash_text(word, length)
        entry: Entry = self._lexicon.entry(key)
        found: Counts = Counts(entry.total, entry.total, 0)
        i: cython.Py_ssize_t
        for i in range(entry.size):
            found.names += entry.counts[i].count * self._is_name[entry.counts[i].label]
        state: cython.ulonglong = text_seed()
        for i in range(length):
            state = absorb(state, lower(word[i]))
        if scramble(state) != key:
            found.total += self._lexicon.entry(scramble(state)).total
        return found

    def per_million(self, word: cython.p_uint, length: cython.Py_ssize_t) -> cython.longlong:
        """One sighting is added, since a small lexicon cannot show that a word is rare."""
        return cython.cast(
            cython.longlong, (self.counts(word, length).total + 1) * 1_000_000 // self.size
        )

    def is_ordinary(self, word: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
        """Whether it is known, and hardly ever a name."""
        found: Counts = self.counts(word, length)
        return bool(found.total > _RARELY_A_NAME * (found.names + 1))

    def has_habit(self, habit: cython.int) -> cython.bint:
        if self._habits < 0:
            with cython.gil:
                self._habits = self._find_habits()
        return bool(self._habits & habit)

    def _find_habits(self) -> cython.int:
        """A lexicon holds only hashes, so it is asked for common words in both spellings."""
        from unicodedata import normalize

        def total(words: str) -> int:
            return sum([sum(self._lexicon.counts(word).values()) for word in words.split()])

        habits = 0
        for habit, usual, odd in (
            (ODD_HYPHENS, "-", "\N{HYPHEN} \N{NON-BREAKING HYPHEN}"),
            (LONG_S, _WITH_S, _WITH_S.replace("s", "ſ")),
            (DECOMPOSED, _ACCENTED, normalize("NFD", _ACCENTED)),
        ):
            habits |= habit * (total(odd) > total(usual))
        return habits

    def usual_label(self, word: str) -> cython.int:
        return int(next(iter(self._lexicon.counts(word)), NO_LABEL))
