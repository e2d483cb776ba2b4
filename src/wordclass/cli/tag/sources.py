"""From an input to its blocks, each of which can be tagged on a thread of its own."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from wordclass._native.light_typing import TYPE_CHECKING, NamedTuple
from wordclass.cli.tag.blocks import last_cut, paragraph_blocks
from wordclass.cli.tag.plan import STANDARD, Options, input_format, table_kind
from wordclass.cli.tag.warnings import ScriptTally, Warnings
from wordclass.errors import DataError, UsageError
from wordclass.files import TextFile, open_text

if TYPE_CHECKING:
    from wordclass.doc import Doc
    from wordclass.markup.prose import Passage
    from wordclass.markup.structure import Structure
    from wordclass.readers.conllu_blocks import ConlluBlock
    from wordclass.tagger import Tagger

__all__ = ["Block", "Source", "source_of"]


class Block(NamedTuple):
    """Whole sentences. A source's blocks, of which there is at least one, spell all of it."""

    source: Source
    tally: ScriptTally
    text: str
    offset: int  # in the source, in characters
    is_first: bool
    conllu: ConlluBlock | None = None
    passage: Passage | None = None
    structure: Structure | None = None

    def tag(self, tagger: Tagger) -> Doc:
        """A ``Doc`` whose offsets index ``text``."""
        doc: Doc
        if self.conllu is not None:
            doc = self.conllu.locate(tagger.tag_block(self.conllu.sentences(), "words"))
        elif self.passage is None:
            doc = tagger.tag_block(self.text, self.source.layout)  # type: ignore[arg-type]
        elif self.source.layout == "vertical":
            sentences = [line.split("\t") for line in self.passage.prose.split("\n") if line]
            doc = self.passage.locate(tagger.tag_block(sentences, "words"))
        else:
            doc = self.passage.locate(tagger.tag_block(self.passage.prose))
        return doc


class Source(NamedTuple):
    """One input. ``name`` is what the output calls it; ``on_read`` is told how far it is read."""

    name: str
    layout: str
    skip: tuple[str, ...]
    open: Callable[[], AbstractContextManager[TextFile]]
    on_read: Callable[[int], None]
    may_block: bool  # as a pipe may

    @property
    def by_line(self) -> bool:
        return self.layout in ("lines", "tokens")

    def blocks(self, warnings: Warnings, with_structure: bool = False) -> Iterator[Block]:
        with self.open() as file:
            tally, offset, is_first = ScriptTally(file.name, warnings), 0, True
            for text, parts in self._cut(file, with_structure):
                if is_first and not parts:
                    warnings.check_untagged(file.name, text)
                self.on_read(file.progress()[0])
                yield Block(self, tally, text, offset, is_first, **parts)  # type: ignore[arg-type]
                offset, is_first = offset + len(text), False
            if is_first:
                yield Block(self._replace(layout="text"), tally, "", 0, True)

    def _cut(self, file: TextFile, with_structure: bool) -> Iterator[tuple[str, dict[str, object]]]:
        if self.layout == "text":
            texts = paragraph_blocks(file.blocks(), file.name, is_urgent=self.may_block)
            return ((text, {}) for text in texts)
        if self.by_line:
            return ((text, {}) for text in file.line_blocks())
        if self.layout in ("conllu", "vertical"):
            file.spread = 4
        if self.layout == "conllu":
            from wordclass.readers.conllu_blocks import conllu_blocks

            return ((block.text, {"conllu": block}) for block in conllu_blocks(file))
        from wordclass.markup.reading import Markup

        reader, structure = Markup(self.layout, self.skip).reader(with_structure), None
        if with_structure:
            from wordclass.markup.structure import Structure

            structure = Structure(reader.scanner, keeps_case=self.layout in ("xml", "vertical"))
        passages = reader.passages(file, last_cut)
        return ((each.source, {"passage": each, "structure": structure}) for each in passages)


def source_of(
    path: str, options: Options, warnings: Warnings, on_read: Callable[[int], None]
) -> Source:
    name = "text" if options.text is not None else "stdin" if path == STANDARD else path
    layout = "text" if options.columns else input_format(path, options)
    skip: tuple[str, ...] = ()
    if options.skip:
        from wordclass.markup.reading import skipped_names

        skip = skipped_names(options.skip)
    may_block = options.text is None and (path == STANDARD or not os.path.isfile(path))
    return Source(name, layout, skip, partial(_open, path, options, warnings), on_read, may_block)


def _open(path: str, options: Options, warnings: Warnings) -> AbstractContextManager[TextFile]:
    if options.text is not None:
        if os.path.isfile(options.text):
            warnings.warn("file", f"to tag the file {options.text}, put -i before it")
        return nullcontext(TextFile(io.BytesIO(options.text.encode()), "the text"))
    if path == STANDARD:
        if sys.stdin is None:
            raise UsageError("standard input is closed; give TEXT or -i FILE")
        # Python cannot exit while a thread waits inside standard input's buffer.
        stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        return nullcontext(TextFile(stream, "standard input", options.encoding))
    if not options.columns and options.input_format is None and table_kind(path):
        if table_kind(path) == "parquet":
            raise DataError(f"{path} is a table; name the column to tag with --column")
        if table_kind(path) == "csv":
            warnings.warn("table", f"{path} is read as plain text; --column tags a column")
    return open_text(path, options.encoding)
