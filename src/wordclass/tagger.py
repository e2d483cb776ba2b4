"""The ``Tagger``: text to words to tags, with one model or a choice of two."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from wordclass._native.exact_types import plain
from wordclass.dictionary.index import Dictionary, EntryTag, build_dictionary, entries_of
from wordclass.doc import Doc
from wordclass.engine.batch import Batch, batches, block
from wordclass.engine.engine import Pool
from wordclass.engine.threads import ordered_map
from wordclass.errors import ModelError, UsageError
from wordclass.files import FilePath
from wordclass.model import BUNDLED, Model, bundled, contents_of, models_in
from wordclass.modelfile import read_model, write_model

if TYPE_CHECKING:
    from wordclass.analysis.explanation.explain import Explanation
    from wordclass.engine.compat import CompatLayer
    from wordclass.hmm.model import Hmm
    from wordclass.interfaces import Label

    Conventions = Callable[[Model, Sequence[Label]], CompatLayer]

__all__ = ["DecoderInput", "Tagger", "load", "tag"]


class DecoderInput(NamedTuple):
    """What a model's decoder was given for one sentence, and whose tags were not its own."""

    model: Model
    words: list[str]
    forced: list[int | None]
    overrides: list[str | None]


class Tagger:
    """Tags text. It is immutable, safe to share between threads, and can be pickled.

    ``wordclass.load`` and ``wordclass.train`` make one. With two models, each a ``Model`` or the
    name of a bundled one, the second takes whatever is mostly in Han characters. If it has the
    first one's name, it goes by that name and ``-han``.
    """

    __slots__ = ("__weakref__", "_conventions", "_dictionary", "_pool", "_sources")

    def __init__(
        self,
        model: Model | str,
        han_model: Model | str | None = None,
        dictionary: Dictionary | None = None,
        conventions: Conventions | None = None,
    ) -> None:
        model, han_model = plain(model), plain(han_model)
        if han_model is not None and _name(han_model) == _name(model):
            # A Doc knows the model of each word by its name alone.
            han_model = _open(han_model).renamed(f"{_name(model)}-han")
        self._sources = (model,) if han_model is None else (model, han_model)
        self._dictionary, self._conventions = dictionary, conventions
        self._pool = Pool([partial(_open, one) for one in self._sources], dictionary, conventions)

    @property
    def name(self) -> str:
        return "auto" if len(self._sources) > 1 else _name(self._sources[0])

    @property
    def models(self) -> tuple[Model, ...]:
        return tuple(map(_open, self._sources))

    @property
    def has_conventions(self) -> bool:
        """Whether another tool's conventions revise its words and tags."""
        return self._conventions is not None

    def tag(self, text: str) -> Doc:
        """Split raw text into sentences and words, and tag them.

        Nothing is rewritten: ``text[token.start:token.end] == token.text`` for every token, and
        only white space lies between tokens.

        >>> load("en").tag("Dogs don't purr.").upos
        ['NOUN', 'AUX', 'PART', 'VERB', 'PUNCT']
        """
        doc: Doc = self._pool.tag(text)
        return doc

    def tokenize(self, text: str) -> list[str]:
        """The same as ``tag(text).words``, without the work of tagging."""
        words: list[str] = self._pool.tokenize(text)
        return words

    def tag_words(self, words: Sequence[str]) -> Doc:
        """Tag one sentence. Every item gets one tag, and none is split or joined."""
        doc: Doc = self._pool.tag_words(words)
        return doc

    @overload
    def tag_many(
        self, items: Iterable[str | Sequence[str]], threads: int | None = None
    ) -> Iterator[Doc]: ...
    @overload
    def tag_many(
        self, items: Iterable[str | Sequence[str] | float | None], threads: int | None = None
    ) -> Iterator[Doc | None]: ...
    def tag_many(self, items: Iterable[Any], threads: int | None = None) -> Iterator[Doc | None]:
        """Tag texts or word lists, lazily and in order. ``None`` and NaN give ``None``.

        ``threads=None`` uses the cores that the process may run on; a small input starts no thread.
        """
        if isinstance(items, str | bytes):
            raise TypeError(
                f"tag_many takes a list of texts, not a {type(items).__name__}; "
                "tag(text) takes one text"
            )
        # Iterating over these gives their keys or columns, which would pass for texts.
        if isinstance(items, Mapping) or hasattr(type(items), "columns"):
            raise TypeError(
                f"tag_many takes a list of texts, not a {type(items).__name__}; "
                "give it one column, or the values"
            )
        tagged = ordered_map(self.tag_batch, batches(iter(items)), threads)
        return chain.from_iterable(map(Batch.docs, tagged))

    def tag_arrow(self, strings: Any, threads: int | None = None) -> Any:
        """Tag an Arrow string column, as ``list<struct<text, tag, upos, start, end>>``."""
        from wordclass.integrations.arrow import tag_arrow

        return tag_arrow(self, strings, threads)

    def tag_block(
        self,
        contents: str | Iterable[Sequence[str]],
        layout: Literal["text", "lines", "tokens", "words"] = "text",
    ) -> Doc:
        """Tag many sentences as one ``Doc``.

        ``lines`` is a sentence a line, still to be tokenised; ``tokens`` is a sentence a line,
        split at white space; ``words`` is a list of word lists.
        """
        doc: Doc = self.tag_batch(block(contents, layout)).block_doc()
        return doc

    def tag_batch(self, batch: Batch) -> Batch:
        """Tag the engine's own form of input in place, for code that fills a ``Batch`` itself."""
        self._pool.tag_batch(batch)
        return batch

    def with_dictionary(
        self,
        path_or_mapping: FilePath | Mapping[str, EntryTag],
        force: bool = False,
        *,
        encoding: str | None = None,
    ) -> Tagger:
        """A new tagger that keeps these entries whole, as well as any that this one has.

        A mapping gives each word a tag, ``None`` to let the tagger decide, or ``False`` for
        "never one word". In Chinese an entry does not tear a common word unless ``force`` is set.
        """
        if isinstance(path_or_mapping, Mapping):
            words, tags = entries_of(path_or_mapping)
        elif isinstance(path_or_mapping, str | os.PathLike):
            from wordclass.dictionary.reader import read_dictionary

            opened = [model for model in self._sources if isinstance(model, Model)]
            own_tags = {label.tag for model in opened for label in model.method.labels}
            words, tags = read_dictionary(plain(path_or_mapping), encoding, own_tags)
        else:
            raise TypeError(
                f"a dictionary is a path or a mapping, not a {type(path_or_mapping).__name__}; "
                "dict.fromkeys(words) makes a mapping without tags"
            )
        combined = build_dictionary(words, tags, force, self._dictionary)
        return self._copy(combined, self._conventions)

    def with_conventions(self, conventions: Conventions) -> Tagger:
        """A new tagger whose results follow another tool's; ``conventions`` must be picklable."""
        return self._copy(self._dictionary, conventions)

    def explain(self, text_or_words: str | Sequence[str]) -> Explanation:
        """Why each word of raw text, or of one given sentence, gets its tag."""
        from wordclass.analysis.explanation.explain import explain

        return explain(self, text_or_words)

    def transition(self, *tags: str | None) -> float:
        """An HMM's probability of the last tag after the others; ``None`` is a sentence's edge."""
        return self._hmm().transition(*tags)

    def emission(self, word: str, tag: str) -> float:
        """An HMM's probability of ``word`` given ``tag``."""
        return self._hmm().emission(self.models[0].fold(plain(word)), tag)

    def decoder_input(self, sentence: Doc) -> DecoderInput:
        """What led to the tags of one sentence that this tagger made."""
        model = _open(next(one for one in self._sources if _name(one) == sentence.model))
        overrides = sentence.overrides()
        forced = [
            model.label_for(tag) if cause == "dictionary" else None
            for tag, cause in zip(sentence.tags, overrides, strict=True)
        ]
        return DecoderInput(model, list(map(model.fold, sentence.words)), forced, overrides)

    def save(self, path: FilePath) -> None:
        """Write the models and the dictionary to one file, atomically."""
        if self._conventions is not None:
            raise UsageError(
                "a model file holds no code, so it cannot keep another tool's conventions; "
                "pickle this tagger instead"
            )
        header, sections = contents_of(self.models)
        if self._dictionary is not None:
            sections["dictionary"] = self._dictionary.section
        write_model(plain(path), header, sections)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, (*self._both_sources(), self._dictionary, self._conventions)

    def __repr__(self) -> str:
        return f"<Tagger {self.name!r}{'' if self._dictionary is None else ' with a dictionary'}>"

    def _copy(self, dictionary: Dictionary | None, conventions: Conventions | None) -> Tagger:
        return Tagger(*self._both_sources(), dictionary, conventions)

    def _both_sources(self) -> tuple[Model | str, Model | str | None]:
        return self._sources[0], self._sources[1] if len(self._sources) > 1 else None

    def _hmm(self) -> Hmm:
        from wordclass.hmm.model import Hmm

        method = self.models[0].method
        if not isinstance(method, Hmm) or len(self._sources) > 1:
            raise UsageError(f"{self.name} is not an HMM; train one with algorithm='hmm'")
        return method


def load(model: FilePath = "auto") -> Tagger:
    """A bundled model ("auto", "en", "zh" or "zh-ud"), which is opened once, or a model file."""
    model = plain(model)
    if model in ("auto", *BUNDLED):
        return _bundled_tagger(model)
    path = os.fspath(model)
    if not os.path.exists(path):  # noqa: PTH110
        raise ModelError(
            f"there is no model file {path}, and the bundled models are auto, {', '.join(BUNDLED)}"
        )
    header, sections = read_model(path, verify=True)
    try:
        dictionary = Dictionary(sections["dictionary"]) if "dictionary" in sections else None
    except ModelError as error:
        raise ModelError(f"{path} is not a usable model: {error}") from None
    return Tagger(*models_in(header, sections, path), dictionary)


def tag(text: str) -> Doc:
    """Tag English or Chinese text, paragraph by paragraph, with the bundled models."""
    return _bundled_tagger("auto").tag(text)


@cache
def _bundled_tagger(name: str) -> Tagger:
    return Tagger("en", "zh") if name == "auto" else Tagger(bundled(name))


def _open(source: Model | str) -> Model:
    return bundled(source) if isinstance(source, str) else source


def _name(source: Model | str) -> str:
    return source if isinstance(source, str) else source.name
