"""Which column holds what, going by the values, in a file with a word a line and no header."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from wordclass import tagsets
from wordclass._native.light_typing import NamedTuple
from wordclass.readers.columns import places_of
from wordclass.readers.vrt import structure_of
from wordclass.tagsets.universal import TAGS as UNIVERSAL

MISSING = ("", "_", "__UNDEF__")  # the last is CWB's
NEW_DOCUMENT = re.compile(r"\s*-DOCSTART-(\s+(-X-|-DOCSTART-|O))*\s*")  # in CoNLL-2003
_COLUMN_NAMES = re.compile(r"<!--\s*#vrt\s+positional-attributes:(.*)-->")
# TreeTagger's, for a word that its lexicon lacks and for numbers.
_NO_LEMMA = ("<unknown>", "@card@", "@ord@")
# Chunks and names, as in CoNLL-2000 and CoNLL-2003.
_CHUNK_TAG = re.compile(r"O|[BIESLUM]-\S+")
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_SYLLABLES = "\u3040"  # kana, Han and Hangul, in which one character says enough
_WORD_CLASS_SUFFIX = re.compile(r"(?<=.)-[a-z]$")  # Sketch Engine's lempos, as in cat-n


class Roles(NamedTuple):
    """``places`` has -1 for a field that no column holds."""

    width: int
    places: dict[str, int]
    is_numbered: bool = False
    has_lempos: bool = False
    rivals: Sequence[int] = ()  # the other columns that could hold the tags


def is_chunk_tag(cell: str) -> bool:
    return _CHUNK_TAG.fullmatch(cell) is not None


def is_lemma_of(word: str, cell: str) -> bool:
    """Whether it looks so, as most lemmas do."""
    stem = _WORD_CLASS_SUFFIX.sub("", cell)
    if cell in _NO_LEMMA or stem == word:
        return True
    start = 1 if word >= _SYLLABLES else 2
    return stem[:start].lower() == word[:start].lower() and (word.isupper() or not stem.isupper())


def plain_lemma(word: str, cell: str, is_lempos: bool) -> str | None:
    """``None`` for a placeholder, or where TreeTagger offers several, as in ``lie|lay``."""
    if cell in MISSING or (cell != word and cell in _NO_LEMMA) or ("|" in cell and "|" not in word):
        return None
    return _WORD_CLASS_SUFFIX.sub("", cell) if is_lempos else cell


def is_token(line: str) -> bool:
    return bool(line.strip()) and not (structure_of(line) or NEW_DOCUMENT.fullmatch(line))


def cells_of(line: str) -> list[str]:
    # Where tabs part the columns, a word may have spaces in it.
    line = line.strip()
    return list(map(str.strip, line.split("\t"))) if "\t" in line else line.split()


def find_roles(lines: Sequence[str], rows: Sequence[Sequence[str]]) -> Roles:
    """From the first lines, and the cells of the tokens among them."""
    if declared := next(filter(None, map(_COLUMN_NAMES.search, lines)), None):
        names = declared[1].lower().split()
        return Roles(len(names), places_of(names))
    return _guess_roles(rows)


def _guess_roles(rows: Sequence[Sequence[str]]) -> Roles:
    """The word or its lemma comes first, or after its number."""
    widths = Counter(sum(map(bool, row)) for row in rows)
    usual = [width for width, count in widths.items() if count > 1 + len(rows) // 10]
    width = max(usual or [max(widths, key=widths.__getitem__, default=2)])
    width = max(width, 2)
    # A column may be empty throughout.
    if len({len(row) for row in rows}) == 1 and width > 2:
        width = len(rows[0])
    whole = [cells for row in rows if len(cells := fitted(row, width)) == width]
    numbers = [row[0] for row in whole if row[0][:1].isdecimal()]
    first = int(width > 2 and 10 * len(numbers) > 9 * len(whole) and numbers[0] in ("0", "1"))
    # The one word 1, as our VRT has it.
    first &= len(whole) > 1 or width != 4
    places = {"text": first, "tag": first + 1, "upos": -1, "lemma": -1, "feats": -1}
    if width == first + 2:
        return Roles(width, places, bool(first))

    lettered = [row for row in whole if any(map(str.isalpha, row[first]))] or whole
    others = range(width - 1, first, -1)
    alike = {i: sum(is_lemma_of(row[first], row[i]) for row in lettered) for i in others}
    lemma = max(others, key=lambda i: (alike[i], i == first + 2))
    if 2 * alike[lemma] >= len(lettered):
        places["lemma"] = lemma
    elif _are_words({row[first + 2] for row in lettered}, {row[first] for row in lettered}):
        places["lemma"] = first + 2
    tags: dict[int, set[str]] = {}
    for i in reversed(others):
        values = {row[i] for row in whole}.difference(MISSING)
        if not values or i == places["lemma"] or 2 * alike[i] >= len(lettered):
            continue
        if all("=" in value for value in values):
            places["feats"] = i
        elif not all(is_chunk_tag(value) or _NUMBER.fullmatch(value) for value in values):
            tags[i] = values
    # The later of two is UPOS, as it is in our own VRT.
    places["upos"] = max((i for i in tags if tags[i] <= UNIVERSAL.keys()), default=-1)
    rest = [i for i in tags if not tags[i] <= UNIVERSAL.keys()]
    known = [i for i in rest if tagsets.recognise(tags[i])]
    places["tag"] = (known or rest or [i for i in tags if i != places["upos"]] or [-1])[0]
    suffixed = sum(_WORD_CLASS_SUFFIX.search(row[places["lemma"]]) is not None for row in whole)
    rivals = [i for i in known or rest if i != places["tag"]]
    if places["lemma"] == lemma and _are_swapped([(row[first], row[lemma]) for row in lettered]):
        places["text"], places["lemma"] = lemma, first
    return Roles(width, places, bool(first), 10 * suffixed > 9 * len(whole), rivals)


def _are_swapped(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether the supposed lemmas are the words, which have more capitals and more variety."""
    pairs = [(word, lemma) for word, cell in pairs if (lemma := plain_lemma(word, cell, True))]
    capitals = sum(lemma[0].isupper() - word[0].isupper() for word, lemma in pairs if len(word) > 1)
    variety = len({lemma for _, lemma in pairs}) - len({word for word, _ in pairs})
    return min(capitals, variety) >= 0 and (capitals > 0 or variety > 1 + len(pairs) // 100)


def _are_words(values: set[str], words: set[str]) -> bool:
    """Lemmas that are unlike their words, as "be" is, still vary as much as those do."""
    return 2 * sum(value.isalpha() and value.islower() for value in values) > len(words)


def fitted(cells: Sequence[str], width: int) -> list[str]:
    """Empty cells are missing values, unless they only pad the columns."""
    filled = list(filter(None, cells))
    return filled if len(filled) >= width or len(cells) > width else list(cells)
