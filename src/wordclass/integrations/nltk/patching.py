"""Puts the replacement inside the real NLTK. What it has no model for is left to NLTK."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any

import nltk

from wordclass.integrations.nltk import tag, tokenize

__all__ = ["patch"]

_NOT_NEEDED = ("punkt", "punkt_tab", "averaged_perceptron_tagger", "averaged_perceptron_tagger_eng")
_download = nltk.download


class EnglishTagger(tag.PerceptronTagger, nltk.tag.TaggerI):  # type: ignore[misc]
    pass


class PerceptronTagger(nltk.tag.PerceptronTagger):  # type: ignore[misc]
    """NLTK's own, unless it would load NLTK's English weights."""

    def __new__(
        cls, load: bool = True, lang: str = "eng", loc: Any = None, *_: Any, **__: Any
    ) -> Any:
        if cls is PerceptronTagger and load and lang == "eng" and loc is None:
            return EnglishTagger()
        return super().__new__(cls)

    def __getnewargs__(self) -> tuple[bool]:
        return (False,)


class PunktTokenizer(nltk.tokenize.PunktTokenizer):  # type: ignore[misc]
    """Punkt's ``tokenize`` and ``sentences_from_text`` go by ``span_tokenize``."""

    def load_lang(self, lang: str = "english") -> None:
        self._lang = lang

    def span_tokenize(
        self, text: str, realign_boundaries: bool = True
    ) -> Iterator[tuple[int, int]]:
        return iter(tokenize.sentence_spans(text, self._lang))


def download(info_or_id: Any = None, *settings: Any, **named: Any) -> Any:
    names = info_or_id if isinstance(info_or_id, list | tuple) else [info_or_id]
    wanted = [name for name in names if name not in _NOT_NEEDED]
    return not wanted or _download(
        wanted if names is info_or_id else info_or_id, *settings, **named
    )


def _for_english(ours: Callable[..., Any], theirs: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(theirs)
    def either(*given: Any, **named: Any) -> Any:
        options = dict(zip(("tagset", "lang"), given[1:], strict=False), **named)
        is_ours = options.get("lang", "eng") == "eng" and options.get("tagset") in (
            None,
            "universal",
        )
        return (ours if is_ours else theirs)(*given, **named)

    return either


_REPLACEMENTS = [
    (nltk.download, download),
    (nltk.pos_tag, _for_english(tag.pos_tag, nltk.pos_tag)),
    (nltk.pos_tag_sents, _for_english(tag.pos_tag_sents, nltk.pos_tag_sents)),
    (nltk.sent_tokenize, tokenize.sent_tokenize),
    (nltk.word_tokenize, tokenize.word_tokenize),
    (nltk.tag.PerceptronTagger, PerceptronTagger),
    (nltk.tokenize.PunktTokenizer, PunktTokenizer),
]


def patch() -> None:
    """NLTK's modules import these names from each other, so each holds them itself."""
    replacements = {id(theirs): ours for theirs, ours in _REPLACEMENTS}
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] == "nltk" and module is not None:
            names = vars(module)
            names |= {key: replacements[id(v)] for key, v in names.items() if id(v) in replacements}
    # A function that was imported earlier asks these for its tagger or tokenizer.
    for cached in (nltk.tag._get_tagger, nltk.tokenize._get_punkt_tokenizer):
        getattr(cached, "cache_clear", bool)()
