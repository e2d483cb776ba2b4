"""One named part of a model: JSON settings and flat arrays, checked as they are taken out."""

from __future__ import annotations

from collections.abc import Mapping

from wordclass._native.light_typing import TYPE_CHECKING, Any, Literal
from wordclass.errors import ModelError

if TYPE_CHECKING:
    from typing import TypeAlias, TypeVar

    from numpy.typing import NDArray

    _T = TypeVar("_T")

__all__ = ["Array", "Arrays", "Section"]

Array: TypeAlias = "NDArray[Any]"  # in quotes, because tagging must not import NumPy
Arrays: TypeAlias = dict[str, Array]
TypeCode = Literal["B", "h", "H", "i", "I", "q", "Q", "f", "d"]


class Section:
    """Kernels trust what they are given, so every getter raises ``ModelError`` on a surprise."""

    def __init__(self, settings: Mapping[str, Any], arrays: Mapping[str, Any]) -> None:
        """``arrays`` holds contiguous buffers; only their bytes matter."""
        self.settings = dict(settings)
        self.arrays = {name: _as_bytes(array) for name, array in arrays.items()}

    def setting(self, name: str, kind: type[_T]) -> _T:
        value = self.settings.get(name)
        if not isinstance(value, kind):
            raise ModelError(f"the setting {name!r} should be a {kind.__name__}, not {value!r:.60}")
        return value

    def integer(self, name: str, least: int, most: int) -> int:
        value = self.setting(name, int)
        if not least <= value <= most:
            raise ModelError(f"the setting {name!r} is {value}, outside {least} to {most}")
        return value

    def array(self, name: str, code: TypeCode, length: int | None = None) -> memoryview[Any]:
        """The array as items of the ``struct`` type ``code``: exactly ``length``, if given."""
        if name not in self.arrays:
            raise ModelError(f"the array {name!r} is missing")
        try:
            items = self.arrays[name].cast(code)
        except TypeError:
            raise ModelError(f"the array {name!r} ends in the middle of an item") from None
        if length is not None and len(items) != length:
            raise ModelError(f"the array {name!r} has {len(items)} items, not {length}")
        return items


def _as_bytes(array: Any) -> memoryview:
    view = memoryview(array)
    return view.cast("B") if view.nbytes else memoryview(b"")
