"""What a ``Tagger`` runs on: its models, a router between them, and a worker for each thread.

Taking a worker from a list and putting it back are single steps under the GIL. So there is no
lock to be left held by a fork: a worker that was busy then is simply missing from the child.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import cython
from cython.cimports.wordclass._native.tokens import TokenBuffer, sentence_length
from cython.cimports.wordclass.engine.batch import TEXT, Batch
from cython.cimports.wordclass.engine.worker import Worker

from wordclass._native.light_typing import TYPE_CHECKING, Any
from wordclass.engine.routing import Router
from wordclass.model import Model, opened

if TYPE_CHECKING:
    from wordclass.dictionary.index import Dictionary
    from wordclass.doc import Doc
    from wordclass.engine.compat import CompatLayer
    from wordclass.interfaces import Label

    # Makes a thread's layer from a model and its labels. It must be picklable.
    CompatFactory = Callable[[Model, Sequence[Label]], CompatLayer]

__all__ = ["Engine"]

_MOST_SCRATCH_KEPT = cython.declare(cython.Py_ssize_t, 1 << 19)  # characters


@cython.final
@cython.cclass
class Engine:
    """Immutable, apart from the caches of its workers."""

    dictionary = cython.declare(object, visibility="readonly")
    compat = cython.declare(object, visibility="readonly")
    router = cython.declare(object, visibility="readonly")
    _sources: tuple  # type: ignore[type-arg]
    _idle: list  # type: ignore[type-arg]

    def __init__(
        self,
        models: Sequence[Model | str],
        router: Router | None = None,
        dictionary: Dictionary | None = None,
        compat: CompatFactory | None = None,
    ) -> None:
        """A name stands for a bundled model, which is opened when text first needs it."""
        sources: dict[str, Model | str] = {}
        for number, source in enumerate(models, 1):
            name = source if isinstance(source, str) else source.name
            if name in sources:
                # A Doc knows the model of each word by its name alone.
                name = f"{name}-{number}"
                source = opened(source).replaced(name=name)
            sources[name] = source
        self._sources, self._idle = tuple(sources.values()), []
        self.router, self.dictionary, self.compat = router or Router(), dictionary, compat

    @property
    def name(self) -> str:
        return "auto" if len(self._sources) > 1 else self.model(0).name

    @property
    def models(self) -> tuple[Model, ...]:
        return tuple(map(opened, self._sources))

    def model(self, place: int) -> Model:
        return opened(self._sources[place])

    def opened_models(self) -> list[Model]:
        """Those that were given whole, and not by name."""
        return [source for source in self._sources if isinstance(source, Model)]

    def with_dictionary(self, dictionary: Dictionary | None) -> Engine:
        return Engine(self._sources, self.router, dictionary, self.compat)

    def keeping_hyphens(self) -> Engine:
        models = [model.keeping_hyphens() for model in self.models]
        return Engine(models, self.router, self.dictionary, self.compat)

    def with_compat(self, compat: CompatFactory) -> Engine:
        """An engine whose words and tags follow another tool's conventions."""
        return Engine(self._sources, self.router, self.dictionary, compat)

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, (self._sources, self.router, self.dictionary, self.compat)

    def tag(self, text: object, /) -> Doc:
        worker: Worker = self._borrow()
        try:
            worker.scratch.add_text(text, TEXT)
            worker.run(worker.scratch, True)
            doc: Doc = worker.scratch.doc(0)
            return doc
        finally:
            self._give_back(worker)

    def tokenize(self, text: object, /) -> list[str]:
        worker: Worker = self._borrow()
        try:
            worker.scratch.add_text(text, TEXT)
            worker.run(worker.scratch, False)
            return cython.cast(list, worker.scratch.words(0))
        finally:
            self._give_back(worker)

    def spans(self, text: object, /) -> TokenBuffer:
        """The tokens without their labels, for a kernel that has no use for a string of each."""
        worker: Worker = self._borrow()
        try:
            worker.scratch.add_text(text, TEXT)
            worker.run(worker.scratch, False)
            spans: TokenBuffer = TokenBuffer.__new__(TokenBuffer)
            worker.scratch.tokens.move_tail(0, spans)
            return spans
        finally:
            self._give_back(worker)

    def offsets(self, text: object, /, of_sentences: cython.bint) -> list[tuple[int, int]]:
        """The start and end of each token or sentence, without the work of tagging."""
        spans: TokenBuffer = self.spans(text)
        found = []
        first: cython.Py_ssize_t = 0
        while first < spans.count:
            rest: cython.Py_ssize_t = spans.count - first
            size: cython.Py_ssize_t = (
                sentence_length(spans.items + first, rest) if of_sentences else 1
            )
            found.append((spans.items[first].start, spans.items[first + size - 1].end))
            first += size
        return found

    def tag_words(self, words: object, /) -> Doc:
        worker: Worker = self._borrow()
        try:
            worker.scratch.add_words(words)
            worker.run(worker.scratch, True)
            doc: Doc = worker.scratch.doc(0)
            return doc
        finally:
            self._give_back(worker)

    def tag_batch(self, batch: Batch, /) -> Batch:
        """Tag it in place."""
        worker: Worker = self._borrow()
        try:
            worker.run(batch, True)
            return batch
        finally:
            self._give_back(worker)

    @cython.cfunc
    def _borrow(self) -> Worker:
        if self._idle:
            return self._idle.pop()
        return Worker(self._sources, self.router, self.dictionary, self.compat)

    @cython.cfunc
    def _give_back(self, worker: Worker) -> cython.int:
        if worker.scratch.length > _MOST_SCRATCH_KEPT:
            worker.scratch = Batch()
        worker.scratch.clear()
        self._idle.append(worker)
        return 0
