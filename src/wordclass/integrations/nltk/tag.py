"""NLTK's ``pos_tag`` and ``PerceptronTagger``."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from wordclass._native.exact_types import is_sequence
from wordclass.engine.engine import Engine
from wordclass.errors import ModelError, UsageError
from wordclass.files import FilePath
from wordclass.integrations.nltk.compat import NltkCompat
from wordclass.integrations.nltk.pairs import tag_sentence, tag_sentences
from wordclass.tagger import Tagger, load

if TYPE_CHECKING:
    from pathlib import Path

__all__ = ["PerceptronTagger", "pos_tag", "pos_tag_sents", "tagger"]

_Sentences = Iterable[Sequence[tuple[str, str]]]

# The twelve classes of Petrov, Das and McDonald (2012). Any other tag is X.
_PETROV_CLASSES = {
    "VERB": "MD VB VBD VBG VBN VBP VBZ",
    "NOUN": "NN NNS NNP NNPS",
    "PRON": "PRP PRP$ WP WP$",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "ADP": "IN",
    "CONJ": "CC",
    "DET": "DT EX PDT WDT",
    "NUM": "CD",
    "PRT": "POS RP TO",
    ".": ". , : ( ) `` '' # $",
}
_PETROV = {tag: name for name, tags in _PETROV_CLASSES.items() for tag in tags.split()}
# Scores that NLTK works out from `tag_sents` alone.
_FROM_NLTK = ("confusion", "precision", "recall", "f_measure", "evaluate_per_tag")


@cache
def tagger() -> Tagger:
    """The ``en`` model with NLTK's tags and whole hyphenated words, for ``tag_arrow`` or Spark."""
    return Tagger(load("en")._engine.with_compat(NltkCompat))


def pos_tag(
    tokens: Sequence[str], tagset: str | None = None, lang: str = "eng"
) -> list[tuple[str, str]]:
    """A ``(word, tag)`` for each token. ``tagset="universal"`` means Petrov's twelve tags."""
    return tag_sentence(tagger(), tokens, _renaming(tagset, lang))


def pos_tag_sents(
    sentences: Iterable[Sequence[str]], tagset: str | None = None, lang: str = "eng"
) -> list[list[tuple[str, str]]]:
    """``pos_tag`` for each list of tokens."""
    return tag_sentences(tagger(), sentences, _renaming(tagset, lang))


def _renaming(tagset: str | None, lang: str) -> dict[str, str] | None:
    _check_language(lang)
    if tagset and tagset != "universal":
        raise UsageError(f"tagset must be None or 'universal', not {tagset!r}")
    return _PETROV if tagset else None


def _check_language(lang: str) -> None:
    if lang != "eng":
        raise NotImplementedError(
            f"the NLTK replacement has a model for English alone (lang='eng'), not {lang!r}; "
            "PerceptronTagger(load=False).train(sentences) learns another language"
        )


