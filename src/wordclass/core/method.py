"""What a tagging method learns from, and what the rest of wordclass asks of it."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from wordclass.core.lexicon import Lexicon
    from wordclass.core.records import Decoder
    from wordclass.core.section import Section

__all__ = ["MAX_LABELS", "Examples", "Label", "Method", "OnEpoch", "OnProgress", "tag_numbers"]

MAX_LABELS = 8000

# Called with what is being done, how much of it is done, and how much there is.
OnProgress = Callable[[str, int, int], None]
# Called with an epoch's number, and its accuracy on the dev corpus if there is one.
OnEpoch = Callable[[int, float | None], None]


class Label(NamedTuple):
    """What a model chooses for a word: a tag of its own tag set together with a Universal tag."""

    tag: str
    upos: str


def tag_numbers(labels: Sequence[Label]) -> array[int]:
    """For each label, a number that it shares with the other labels of its tag."""
    numbers: dict[str, int] = {}
    return array("H", [numbers.setdefault(label.tag, len(numbers)) for label in labels])


class Examples(NamedTuple):
    """Training sentences, end to end, as numbers."""

    vocabulary: Sequence[str]
    labels: Sequence[Label]
    words: NDArray[Any]  # uint32: each token's place in the vocabulary
    # uint16: each token's place in the labels. From len(labels) on, its place in `partial`.
    gold: NDArray[Any]
    starts: NDArray[Any]  # int64: each sentence's first token, then the number of tokens
    # For tokens with a missing column: the labels that agree with the rest.
    partial: Sequence[Sequence[int]] = ()

    def right_labels(self, gold: int) -> Sequence[int]:
        return (gold,) if gold < len(self.labels) else self.partial[gold - len(self.labels)]


class Method(Protocol):
    """A trained tagging method. It is immutable, and is made from its section and its labels."""

    @property
    def section(self) -> Section:
        """Everything to save. The setting ``algorithm`` names the class that reads it."""

    @property
    def labels(self) -> Sequence[Label]: ...

    @property
    def lexicon(self) -> Lexicon: ...

    def new_decoder(self) -> Decoder: ...

    def explain(self, words: Sequence[str], forced: Sequence[int | None]) -> dict[str, Any]:
        """Why each word of one sentence gets its label, from the numbers that the decoder uses.

        The result is ``{"score", "tokens": [{"label", "reason", "candidates"}]}``. ``reason`` is
        "scored", "lexicon" or "forced". Candidates come winner first, as ``{"label", "score"}``
        and whatever else the method has to show. Labels are numbers.
        """
