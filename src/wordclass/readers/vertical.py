"""Reads a word a line with no header: a word and its tag, TreeTagger's columns, CoNLL's, or VRT."""

from __future__ import annotations

import warnings
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice

from wordclass.errors import DataError, DataWarning
from wordclass.readers.builder import Builder, Lines
from wordclass.readers.roles import (
    MISSING,
    NEW_DOCUMENT,
    Roles,
    cells_of,
    find_roles,
    fitted,
    is_lemma_of,
    is_token,
    plain_lemma,
)
from wordclass.readers.vrt import structure_of, unescape_vrt
from wordclass.tables import unquote
from wordclass.writers.escaping import unescape

__all__ = ["end_unmarked_sentences", "read_vertical"]

_SAMPLE_LINES = 2000
_FULL_STOPS = (".", "。")
_FEWEST_TAGS_TO_JUDGE = 4
_LONGEST_LONE_SENTENCE = 500  # words
_BLOCKS = ("p", "paragraph", "text", "doc", "head", "div")  # the elements that no sentence crosses


def read_vertical(lines: Lines, builder: Builder) -> None:
    lines = iter(lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    parser = _LineParser(builder, sample)
    tokens, known = builder.tokens, parser.known
    # For each element, the tokens before which it opens or closes. "" is a blank line.
    edges: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
    line = ""
    for builder.line, line in chain(sample, lines):
        row = known.get(line) or parser.parse(line)
        if isinstance(row, str):
            edges[row].append(len(tokens))
            continue
        if row[1]:
            edges["1"].append(len(tokens))
        tokens.append(row[0])
        if builder.corpus.lines is not None:
            builder.note_line()
    parser.refuse_title()
    _divide(builder, edges, is_closed=not line and edges[""].count(len(tokens)) == 1)


def _divide(builder: Builder, edges: Mapping[str, Sequence[int]], is_closed: bool) -> None:
    """Find the sentences by the best marks that the file has, and any paragraphs and spacing."""
    corpus, count = builder.corpus, len(builder.tokens)

    def inner(*names: str) -> set[int]:
        return {token for name in names for token in edges.get(name, ())} - {0, count}

    blocks = inner(*_BLOCKS)
    if element := next((name for name in ("s", "sentence") if name in edges), None):
        corpus.starts.extend(sorted(inner(element)))
    elif "1" in edges or 2 * len(inner("") - blocks) > len(builder.places_of(tags=["SENT"])):
        corpus.starts.extend(sorted(inner("", "1", *_BLOCKS)))
    else:
        end_unmarked_sentences(builder, is_closed and not blocks, blocks)
    if "p" in edges or "paragraph" in edges:
        firsts = {bisect_left(corpus.starts, token) for token in blocks}
        corpus.paragraph_starts = array("q", sorted({0, *firsts} - {len(corpus.starts)}))
    if glued := inner("g"):
        corpus.joined = array("q", sorted(token - 1 for token in glued))


def end_unmarked_sentences(builder: Builder, is_closed: bool, ends: Iterable[int] = ()) -> None:
    """With no blank line between words, full stops end sentences, as well as any ``ends``.

    But a file that ``is_closed`` by one empty line is a single sentence, as ``tag`` writes it.
    TreeTagger's SENT is surer than either.
    """
    count = len(builder.tokens)
    if marked := builder.places_of(tags=["SENT"]):
        closers = set(builder.places_of(tags=["SENT", "''", ")"]))
        stops, is_closed = [0], False
        for stop in marked:
            if stop >= stops[-1]:
                stops.append(next(i for i in range(stop, count + 1) if i not in closers))
    else:
        stops = [i + 1 for i in builder.places_of(_FULL_STOPS)]
    stops = [stop for stop in stops if 0 < stop < count]
    if is_closed and stops and count > _LONGEST_LONE_SENTENCE:
        raise builder.error(
            f"the only blank line makes one sentence of {count:,} words; put one after each "
            "sentence, or delete this one to end a sentence at each full stop"
        )
    builder.corpus.starts.extend(sorted({*ends, *(() if is_closed else stops)}))


class _LineParser:
    def __init__(self, builder: Builder, sample: Sequence[tuple[int, str]]) -> None:
        self._builder = builder
        # For each distinct line of a token: its item, and whether its number starts a sentence.
        self.known: dict[str, tuple[int, bool]] = {}
        self._tags: Counter[str] = Counter()
        self._first_line, self._first_row, self._first_tag = 0, "", ""
        self._has_tabs = False
        lines = [line for _, line in sample]
        rows = [cells_of(line) for line in lines if is_token(line)]
        # Elsewhere, &amp; is a word as it stands.
        self._is_vrt = any(map(structure_of, lines))
        self._unescape = unescape_vrt if self._is_vrt else unescape
        self._roles = find_roles(lines, rows)
        numbers = (row[0] for row in rows if row[0] in ("0", "1"))
        self._first_number = next(numbers) if self._roles.is_numbered else None

    def parse(self, line: str) -> tuple[int, bool] | str:
        """A token, or else the name of the element that the line opens or closes."""
        if structure := structure_of(line):
            is_glue = structure.name == "g" and structure.opens and structure.closes
            return structure.name.lower() if is_glue or structure.name not in ("", "g") else "!"
        builder, roles, places = self._builder, self._roles, self._roles.places
        cells = fitted(cells_of(line), roles.width)
        if not cells or NEW_DOCUMENT.fullmatch(line):
            return ""
        has_tabs = "\t" in line.strip()
        self._has_tabs |= has_tabs
        if not builder.tokens:
            self._first_line, self._first_row = builder.line, line.strip()
            self._check_roles(roles)
        # Tabs show which cells are missing. VRT may have any number of columns.
        fewest = 1 + max(places["text"], places["tag"] if places["tag"] > 0 else places["upos"])
        fits = len(cells) == roles.width or (
            has_tabs and fewest <= len(cells) and (self._is_vrt or len(cells) < roles.width)
        )
        if not fits or (roles.is_numbered and not cells[0][0].isdecimal()):
            raise self._row_error(line)
        cells += [""] * (roles.width + 1)
        word, tag, upos, lemma, feats = (
            cells[places[name]] for name in ("text", "tag", "upos", "lemma", "feats")
        )
        # As a spreadsheet saves it: with every cell in quotes, or only a cell that is a quote.
        if not self._is_vrt and (unquote(tag or upos) != (tag or upos) or word == '""""'):
            word, tag, upos, lemma = (unquote(cell) or cell for cell in (word, tag, upos, lemma))
        if not word:
            raise self._row_error(line)
        if lemma.lower() == "lemma" and not builder.tokens and not is_lemma_of(word, lemma):
            return ""  # a header in another language
        self._tags[tag or upos] += 1
        self._first_tag = self._first_tag or tag or upos
        word = self._unescape(word)
        labels = [None if cell in MISSING else self._unescape(cell) for cell in (upos, tag)]
        values: tuple[str | None, ...] = ()
        if max(places["lemma"], places["feats"]) >= 0:
            values = (
                plain_lemma(word, self._unescape(lemma), roles.has_lempos),
                self._unescape(feats) if places["feats"] >= 0 else None,
            )
        number = builder.item(word, labels[0], labels[1], *values)
        row = self.known[line] = number, cells[0] == self._first_number
        return row

    def _check_roles(self, roles: Roles) -> None:
        advice = "name the columns in a first line, such as " + (
            "<!-- #vrt positional-attributes: word tag lemma -->" if self._is_vrt else "word tag"
        )
        if roles.places["text"] < 0 or max(roles.places["tag"], roles.places["upos"]) < 0:
            raise self._builder.error(f"no column seems to hold each word's tag; {advice}")
        if roles.rivals:
            read, *others = (str(place + 1) for place in (roles.places["tag"], *roles.rivals))
            warnings.warn(
                f"{self._builder.corpus.name}: column {read} is read as the tags, but column "
                f"{' or '.join(others)} could hold them too; to choose, {advice}",
                DataWarning,
                stacklevel=2,
            )

    def _row_error(self, line: str) -> DataError:
        roles = self._roles
        expected = "a number, a word and a tag" if roles.is_numbered else "a word and a tag"
        if roles.width > 2 + roles.is_numbered:
            expected += f" among {roles.width} columns"
        return self._builder.error(f"expected {expected}, but found {line!r:.80}")

    def refuse_title(self) -> None:
        """A few words of title read as a word and a tag, but as a tag unlike all the others."""
        if "\t" in self._first_row or len(self._tags) < _FEWEST_TAGS_TO_JUDGE:
            return
        tag = self._first_tag
        others = [other for other in self._tags if other != tag]
        if self._tags[tag] > 1 or tag.isupper() or not any(map(str.isalnum, tag)):
            return
        is_long = len(tag) > 1 + max(map(len, others))
        is_unlike = self._has_tabs or is_long or all(other == other.upper() for other in others)
        if is_unlike and self._builder.tokens.count(0) == 1:
            self._builder.line = self._first_line
            raise self._builder.error(
                f"{self._first_row!r:.80} looks like a title; delete it, or if it is data, part "
                "its columns by tabs"
            )
