"""Feature templates as data.

Each item of a sequence (a word, a character) has a *row* of 32-bit attribute values, and rows lie
end to end. Column 0 is always ``label``: the decision taken for that item. A template names up to
four *atoms*, each an attribute at an offset. ``"label-1 lower+0"`` is the previous item's label
together with this item's ``lower``, and ``""`` is the bias. A feature is a template with its
values, and its key is their hash.
"""

import zlib
from array import array
from collections.abc import Mapping, Sequence

import cython
from cython.cimports.wordclass._native.hashing import scramble
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass.perceptron.templates import (
    AFTER_END,
    BEFORE_START,
    MAX_TEMPLATES,
    REACH,
    Template,
    feature_key,
    label_value,
)

LABEL = "label"
FIRST_LABEL = label_value(0)

_FACTORS = (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xFF51AFD7ED558CCD, 0xA0761D6478BD642F)


def atoms_of(template: str) -> list[tuple[str, int]]:
    """The attribute and offset of each atom.

    >>> atoms_of("label-1 lower+0")
    [('label', -1), ('lower', 0)]
    """
    try:
        return [(atom[:-2], int(atom[-2:])) for atom in template.split()]
    except ValueError:
        raise ValueError(f"{template!r:.60} needs an offset on each name, as in lower+0") from None


def padded_rows(rows: Sequence[int], labels: Sequence[int]) -> Sequence[int]:
    """A sequence's rows with its labels filled in, between the rows for its two edges."""
    stride = len(rows) // max(len(labels), 1)
    padded = array("I", [*[BEFORE_START] * REACH * stride, *rows, *[AFTER_END] * REACH * stride])
    for position, label in enumerate(labels):
        padded[(REACH + position) * stride] = label_value(label)
    return padded


class Templates:
    """Templates laid out for kernels, over rows whose columns are ``attributes``.

    A ``stride`` of 0 reads every atom from the current row, whatever its offset. An atom that is in
    ``moved`` reads the column given there.
    """

    def __init__(
        self,
        templates: Sequence[str],
        attributes: Sequence[str],
        stride: int | None = None,
        moved: Mapping[tuple[str, int], int] = {},
    ) -> None:
        if len(templates) > MAX_TEMPLATES:
            raise ValueError(f"there are over {MAX_TEMPLATES} templates")
        self.count = len(templates)
        self.stride = len(attributes) if stride is None else stride
        self._array = bytearray(cython.sizeof(Template) * self.count)
        self.items = cython.cast(cython.pointer[Template], address_of(self._array))
        for number, template in enumerate(templates):
            atoms = atoms_of(template)
            if len(atoms) > len(_FACTORS) or not all(-REACH <= at < REACH for _, at in atoms):
                raise ValueError(f"the template {template!r} reads too much or too far")
            anchor = atoms[0][1] if atoms else 0
            family = " ".join([f"{name}{offset - anchor:+}" for name, offset in atoms])
            item: cython.pointer[Template] = self.items + cython.cast(cython.int, number)
            item.seed = scramble(zlib.crc32(family.encode()) + 1)
            item.lane = anchor + REACH
            for i, (name, offset) in enumerate(atoms):
                if name not in attributes:
                    known = ", ".join(attributes)
                    raise ValueError(f"{template!r:.60} reads {name!r:.60}, but may read {known}")
                item.factors[i] = _FACTORS[i]
                item.places[i] = offset * self.stride + moved.get(
                    (name, offset), attributes.index(name)
                )

    def keys(self, rows: Sequence[int], position: int) -> list[int]:
        """Each template's key at one position of a sequence that ``padded_rows`` laid out."""
        if not 0 <= position < len(rows) // self.stride - 2 * REACH:
            raise IndexError(position)
        row: cython.p_uint = cython.cast(cython.p_uint, address_of(rows))
        row += cython.cast(cython.Py_ssize_t, REACH + position) * self.stride
        return [feature_key(self.items + i, row) for i in range(self.count)]
