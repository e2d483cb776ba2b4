"""Chooses among a tagger's models by script: for a sentence, and for the runs inside it."""

from collections.abc import Mapping

import cython
from cython.cimports.wordclass._native import characters
from cython.cimports.wordclass._native.characters import (
    HAN,
    LATIN,
    PUNCTUATION,
    Character,
    character,
)
from cython.cimports.wordclass._native.tokens import SENTENCE_END, TokenSpan
from cython.cimports.wordclass.engine.routing import NO_MODEL, Route
from cython.cimports.wordclass.language.patterns import (
    email_length,
    has_case,
    is_alphanumeric,
    is_listed,
    is_lower,
    peek,
    url_length,
)
from cython.cimports.wordclass.language.scripts import GREEK, main_script
from cython.cimports.wordclass.language.traits import only_script
from cython.cimports.wordclass.sentences.lines import FIRST_WIDE, is_space
from cython.cimports.wordclass.sentences.stops import is_closer, is_stop

from wordclass._native.light_typing import Any

__all__ = ["HAN_SCRIPT", "Router"]

HAN_SCRIPT: int = HAN

_UNQUOTED = cython.declare(cython.int, 8)
_LONGEST_OPENER = cython.declare(cython.int, 30)
# Chinese borrows English names and terms freely, but seldom English grammar.
_FUNCTION_WORDS = cython.declare(
    cython.p_char,
    b" a an the this that i you he she it we they my your his her its our their is are was were be"
    b" am has have had do does did will would can of to in on at for with from by as and or but if"
    b" not what how why who dear thanks please see ",
)


