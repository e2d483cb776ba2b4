"""What the elements of HTML and TEI mean for words and sentences."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython.cimports.wordclass._native.hash_table import find_slot
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass.markup.elements import Entry, Role, extend_key

__all__ = ["HTML", "XML", "Vocabulary", "key_of"]

_HEADINGS = "h1 h2 h3 h4 h5 h6"
_HTML_BLOCKS = f"""address article aside blockquote body caption center dd details dialog dir div
    dl dt fieldset figcaption figure footer form header hgroup hr html legend li main menu nav
    ol p pre section summary table tbody td tfoot th thead tr ul {_HEADINGS}"""
_TEI_BLOCKS = """ab addrLine argument back byline castItem castList cell closer dateline div1 div2
    div3 div4 div5 div6 div7 docImprint docTitle entry epigraph floatingText front head item l lg
    list listBibl opener postscript row s salute signed sp speaker TEI teiHeader text titlePage
    titlePart trailer"""
_FIELDS = """add addName bibl country date del firstname forename genName geogName given-names ins
    lastname measure name nameLink num orgName persName placeName region roleName rs settlement
    street surname term time title"""
_NEVER_PROSE = "rp rt script style"  # ruby is a gloss above a word
_END_EACH_OTHER = ("li", "dd dt", "td th", "tr", "tbody tfoot thead", "option", "rp rt", "a")

HTML = [
    (Role.BLOCK, f"{_HTML_BLOCKS} head optgroup option select textarea title xmp"),
    (Role.PARAGRAPH, "p"),
    (Role.SKIPPED, f"{_NEVER_PROSE} head pre template title"),
    (Role.SPACED, "button img input"),
    (Role.FIELD, "a del ins label s strike time"),
    (Role.LINK, "a"),
    (Role.RAISED, "sup"),
    (Role.BREAKS_LINE, "br"),
    (Role.VOID, "area base br col embed frame hr img input link meta param source track wbr"),
    (Role.RAW, "script style textarea title xmp"),
    (Role.HEAD, "head"),
    (Role.IN_HEAD, "base link meta noscript script style template title"),
    (Role.SCOPE, "dl menu ol ruby select table ul"),
    *[(Role.GROUP * number, names) for number, names in enumerate(_END_EACH_OTHER, 1)],
]
XML = [
    (Role.BLOCK, f"{_HTML_BLOCKS} {_TEI_BLOCKS} doc para paragraph sentence"),
    (Role.BLOCK | Role.ASIDE, "figure fn footnote fw note stage"),
    (Role.INLINE, "br c cb choice em emph hi lb pc span strong w"),
    (Role.PARAGRAPH, f"ab cell head l li p para s td th {_HEADINGS}"),
    (Role.SKIPPED, "teiHeader"),
    (Role.CHOICE, "app choice subst"),
    (Role.EDITED, "subst"),
    (Role.DELETED, "del"),
    (Role.SPACED, "space"),
    (Role.WORDS, "gap pc w"),
    (Role.FIELD, _FIELDS),
    (Role.LINK, "a ref xref"),
    (Role.RAISED, "sup"),
    (Role.WRAPS, "cb lb"),
    (Role.BREAKS_LINE, "br"),
    (Role.MILESTONE, "cb lb milestone pb"),
]


@cython.final
@cython.cclass
class Vocabulary:
    """The role of each element, by the key of its name."""

    _entries: cython.pointer[Entry]

    def __init__(self, roles: Iterable[tuple[int, str]], skip: Iterable[str]) -> None:
        pairs = [(role, name) for role, names in roles for name in names.split()]
        pairs += [(Role.SKIPPED, name) for name in skip]
        self._mask = (4 << len(pairs).bit_length()) - 1
        self._memory = bytearray((self._mask + 1) * cython.sizeof(Entry))
        self._entries = cython.cast(cython.pointer[Entry], address_of(self._memory))
        for role, name in pairs:
            entry: cython.pointer[Entry] = _entry(self, key_of(name))
            entry.key = key_of(name)
            entry.role |= role

    def role_of(self, key: cython.ulonglong) -> cython.int:
        entry: cython.pointer[Entry] = _entry(self, key)
        entry.is_met = True
        return cython.cast(cython.int, entry.role)

    def has_met(self, name: str) -> bool:
        """Whether a scanner has asked for the role of this element, which must have one."""
        return bool(_entry(self, key_of(name)).is_met)


def key_of(name: str) -> cython.ulonglong:
    key: cython.ulonglong = 0
    for letter in name:
        key = extend_key(key, ord(letter))
    return key


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _entry(table: Vocabulary, key: cython.ulonglong) -> cython.pointer[Entry]:
    slot = find_slot(table._entries, cython.sizeof(Entry), table._mask, key, key, 0)
    return cython.cast(cython.pointer[Entry], slot)
