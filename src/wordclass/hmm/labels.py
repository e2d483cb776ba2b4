"""Labels by tag: a model that learnt two columns may have several labels for one tag."""

from array import array
from collections.abc import Sequence

from wordclass.core.method import Label
from wordclass.errors import UsageError


def tag_numbers(labels: Sequence[Label]) -> "array[int]":
    """For each label, a number that it shares with the other labels of its tag."""
    numbers: dict[str, int] = {}
    return array("H", [numbers.setdefault(label.tag, len(numbers)) for label in labels])


def labels_named(name: str, labels: Sequence[Label]) -> list[int]:
    """The labels whose tag is ``name``, or else those whose Universal tag is."""
    found = [number for number, label in enumerate(labels) if label.tag == name]
    found = found or [number for number, label in enumerate(labels) if label.upos == name]
    if not found:
        tags = " ".join(sorted({label.tag for label in labels}))
        raise UsageError(f"the model has no tag {name!r}; its tags are {tags}")
    return found
