"""The lines of VRT, the vertical format of CWB and Sketch Engine: a token, or one XML tag."""

from __future__ import annotations

import re
import sys

from wordclass._native.light_typing import NamedTuple
from wordclass.writers.escaping import unescape

__all__ = ["Structure", "structure_of", "unescape_vrt"]

# Attributes need no quotes. A tab after the first > shows a token that only looks like a tag.
_TAG = re.compile(r"<(/?)([^\W\d][\w.:-]*)(?:\s+[\w.:-]+\s*=(?!.*>\t).*|\s*/?)>")
_COMMENT = re.compile(r"<(?:!--(?!.*>\t).*--|[?!][A-Za-z](?!.*>\t).*)>")
_ENTITY = re.compile(r"&(?:(lt|gt|amp|quot|apos)|#([0-9]{1,7})|#x([0-9A-Fa-f]{1,6}));")
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}


class Structure(NamedTuple):
    name: str  # empty for a comment or a declaration
    opens: bool
    closes: bool  # an empty element, such as the glue <g/>, does both


def structure_of(line: str) -> Structure | None:
    """The tag that a line holds; ``None`` if it is a token or blank.

    >>> structure_of('<s id="1">'), structure_of("<3")
    (Structure(name='s', opens=True, closes=False), None)
    """
    line = line.strip()
    if tag := _TAG.fullmatch(line):
        return Structure(tag[2], not tag[1], bool(tag[1]) or line.endswith("/>"))
    return Structure("", False, False) if _COMMENT.fullmatch(line) else None


def unescape_vrt(cell: str) -> str:
    """Undo XML's escapes, and then those of our writers. Any other ``&`` is itself.

    >>> unescape_vrt("AT&amp;T"), unescape_vrt("R&D;")
    ('AT&T', 'R&D;')
    """
    return unescape(_ENTITY.sub(_character, cell) if "&" in cell else cell)


def _character(entity: re.Match[str]) -> str:
    if entity[1]:
        return _NAMED[entity[1]]
    code = int(entity[2]) if entity[2] else int(entity[3], 16)
    return chr(code) if 0 < code <= sys.maxunicode else entity[0]
