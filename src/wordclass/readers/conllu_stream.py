"""CoNLL-U as a stream of blocks, each of which can be tagged by itself."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from wordclass.errors import DataError
from wordclass.files import MAX_LINE, TextFile, count_lines
from wordclass.readers.conllu_block import ConlluBlock

__all__ = ["ConlluBlock", "conllu_blocks"]

# Up to the last blank line after which a sentence starts. An editor may have left others.
_SENTENCES = r"(?s).*[\n\r][^\S\n\r]*(?:(?<!\r)\n|\r\n|\r(?!\n))(?=#|1[-\s]|0\.%s)"


def conllu_blocks(
    file: TextFile, line_blocks: Iterable[str] | None = None
) -> Iterator[ConlluBlock]:
    """``line_blocks`` stands for the file's own, for a caller who has begun to read those."""
    # A pipe may have nothing more to give until its last sentence has been answered.
    is_pipe = file.progress()[1] == 0
    sentences = re.compile(_SENTENCES % (r"|\Z" if is_pipe else ""))
    pending: list[str] = []
    line, offset, length, tail = 1, 0, 0, ""
    for lines in line_blocks or file.line_blocks():
        # The blank line may be in the last block, or be all of this one.
        found = sentences.match(tail + lines)
        cut = found.end() - len(tail) if found else -1
        if cut >= 0:
            text, pending, length = "".join([*pending, lines[:cut]]), [], 0
            if text:
                yield ConlluBlock(text, file.name, line, offset)
            line, offset = line + count_lines(text), offset + len(text)
        pending.append(lines[max(cut, 0) :])
        length, tail = length + len(pending[-1]), lines[-2:]
        if length > MAX_LINE:
            raise DataError(
                f"{file.name}, line {line}: no blank line ends the sentence within the limit of "
                f"{MAX_LINE:,} characters"
            )
    if length:
        yield ConlluBlock("".join(pending), file.name, line, offset)
