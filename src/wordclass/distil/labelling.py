"""Splits plain text into sentences, and has the teacher label them a part at a time."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wordclass.corpus import TagPair
from wordclass.distil.units import UnitLabels
from wordclass.doc import doc_from_tokens
from wordclass.errors import DataError, DataWarning
from wordclass.files import FilePath, atomic_output, open_text
from wordclass.interfaces import OnProgress
from wordclass.readers.recognise import looks_tagged
from wordclass.sentences.paragraphs import paragraph_spans
from wordclass.tagger import Tagger
from wordclass.writers.formats import Writer

if TYPE_CHECKING:
    from wordclass.distil.teacher import Teacher

__all__ = ["as_conllu", "label_parts", "read_parts"]

# What an interruption can lose.
PART_CHARACTERS = 200_000
_SAMPLE_CHARACTERS = 10_000


def read_parts(
    path: FilePath,
    encoding: str | None,
    tokenizer: Tagger,
    labels: UnitLabels,
    on_progress: OnProgress,
) -> Iterator[str]:
    """A file's sentences, in parts: one per line, and pre-tokenized if words have spaces."""
    with open_text(path, encoding) as file:
        text = file.read()
    if not text or text.isspace():
        raise DataError(f"{file.name} holds no text")
    if format_name := looks_tagged(text[:_SAMPLE_CHARACTERS]):
        message = f"{file.name} looks tagged already ({format_name}), but is read as plain text"
        warnings.warn(message, DataWarning, stacklevel=1)
    lines: list[str] = []
    size = 0
    for start, end in paragraph_spans(text):
        for sentence in tokenizer.tag(text[start:end]).sentences:
            if labels.by_character:
                chunks = text[start + sentence[0].start : start + sentence[-1].end].split()
            else:
                chunks = sentence.forms
            lines.append(" ".join(chunks))
            size += len(lines[-1])
            if size >= PART_CHARACTERS:
                yield "\n".join(lines)
                lines, size = [], 0
                on_progress(f"reading {file.name}", end, len(text))
    if lines:
        yield "\n".join(lines)


def label_parts(
    teacher: Teacher,
    labels: UnitLabels,
    parts: Sequence[str],
    files: Sequence[Path],
    on_progress: OnProgress,
) -> None:
    """Write each part to its file as CoNLL-U, unless an earlier run did."""
    sizes = [len(labels.split(part)) for part in parts]
    done = sum(size for size, file in zip(sizes, files, strict=True) if file.exists())

    def advance(units: int) -> None:
        nonlocal done
        done += units
        on_progress("labelling the text", done, sum(sizes))

    for part, file in zip(parts, files, strict=True):
        if not file.exists():
            lines = part.split("\n")
            classes = teacher.label(list(map(labels.split, lines)), advance)
            with atomic_output(file) as stream:
                stream.write(as_conllu(map(labels.words_of, lines, classes)))


def as_conllu(sentences: Iterable[Iterable[tuple[str, TagPair]]]) -> bytes:
    words, start = [], 0
    tokens: list[list[tuple[int, int, str, str, float]]] = []
    for sentence in sentences:
        tokens.append([])
        for word, (upos, xpos) in sentence:
            tokens[-1].append((start, start + len(word), xpos or "", upos or "", 1.0))
            words.append(word)
            start += len(word) + 1
    doc = doc_from_tokens(" ".join(words), tokens)
    # A tagger always gives both tags, so the writer does not spell a missing one.
    return Writer("conllu").render(doc).replace(b"\t\t", b"\t_\t")
