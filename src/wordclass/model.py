"""One trained model: a tokenizer, a tagger, and the card that describes them."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterable, Mapping

from wordclass._native.light_typing import TYPE_CHECKING, Any
from wordclass.card import Card, checked_card, copied_card
from wordclass.errors import ModelError
from wordclass.interfaces import MAX_LABELS, Label, TaggerModel, TokenizerModel
from wordclass.language.scripts import scripts_in
from wordclass.modelfile import model_bytes, parse_model, read_model
from wordclass.section import Section

if TYPE_CHECKING:
    from typing import Final

    from wordclass.boundaries.model import Boundaries
    from wordclass.interfaces import Decoder, Tokenizer
    from wordclass.language.folding import Folding
    from wordclass.morphology.analyser_model import AnalyserModel
    from wordclass.perceptron.refiner import Refiner
    from wordclass.remembered import Remembered

__all__ = ["BUNDLED", "Model", "bundled", "bundled_path", "opened"]

BUNDLED = ("en", "zh", "zh-ud")
_OPENED: dict[str, Model] = {}

# Classes are named, not imported, so that a model loads only the kernels that it runs on.
_TAGGERS = {
    "perceptron": "wordclass.perceptron.model:Perceptron",
    "hmm": "wordclass.hmm.model:Hmm",
    "unigram": "wordclass.unigram:Unigram",
}
_TOKENIZERS = {
    "sentences": "wordclass.tokenizer.model:RuleTokenizerModel",
    "segmenter": "wordclass.segmenter.model:SegmenterModel",
}
_MORPHOLOGY = {
    "lemma": "wordclass.morphology.model:LemmaModel",
    "feats": "wordclass.morphology.model:FeatsModel",
}
_REFINER = "wordclass.perceptron.refiner:Refiner"
_REMEMBERED = "wordclass.remembered:Remembered"
_BOUNDARIES, _BOUNDARY_SECTIONS = "wordclass.boundaries.model:Boundaries", ("gaps", "multiwords")
_FOLDING = "wordclass.language.folding:Folding"


class Model:
    """Immutable, because taggers and threads share it. To change a part, make another model.

    ``scripts`` holds the numbers of the scripts that it was trained on; ``None`` means all.
    ``morphology`` has a section for each field that it learnt besides the tags, and ``upos`` one
    for the Universal tags, if they are chosen in a second step.
    ``boundaries`` corrects the tokenizer, and splits multiword tokens.
    ``corrections`` are those that a fine-tuned model remembers.
    """

    def __init__(
        self,
        card: Card,
        tagger: TaggerModel,
        tokenizer: TokenizerModel,
        folding: Folding | None = None,
        scripts: Iterable[int] | None = None,
        name: str | None = None,
        is_bundled: bool = False,
        morphology: Mapping[str, Section] | None = None,
        upos: Section | None = None,
        boundaries: Boundaries | None = None,
        corrections: Section | None = None,
    ) -> None:
        card = {**card, "algorithm": tagger.section.setting("algorithm", str)}
        if "tagset" not in card:
            from wordclass.tagsets import recognise

            card["tagset"] = recognise(label.tag for label in tagger.labels)
        self._card: Final = copied_card(card)
        self.tagset: Final = card["tagset"]
        self.name: Final = name or card["algorithm"]
        self.tagger: Final = tagger
        self.tokenizer: Final = tokenizer
        self.refiner: Final[Refiner | None] = (
            _class(_REFINER)(upos, tagger.labels) if upos else None
        )
        self.remembered: Final[Remembered | None] = (
            _class(_REMEMBERED)(corrections, len(tagger.labels)) if corrections else None
        )
        self.boundaries: Final = boundaries
        self.folding: Final = folding
        self.scripts: Final = None if scripts is None else tuple(sorted(scripts))
        self.is_bundled: Final = is_bundled
        self.morphology_sections: Final = dict(morphology or {})
        self._morphology: Final[dict[str, AnalyserModel]] = {}
        self._origin: Final[list[Model]] = []  # a bundled one pickles as its name alone
        # What the last discarded tagger left for the next one: kernels with their caches warm.
        self.spare_tokenizers: Final[deque[Tokenizer]] = deque(maxlen=1)
        self.spare_decoders: Final[deque[Decoder]] = deque(maxlen=1)

    def __setattr__(self, name: str, value: object) -> None:
        if hasattr(self, name):
            raise AttributeError(f"a model's {name} cannot be changed; make another Model")
        super().__setattr__(name, value)

    @property
    def card(self) -> Card:
        """A new copy each time."""
        return copied_card(self._card)

    @property
    def annotations(self) -> frozenset[str]:
        """The fields that it gives besides the tags. In Chinese a word is its own lemma."""
        scripts = set(self.scripts or ())
        is_chinese = self.folding is not None and scripts & scripts_in("字の") == scripts_in("字")
        return frozenset([*self.morphology_sections, *["lemma"] * is_chinese])

    @property
    def keeps_hyphens(self) -> bool:
        return self.tokenizer.section.settings.get("keep_hyphens") is True

    def keeping_hyphens(self) -> Model:
        """Like this one, but with *wooden-legged* as one word. A segmenter has it so already."""
        if self.keeps_hyphens or self.folding is not None:
            return self
        settings = {**self.tokenizer.section.settings, "keep_hyphens": True}
        kind: Any = type(self.tokenizer)
        changed = self.replaced(tokenizer=kind(Section(settings, self.tokenizer.section.arrays)))
        changed._origin.append(self)
        return changed

    def morphology(self, field: str) -> AnalyserModel | None:
        """What works out the field, which is opened when it is first needed."""
        if field not in self._morphology and field in self.morphology_sections:
            self._morphology[field] = _class(_MORPHOLOGY[field])(self.morphology_sections[field])
        return self._morphology.get(field)

    def new_tokenizer(self) -> Tokenizer:
        rough = self.tokenizer.new_tokenizer()
        return rough if self.boundaries is None else self.boundaries.around(rough)

    @classmethod
    def from_contents(
        cls, header: object, sections: Mapping[str, Section], name: str, is_bundled: bool = False
    ) -> Model:
        """Check and open what ``contents`` gave."""
        card, labels, scripts = _parse_header(header)
        tokenizers = sorted(sections.keys() & _TOKENIZERS.keys())
        if "tagger" not in sections or len(tokenizers) != 1:
            raise ModelError("it needs a tagger, and either a segmenter or a sentence model")
        algorithm = sections["tagger"].setting("algorithm", str)
        if algorithm not in _TAGGERS:
            raise ModelError(f"this release knows no algorithm {algorithm!r:.60}")
        tagger = _class(_TAGGERS[algorithm])(sections["tagger"], labels)
        tokenizer = _class(_TOKENIZERS[tokenizers[0]])(sections[tokenizers[0]])
        folding = _class(_FOLDING)(sections["folding"]) if "folding" in sections else None
        morphology = {field: sections[field] for field in _MORPHOLOGY if field in sections}
        learnt = {name: sections[name] for name in _BOUNDARY_SECTIONS if name in sections}
        boundaries = _class(_BOUNDARIES)(learnt) if learnt else None
        parts = folding, scripts, name, is_bundled, morphology, sections.get("upos"), boundaries
        model = cls(card, tagger, tokenizer, *parts, sections.get("corrections"))
        for field in () if is_bundled else morphology:
            if trained := model.morphology(field):
                trained.ranker()  # to find any damage now
        return model

    def contents(self) -> tuple[dict[str, Any], dict[str, Section]]:
        """The header and sections of the model's file."""
        labels = [list(label) for label in self.tagger.labels]
        scripts = None if self.scripts is None else list(self.scripts)
        header = {**self.card, "labels": labels, "scripts": scripts}
        is_segmenter = self.tokenizer.section.settings.get("kind") == "unspaced"
        sections = {
            "tagger": self.tagger.section,
            "segmenter" if is_segmenter else "sentences": self.tokenizer.section,
            **self.morphology_sections,
            **(self.boundaries.sections if self.boundaries else {}),
        }
        if self.folding is not None:
            sections["folding"] = self.folding.section
        if self.refiner is not None:
            sections["upos"] = self.refiner.section
        if self.remembered is not None:
            sections["corrections"] = self.remembered.section
        return header, sections

    def replaced(self, **parts: Any) -> Model:
        """A model like this one, but for these arguments of ``Model``."""
        names = ("card", "tagger", "tokenizer", "folding", "scripts", "name", "boundaries")
        own = {name: getattr(self, name) for name in names}
        own["upos"] = self.refiner and self.refiner.section
        own["corrections"] = self.remembered and self.remembered.section
        return Model(**{**own, "morphology": self.morphology_sections, **parts})

    def fold(self, text: str) -> str:
        """``text`` as the model's features read it."""
        return text if self.folding is None else self.folding.fold(text)

    def label_for(self, tag: str) -> int | None:
        """The usual label for a tag of the model's own tag set, or else for a Universal tag."""
        from wordclass.tagsets import tags_of, to_universal

        labels, tagset = self.tagger.labels, self.tagset
        if own := [i for i, label in enumerate(labels) if label.tag == tag]:
            return min(own, key=lambda i: labels[i].upos != to_universal(tag, tagset))
        universal = {label.tag: i for i, label in enumerate(labels) if label.upos == tag}
        # A tag set lists the plainest tag of each class first.
        usual = [entry.name for entry in tags_of(tagset) if entry.upos == tag] if tagset else []
        return next((universal[name] for name in (*usual, *universal) if name in universal), None)

    def __reduce__(self) -> tuple[object, ...]:
        if self.is_bundled:
            return bundled, (self.name,)
        if self._origin:
            return Model.keeping_hyphens, tuple(self._origin)
        return _unpickle, (model_bytes(*self.contents()), self.name)

    def __repr__(self) -> str:
        return f"<Model {self.name!r}>"


