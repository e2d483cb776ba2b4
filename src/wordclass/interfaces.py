"""What the engine asks of a model's two parts: the tokenizer and the tagger.

Each part is an immutable *model*, which makes one kernel for each thread. A ``Tokenizer`` appends
tokens to a buffer and a ``Decoder`` labels them; both hold caches and scratch memory.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Sequence

import cython
from cython.cimports.wordclass._native.characters import codes_of
from cython.cimports.wordclass._native.memory import Buffer
from cython.cimports.wordclass._native.spellings import Spellings
from cython.cimports.wordclass._native.tokens import (
    NO_LABEL,
    SENTENCE_END,
    PretokenizedText,
    TokenBuffer,
    TokenSpan,
    sentence_length,
)

from wordclass._native.light_typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from wordclass.evidence import SentenceEvidence
    from wordclass.lexicon import Lexicon
    from wordclass.section import Array, Section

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
    words: Array  # uint32: each token's place in the vocabulary
    # uint16: each token's place in the labels. From len(labels) on, its place in `partial`.
    gold: Array
    starts: Array  # int64: each sentence's first token, then the number of tokens
    # For tokens with a missing column: the labels that agree with the rest.
    partial: Sequence[Sequence[int]] = ()

    def right_labels(self, gold: int) -> Sequence[int]:
        return (gold,) if gold < len(self.labels) else self.partial[gold - len(self.labels)]


class TaggerModel(Protocol):
    """A trained tagger. It is immutable, and is made from its section and its labels."""

    @property
    def section(self) -> Section:
        """Everything to save. The setting ``algorithm`` names the class that reads it."""

    @property
    def labels(self) -> Sequence[Label]: ...

    @property
    def lexicon(self) -> Lexicon: ...

    def new_decoder(self) -> Decoder: ...

    def explain(
        self, words: Sequence[str], forced: Sequence[int | None], decoder: Any = None
    ) -> SentenceEvidence:
        """Why each word of one sentence gets its label. ``forced`` has a label or None for each.

        ``decoder`` is one of the model's, whose caches may be warm.
        """


class TokenizerModel(Protocol):
    """How raw text becomes words and sentences."""

    @property
    def section(self) -> Section: ...

    def new_tokenizer(self) -> Tokenizer: ...


class Tokenizer:
    """Cuts a paragraph into tokens and sentences."""

    def split(
        self,
        text: cython.p_uint,
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
        tokens: TokenBuffer,
    ) -> cython.int:
        """Append the tokens of ``text[start:end]``, flagging the last one of each sentence."""
        with cython.gil:
            raise NotImplementedError

    def expand(
        self,
        text: cython.p_uint,
        tokens: TokenBuffer,
        first: cython.Py_ssize_t,
        spellings: Spellings,
    ) -> cython.int:
        """Replace each multiword token, from ``first`` on, with its words."""
        return 0

    def consult(self, usage: object) -> None:
        """Take the ``Usage`` of words in the model's lexicon, as evidence of where to cut."""

    def split_text(self, paragraph: str) -> list[list[tuple[int, int]]]:
        """Each sentence of ``paragraph``, as the starts and ends of its tokens."""
        buffer: Buffer = Buffer()
        text: cython.p_uint = codes_of(paragraph, buffer)
        tokens: TokenBuffer = TokenBuffer()
        self.split(text, 0, len(paragraph), tokens)
        sentences: list[list[tuple[int, int]]] = []
        i: cython.Py_ssize_t
        for i in range(tokens.count):
            if i == 0 or tokens.items[i - 1].flags & SENTENCE_END:
                sentences.append([])
            sentences[-1].append((tokens.items[i].start, tokens.items[i].end))
        return sentences

    def gap_scores(self) -> cython.p_int:
        """A learnt segmenter's score for a boundary before each character of the last paragraph."""
        return cython.NULL


class Decoder:
    """Labels the tokens of whole sentences."""

    def decode(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        """Set each token's label and confidence. A label that is set already is forced."""
        first: cython.Py_ssize_t = 0
        while first < count:
            length: cython.Py_ssize_t = sentence_length(tokens + first, count - first)
            self.decode_sentence(text, tokens + first, length)
            first += length
        return 0

    def decode_sentence(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        """What a decoder that reads a word's neighbours supplies, in place of ``decode``."""
        with cython.gil:
            raise NotImplementedError

    def decode_words(
        self, sentences: Iterable[Sequence[str]], forced: Sequence[int | None] = ()
    ) -> tuple[list[int], list[float]]:
        """The labels and confidences of all the words of ``sentences``, end to end."""
        tokens: PretokenizedText = PretokenizedText(sentences)
        i: cython.Py_ssize_t
        for i in range(min(len(forced), tokens.count)):
            tokens.items[i].label = NO_LABEL if forced[i] is None else forced[i]
        self.decode(tokens.codes, tokens.items, tokens.count)
        return (
            [tokens.items[i].label for i in range(tokens.count)],
            [tokens.items[i].confidence for i in range(tokens.count)],
        )
