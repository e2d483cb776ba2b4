"""Cuts plain text into sentences, and has the teacher label them a part at a time."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wordclass.distil.units import UnitScheme
from wordclass.errors import DataError, DataWarning
from wordclass.files import FilePath, atomic_output, open_text
from wordclass.interfaces import OnProgress
from wordclass.readers.recognise import looks_tagged
from wordclass.sentences.paragraphs import paragraph_spans
from wordclass.tagger import Tagger

if TYPE_CHECKING:
    from wordclass.distil.teacher import Teacher

__all__ = ["label_parts", "read_parts"]

# What an interruption can lose.
PART_CHARACTERS = 200_000
_SAMPLE_CHARACTERS = 10_000


def read_parts(
    path: FilePath,
    encoding: str | None,
    splitter: Tagger,
    scheme: UnitScheme,
    on_progress: OnProgress,
) -> Iterator[str]:
    """A file's sentences, one a line and in parts, with spaces between any words it knows of."""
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
        for sentence in splitter.tag(text[start:end]).sentences:
            if scheme.is_unspaced:
                chunks = text[start + sentence[0].start : start + sentence[-1].end].split()
            else:
                chunks = sentence.words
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
    scheme: UnitScheme,
    parts: Sequence[str],
    files: Sequence[Path],
    on_progress: OnProgress,
) -> None:
    """Write each part to its file as CoNLL-U, unless an earlier run did."""
    sizes = [len(scheme.split(part)) for part in parts]
    done = sum(size for size, file in zip(sizes, files, strict=True) if file.exists())

    def advance(units: int) -> None:
        nonlocal done
        done += units
        on_progress("labelling the text", done, sum(sizes))

    for part, file in zip(parts, files, strict=True):
        if not file.exists():
            labelled = "".join(_rows(teacher, scheme, part.split("\n"), advance))
            with atomic_output(file) as stream:
                stream.write(labelled.encode())


def _rows(
    teacher: Teacher, scheme: UnitScheme, lines: Sequence[str], advance: Callable[[int], None]
) -> Iterator[str]:
    classes = teacher.label([scheme.split(line) for line in lines], advance)
    for line, numbers in zip(lines, classes, strict=True):
        for i, (word, (upos, xpos)) in enumerate(scheme.words_of(line, numbers), 1):
            yield f"{i}\t{word}\t_\t{upos or '_'}\t{xpos or '_'}\t_\t_\t_\t_\t_\n"
        yield "\n"
