"""The token part of CQL, the query language of CWB and Sketch Engine."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from wordclass._native.light_typing import TYPE_CHECKING, Any, NamedTuple
from wordclass.errors import DataWarning, UsageError
from wordclass.fields import FIELDS, LEARNT
from wordclass.printable import visible
from wordclass.query import hints
from wordclass.query.automaton import MOST_STATES, Group, states_of
from wordclass.query.scanning import Scanner, slices
from wordclass.query.values import Value
from wordclass.tagsets.universal import TAGS as UNIVERSAL

if TYPE_CHECKING:
    from wordclass.doc import Doc

__all__ = ["Pattern", "find", "text_field"]

# Each name for a field whose values are strings. CQL has its own names for two.
_TEXT_FIELDS = {name: name for name, field in FIELDS.items() if field.type is str}
_TEXT_FIELDS |= {"word": "form", "pos": "tag"}
_BOUNDS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_REPEAT = r"[?*+]|\{(?! *\}) *([0-9]{0,20}) *(?:(,) *([0-9]{0,20}) *)?\}"
_STRING = r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'"""
_BARE_TAG = r"""''|[^\s\[\](){}|?*+"'“‘][^\s\[\](){}|?*+"]*"""

_Test = Callable[[int], object]  # of a token, by a bit for each comparison that is true of it


class _Comparison(NamedTuple):
    field: str
    text: str  # as it was typed
    flag: str
    is_bare: bool


def find(doc: Doc, pattern: str) -> list[Doc]:
    if not isinstance(pattern, str):
        raise TypeError(f"a pattern is a string, such as 'ADJ+ NOUN', not {pattern!r:.40}")
    return slices(doc, _compiled(pattern).spans(doc))


def text_field(name: str, error: Callable[[str], UsageError] = UsageError) -> str:
    """The field that a user means by ``name``."""
    if name.strip() not in _TEXT_FIELDS:
        near = hints.nearest(name, _TEXT_FIELDS)
        hint = f"did you mean {near}?" if near else f"use {', '.join(_TEXT_FIELDS)}"
        raise error(f"there is no text field {name!r:.40}; {hint}")
    return _TEXT_FIELDS[name.strip()]