class PerceptronTagger:
    """Starts from ``en``, from the folder ``loc``, or with ``load=False`` from nothing."""

    def __init__(self, load: bool = True, lang: str = "eng", loc: FilePath | None = None) -> None:
        self.lang = lang
        self._tagger: Tagger | None = None
        # A model that began as `en` keeps the compat layer; any other gives its corpus's tags.
        self._has_compat = False
        if load:
            self.load_from_json(lang, loc)

    def _trained(self) -> Tagger:
        if self._tagger is None:
            raise UsageError("this PerceptronTagger is empty: call train(sentences) first")
        return self._tagger

    @property
    def classes(self) -> set[str]:
        """The tags that it can give."""
        if self._tagger is None:
            return set()
        model = self._tagger._engine.models[0]
        labels = model.tagger.labels
        if self._has_compat:
            labels = NltkCompat(model, labels).labels
        return {label.tag for label in labels}

    @cached_property
    def save_dir(self) -> str:
        """A new temporary folder to save to."""
        import tempfile

        return tempfile.mkdtemp(prefix="wordclass-")

    def tag(
        self, tokens: Sequence[str], return_conf: bool = False, use_tagdict: bool = True
    ) -> list[Any]:
        """Pairs, or triples with the probability that the tag is right."""
        if not return_conf:
            return tag_sentence(self._trained(), tokens, None)
        words = tuple(tokens) if is_sequence(tokens) else tokens
        doc = self._trained().tag_words(words)
        return list(zip(words, doc.tags, doc.confidences, strict=True))

    def tag_sents(self, sentences: Iterable[Sequence[str]]) -> list[list[tuple[str, str]]]:
        return tag_sentences(self._trained(), sentences, None)

    def train(
        self, sentences: _Sentences, save_loc: FilePath | None = None, nr_iter: int = 5
    ) -> None:
        """Learn from the sentences, on top of whatever it has learnt or loaded."""
        from wordclass.training.train import train

        base = None if self._tagger is None else Tagger(Engine([self._tagger._engine.models[0]]))
        corpus = [list(sentence) for sentence in sentences]
        # NLTK's default is too few to outweigh a trained model with a handful of sentences.
        epochs = None if base is not None and nr_iter == 5 else nr_iter
        self._adopt(train(corpus, base=base, epochs=epochs, segmenter="none"), self._has_compat)
        if save_loc is not None:
            self.save_to_json(self.lang, save_loc)

    def accuracy(self, gold: _Sentences) -> float:
        """The share of the words in ``gold`` that get its tags."""
        sentences = [list(sentence) for sentence in gold]
        tagged = self.tag_sents([word for word, _ in sentence] for sentence in sentences)
        hits = [
            guess[1] == truth[1]
            for both in zip(tagged, sentences, strict=True)
            for guess, truth in zip(*both, strict=True)
        ]
        if not hits:
            raise UsageError("there are no words to score")
        return sum(hits) / len(hits)

    def evaluate(self, gold: _Sentences) -> float:
        warnings.warn("evaluate is deprecated; use accuracy", DeprecationWarning, stacklevel=2)
        return self.accuracy(gold)

    def save_to_json(self, lang: str | None = None, loc: FilePath | None = None) -> None:
        """Write the model into the folder ``loc``. It is a wordclass model file, not JSON."""
        model = self._trained()._engine.models[0]
        card = model.card
        if self._has_compat:
            card["conventions"] = "nltk"
        path = _model_file(loc or self.save_dir, lang or self.lang)
        path.parent.mkdir(parents=True, exist_ok=True)
        Tagger(Engine([model.replaced(card=card, name=None)])).save(path)

    def load_from_json(self, lang: str = "eng", loc: FilePath | None = None) -> None:
        if loc is None:
            _check_language(lang)
            self._tagger, self._has_compat = tagger(), True
            return
        path = _model_file(loc, lang)
        if not path.exists():
            raise ModelError(
                f"{path.parent} has no {path.name}. NLTK's own weights cannot be read: "
                "make the model again with train(sentences, save_loc)"
            )
        loaded = load(path)
        self._adopt(loaded, loaded._engine.models[0].card.get("conventions") == "nltk")

    def __getattr__(self, name: str) -> Any:
        if name not in (*_FROM_NLTK, "_confusion_cached"):
            raise AttributeError(f"'PerceptronTagger' object has no attribute {name!r}")
        from nltk.tag.api import TaggerI

        return getattr(TaggerI, name).__get__(self)

    def _adopt(self, plain: Tagger, has_compat: bool) -> None:
        self._tagger = Tagger(plain._engine.with_compat(NltkCompat)) if has_compat else plain
        self._has_compat = has_compat


def _model_file(folder: FilePath, lang: str) -> Path:
    from pathlib import Path

    return Path(os.fsdecode(folder), f"averaged_perceptron_tagger_{lang}.wcm")
