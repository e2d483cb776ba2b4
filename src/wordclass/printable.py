"""Makes text from files and file names safe to print."""

import re

__all__ = ["visible"]

# Control characters, line separators, overrides of the writing direction, and lone surrogates.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def visible(text: str) -> str:
    """``text`` with an escape for each character that would steer a terminal or fail to encode."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda match: ascii(match[0])[1:-1], text)
