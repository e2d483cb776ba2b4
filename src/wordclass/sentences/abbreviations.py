"""Second thoughts about a dot, from what the lexicon knows of the words on each side.

No list holds every abbreviation, and a treebank has too few to learn from. So the signs of one are
added up as points: those in the word itself, before it, and after its dot.
"""

import cython
from cython.cimports.wordclass._native.characters import lower
from cython.cimports.wordclass.language import shapes
from cython.cimports.wordclass.language.patterns import has_case, is_lower, peek
from cython.cimports.wordclass.language.shapes import CAPITALISED, JOINED, LOWERCASE, NUMERAL, Piece
from cython.cimports.wordclass.language.usage import Usage
from cython.cimports.wordclass.language.word_roles import LINKING, OPENER, Rules
from cython.cimports.wordclass.sentences.rules import Gap, has_role, is_cased, length_of

_ENOUGH = cython.declare(cython.int, 4)
_RAREST = cython.declare(cython.int, 2)  # the points for a word that the lexicon lacks
_NEVER = cython.declare(cython.int, -20)
_LONGEST = cython.declare(cython.int, 8)  # letters


def is_unlisted_abbreviation(rules: Rules, usage: Usage, gap: cython.pointer[Gap]) -> cython.bint:
    """Whether the dot before the gap belongs to its word, and the sentence goes on."""
    word: cython.pointer[Piece] = gap.last - 1
    # At most full stops, nothing but the word itself could give points, and it has too few.
    is_usual: cython.int = (word.shape == LOWERCASE) & (gap.next.shape == CAPITALISED)
    if is_usual & (gap.next[1].shape == LOWERCASE) & (gap.brackets == 0):
        return False
    if gap.previous != gap.last or not _may_be_shortened(gap.text, word):
        return False
    # Looking words up is slow, so it waits until it could bring enough points.
    points: cython.int = _points_before(gap, word) + _points_of_spelling(gap.text, word)
    points += _points_after(rules, usage, gap, points + _RAREST)
    if points + _RAREST < _ENOUGH:
        return False
    return bool(points + _points_of_rarity(usage, gap.text, word) >= _ENOUGH)


