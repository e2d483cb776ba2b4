"""Why each word got its tag: a method's own numbers, with names in place of label numbers."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from wordclass._native.exact_types import is_sequence
from wordclass.doc import overrides_in
from wordclass.errors import DataError
from wordclass.sentences.paragraphs import paragraph_spans

if TYPE_CHECKING:
    from wordclass.doc import Doc
    from wordclass.interfaces import Label
    from wordclass.tagger import Tagger

__all__ = ["MAX_CHARACTERS", "MAX_WORDS", "Explanation", "explain"]

MAX_WORDS = 1000
MAX_CHARACTERS = 20_000


class Explanation:
    """Print it for tables, show it in a notebook for pictures, or read ``to_dict()``."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data

    def to_dict(self) -> dict[str, Any]:
        """The tokens with their candidates, best first, as plain values."""
        return copy.deepcopy(self._data)

    def to_html(self) -> str:
        """One page that needs no network."""
        from wordclass.analysis.display import pages

        return pages.explanation_page(self._data)

    _repr_html_ = to_html

    def __str__(self) -> str:
        from wordclass.analysis.display import terminal
        from wordclass.analysis.explanation import reasons

        return terminal.plain(reasons.explanation_blocks(self._data))

    __repr__ = __str__


def explain(tagger: Tagger, source: str | Sequence[str]) -> Explanation:
    """Explain raw text, or one sentence of given words."""
    if isinstance(source, str):
        _check_length(len(source), MAX_CHARACTERS, "characters")
        doc = tagger.tag(source)
    else:
        doc = tagger.tag_words(
            list(islice(source, MAX_WORDS + 1)) if is_sequence(source) else source
        )
        _check_length(len(doc.text), MAX_CHARACTERS, "characters")
    _check_length(len(doc), MAX_WORDS, "words")

    sentences: list[dict[str, Any]] = []
    tokens: list[dict[str, Any]] = []
    for sentence in doc.sentences:
        summary, explained = _explain_sentence(tagger, sentence)
        sentences.append({**summary, "first": len(tokens), "words": len(explained)})
        tokens += explained
    return Explanation(
        {
            "algorithm": tagger._engine.models[0].card["algorithm"],
            "model": tagger._engine.name,
            "text": doc.text,
            "score": sum(sentence["score"] for sentence in sentences),
            "sentences": sentences,
            "tokens": tokens,
            "boundaries": list(_boundaries(tagger, doc)) if isinstance(source, str) else [],
        }
    )


def _check_length(length: int, limit: int, unit: str) -> None:
    if length > limit:
        raise DataError(
            f"the text is too long to explain: the limit is {limit:,} {unit}; "
            "give only the sentences in question"
        )


def _explain_sentence(tagger: Tagger, sentence: Doc) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    model = next(model for model in tagger._engine.models if model.name == sentence.model)
    words, overrides = list(map(model.fold, sentence.words)), overrides_in(sentence)
    forced = [
        model.label_for(tag) if cause == "dictionary" else None
        for tag, cause in zip(sentence.tags, overrides, strict=True)
    ]
    labels = model.tagger.labels
    result = model.tagger.explain(words, forced)
    tokens = []
    for token, word, override, raw in zip(
        sentence, words, overrides, result["tokens"], strict=True
    ):
        label = labels[raw.pop("label")]
        candidates = [_named(candidate, labels) for candidate in raw.pop("candidates")]
        seen: dict[str, int] = {}
        for number, count in model.tagger.lexicon.counts(word).items():
            seen[labels[number].tag] = seen.get(labels[number].tag, 0) + count
        explained = {**token._asdict(), **raw, **label._asdict(), "seen": seen}
        if (
            override is None
            and tagger._engine.compat is not None
            and label != (token.tag, token.upos)
        ):
            override = "convention"
        if override is not None:
            # The tag shown need not be one of the model's, and nothing competed with it.
            given = {"tag": token.tag, "upos": token.upos}
            explained.update(given, reason=override)
            candidates = [{**candidates[0], **given}]
        tokens.append({**explained, "candidates": candidates})
    summary = {
        "model": model.name,
        "algorithm": model.card["algorithm"],
        "tagset": model.tagset,
        "score": result["score"],
    }
    return summary, tokens


def _named(candidate: dict[str, Any], labels: Sequence[Label]) -> dict[str, Any]:
    named = {**labels[candidate.pop("label")]._asdict(), **candidate}
    if "previous" in named:
        previous = named["previous"]
        named["previous"], named["previous_upos"] = (
            (None, None) if previous is None else labels[previous]
        )
        named["history"] = [None if old is None else labels[old].tag for old in named["history"]]
    return named


def _boundaries(tagger: Tagger, doc: Doc) -> Iterator[dict[str, Any]]:
    """Each gap between two characters that a learnt segmenter had to decide."""
    text, starts = doc.text, set(doc.starts)
    overruler = "convention" if tagger._engine.compat is not None else "dictionary"
    for start, end in paragraph_spans(text):
        name = next(sentence.model for sentence in doc.sentences if sentence.end > start)
        model = next(each for each in tagger._engine.models if each.name == name)
        if not hasattr(model.tokenizer, "explain"):
            continue
        for gap in model.tokenizer.explain(model.fold(text[start:end])):
            offset = start + gap["offset"]
            if text[offset - 1].isspace() or text[offset].isspace():
                continue
            cut = offset in starts
            reason = gap["reason"] if gap["boundary"] == cut else overruler
            yield {**gap, "offset": offset, "boundary": cut, "reason": reason}
