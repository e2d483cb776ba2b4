"""All that the tokenizer and the sentence rules know of a language: switches and word lists.

They come from the model's own settings, so nothing outside a model changes how it cuts text.
"""

from collections.abc import Iterator, Mapping

import cython
from cython.cimports.wordclass._native.characters import codes_of
from cython.cimports.wordclass._native.memory import Buffer, address_of
from cython.cimports.wordclass.language import word_roles
from cython.cimports.wordclass.language.word_roles import Listed, hash_word, listed_slot, outline_of

from wordclass.errors import ModelError
from wordclass.section import Section

_ROLES = {
    "title": word_roles.TITLE,
    "abbreviation": word_roles.ABBREVIATION,
    "capital_abbreviation": word_roles.CAPITAL_ABBREVIATION,
    "numbering": word_roles.NUMBERING,
    "prefix": word_roles.PREFIX,
    "clitic": word_roles.CLITIC,
    "negation": word_roles.NEGATION,
    "clipped": word_roles.CLIPPED,
    "elided": word_roles.ELIDED,
    "ending": word_roles.ENDING,
    "unit": word_roles.UNIT,
    "whole": word_roles.WHOLE,
    "extension": word_roles.EXTENSION,
    "linking": word_roles.LINKING,
    "opener": word_roles.OPENER,
    "reporting": word_roles.REPORTING,
    "calendar": word_roles.CALENDAR,
    "last_item": word_roles.LAST_ITEM,
    "letter_word": word_roles.LETTER_WORD,
    "fused": word_roles.FUSED,
}


class Rules:
    """The setting ``words`` maps the names of roles to words, with spaces between them."""

    def __init__(self, section: Section) -> None:
        self.split_hyphens = section.setting("split_hyphens", bool)
        self.split_units = section.setting("split_units", bool)
        self.thousands_comma = section.setting("thousands_comma", bool)
        self.join_digit_groups = section.setting("join_digit_groups", bool)
        self.apostrophe_years = section.setting("apostrophe_years", bool)
        self.ordinal_dot = section.setting("ordinal_dot", bool)
        self.abbreviations_listed = section.setting("abbreviations_listed", bool)
        entries = list(_entries(section.setting("words", dict)))
        self.has_clitics = any(roles == word_roles.CLITIC for _, roles in entries)

        slot_count = 4 << len(entries).bit_length()
        self._array = bytearray(slot_count * cython.sizeof(Listed))
        self._slots = cython.cast(cython.pointer[Listed], address_of(self._array))
        self._mask = slot_count - 1
        buffer: Buffer = Buffer()
        for word, roles in entries:
            if len(word) <= word_roles.LONGEST_LISTED:
                codes: cython.p_uint = codes_of(word, buffer)
                key: cython.ulonglong = hash_word(codes, len(word))
                slot: cython.pointer[Listed] = listed_slot(self, key)
                slot.key = key
                slot.roles |= roles
                outline: cython.uint = outline_of(codes, len(word))
                self.outline_roles[outline] |= roles  # type: ignore[attr-defined]


def _entries(lists: Mapping[str, object]) -> Iterator[tuple[str, int]]:
    for name, words in lists.items():
        if name not in _ROLES:
            raise ModelError(f"this release knows no word list {name!r:.60}")
        if not isinstance(words, str):
            raise ModelError(f"the word list {name!r} should be a str, not {words!r:.60}")
        for word in words.split():
            if name == "fused":
                first, _, second = word.partition("|")
                if not (first and second):
                    raise ModelError(f"a fused word should be like 'gon|na', not {word!r:.60}")
                yield first + second, _ROLES[name] * len(first)
            else:
                yield word, _ROLES[name]
