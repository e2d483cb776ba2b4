"""Tags inputs into one output, a block at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import IO, TYPE_CHECKING, Literal, NamedTuple, get_args

from wordclass.errors import DataError
from wordclass.formats.files import TextFile
from wordclass.formats.writers import Writer
from wordclass.jobs.blocks import paragraph_blocks
from wordclass.jobs.doubts import Doubts, LanguageTally
from wordclass.jobs.relay import Turn, relay

if TYPE_CHECKING:
    from wordclass.doc import Doc
    from wordclass.formats.retag import ConlluBlock
    from wordclass.tagger import Tagger

__all__ = ["LAYOUTS", "Layout", "Source", "StreamTagger"]

Layout = Literal["text", "lines", "tokens", "conllu"]
OnError = Callable[[DataError], None] | None
LAYOUTS = get_args(Layout)

_HUGE_BLOCK = 1 << 20  # characters


class Source(NamedTuple):
    """One input. ``name`` is what the output calls it; ``on_read`` is told how far it is read."""

    name: str
    layout: Layout
    open: Callable[[], AbstractContextManager[TextFile]]
    on_read: Callable[[int], None]


class _Block(NamedTuple):
    source: Source
    tally: LanguageTally
    text: str
    offset: int
    conllu: ConlluBlock | None


class StreamTagger:
    """Writes tagged text in one format. Threads may share it."""

    def __init__(self, tagger: Tagger, format: str, doubts: Doubts) -> None:
        self._tagger, self._doubts = tagger, doubts
        self._writer, self._keeps_conllu = Writer(format), format == "conllu"

    def write(
        self,
        sources: Iterable[Source],
        output: IO[bytes],
        threads: int,
        on_error: OnError = None,
    ) -> None:
        """With ``on_error``, a source that cannot be read is left where it failed."""
        sink = _Sink(output, self._writer.header, self._keeps_conllu, on_error)
        sentences: Counter[str] = Counter()

        def work(block: _Block, turn: Turn) -> None:
            doc, fault = None, None
            try:
                doc = self._tag(block)
            except DataError as error:
                fault = error
            with turn.to_count():
                first_sentence = 1 + sentences[block.source.name]
                sentences[block.source.name] += doc.sentence_count if doc else 0
            data = b"" if doc is None else self._render(block, doc, first_sentence)
            with turn.to_write():
                sink.write(block, data, fault)
                if doc:
                    block.tally.add(doc)

        relay(work, self._blocks(sources, on_error), threads, lambda b: len(b.text) > _HUGE_BLOCK)
        sink.finish()

    def _blocks(self, sources: Iterable[Source], on_error: OnError) -> Iterator[_Block]:
        for source in sources:
            try:
                with source.open() as file:
                    tally = LanguageTally(file.name, self._tagger, self._doubts)
                    offset = 0
                    for text, conllu in _cut(file, source.layout):
                        if offset == 0 and conllu is None:
                            self._doubts.check_encoding(file.name, text)
                            self._doubts.check_untagged(file.name, text)
                        source.on_read(file.progress()[0])
                        yield _Block(source, tally, text, offset, conllu)
                        offset += len(text)
            except DataError as error:
                _report(error, on_error)

    def _tag(self, block: _Block) -> Doc:
        if block.source.layout != "conllu":
            return self._tagger.tag_block(block.text, block.source.layout)
        assert block.conllu is not None
        return self._tagger.tag_block(block.conllu.sentences(), "words")

    def _render(self, block: _Block, doc: Doc, sentence: int) -> bytes:
        if block.conllu is not None:
            if self._keeps_conllu:
                return block.conllu.retag(doc)
            doc = block.conllu.locate(doc)
        return self._writer.render(doc, block.source.name, block.offset, sentence)


class _Sink:
    """The output, to which one thread writes at a time."""

    def __init__(
        self, output: IO[bytes], header: bytes, is_conllu: bool, on_error: OnError
    ) -> None:
        self._output, self._header = output, header
        self._is_conllu, self._on_error = is_conllu, on_error
        self._tally: LanguageTally | None = None
        self._has_failed = False
        self._tail = b""

    def write(self, block: _Block, data: bytes, fault: DataError | None) -> None:
        if block.offset == 0:
            self.finish()
            self._tally, self._has_failed = block.tally, False
            # A CoNLL-U file that lacks its last blank line must not run into the next one.
            if self._is_conllu and self._tail:
                ends = self._tail.replace(b"\r", b"")[-2:]
                data = b"\n" * (2 - len(ends) + len(ends.rstrip(b"\n"))) + data
        if self._has_failed:
            return
        if fault:
            _report(fault, self._on_error)
            self._has_failed = True
        self._output.write(data)
        self._output.flush()
        self._tail = (self._tail + data[-4:])[-4:]

    def finish(self) -> None:
        """End the input so far. The header waits until now, so that a missing input gives none."""
        self._output.write(self._header)
        self._header = b""
        if self._tally is not None:
            self._tally.judge()


def _cut(file: TextFile, layout: Layout) -> Iterator[tuple[str, ConlluBlock | None]]:
    if layout == "conllu":
        from wordclass.formats.retag import conllu_blocks

        return ((block.text, block) for block in conllu_blocks(file))
    blocks = paragraph_blocks(file.blocks(), file.name) if layout == "text" else file.line_blocks()
    return ((text, None) for text in blocks)


def _report(error: DataError, on_error: OnError) -> None:
    if on_error is None:
        raise error
    on_error(error)
