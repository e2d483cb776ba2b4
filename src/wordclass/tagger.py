"""The ``Tagger``: text to words to tags, with one model or a choice of several."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from wordclass._native.exact_types import FilePath, plain
from wordclass._native.light_typing import TYPE_CHECKING, Any, Literal, overload
from wordclass.dictionary.index import EntryValue, build_dictionary, entries_of
from wordclass.doc import Doc
from wordclass.engine.batch import Batch, batches, block
from wordclass.engine.engine import Engine
from wordclass.engine.routing import HAN_SCRIPT, Router
from wordclass.engine.threads import ordered_map, thread_count
from wordclass.errors import ModelError, UsageError
from wordclass.model import BUNDLED, bundled

if TYPE_CHECKING:
    from wordclass.analysis.explanation.explain import Explanation
    from wordclass.hmm.model import Hmm
    from wordclass.markup.reading import Markup

__all__ = ["Tagger", "load", "tag"]

_LOADED: dict[tuple[str, bool], Tagger] = {}


class Tagger:
    """Tags text. It is immutable, safe to share between threads, and can be pickled.

    ``wordclass.load`` and ``wordclass.train`` make one.
    """

    # The rest of the package works with `_engine`; users need only the methods below.
    __slots__ = ("__weakref__", "_engine")

    def __init__(self, _engine: Engine, /) -> None:
        if not isinstance(_engine, Engine):
            raise TypeError("a Tagger comes from wordclass.load or wordclass.train")
        self._engine = _engine

    def tag(
        self, text: str, *, markup: str | None = None, skip: Iterable[str] | None = None
    ) -> Doc:
        """Split raw text into sentences and words, and tag them.

        Nothing is rewritten: ``text[token.start:token.end] == token.text`` for every token, and
        only white space lies between tokens. With ``markup`` ("xml", "html", "markdown", "srt" or
        "vtt") only the prose is tagged, less the elements in ``skip``, and markup lies there too.

        >>> load("en").tag("Dogs don't purr.").upos
        ['NOUN', 'AUX', 'PART', 'VERB', 'PUNCT']
        """
        if markup is None and skip is None:
            return self._engine.tag(text)
        return _markup(markup, skip).tag(text, self._engine.tag)

    def tokenize(self, text: str) -> list[str]:
        """The words of ``tag(text)``, without tagging. Those of a multiword token are forms."""
        return self._engine.tokenize(text)

    def tag_words(self, words: Sequence[str]) -> Doc:
        """Tag one sentence. Every item gets one tag, and none is split or joined."""
        return self._engine.tag_words(words)

    @overload
    def tag_many(
        self,
        items: Iterable[str | Sequence[str]],
        threads: int | None = None,
        *,
        markup: str | None = None,
        skip: Iterable[str] | None = None,
    ) -> Iterator[Doc]: ...
    @overload
    def tag_many(
        self,
        items: Iterable[str | Sequence[str] | float | None],
        threads: int | None = None,
        *,
        markup: str | None = None,
        skip: Iterable[str] | None = None,
    ) -> Iterator[Doc | None]: ...
    def tag_many(
        self,
        items: Iterable[Any],
        threads: int | None = None,
        *,
        markup: str | None = None,
        skip: Iterable[str] | None = None,
    ) -> Iterator[Doc | None]:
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
        if markup is not None or skip is not None:
            count = thread_count(threads)
            return _markup(markup, skip).tag_many(
                iter(items), lambda texts: self.tag_many(texts, count)
            )
        tagged = ordered_map(self._engine.tag_batch, batches(iter(items)), threads)
        return chain.from_iterable(map(Batch.docs, tagged))

    def tag_arrow(
        self,
        strings: Any,
        threads: int | None = None,
        *,
        fields: Iterable[str] | None = None,
        markup: str | None = None,
        skip: Iterable[str] | None = None,
    ) -> Any:
        """Tag an Arrow string column, as lists of ``fields``: text, tag, upos, start and end."""
        from wordclass.integrations.arrow import tag_arrow

        cells = None if markup is None and skip is None else _markup(markup, skip)
        return tag_arrow(self, strings, threads, fields, cells)

    def tag_block(
        self,
        contents: str | Iterable[Sequence[str]],
        layout: Literal["text", "lines", "tokens", "words"] = "text",
    ) -> Doc:
        """Tag many sentences as one ``Doc``.

        ``lines`` is a sentence a line, still to be tokenised; ``tokens`` is a sentence a line,
        split at white space; ``words`` is a list of word lists.
        """
        doc: Doc = self._engine.tag_batch(block(contents, layout)).block_doc()
        return doc

    def with_dictionary(
        self,
        path_or_mapping: FilePath | Mapping[str, EntryValue],
        force: bool = False,
        *,
        encoding: str | None = None,
    ) -> Tagger:
        """A new tagger that keeps these entries whole, as well as any that this one has.

        A mapping gives each word a tag, ``None`` to let the tagger decide, or ``False`` for
        "never one word", or a pair of a tag and a lemma. In Chinese an entry cuts through a common
        word only with ``force``.
        """
        if isinstance(path_or_mapping, Mapping):
            entries = entries_of(path_or_mapping)
        elif isinstance(path_or_mapping, str | os.PathLike):
            from wordclass.dictionary.reader import read_dictionary

            opened = self._engine.opened_models()
            own_tags = {label.tag for model in opened for label in model.tagger.labels}
            entries = read_dictionary(plain(path_or_mapping), encoding, own_tags)
        else:
            raise TypeError(
                f"a dictionary is a path or a mapping, not a {type(path_or_mapping).__name__}; "
                "dict.fromkeys(words) makes a mapping without tags"
            )
        combined = build_dictionary(entries, force, self._engine.dictionary)
        return Tagger(self._engine.with_dictionary(combined))

    def explain(self, text_or_words: str | Sequence[str]) -> Explanation:
        """Why each word of raw text, or of one given sentence, gets its tag."""
        from wordclass.analysis.explanation.explain import explain

        return explain(self, text_or_words)

    def transition(self, *tags: str | None) -> float:
        """An HMM's probability of the last tag after the others; ``None`` is a sentence's edge."""
        return self._hmm().transition(*tags)

    def emission(self, word: str, tag: str) -> float:
        """An HMM's probability of ``word`` given ``tag``."""
        return self._hmm().emission(self._engine.model(0).fold(plain(word)), tag)

    def save(self, path: FilePath) -> None:
        """Write the models and the dictionary to one file, atomically."""
        from wordclass.engine.saving import save_engine

        save_engine(self._engine, os.fspath(plain(path)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, (self._engine,)

    def __repr__(self) -> str:
        more = "" if self._engine.dictionary is None else " with a dictionary"
        return f"<Tagger {self._engine.name!r}{more}>"

    def _hmm(self) -> Hmm:
        from wordclass.hmm.model import Hmm

        method = self._engine.model(0).tagger
        if not isinstance(method, Hmm) or len(self._engine.models) > 1:
            raise UsageError(f"{self._engine.name} is not an HMM; train one with algorithm='hmm'")
        return method


def load(model: FilePath = "auto", *, keep_hyphens: bool = False) -> Tagger:
    """A bundled model ("auto", "en", "zh" or "zh-ud"), which is opened once, or a model file.

    With ``keep_hyphens``, a compound like *wooden-legged* is one word.
    """
    model = plain(model)
    if model in ("auto", *BUNDLED):
        return _bundled_tagger(model, bool(keep_hyphens))
    from wordclass.engine.saving import load_engine

    path = os.fspath(model)
    if not os.path.exists(path):  # noqa: PTH110
        raise ModelError(
            f"there is no model file {path}, and the bundled models are auto, {', '.join(BUNDLED)}"
        )
    engine = load_engine(path)
    return Tagger(engine.keeping_hyphens() if keep_hyphens else engine)


def tag(text: str, *, markup: str | None = None, skip: Iterable[str] | None = None) -> Doc:
    """Tag English or Chinese text, sentence by sentence, with the bundled models."""
    return _bundled_tagger("auto").tag(text, markup=markup, skip=skip)


def _markup(kind: str | None, skip: Iterable[str] | None) -> Markup:
    from wordclass.markup.reading import chosen_markup

    return chosen_markup(kind, skip)


def _bundled_tagger(name: str, keep_hyphens: bool = False) -> Tagger:
    if known := _LOADED.get((name, keep_hyphens)):
        return known
    if keep_hyphens:
        engine = _bundled_tagger(name)._engine.keeping_hyphens()
    elif name == "auto":
        engine = Engine(["en", "zh"], Router({HAN_SCRIPT: 1}))
    else:
        engine = Engine([bundled(name)])
    return _LOADED.setdefault((name, keep_hyphens), Tagger(engine))