def ends_after_abbreviation(rules: Rules, usage: Usage, gap: cython.pointer[Gap]) -> cython.bint:
    """Whether the next word has a capital for no other reason, as in "vitamin D. Milk has it"."""
    word: cython.pointer[Piece] = gap.next
    if word.shape != CAPITALISED or word.spacing == JOINED or gap.brackets or length_of(word) < 2:
        return False
    if gap.last - 1 == gap.first or word[1].shape not in (LOWERCASE, shapes.COMMA):
        return False
    before: cython.pointer[Piece] = gap.last - 2
    if before.shape >= shapes.NUMBERING_DOT:  # Mass. Gen. Laws
        return False
    may_begin_name: cython.bint = gap.last[-1].shape != LOWERCASE  # U.S. Government, Ft. Worth
    if gap.last.shape == shapes.INITIAL_DOT:
        # After a common noun, a letter is the name of a thing.
        is_noun: cython.bint = before.shape == LOWERCASE or _is_common_noun(usage, gap.text, before)
        may_begin_name = not is_noun or has_role(rules, gap, before, LINKING)
    found = usage.counts(gap.text + word.start, length_of(word))
    if may_begin_name and 8 * found.names > found.written + 8:
        return False
    return bool(usage.is_ordinary(gap.text + word.start, length_of(word)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_common_noun(usage: Usage, text: cython.p_uint, word: cython.pointer[Piece]) -> cython.bint:
    """Like Plan or Appendix, which are also parts of names."""
    found = usage.counts(text + word.start, length_of(word))
    return bool(word.shape == CAPITALISED and found.total > 2 * found.names)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_be_shortened(text: cython.p_uint, word: cython.pointer[Piece]) -> cython.bint:
    """Whether it is a few letters, with a dot straight after them."""
    if word.shape not in (LOWERCASE, CAPITALISED) or not 2 <= length_of(word) <= _LONGEST:
        return False
    if word[1].spacing != JOINED or word[1].shape < shapes.FULL_STOP:
        return False
    i: cython.Py_ssize_t = word.start + has_case(text[word.start])
    while is_lower(peek(text, i, word.end)):
        i += 1
    is_apart: cython.bint = word.spacing != JOINED or word[-1].shape == shapes.OPENING_MARK
    return bool(is_apart and i == word.end and word[1].shape != shapes.OTHER_STOP)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _points_of_rarity(usage: Usage, text: cython.p_uint, word: cython.pointer[Piece]) -> cython.int:
    rate: cython.longlong = usage.per_million(text + word.start, length_of(word))
    return (rate < 1) + (rate < 12) - (rate > 100) - (rate > 500)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _points_of_spelling(text: cython.p_uint, word: cython.pointer[Piece]) -> cython.int:
    """An abbreviation is short. It lacks vowels, or stops at a consonant."""
    vowels: cython.int = 0
    is_vowel: cython.bint = False
    i: cython.Py_ssize_t
    for i in range(word.start, word.end):
        letter: cython.Py_UCS4 = cython.cast(cython.Py_UCS4, lower(text[i]))
        is_vowel = letter in "aeiouy" or letter > "z"
        vowels += is_vowel
    is_capital: cython.int = word.shape == CAPITALISED
    length: cython.Py_ssize_t = length_of(word)
    return (
        (length <= 2 + 2 * is_capital) - (length > 5) - is_vowel + (vowels == 0) * (1 + is_capital)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _points_before(gap: cython.pointer[Gap], word: cython.pointer[Piece]) -> cython.int:
    """Abbreviations come in runs and in brackets, and few sentences are of one word."""
    before: cython.pointer[Piece] = word - 1
    if word == gap.first:
        return cython.cast(cython.int, word.shape == CAPITALISED)
    points: cython.int = gap.brackets > 0
    if points and peek(gap.text, before.start, before.end) in "([":
        return cython.cast(cython.int, 3 + (word.shape == LOWERCASE))
    is_in_run: cython.bint = before.shape in (
        shapes.NUMBERING_DOT,
        shapes.ABBREVIATION_DOT,
        shapes.ACRONYM_DOT,
    )
    if word.shape != CAPITALISED:
        return points + (is_in_run and length_of(word) <= 4)
    if is_in_run:
        return points + 2
    if length_of(before) <= 3 and before[-1].shape == shapes.ABBREVIATION_DOT:  # Dept. of Agric.
        return points + 2
    return points + (before.shape in (NUMERAL, shapes.INITIAL_DOT))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _points_after(
    rules: Rules, usage: Usage, gap: cython.pointer[Gap], others: cython.int
) -> cython.int:
    """How unlike the start of a sentence the text after the dot is.

    It is not worked out if, with the most points from ``others``, it cannot matter.
    """
    text: cython.p_uint = gap.text
    word: cython.pointer[Piece] = gap.next
    if word.shape in (shapes.COMMA, shapes.COLON):
        return 3 if word.spacing == JOINED else _NEVER
    if word.spacing == JOINED:
        return cython.cast(cython.int, _NEVER)
    if word.shape == LOWERCASE:
        if not is_cased(gap) and gap.brackets == 0:
            return cython.cast(cython.int, _NEVER)
        is_start: cython.bint = has_role(rules, gap, word, OPENER)
        is_meant: cython.bint = gap.capitals > 0  # the writer uses capitals
        if is_start and has_role(rules, gap, word, LINKING):
            return cython.cast(cython.int, 2 + is_meant + (gap.last[-1].shape == CAPITALISED))
        return 3 - 2 * is_start + (is_meant and length_of(gap.last - 1) <= 4)
    if word.shape in (NUMERAL, shapes.DATE_TIME):
        return _points_of_number(gap, word)
    if word.shape not in (CAPITALISED, shapes.UPPERCASE):
        if peek(text, word.start, word.end) in "§¶" or (
            length_of(word) == 1 and text[word.start] == ord("&") and word[1].shape != LOWERCASE
        ):
            return 4
        return 0 if word.shape == shapes.OPENING_MARK and word[1].shape == NUMERAL else _NEVER
    if word[1].shape == shapes.INITIAL_DOT:
        return 1 + 2 * (word[2].shape == NUMERAL or _is_odd(usage, text, word + 2))
    if has_role(rules, gap, word, OPENER):
        return 0 if gap.brackets and word[1].shape == CAPITALISED else _NEVER
    if shapes.NUMBERING_DOT <= word[1].shape <= shapes.ACRONYM_DOT or _is_odd(usage, text, word):
        return 2 + (word[1].spacing == JOINED and _is_odd(usage, text, word + 2))
    if word[1].shape == NUMERAL or (
        _may_be_shortened(text, word) and _is_odd(usage, text, word + 2)
    ):
        return cython.cast(cython.int, 1 + (gap.last[-1].shape == CAPITALISED))
    is_title: cython.bint = length_of(gap.last - 1) <= 3 and gap.last[-1].shape == CAPITALISED
    if others + is_title >= _ENOUGH and usage.is_ordinary(text + word.start, length_of(word)):
        return 0 if word[1].shape == CAPITALISED else -1
    return is_title


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_odd(usage: Usage, text: cython.p_uint, word: cython.pointer[Piece]) -> cython.bint:
    """Whether it looks like an abbreviation on its own, and more follows."""
    if word.shape != CAPITALISED or not _may_be_shortened(text, word):
        return False
    points: cython.int = _points_of_spelling(text, word)
    if word[2].shape == shapes.NOTHING or points < 0:
        return False
    return bool(points + _points_of_rarity(usage, text, word) >= 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _points_of_number(gap: cython.pointer[Gap], number: cython.pointer[Piece]) -> cython.int:
    """A number that starts a sentence counts something, or heads an item. A reference does not."""
    after: cython.pointer[Piece] = number + 1
    mark: cython.Py_UCS4 = peek(gap.text, after.start, after.end)
    if gap.last[-1].shape == LOWERCASE:
        return 2
    is_verse: cython.bint = mark == ":" and after[1].shape == NUMERAL
    if number.shape == shapes.DATE_TIME:  # unless it is a time of day
        is_verse = length_of(number) <= 5 and gap.text[number.start] != ord("0")
        is_verse &= not (
            length_of(after) <= 3
            and mark in "aApP:"
            and (peek(gap.text, after.end - 1, after.end) in "mM:")
        )
    if is_verse:
        return 4
    if mark in ".)" and gap.brackets == 0:
        is_item: cython.bint = length_of(number) <= 2 and after[1].shape != shapes.NOTHING
        return 0 if is_item else 3
    return 2 + ((after.spacing == JOINED and mark in ".,;:)](-–") or after.shape == shapes.NOTHING)
