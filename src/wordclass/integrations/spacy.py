"""A spaCy tokenizer, and a component that sets tags, lemmas and features. Both are "wordclass"."""

import re
import warnings
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LEMMA, MORPH, POS, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from wordclass.model import BUNDLED
from wordclass.tagger import Tagger, load

__all__ = ["make_component", "make_tokenizer"]

_FILE = "model.wcm"
_HAN = re.compile("[㐀-鿿]")
_Self = TypeVar("_Self", bound="_WithTagger")


class _WithTagger:
    """A saved pipeline holds its custom model and its dictionary."""

    def __init__(self, model: str = "auto", dictionary: str | None = None) -> None:
        self._model, self._dictionary = model, dictionary

    @cached_property
    def tagger(self) -> Tagger:
        """Opened on first use, since a saved pipeline may outlive the files in its settings."""
        tagger = load(self._model)
        return tagger if self._dictionary is None else tagger.with_dictionary(self._dictionary)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        if self._is_bundled():
            Path(path, _FILE).unlink(missing_ok=True)
        else:
            self.tagger.save(Path(path, _FILE))

    def from_disk(self: _Self, path: str | Path, *, exclude: Iterable[str] = ()) -> _Self:
        if Path(path, _FILE).exists():
            self.tagger = load(Path(path, _FILE))
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with TemporaryDirectory() as folder:
            self.to_disk(folder)
            return b"".join(path.read_bytes() for path in Path(folder).iterdir())

    def from_bytes(self: _Self, data: bytes, *, exclude: Iterable[str] = ()) -> _Self:
        if data:
            # Windows cannot delete a file while it is mapped.
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                Path(folder, _FILE).write_bytes(data)
                self.from_disk(folder)
        return self

    def _is_bundled(self) -> bool:
        return self._model in ("auto", *BUNDLED) and self.tagger is load(self._model)


class Tokenizer(_WithTagger):
    """Cuts as the model does. White space is a token, as in spaCy, unless it is one space."""

    def __init__(self, vocab: Vocab, model: str = "auto", dictionary: str | None = None) -> None:
        super().__init__(model, dictionary)
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        done = 0
        # The words of a multiword token may share a span.
        for start, end in dict.fromkeys(self.tagger._engine.offsets(text, of_sentences=False)):
            if start > done:
                words.append(text[done:start])
                spaces.append(False)
            words.append(text[start:end])
            spaces.append(text.startswith(" ", end))
            done = end + spaces[-1]
        rest = [text[done:]] * (done < len(text))
        return Doc(self.vocab, words + rest, spaces + [False] * len(rest))


class Component(_WithTagger):
    """Tags the tokens that the pipeline's tokenizer has made."""

    def __call__(self, doc: Doc) -> Doc:
        if not len(doc):
            return doc
        offsets, is_space = doc.to_array([IDX, IS_SPACE]).T
        places = np.flatnonzero(is_space == 0)
        words = [token.text for token in doc if not token.is_space]
        starts = offsets[places].tolist()
        cuts = [bisect_left(starts, start) for start in self._sentence_starts(doc)]
        sentences = [words[first:stop] for first, stop in pairwise([0, *cuts, len(words)])]
        if not all(map(str.isascii, words)):
            sentences = _join_letterless(sentences)
        tagged = self.tagger.tag_block(filter(None, sentences), "words")
        tags, upos = tagged.tags, tagged.upos
        numbers = {tag: doc.vocab.strings.add(tag) for tag in {"_SP", *tags}}
        columns: Any = np.empty((len(doc), 2), np.uint64)
        columns[:] = np.array([numbers["_SP"], IDS["SPACE"]], np.uint64)
        columns[places, 0] = np.array([numbers[tag] for tag in tags], np.uint64)
        columns[places, 1] = [IDS.get(tag, IDS["X"]) for tag in upos]
        doc.from_array([TAG, POS], columns)
        lemmas = tagged.lemmas
        _fill(doc, LEMMA, places, lemmas, doc.vocab.strings.add)
        if any(lemmas):
            # As in spaCy's own pipelines, so that joining the lemmas keeps the line ends.
            for place in np.flatnonzero(is_space).tolist():
                doc[place].lemma = doc[place].orth
        _fill(doc, MORPH, places, tagged.feats, doc.vocab.morphology.add)
        return doc

    def _sentence_starts(self, doc: Doc) -> list[int]:
        """The pipeline's own sentences if it has found any, else ours."""
        if doc.has_annotation("SENT_START"):
            return [sentence.start_char for sentence in doc.sents]
        return [start for start, _ in self.tagger._engine.offsets(doc.text, of_sentences=True)]


def _join_letterless(sentences: list[list[str]]) -> list[list[str]]:
    """Join a sentence such as a list's number to a Chinese neighbour, whose model it needs."""
    joined: list[list[str]] = []
    last = None
    for words in sentences:
        text = "".join(words)
        script = "han" if _HAN.search(text) else "other" if any(map(str.isalpha, text)) else "none"
        if {last, script} == {"han", "none"} or last == script == "none":
            joined[-1] += words
            last = "han" if "han" in (last, script) else "none"
        else:
            joined.append(words)
            last = script
    return joined


def _fill(
    doc: Doc, attribute: int, places: Any, values: list[str | None], add: Callable[[str], int]
) -> None:
    """Set an attribute of the tokens at ``places``. ``None`` leaves what is there."""
    if numbers := {value: add(value) for value in set(values) if value is not None}:
        column: Any = doc.to_array(attribute)
        pairs = zip(values, column[places].tolist(), strict=True)
        column[places] = np.array([old if v is None else numbers[v] for v, old in pairs], np.uint64)
        doc.from_array([attribute], column)


@Language.factory(
    "wordclass",
    default_config={"model": "auto", "dictionary": None},
    assigns=["token.tag", "token.pos", "token.lemma", "token.morph"],
)
def make_component(nlp: Language, name: str, model: str, dictionary: str | None) -> Component:
    if getattr(nlp.tokenizer, "segmenter", None) == "char":
        # Components that are there already may have been trained on single characters.
        is_first = not nlp.component_names
        if is_first:
            settings = {"model": model, "dictionary": dictionary}
            nlp.tokenizer = make_tokenizer(model, dictionary)(nlp)
            nlp.config["nlp"]["tokenizer"] = {"@tokenizers": "wordclass", **settings}
        outcome = "wordclass's has taken its place" if is_first else "their tags will be wrong"
        warnings.warn(
            f"this pipeline's tokenizer cuts Chinese into single characters, so {outcome}. "
            'Use spacy.blank("zh", config={"nlp": {"tokenizer": {"@tokenizers": "wordclass"}}})',
            stacklevel=2,
        )
    return Component(model, dictionary)


@registry.tokenizers("wordclass")  # type: ignore[untyped-decorator]
def make_tokenizer(
    model: str = "auto", dictionary: str | None = None
) -> Callable[[Language], Tokenizer]:
    return lambda nlp: Tokenizer(nlp.vocab, model, dictionary)
