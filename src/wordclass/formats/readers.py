"""Reads a tagged corpus in any of the formats, which it recognises by content."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

from wordclass.core.method import OnProgress
from wordclass.corpus import Corpus
from wordclass.errors import DataError, UsageError
from wordclass.formats.builder import Builder, Lines
from wordclass.formats.conllu import looks_like_conllu, read_conllu
from wordclass.formats.files import FilePath, TextFile, open_text
from wordclass.formats.jsonl import looks_like_jsonl, read_jsonl
from wordclass.formats.slash import looks_like_slash, read_slash
from wordclass.formats.tsv import looks_like_tsv, read_tsv
from wordclass.formats.vertical import looks_like_vertical, read_vertical

__all__ = ["CorpusSource", "as_corpus", "read_corpus"]

CorpusSource = Corpus | FilePath | Iterable[Iterable[Sequence[str | None]]]

TOY_CORPORA = ("toy", "toy-zh")

_TOY_FOLDER = Path(__file__).parent.parent / "corpora"
_SAMPLE_LINES = 200
_MOST_TITLE_LINES = 10
_LINE_END = re.compile(r"\r{0,2}\n|\r")  # CRLF that is written as text on Windows gains a CR


def read_corpus(
    path: FilePath,
    *,
    encoding: str | None = None,
    compounds: str = "split",
    limit: int | None = None,
    on_progress: OnProgress | None = None,
) -> Corpus:
    """Read CoNLL-U, ``word/tag`` lines, a word and its tag a line, or ``jsonl`` or ``tsv`` output.

    ``compounds`` is "split" or "merge", for ``[a/n b/n]nt``. With a ``limit``, reading stops at
    the first end of a sentence after that many words. A fault is a ``DataError`` with its line.
    "toy" and "toy-zh", unless there is such a file, name the lesson's corpora in the package.
    """
    if compounds not in ("split", "merge"):
        raise UsageError(f"compounds must be 'split' or 'merge', not {compounds!r}")
    is_toy = path in TOY_CORPORA and not Path(path).is_file()
    with open_text(_TOY_FOLDER / f"{path}.txt" if is_toy else path, encoding) as file:
        builder = Builder(str(path) if is_toy else file.name)
        lines: Lines = enumerate(chain.from_iterable(_line_lists(file, on_progress)), 1)
        sample = _sample(lines)
        name = _recognise(file.name, sample)
        readers: dict[str, Callable[[Lines, Builder], None]] = {
            "conllu": read_conllu,
            "jsonl": read_jsonl,
            "slash": partial(read_slash, merge_compounds=compounds == "merge"),
            "tsv": read_tsv,
            "vertical": read_vertical,
        }
        lines = chain(sample, lines)
        if limit is not None and name != "tsv":
            lines = _prefix(lines, builder, limit, a_sentence_a_line=name in ("slash", "jsonl"))
        readers[name](lines, builder)
    return builder.finish()


def as_corpus(
    source: CorpusSource,
    *,
    encoding: str | None = None,
    compounds: str = "split",
    on_progress: OnProgress | None = None,
) -> Corpus:
    """A corpus as it is, one read from a path, or one made from lists of ``(word, tag)``."""
    if isinstance(source, Corpus):
        return source
    if isinstance(source, str | os.PathLike):
        return read_corpus(source, encoding=encoding, compounds=compounds, on_progress=on_progress)
    builder = Builder("the corpus")
    builder.unit = "sentence"
    for builder.line, sentence in enumerate(source, 1):
        if isinstance(sentence, str) or not isinstance(sentence, Iterable):
            raise builder.error(f"expected a list of (word, tag), but found {sentence!r:.80}")
        for token in sentence:
            match token:
                case (str(word), str() | None as tag) if tag != "":
                    builder.add(word, None, None if tag == "_" else tag)
                case _:
                    raise builder.error(f"expected (word, tag), but found {token!r:.80}")
        builder.end_sentence()
    return builder.finish()


def _line_lists(file: TextFile, on_progress: OnProgress | None) -> Iterator[list[str]]:
    for block in file.line_blocks():
        # Files that were joined end to end have a BOM at each seam.
        block = block.replace("\n\ufeff", "\n").removeprefix("\ufeff")
        lines = _LINE_END.split(block) if "\r" in block else block.split("\n")
        yield lines if lines[-1] else lines[:-1]
        if on_progress:
            on_progress(f"reading {file.name}", *file.progress())


def _sample(lines: Lines) -> list[tuple[int, str]]:
    """The first lines, however many of them are blank or comments."""
    sample: list[tuple[int, str]] = []
    count = 0
    for number, line in lines:
        if line.strip() or (sample and sample[-1][1].strip()):
            sample.append((number, line))
        count += bool(line.strip()) and not line.startswith("# ")
        if count == _SAMPLE_LINES:
            break
    return sample


def _recognise(name: str, sample: Sequence[tuple[int, str]]) -> str:
    """The format that most lines fit, so that a faulty line is reported as a fault in that one."""
    lines = [(number, line) for number, line in sample if line.strip()]
    if not lines:
        return "slash"
    number, first = lines[0]
    if sum(line.count("\0") for _, line in lines) > len(lines):
        raise DataError(
            f"{name}, line {number}: the text is full of NUL characters; if it is UTF-16, "
            "say so with --encoding utf-16-le"
        )
    if any(looks_like_tsv(line) for _, line in islice(lines, _MOST_TITLE_LINES)):
        return "tsv"
    tests = {
        "conllu": looks_like_conllu,
        "jsonl": looks_like_jsonl,
        "slash": looks_like_slash,
        "vertical": looks_like_vertical,
    }
    votes = dict.fromkeys(tests, 0)
    for _, line in lines:
        if fit := next((kind for kind, test in tests.items() if test(line)), None):
            votes[fit] += 1
    best = max(votes, key=votes.__getitem__)
    if 3 * votes[best] < sum(not line.startswith("#") for _, line in lines) or not votes[best]:
        raise DataError(
            f"{name}, line {number}: expected a tagged corpus (CoNLL-U, word/tag lines, a word "
            f"and its tag a line, jsonl, or tsv with its header), but found {first!r:.80}"
        )
    return best


def _prefix(lines: Lines, builder: Builder, limit: int, a_sentence_a_line: bool) -> Lines:
    for numbered in lines:
        if len(builder.tokens) >= limit and (a_sentence_a_line or not numbered[1].strip()):
            return
        yield numbered
