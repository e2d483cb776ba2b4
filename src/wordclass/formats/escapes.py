"""The one escape that every format shares: ``\\uXXXX``, as in JSON.

A backslash stands for itself anywhere else, so that other programs' files read as they were meant.
"""

from __future__ import annotations

import re

__all__ = ["unescape"]


def unescape(text: str) -> str:
    r"""Undo the writers' escapes.

    >>> unescape(r"New\u0020York"), unescape(r"C:\temp")
    ('New York', 'C:\\temp')
    """
    if "\\u" not in text:
        return text
    return re.sub(r"\\u([0-9A-F]{4})", lambda match: chr(int(match[1], 16)), text)
