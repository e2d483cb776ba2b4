"""Cuts raw text into blocks that give the same results as the whole, however the text arrives."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from wordclass.errors import DataError
from wordclass.files import MAX_LINE
from wordclass.sentences.paragraphs import safe_cut

__all__ = ["LONGEST_SENTENCE", "last_cut", "paragraph_blocks"]

LONGEST_SENTENCE = 8_000_000  # characters; one that goes on is ended at the next white space
_ALWAYS_SEARCHED = 1 << 19
_WORTH_CUTTING = 1 << 14
_GAPS = ("\n\n", "\n\r\n")


def paragraph_blocks(pieces: Iterable[str], name: str, is_urgent: bool = True) -> Iterator[str]:
    """Whole paragraphs; if it is urgent, each as soon as ``pieces`` has completed it."""
    held: list[str] = []
    done = length = searched = 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if not is_urgent and length < _WORTH_CUTTING:
            continue
        # Searching a long text again for every piece would take quadratic time.
        is_due = length < _ALWAYS_SEARCHED or length > 1.5 * searched or "\n" in piece
        if is_due or length > MAX_LINE or searched <= LONGEST_SENTENCE < length:
            text = "".join(held)
            while cut := last_cut(text):
                block, text = text[:cut], text[cut:]
                done += cut
                yield block
            if len(text) > MAX_LINE:
                raise DataError(
                    f"{name}, from character {done + 1:,}: the text has no white space within the "
                    f"limit of {MAX_LINE:,} characters"
                )
            held = [text]
            length = searched = len(text)
    if length:
        yield "".join(held)


def last_cut(text: str) -> int:
    """The end of the last paragraph that is whole, whatever follows; 0 if none is."""
    first = len(text) - len(text.lstrip())
    if first == len(text):
        # An indent counts, but blank lines before a paragraph do not.
        return first if first > LONGEST_SENTENCE else text.rfind("\n") + 1
    limit = first + LONGEST_SENTENCE
    # A blank line always ends a paragraph, so nothing before the last one need be looked at.
    cut = next((i + len(gap) for gap in _GAPS if (i := text.rfind(gap, first, limit)) >= 0), 0)
    cut += safe_cut(text[cut:limit])
    if not cut and len(text) > limit and (space := re.compile(r"\s").search(text, limit)):
        return space.start()
    return cut
