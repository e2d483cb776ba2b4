"""Reads a tagged corpus in any of the formats, which it recognises by content."""

from __future__ import annotations

import os
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, takewhile
from pathlib import Path

from wordclass._native.exact_types import is_sequence, plain
from wordclass.corpus import Corpus, CorpusData
from wordclass.errors import DataError, UsageError
from wordclass.files import LINE_END, FilePath, TextFile, open_text
from wordclass.interfaces import OnProgress
from wordclass.readers.builder import Builder, Lines
from wordclass.readers.conllu import read_conllu
from wordclass.readers.conllu_blocks import conllu_blocks
from wordclass.readers.jsonl import read_jsonl
from wordclass.readers.recognise import SEPARATORS, recognise
from wordclass.readers.slash import read_slash
from wordclass.readers.table import Tokenize, read_table
from wordclass.readers.untagged import fault_in
from wordclass.readers.vertical import read_vertical

__all__ = ["CorpusSource", "as_corpus", "read_corpus"]

CorpusSource = Corpus | CorpusData | FilePath | Iterable[Iterable[Sequence[str | None]]]

TOY_CORPORA = ("toy", "toy-zh")

_TOY_FOLDER = Path(__file__).parent.parent / "corpora"


def read_corpus(
    path: FilePath,
    *,
    encoding: str | None = None,
    compounds: str = "split",
) -> Corpus:
    """Read a corpus in any format of ``docs/formats.md``, such as CoNLL-U, VRT or ``word/tag``.

    ``compounds`` is "split" or "merge", for ``[a/n b/n]nt``.
    A fault is a ``DataError`` with its line.
    "toy" and "toy-zh", unless there is such a file, name the lesson's corpora in the package.
    """
    return Corpus(_read(plain(path), encoding, compounds, None, None))


def _read(
    path: FilePath,
    encoding: str | None,
    compounds: str,
    limit: int | None,
    on_progress: OnProgress | None,
    tokenize: Tokenize | None = None,
    tags_alone: bool = False,
) -> CorpusData:
    if compounds not in ("split", "merge"):
        raise UsageError(f"compounds must be 'split' or 'merge', not {compounds!r}")
    is_toy = path in TOY_CORPORA and not Path(path).is_file()
    with open_text(_TOY_FOLDER / f"{path}.txt" if is_toy else path, encoding) as file:
        builder = Builder(str(path) if is_toy else file.name)
        builder.corpus.lines = None if tokenize is None else array("q")
        blocks = _blocks(file, on_progress)
        seen: list[str] = []
        kind = _recognise(file.name, blocks, seen)
        blocks = chain(seen, blocks)
        lines: Lines = enumerate(chain.from_iterable(map(_lines, blocks)), 1)
        if limit is not None and kind != "slash":
            raise UsageError(f"a limit applies to word/tag lines, but {file.name} is {kind}")
        if kind in SEPARATORS:
            if limit is not None:
                lines = takewhile(lambda _: len(builder.tokens) < limit, lines)
            read_slash(lines, builder, SEPARATORS[kind], merge_compounds=compounds == "merge")
        elif kind == "conllu":
            read_conllu(conllu_blocks(file, blocks), builder, tags_alone)
        elif kind == "tsv":
            read_table(lines, builder, tokenize)
        else:
            {"jsonl": read_jsonl, "vertical": read_vertical}[kind](lines, builder)
    return builder.finish()


def as_corpus(
    source: CorpusSource,
    *,
    encoding: str | None = None,
    compounds: str = "split",
    limit: int | None = None,
    on_progress: OnProgress | None = None,
    tokenize: Tokenize | None = None,
    tags_alone: bool = False,
) -> CorpusData:
    """A corpus as it is, one read from a path, or one made from lists of ``(word, tag)``.

    Chinese sentences may be lists of words alone.
    With a ``limit``, a file of ``word/tag`` lines is read only until they make that many words.
    ``tokenize`` is that of the model which wrote a table, to put a sorted one back in order.
    It is given for fine-tuning, which also needs each token's line.
    With ``tags_alone``, a reader may save time by leaving out lemmas and features.
    """
    if isinstance(source, Corpus | CorpusData):
        return source._data if isinstance(source, Corpus) else source
    if isinstance(source, str | os.PathLike):
        return _read(plain(source), encoding, compounds, limit, on_progress, tokenize, tags_alone)
    builder = Builder("the corpus")
    builder.unit = "sentence"
    bare = None
    for builder.line, sentence in enumerate(source, 1):
        if not is_sequence(sentence):
            raise builder.error(f"expected a list of (word, tag), but found {sentence!r:.80}")
        for token in sentence:
            match tuple(map(plain, token)) if is_sequence(token) else plain(token):
                case str(word) if word.strip() and not fault_in(word):
                    builder.add(word, None, None)
                    bare = bare or builder.error(f"expected (word, tag), but found {word!r:.80}")
                case (str(word), str() | None as tag) if tag != "":
                    builder.add(word, None, None if tag == "_" else tag)
                case _:
                    raise builder.error(f"expected (word, tag), but found {token!r:.80}")
        builder.end_sentence()
    return builder.finish(bare)


def _blocks(file: TextFile, on_progress: OnProgress | None) -> Iterator[str]:
    for block in file.line_blocks():
        yield block
        if on_progress:
            on_progress(f"reading {file.name}", *file.progress())


def _lines(block: str) -> list[str]:
    # Files that were joined end to end have a BOM at each seam.
    block = block.replace("\n\ufeff", "\n").removeprefix("\ufeff")
    lines = LINE_END.split(block) if "\r" in block else block.split("\n")
    return lines if lines[-1] else lines[:-1]


def _recognise(name: str, blocks: Iterator[str], seen: list[str]) -> str:
    """The file's format. The blocks that it takes to find out are added to ``seen``."""

    def lines() -> Iterator[str]:
        for block in blocks:
            seen.append(block)
            yield from _lines(block)

    kind = recognise(lines())
    rows = enumerate(chain.from_iterable(map(_lines, seen)), 1)
    number, first = next((row for row in rows if row[1].strip()), (0, ""))
    if not first:
        raise DataError(f"{name} is empty")
    if kind is None:
        raise DataError(
            f"{name}, line {number}: expected a tagged corpus (CoNLL-U, word/tag or word_tag "
            "lines, a word and its tag a line, VRT, jsonl, or tsv with its header) or Chinese with "
            f"spaces between its words, but found {first!r:.80}"
        )
    return kind