class Pattern:
    """Threads may share it. A fault is a ``UsageError`` that points at its place."""

    def __init__(self, source: str) -> None:
        self.source, self._tests = source, list[_Test]()
        self._start = self._end = 0  # of the last piece that was looked for
        self._comparisons: dict[_Comparison, tuple[Value, int, int]] = {}  # with a bit and a place
        try:
            group = self._group()
            self._expect(r"\Z", "no ), since none is open")
            states = states_of(group)
        except RecursionError:
            raise self._error("the brackets are nested too deeply") from None
        except OverflowError:
            cause = f"it has over {MOST_STATES:,} states; use * or + for a long repeat"
            raise self._error(cause, 0) from None
        fields: dict[str, list[tuple[Value, int]]] = {}
        for each, (value, bit, _) in self._comparisons.items():
            fields.setdefault(each.field, []).append((value, bit))
        self._warnings = [hints.for_part(each.field, each.text) for each in self._comparisons]
        self.spans = Scanner(states, self._tests, fields, self._check).spans

    def doubts(self, tag: Callable[[str], Doc]) -> Iterator[str]:
        """Likely reasons why nothing matched."""
        for field, text, flag, is_bare in self._comparisons:
            if is_bare and text.islower():
                yield f'{text} is read as a tag, and the word is "{text}"'
            elif field in ("form", "text", "lemma", "multiword"):
                for option in text.split("|"):
                    yield from filter(None, [hints.for_word(field, option, flag, tag)])

    def _check(self, labels: Sequence[Sequence[str]], annotator: Any) -> None:
        """Refuse what no word can have. Of a tagger's models, some may not be open yet."""
        if not hasattr(annotator, "models"):
            return  # an unpickled Doc no longer knows them

        def known(field: str) -> Iterator[str]:
            yield from (label[field == "upos"] for label in labels)
            for model in annotator.models():
                yield from (label[field == "upos"] for label in model.tagger.labels)

        for (field, text, _, is_bare), (value, _, place) in self._comparisons.items():
            if field in LEARNT and field not in annotator.names:
                if not any(field in model.annotations for model in annotator.models()):
                    raise self._error(f"the model gives no {field}", place)
            elif field in ("tag", "upos") and not any(map(value.matches, known(field))):
                tags = {name: set(known(name)) for name in ("tag", "upos")}
                cause = hints.for_tag(field, text, self.source[place:] * is_bare, tags)
                raise self._error(cause, place)
        unsaid, self._warnings = self._warnings, []
        for warning in filter(None, unsaid):
            warnings.warn(warning, DataWarning, stacklevel=3)

    def _group(self) -> Group:
        """Read up to a closing bracket or the end."""
        options: list[list[Group | int]] = []
        while not options or self._take(r"\|"):
            options.append([])
            while not self._take(r"(?=[|)])|\Z"):
                options[-1].append(self._repeated())
            if not options[-1]:
                raise self._error("the pattern, or an alternative or group in it, is empty")
        return Group(options)

    def _repeated(self) -> Group | int:
        part: Group | int = len(self._tests)
        if self._take(r"\("):
            part = self._group()
            self._expect(r"\)", "a closing )")
        else:
            self._tests.append(self._token())
        if not (repeat := self._take(_REPEAT)):
            return part
        least = int(repeat[1] or 0)
        most = int(repeat[3]) if repeat[3] else None if repeat[2] else least
        if most is not None and most < least:
            raise self._error("the smaller number comes first, as in {1,3}")
        return Group([[part]], *_BOUNDS.get(repeat[0], (least, most)))

    def _token(self) -> _Test:
        if self._take(r"\[\s*\]"):
            return lambda bits: True
        if self._take(r"\[[^=\]]+\]"):
            raise self._error('drop the brackets, or name a field and a value, as in [upos="NOUN"]')
        if self._take(r"\["):
            test = self._condition()
            self._expect(r"\]", "&, | or a closing ]")
            return test
        if tag := self._take(_BARE_TAG):
            field = "upos" if tag[0] in UNIVERSAL else "tag"
            return self._compare(_Comparison(field, tag[0], "", True), tag.start())
        self._expect("(?=[\"'“‘])", 'a token, such as NOUN, "word" or [lemma="be"]')
        return self._value("form")

    def _condition(self, joint: str = r"\|") -> _Test:
        """``&`` binds more tightly than ``|``."""
        operand = self._operand if joint == "&" else partial(self._condition, "&")
        tests = [operand()]
        while self._take(joint):
            tests.append(operand())
        combine = all if joint == "&" else any
        return tests[0] if len(tests) == 1 else lambda bits: combine(t(bits) for t in tests)

    def _operand(self) -> _Test:
        if self._take(r"\("):
            test = self._condition()
            self._expect(r"\)", "&, | or a closing )")
            return test
        if self._take("!"):
            is_negated, test = True, self._operand()
        else:
            name = self._expect(r"\w+", 'a field and a value, as in [lemma="be"]')[0]
            field = text_field(name, self._error)
            is_negated, test = self._expect("!?=", "= or !=")[0] == "!=", self._value(field)
        return (lambda bits: not test(bits)) if is_negated else test

    def _value(self, field: str) -> _Test:
        string = self._expect(_STRING, "a value between two straight quotes")
        flag = self._expect(r"%c\b|(?!%)", "%c, the only flag, which ignores case")[0]
        return self._compare(_Comparison(field, string[0][1:-1], flag, False), string.start() + 1)

    def _compare(self, key: _Comparison, place: int) -> _Test:
        try:
            value = Value(re.escape(key.text) if key.is_bare else key.text, bool(key.flag))
        except re.error as error:
            cause = f"{error.msg}; a value is a regular expression, and \\ escapes a mark"
            raise self._error(cause, place + (error.pos or 0)) from None
        _, bit, _ = self._comparisons.setdefault(key, (value, 1 << len(self._comparisons), place))
        return bit.__and__

    def _take(self, piece: str) -> re.Match[str] | None:
        while self.source[self._end : self._end + 1].isspace():
            self._end += 1
        self._start = self._end
        found = re.compile(piece, re.DOTALL).match(self.source, self._start)
        self._end = found.end() if found else self._start
        return found

    def _expect(self, piece: str, name: str) -> re.Match[str]:
        if found := self._take(piece):
            return found
        raise self._error(f"expected {name}")

    def _error(self, cause: str, place: int | None = None) -> UsageError:
        from rich.cells import cell_len

        place = self._start if place is None else place
        before = visible(self.source[max(place - 60, 0) : place])
        shown = f"{before}{visible(self.source[place : place + 40])}\n  {' ' * cell_len(before)}^"
        return UsageError(f"in the pattern, at character {place + 1}: {cause}\n  {shown}")


_compiled = lru_cache(maxsize=64)(Pattern)