def bundled(name: str) -> Model:
    """One of the models in the package, opened once."""
    if name not in _OPENED:
        contents = read_model(bundled_path(name), verify=False)
        _OPENED.setdefault(name, Model.from_contents(*contents, name, is_bundled=True))
    return _OPENED[name]


def opened(source: Model | str) -> Model:
    """A model as it is, or the bundled one of that name."""
    return bundled(source) if isinstance(source, str) else source


def bundled_path(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), "models", f"{name}.wcm")  # noqa: PTH118, PTH120


def _class(place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(__import__(module, fromlist=[name]), name)


def _unpickle(data: bytes, name: str) -> Model:
    return Model.from_contents(*parse_model(data, name), name)


def _parse_header(header: object) -> tuple[Card, list[Label], list[int] | None]:
    if not isinstance(header, dict):
        raise ModelError("its header is not a table")
    card = dict(header)
    pairs, scripts = card.pop("labels", None), card.pop("scripts", None)
    if not (_is_list_of(pairs, list) and all(_is_list_of(p, str) and len(p) == 2 for p in pairs)):
        raise ModelError("its labels are not pairs of tags")
    if not 0 < len(pairs) <= MAX_LABELS:
        raise ModelError(f"it has {len(pairs):,} labels, outside 1 to {MAX_LABELS:,}")
    if not (scripts is None or (_is_list_of(scripts, int) and set(scripts) <= set(range(256)))):
        raise ModelError("its scripts are not numbers from 0 to 255")
    return checked_card(card), [Label(*pair) for pair in pairs], scripts


def _is_list_of(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)
