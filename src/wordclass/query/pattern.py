"""The token part of CQL, the query language of CWB and Sketch Engine."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from wordclass.errors import UsageError
from wordclass.fields import FIELDS, LEARNT
from wordclass.query.automaton import MOST_STATES, states_of
from wordclass.query.scanning import Scanner, slices
from wordclass.query.syntax import Group, Reader, Syntax
from wordclass.query.values import Value
from wordclass.tagsets.universal import TAGS as UNIVERSAL

if TYPE_CHECKING:
    from wordclass.doc import Doc

__all__ = ["Pattern", "find", "text_field"]

# Each name for a field whose values are strings. CQL has its own names for two.
_TEXT_FIELDS = {name: name for name, field in FIELDS.items() if field.type is str}
_TEXT_FIELDS |= {"word": "form", "pos": "tag"}

_SYNTAX = Syntax(r"\s+", r"\(", r"[?*+]|\{(?! *\}) *([0-9]{0,20}) *(?:(,) *([0-9]{0,20}) *)?\}")
_STRING = r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'"""
_BARE_TAG = r"""''|[^\s\[\](){}|?*+"'“‘][^\s\[\](){}|?*+"]*"""

_Test = Callable[[int], object]  # of a token, by a bit for each comparison that is true of it


class _Comparison(NamedTuple):
    field: str
    value: Value
    bit: int
    place: int
    is_bare: bool


def find(doc: Doc, pattern: str) -> list[Doc]:
    if not isinstance(pattern, str):
        raise TypeError(f"a pattern is a string, such as 'ADJ+ NOUN', not {pattern!r:.40}")
    return slices(doc, _compiled(pattern).spans(doc))


def text_field(name: str, error: Callable[[str], UsageError] = UsageError) -> str:
    """The field that a user means by ``name``."""
    if name.strip() not in _TEXT_FIELDS:
        near = _nearest(name, _TEXT_FIELDS)
        hint = f"did you mean {near}?" if near else f"use {', '.join(_TEXT_FIELDS)}"
        raise error(f"there is no text field {name!r:.40}; {hint}")
    return _TEXT_FIELDS[name.strip()]


class Pattern:
    """Threads may share it. A fault is a ``UsageError`` that points at its place."""

    def __init__(self, source: str) -> None:
        self._reader = reader = Reader(source, _SYNTAX)
        self._comparisons: dict[tuple[str, str, bool], _Comparison] = {}
        tests: list[_Test] = []

        def token() -> int:
            tests.append(self._token())
            return len(tests) - 1

        try:
            group = reader.group(token)
            reader.expect(r"\Z", "no ), since none is open")
            if _has_nothing(group):
                raise reader.error("the pattern, or an alternative or group in it, is empty")
            states = states_of(group, False)
        except RecursionError:
            raise reader.error("the brackets are nested too deeply") from None
        except OverflowError:
            cause = f"it has over {MOST_STATES:,} states; use * or + for a long repeat"
            raise reader.error(cause, 0) from None
        by_field: dict[str, list[tuple[Value, int]]] = {}
        for each in self._comparisons.values():
            by_field.setdefault(each.field, []).append((each.value, each.bit))
        # Gives each match's first token and the token after its last, in one array.
        self.spans = Scanner(states, tests, by_field, self._check).spans

    def _check(self, labels: Sequence[Sequence[str]], annotator: Any) -> None:
        """Refuse what no word can have. Of a tagger's models, some may not be open yet."""
        if not hasattr(annotator, "models"):
            return  # an unpickled Doc no longer knows them
        names, models = annotator.names, annotator.models

        def known(field: str) -> Iterator[str]:
            yield from (label[field == "upos"] for label in labels)
            for model in models():
                yield from (label[field == "upos"] for label in model.tagger.labels)

        for field, value, _, place, is_bare in self._comparisons.values():
            if field in LEARNT and field not in names:
                if not any(field in model.annotations for model in models()):
                    raise self._reader.error(f"the model gives no {field}", place)
            elif field in ("tag", "upos") and not any(map(value.matches, known(field))):
                name = re.sub(r"\\(.)", r"\1", value.source) if is_bare else value.source
                tags = {*known(field), *(known("upos") if is_bare else ())}
                if near := _nearest(name, tags):
                    hint = f"did you mean {near if is_bare else re.escape(near)}?"
                else:
                    hint = "`wordclass tags` lists them."
                hint += f' A word goes in quotes: "{name}"' * (is_bare and not name.isupper())
                raise self._reader.error(f"the model has no {field} {name!r:.40}; {hint}", place)

    def _token(self) -> _Test:
        reader = self._reader
        if reader.take(r"\[\s*\]"):
            return lambda bits: True
        if reader.take(r"\["):
            test = self._condition()
            reader.expect(r"\]", "&, | or a closing ]")
            return test
        if tag := reader.take(_BARE_TAG):
            field = "upos" if tag[0] in UNIVERSAL else "tag"
            return self._compare(field, re.escape(tag[0]), False, tag.start(), is_bare=True)
        if not reader.take("(?=[\"'“‘])"):
            raise reader.error('expected a token, such as NOUN, "word" or [lemma="be"]')
        return self._value("form")

    def _condition(self, joint: str = r"\|") -> _Test:
        """``&`` binds more tightly than ``|``."""
        operand = self._operand if joint == "&" else partial(self._condition, "&")
        tests = [operand()]
        while self._reader.take(joint):
            tests.append(operand())
        combine = all if joint == "&" else any
        return tests[0] if len(tests) == 1 else lambda bits: combine(t(bits) for t in tests)

    def _operand(self) -> _Test:
        reader = self._reader
        if reader.take(r"\("):
            test = self._condition()
            reader.expect(r"\)", "&, | or a closing )")
            return test
        if reader.take("!"):
            test = self._operand()
        else:
            name = reader.expect(r"\w+", 'a field and a value, as in [lemma="be"]')[0]
            field = text_field(name, reader.error)
            is_equal = reader.expect("!?=", "= or !=")[0] == "="
            test = self._value(field)
            if is_equal:
                return test
        return lambda bits: not test(bits)

    def _value(self, field: str) -> _Test:
        string = self._reader.expect(_STRING, "a value between two straight quotes")
        flag = self._reader.take(r"%\w*")
        if flag and flag[0] != "%c":
            raise self._reader.error("the only flag is %c, which ignores case")
        return self._compare(field, string[0][1:-1], bool(flag), string.start() + 1)

    def _compare(
        self, field: str, source: str, ignores_case: bool, place: int, is_bare: bool = False
    ) -> _Test:
        if (key := (field, source, ignores_case)) not in self._comparisons:
            try:
                value, bit = Value(source, ignores_case), 1 << len(self._comparisons)
            except re.error as error:
                cause = f"{error.msg}; a value is a regular expression, and \\ escapes a mark"
                raise self._reader.error(cause, place + (error.pos or 0)) from None
            self._comparisons[key] = _Comparison(field, value, bit, place, is_bare)
        return self._comparisons[key].bit.__and__


_compiled = lru_cache(maxsize=64)(Pattern)


def _has_nothing(group: Group) -> bool:
    parts = [part for option in group.options for part in option if isinstance(part, Group)]
    return not all(group.options) or any(map(_has_nothing, parts))


def _nearest(name: str, names: Collection[str]) -> str | None:
    from difflib import get_close_matches

    folded = {each.casefold(): each for each in sorted(names) if each != name}
    return next(map(folded.get, get_close_matches(name[:40].casefold(), folded, 1, 0.5)), None)
