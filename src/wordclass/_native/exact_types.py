"""What callers pass, in the exact types that kernels take.

Cython's ``str`` refuses a subclass, such as NumPy's, and a subclass may redefine slicing.
"""

from __future__ import annotations

import os
from collections.abc import Mapping, Set

from wordclass._native.light_typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from typing import TypeVar

    _T = TypeVar("_T")

__all__ = ["FilePath", "is_sequence", "plain"]

FilePath = str | os.PathLike[str]


def plain(value: _T) -> _T:
    """The characters of a subclass of ``str`` as a ``str``; anything else as it is."""
    # `str(value)` would give the name of an enumeration's member.
    return cast("_T", str.__str__(value)) if isinstance(value, str) else value


def is_sequence(value: Any) -> bool:
    """Whether looping over it gives its items in order: not characters, keys or column names."""
    kind = type(value)
    if issubclass(kind, str | bytes | bytearray | Mapping | Set) or hasattr(kind, "columns"):
        return False
    # A loop needs only `__getitem__`, which is all that `nltk.Text` has.
    has_items = hasattr(kind, "__getitem__") and hasattr(kind, "__len__")
    return has_items or hasattr(kind, "__iter__")
