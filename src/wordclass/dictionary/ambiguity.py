"""Tells whether a dictionary line with spaces ends in a frequency and a tag, or is a phrase.

The line's last fields give it a *kind*, the file's other lines have a *style*, and ``READINGS``
says what each pair means. ``docs/tagging.md`` shows the same table.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from wordclass._native.light_typing import Literal, NamedTuple
from wordclass.tagsets import TITLES, tags_of

Kind = Literal["sure", "jieba", "capitals", "possible", "wordlike", "number", "plain"]
Reading = Literal["fields", "entry", "both", "error"]
Layout = tuple[bool, bool, bool]  # has a frequency, a tag in lower case, a tag in capitals

GLOSSARY, CHINESE_GLOSSARY, WITH_FIELDS, NO_EVIDENCE = range(4)
READINGS: dict[Kind, tuple[Reading, Reading, Reading, Reading]] = {
    "sure": ("fields", "fields", "fields", "fields"),  # New York NNP
    "jieba": ("error", "fields", "fields", "fields"),  # Python n
    "capitals": ("error", "error", "fields", "fields"),  # 苹果 CEO
    "possible": ("entry", "error", "fields", "error"),  # type 2 diabetes
    "wordlike": ("entry", "entry", "error", "error"),  # music CD
    "number": ("entry", "both", "both", "both"),  # iPhone 15
    "plain": ("entry", "entry", "entry", "entry"),  # machine learning
}

QUOTED = r'"(?:[^"]|"")*"'
ZERO = re.compile(r"[+-]?[0０.,]+([eE].*)?")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d+)*|\.\d+)([eE][+-]?\d+)?")
# Han, kana, Bopomofo, Yi, Thai, Lao, Tibetan, Myanmar and Khmer are written without spaces.
_NO_SPACES = re.compile(
    r"[\u0e00-\u0fff\u1000-\u109f\u1780-\u17ff\u2e80-\u2fdf\u3005-\u3007\u3040-\u312f\u3400-\ua4cf"
    r"\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
_LOWER_CASE, _CAPITALS = re.compile(r"[a-z][a-z_-]*\d?"), re.compile(r"[A-Z][A-Z_$-]+")
_STRAY_PUNCTUATION = re.compile(rf"{QUOTED}|.+[,;|]")
# Many tags are also words or abbreviations. These are not.
SURE_TAG = re.compile(
    r"NNP?S?|VB[DGNPZ]|(JJ|RB)[RS]?|PRP\$?|W(DT|RB|P\$)|HYPH|-[LR]RB-"
    r"|NOUN|PROPN|VERB|ADJ|ADV|PRON|[CS]CONJ|INTJ|PUNCT|nr|nrt|nrfg|nx|nz|vn"
)
_MISWRITTEN_TAG = re.compile(
    rf".+ (?!noun|verb)(?=[a-z])(?i:{SURE_TAG.pattern})|.+/({SURE_TAG.pattern})"
    rf"|.*{_NO_SPACES.pattern}/(n[st]?|v)"
)
_JIEBA_TAGS = "eng nrt nrfg ng vg ag dg tg mg rg mq uj ul ud ug uv uz df rr rz vi vq zg"
_JIEBA_LATIN_TAGS = {"n", "ns", "nt", "v", "eng"}  # what its users also give to Latin words


class Fields(NamedTuple):
    """A line as far as its last fields can be read as a frequency and a tag."""

    kind: Kind
    word: str
    frequency: str = ""
    tag: str = ""

    def layout(self) -> Layout:
        return bool(self.frequency), self.tag.islower(), self.tag.isupper()


class KnownTags:
    def __init__(self, model_tags: Iterable[str]) -> None:
        standard = {entry.name for tagset in TITLES for entry in tags_of(tagset)}
        standard.update(_JIEBA_TAGS.split())
        self._after_latin = _JIEBA_LATIN_TAGS | (set(model_tags) - standard)
        self.all = standard | self._after_latin

    def split(self, line: str) -> Fields:
        """``ValueError`` if it has too many fields."""
        *head, tag = line.split()
        kind: Kind = "plain"
        frequency = ""
        if head and is_number(tag):
            frequency, tag = tag, ""
            if len(head) > 1 and (kind := self._kind(head[-2], "", head[-1])) != "plain":
                tag = head.pop()
            elif _is_chinese(head[-1]):
                kind = "sure"
            else:
                kind = "jieba" if ZERO.fullmatch(frequency) else "number"
        elif head:
            frequency = head.pop() if len(head) > 1 and is_number(head[-1]) else ""
            kind = self._kind(head[-1], frequency, tag)
        if kind == "plain":
            return Fields(kind, line)
        if frequency and _is_chinese(head[0]) and not self.all.isdisjoint(head[1:]):
            raise ValueError(
                f"{head[0]!r} has more than one tag or frequency; keep one of each, or put a tab "
                "after the word"
            )
        word = " ".join(head)
        kind = "wordlike" if _STRAY_PUNCTUATION.fullmatch(word) else kind
        return Fields(kind, word, frequency, tag)

    def _kind(self, word: str, frequency: str, tag: str) -> Kind:
        if SURE_TAG.fullmatch(tag) or (tag in self._after_latin and frequency):
            return "sure"
        if _is_chinese(word):
            if _CAPITALS.fullmatch(tag):
                return "capitals"
            if tag in self.all or _LOWER_CASE.fullmatch(tag) or (frequency and not tag.isascii()):
                return "sure"
            return "wordlike" if frequency else "plain"
        if tag in self._after_latin or (frequency and tag in self.all):
            return "jieba"
        if tag == "VB" or (frequency and (_LOWER_CASE.fullmatch(tag) or _CAPITALS.fullmatch(tag))):
            return "possible"
        return "wordlike" if tag in self.all and len(tag) > 1 else "plain"


def readings(
    lines: Sequence[Fields], layouts: set[Layout], tags: set[str], has_fields: bool
) -> list[Reading]:
    """How to read each line, given the ``layouts`` of the file's sure lines and its ``tags``."""
    plain = [line.word for line in lines if line.kind == "plain"]
    if has_fields:
        style = WITH_FIELDS
    elif not all(map(_is_chinese, plain)):
        style = GLOSSARY
    elif plain and not any(line.kind == "jieba" for line in lines):
        style = CHINESE_GLOSSARY
    else:
        style = NO_EVIDENCE
    found: list[Reading] = []
    for line in lines:
        reading = READINGS[line.kind][style]
        if style == WITH_FIELDS and reading == "fields" and line.tag not in tags:
            is_confirmed = line.layout() in layouts if line.kind == "possible" else layouts
            reading = reading if is_confirmed else "error"
        found.append(reading)
    return found


def has_miswritten_tag(line: str) -> bool:
    """Whether a line ends in a tag that is in the wrong letter case, or follows a slash."""
    return _MISWRITTEN_TAG.fullmatch(line) is not None


def ends_in_capitals(line: str) -> bool:
    """As ``aspirin DRUG`` and ``aspirin Drug`` do."""
    word, _, last = line.rpartition(" ")
    is_capital = _CAPITALS.fullmatch(last) or (word.islower() and last[1:] and last.istitle())
    return bool(word and is_capital and not _is_chinese(word))


def is_number(field: str) -> bool:
    return field.isdecimal() or _NUMBER.fullmatch(field) is not None


def _is_chinese(text: str) -> bool:
    """Whether it ends in Chinese, or in another script that is written without spaces."""
    return _NO_SPACES.match(text[-1]) is not None