@cython.final
@cython.cclass
class Router:
    scripts: dict[int, int]
    _models: cython.p_uchar

    def __init__(self, scripts: Mapping[int, int] | None = None) -> None:
        """``scripts`` maps a script's number to a model's place. Any other goes to the first."""
        self.scripts = dict(scripts or {})
        for script, model in self.scripts.items():
            self._models[script] = model
        self._has_choice = bool(self.scripts)

    def choose(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> Route:
        if not self._has_choice:
            return Route(0, NO_MODEL)
        han: cython.int = 0
        has_latin: cython.int = 0
        bits: cython.uint = 0
        i: cython.Py_ssize_t
        for i in range(start, end):
            bits |= text[i]
        if bits < GREEK:
            return Route(self._models[LATIN], NO_MODEL)
        for i in range(start, end):
            code: cython.int = text[i]
            han += (code >= ord("㐀")) & (code <= ord("鿿"))
            has_latin |= (code | 32 >= ord("a")) & (code | 32 <= ord("z"))
        if han and has_latin and self._models[HAN] != self._models[LATIN]:
            if _is_chinese(text, start, end):
                return Route(self._models[HAN], self._models[LATIN])
            return Route(self._models[LATIN], self._models[HAN])
        script: cython.int = HAN if 2 * han > end - start else main_script(text, start, end)
        return Route(self._models[script], NO_MODEL)

    def choose_by(
        self,
        traits: cython.int,
        text: cython.p_uint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
    ) -> Route:
        """The same, without a look at the text if its traits show only one script."""
        script: cython.int = only_script(traits)
        if script != characters.COMMON:
            return Route(self._models[script], NO_MODEL)
        return self.choose(text, start, end)

    def model_of(self, text: cython.p_uint, token: cython.pointer[TokenSpan]) -> cython.int:
        """The model for Han if the token has any, else that for Latin if it has any of that."""
        place: cython.int = NO_MODEL
        i: cython.Py_ssize_t
        for i in range(token.start, token.end):
            char: cython.pointer[Character] = character(text[i])
            if char.script == HAN:
                return self._models[HAN]
            if char.script == LATIN:
                place = self._models[LATIN]
        return place

    def guest_run(
        self,
        text: cython.p_uint,
        tokens: cython.pointer[TokenSpan],
        count: cython.Py_ssize_t,
        route: Route,
        is_phrase: cython.pointer[cython.bint],
    ) -> cython.Py_ssize_t:
        """How many tokens are in the run that the first one begins, up to the guest's last word.

        Latin words are a phrase if there are spaces and one is in small letters, unlike a name.
        """
        length: cython.Py_ssize_t = 0
        has_space: cython.bint = False
        has_lower: cython.bint = False
        is_han: cython.bint = route.guest == self._models[HAN]
        i: cython.Py_ssize_t
        for i in range(count):
            place: cython.int = self.model_of(text, tokens + i)
            if place == route.guest:
                length = i + 1
                has_space |= i > 0 and tokens[i].start > tokens[i - 1].end
                start: cython.Py_ssize_t = tokens[i].start
                has_lower |= is_lower(text[start]) and is_lower(
                    peek(text, start + 1, tokens[i].end)
                )
            elif i == 0 or place == route.host or (not is_han and _is_wide_mark(text, tokens + i)):
                break
            if tokens[i].flags & SENTENCE_END:
                break
        is_phrase[0] = length > 0 and (is_han or (has_space and has_lower))
        return length

    def __reduce__(self) -> tuple[Any, ...]:
        return Router, (self.scripts,)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_wide_mark(text: cython.p_uint, token: cython.pointer[TokenSpan]) -> cython.bint:
    code: cython.uint = text[token.start]
    return bool(code >= FIRST_WIDE and character(code).kind == PUNCTUATION)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_chinese(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.bint:
    """Weigh the signs of either language in a text that has both.

    What is quoted or in brackets hardly counts, and an address does not count at all.
    """
    chinese: cython.longlong = 0
    english: cython.longlong = 0
    is_quoted: cython.bint = False
    is_aside: cython.bint = False
    ends_in_english: cython.bint = False
    i: cython.Py_ssize_t = start
    while i < end:
        word: cython.Py_ssize_t = i
        char: cython.Py_UCS4 = peek(text, i, end)
        unit: cython.int = 1 if is_quoted or is_aside else _UNQUOTED
        i += 1
        if character(char).flags & characters.UNSPACED:
            chinese += unit * (2 if chinese or english else 6)
            ends_in_english &= is_aside
        elif char in "，。、：；？！":
            chinese += unit * 4
        elif char in '“”「」《》"':
            is_quoted = char in "“「《" or (char == '"' and not is_quoted)
        elif char in "()（）":
            chinese += unit * 2 * (char == "（")
            is_aside = char in "(（" and is_alphanumeric(peek(text, i, end))
        elif has_case(char):
            size: cython.Py_ssize_t = url_length(text + word, end - word, True)
            size = size or email_length(text + word, end - word)
            if size:
                i = word + size
                continue
            is_name: cython.bint = not is_lower(char)
            while i < end and text[i] < FIRST_WIDE and is_alphanumeric(text[i]):
                is_name |= not is_lower(text[i])
                i += 1
            if peek(text, i, end) in " '’" and is_listed(text + word, i - word, _FUNCTION_WORDS):
                english += unit * 8
            else:
                english += unit * (1 if is_name else 3)
            # An English opening outweighs the name that it addresses, as in "Thanks, 王小明".
            has_comma: cython.bint = peek(text, i, end) == "," and is_space(peek(text, i + 1, end))
            if has_comma and not chinese and is_lower(text[i - 1]):
                english += unit * 6 * (character(peek(text, i + 2, end)).script == HAN)
            ends_in_english |= not is_aside
    if peek(text, end - 1, end) in ".?!" and ends_in_english and not is_closer(text[end - 2], True):
        english *= 2
    return chinese >= english


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _opens_sentence(text: cython.p_uint, length: cython.Py_ssize_t) -> cython.bint:
    """Whether the stop at ``text[0]`` has an English sentence after it, not .docx or ?id=1."""
    size: cython.Py_ssize_t = 0
    while size < _LONGEST_OPENER and has_case(peek(text, size + 1, length)):
        size += 1
    if size == 0 or peek(text, size + 1, length) == "=":
        return False
    is_capitalised: cython.bint = not is_lower(text[1]) and (size == 1 or is_lower(text[2]))
    return bool(text[0] != ord(".") or is_capitalised or is_listed(text + 1, size, _FUNCTION_WORDS))


def next_stop(
    text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """The first stop after a letter that may end a sentence, outside any title; else ``end``."""
    script: cython.int = -1  # of the last letter
    title_end: cython.Py_ssize_t = start
    i: cython.Py_ssize_t
    for i in range(start, end):
        char: cython.pointer[Character] = character(text[i])
        script = char.script if characters.UPPER <= char.kind <= characters.LETTER else script
        if peek(text, i, end) in "《》":
            title_end = i + 100 * (text[i] == ord("《"))  # it may never be closed
        elif char.flags & characters.TERMINAL and script >= 0 and i >= title_end:
            # An ASCII stop before more ASCII is usually inside a number or an address.
            following: cython.Py_UCS4 = peek(text, i + 1, end)
            if text[i] > ord("~") or following > "~" or is_space(following) or following in "\"')":
                return i
            if script == HAN and _opens_sentence(text + i, end - i):
                return i
    return end


def after_stop(
    text: cython.p_uint, start: cython.Py_ssize_t, stop: cython.Py_ssize_t, end: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    """Where the marks end that go with the stop of a sentence."""
    in_quotes: cython.bint = text[stop] < FIRST_WIDE  # an English quote opens after a space
    i: cython.Py_ssize_t
    for i in range(start, stop if not in_quotes else start):
        in_quotes ^= text[i] == ord('"')
    while stop < end and (
        is_stop(text[stop])
        or is_closer(text[stop], in_quotes)
        or character(text[stop]).flags & (characters.PICTOGRAPH | characters.EXTENDS)
        or peek(text, stop, end) in "'~～"
    ):
        stop += 1
    return stop
