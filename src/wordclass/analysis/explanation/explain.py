"""Why each word got its tag: the model's evidence, and whatever overruled it."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import TYPE_CHECKING

from wordclass._native.exact_types import is_sequence
from wordclass.analysis.explanation import records
from wordclass.doc import overrides_in, unseen_in
from wordclass.engine.pipeline import as_read, take_spare
from wordclass.errors import DataError
from wordclass.interfaces import Label
from wordclass.sentences.paragraphs import paragraph_spans

if TYPE_CHECKING:
    from wordclass.doc import Doc
    from wordclass.evidence import GapEvidence
    from wordclass.tagger import Tagger

__all__ = ["MAX_CHARACTERS", "MAX_WORDS", "Explanation", "explain"]

MAX_WORDS = 1000
MAX_CHARACTERS = 20_000


class Explanation:
    """Print it for tables, show it in a notebook for pictures, or read ``to_dict()``."""

    def __init__(self, contents: records.Contents) -> None:
        self._contents = contents

    def to_dict(self) -> records.ExplanationDict:
        """The tokens with their candidates, best first, as plain values."""
        return records.as_dict(self._contents)

    def to_html(self) -> str:
        """One page that needs no network."""
        from wordclass.analysis.display import pages

        return pages.explanation_page(self._contents)

    _repr_html_ = to_html

    def __str__(self) -> str:
        from wordclass.analysis.display import terminal
        from wordclass.analysis.explanation import reasons

        return terminal.plain(reasons.explanation_blocks(self._contents))

    __repr__ = __str__


def explain(tagger: Tagger, source: str | Sequence[str]) -> Explanation:
    """Explain raw text, or one pre-tokenized sentence."""
    if isinstance(source, str):
        _check_length(len(source), MAX_CHARACTERS, "characters")
        doc = tagger.tag(source)
    else:
        doc = tagger.tag_words(
            list(islice(source, MAX_WORDS + 1)) if is_sequence(source) else source
        )
        _check_length(len(doc.text), MAX_CHARACTERS, "characters")
    _check_length(len(doc), MAX_WORDS, "words")
    sentences = [_explain_sentence(tagger, sentence) for sentence in doc.sentences]
    gaps = list(_gaps(tagger, doc)) if isinstance(source, str) else []
    algorithm = tagger._engine.models[0].card["algorithm"]
    return Explanation(records.Contents(algorithm, tagger._engine.name, doc.text, sentences, gaps))


def _check_length(length: int, limit: int, unit: str) -> None:
    if length > limit:
        raise DataError(
            f"the text is too long to explain: the limit is {limit:,} {unit}; "
            "give only the sentences in question"
        )


def _explain_sentence(tagger: Tagger, sentence: Doc) -> records.Sentence:
    model = next(model for model in tagger._engine.models if model.name == sentence.model)
    words, overrides = [as_read(model, form) for form in sentence.forms], overrides_in(sentence)
    forced = [
        model.label_for(tag) if cause in ("dictionary", "rule") else None
        for tag, cause in zip(sentence.tags, overrides, strict=True)
    ]
    shown = [i for i, is_unseen in enumerate(unseen_in(sentence)) if not is_unseen] or [0]
    seen_words = [words[i] for i in shown]
    if model.remembered is not None:
        for i, label in zip(shown, model.remembered.decode_words([seen_words])[0], strict=True):
            if label < len(model.tagger.labels) and overrides[i] != "dictionary":
                forced[i], overrides[i] = label, "correction"
    decoder = take_spare(model.spare_decoders, model.tagger.new_decoder)
    score, found = model.tagger.explain(seen_words, [forced[i] for i in shown], decoder)
    model.spare_decoders.append(decoder)
    # A rule tags the other tokens, so any word's evidence gives their records a shape.
    by_place = dict(zip(shown, found, strict=True))
    evidence = [by_place.get(i, found[0]._replace(suffix=None)) for i in range(len(words))]
    explained = []
    for token, word, override, own in zip(sentence, words, overrides, evidence, strict=True):
        seen: Counter[str] = Counter()
        for label, count in model.tagger.lexicon.counts(word).items():
            seen[model.tagger.labels[label].tag] += count
        winner, given = own.candidates[0], Label(token.tag, token.upos)
        if override is None and tagger._engine.compat is not None and winner.label != given:
            override = "convention"
        if model.refiner is not None and winner.label.tag == given.tag:
            own = own._replace(candidates=[winner._replace(label=given), *own.candidates[1:]])
        # An overruling tag need not be one of the model's, and nothing competed with it.
        candidates = [winner._replace(label=given)] if override else own.candidates
        labelled = token._replace(**candidates[0].label._asdict())
        vars(labelled).update(vars(token))  # which leads to its form
        explained.append(
            records.Word(labelled, override or own.reason, candidates, own.suffix, seen)
        )
    return records.Sentence(model.name, model.card["algorithm"], model.tagset, score, explained)


def _gaps(tagger: Tagger, doc: Doc) -> Iterator[GapEvidence]:
    """Each gap between two characters that a learnt segmenter had to decide."""
    text, starts = doc.text, set(doc.starts)
    overruler = "rule" if tagger._engine.dictionary is None else "dictionary"
    overruler = overruler if tagger._engine.compat is None else "convention"
    firsts = [start for start, _ in paragraph_spans(text)]
    for (name, _), run in groupby(doc.sentences, lambda s: (s.model, bisect(firsts, s.start))):
        sentences = list(run)
        start, end = sentences[0].start, sentences[-1].end
        model = next(each for each in tagger._engine.models if each.name == name)
        if not hasattr(model.tokenizer, "explain"):
            continue
        for gap in model.tokenizer.explain(model.fold(text[start:end])):
            offset = start + gap.offset
            if text[offset - 1].isspace() or text[offset].isspace():
                continue
            cut = offset in starts
            reason = gap.reason if gap.boundary == cut else overruler
            yield gap._replace(offset=offset, boundary=cut, reason=reason)
