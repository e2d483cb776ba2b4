"""The one escape that every format shares: ``\\uXXXX``, as in JSON.

A backslash stands for itself anywhere else, so that other programs' files read as they were meant.
"""

from __future__ import annotations

import re

__all__ = ["EXACT_FORM", "escape", "exact_form", "exact_form_attribute", "unescape"]

EXACT_FORM = "ExactForm="


def escape(text: str, pattern: str) -> str:
    """Escape each character that matches ``pattern``."""
    return re.sub(pattern, lambda match: f"\\u{ord(match[0]):04X}", text)


def unescape(text: str) -> str:
    r"""Undo the writers' escapes.

    >>> unescape(r"New\u0020York"), unescape(r"C:\temp")
    ('New York', 'C:\\temp')
    """
    if "\\u" not in text:
        return text
    return re.sub(r"\\u([0-9A-F]{4})", lambda match: chr(int(match[1], 16)), text)


def exact_form_attribute(word: str) -> str:
    """For CoNLL-U's MISC: a word that a FORM cannot be, in ASCII so that NFC keeps it."""
    units = memoryview(word.encode("utf-16", "surrogatepass")).cast("H")[1:]
    return EXACT_FORM + escape("".join(map(chr, units)), r"[^!-~]|[\\|=]")


def exact_form(misc: str, form: str) -> str:
    """The word that a MISC gives, or else ``form``."""
    for attribute in misc.split("|"):
        if attribute.startswith(EXACT_FORM):
            units = unescape(attribute.removeprefix(EXACT_FORM))
            return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return form
