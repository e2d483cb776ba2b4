"""The baseline: each word's commonest tag, and for an unseen word the corpus's commonest."""

from collections.abc import Sequence

import cython
from cython.cimports.wordclass._native.hashing import hash_text
from cython.cimports.wordclass._native.interrupts import check_interrupts, count_steps
from cython.cimports.wordclass._native.memory import address_of
from cython.cimports.wordclass._native.tokens import TokenSpan
from cython.cimports.wordclass.interfaces import Decoder
from cython.cimports.wordclass.lexicon import Entry, Lexicon

from wordclass._native.memory import zeroed
from wordclass.errors import ModelError
from wordclass.evidence import SentenceEvidence, UnigramCandidate, WordEvidence
from wordclass.interfaces import Examples, Label, tag_numbers
from wordclass.section import Section

__all__ = ["Unigram", "train_unigram"]


class Unigram:
    def __init__(self, section: Section, labels: Sequence[Label]) -> None:
        self.section = section
        self.labels = tuple(labels)
        self.lexicon = Lexicon(section, len(labels))
        self._totals = section.array("label_totals", "I", len(labels))
        self.new_decoder()  # checks the settings

    def new_decoder(self) -> Decoder:
        return UnigramDecoder(self.section, self.labels)

    def explain(
        self, words: Sequence[str], forced: Sequence[int | None], decoder: Decoder = None
    ) -> SentenceEvidence:
        winners, _ = (decoder or self.new_decoder()).decode_words([words], forced)
        overall = {label: total for label, total in enumerate(self._totals) if total}
        evidence = []
        for word, winner, given in zip(words, winners, forced, strict=True):
            check_interrupts()
            candidates = self._candidates(self.lexicon.counts(word) or overall, winner)
            if given == winner:
                evidence.append(WordEvidence("forced", candidates[:1]))
            else:
                evidence.append(WordEvidence("scored", candidates))
        return SentenceEvidence(sum(each.candidates[0].score for each in evidence), evidence)

    def _candidates(self, counts: dict[int, int], winner: int) -> list[UnigramCandidate]:
        """One for each tag: the winner, or else the tag's commonest label."""
        by_tag: dict[str, list[int]] = {self.labels[winner].tag: []}
        for label in sorted(counts, key=lambda label: -counts[label]):
            by_tag.setdefault(self.labels[label].tag, []).append(label)
        total = max(sum(counts.values()), 1)
        candidates: list[UnigramCandidate] = []
        for labels in by_tag.values():
            count = sum(counts[each] for each in labels)
            shown = self.labels[labels[0] if candidates else winner]
            candidates.append(UnigramCandidate(shown, count / total, count))
        return [candidates[0], *sorted(candidates[1:], key=lambda rival: -rival.occurrences)]


def train_unigram(examples: Examples) -> Unigram:
    import numpy as np

    from wordclass.counts import count_pairs, resolve_labels

    pairs = count_pairs(examples.words, resolve_labels(examples))
    totals = pairs.label_totals(len(examples.labels))
    tags = np.asarray(tag_numbers(examples.labels))
    is_commonest = tags == np.bincount(tags, totals).argmax()
    # Words seen once show how often that guess is right for a word never seen.
    hits = is_commonest[pairs.labels[pairs.frequencies() == 1]]
    settings = {
        "algorithm": "unigram",
        "unseen_label": int((totals * is_commonest).argmax()),
        "unseen_confidence": float((hits.sum() + 1) / (len(hits) + 2)),
    }
    arrays = {**pairs.lexicon_arrays(examples), "label_totals": totals}
    return Unigram(Section(settings, arrays), examples.labels)


@cython.final
@cython.cclass
class UnigramDecoder(Decoder):  # type: ignore[misc]
    _lexicon: Lexicon
    _label_count: cython.uint
    _unchecked: cython.Py_ssize_t
    _unseen_label: cython.ushort
    _unseen_confidence: cython.float
    _memory: object
    _tags: cython.p_ushort
    _tag_counts: cython.p_double

    def __init__(self, section: Section, labels: Sequence[Label]) -> None:
        self._lexicon = Lexicon(section, len(labels))
        self._label_count = len(labels)
        self._unseen_label = section.integer("unseen_label", 0, len(labels) - 1)
        self._unseen_confidence = section.setting("unseen_confidence", float)
        if not 0 <= self._unseen_confidence <= 1:
            raise ModelError("the setting 'unseen_confidence' is outside 0 to 1")
        tags, tag_counts = self._memory = tag_numbers(labels), zeroed(8 * len(labels))
        self._tags = cython.cast(cython.p_ushort, address_of(tags))
        self._tag_counts = cython.cast(cython.p_double, address_of(tag_counts))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def decode(
        self, text: cython.p_uint, tokens: cython.pointer[TokenSpan], count: cython.Py_ssize_t
    ) -> cython.int:
        i: cython.Py_ssize_t
        for i in range(count):
            token: cython.pointer[TokenSpan] = tokens + i
            if token.label < self._label_count:
                token.confidence = 1
            else:
                key: cython.ulonglong = hash_text(text + token.start, token.end - token.start)
                entry: Entry = self._lexicon.entry(key)
                self._choose(entry, token)
                if count_steps(cython.address(self._unchecked), entry.size):
                    check_interrupts()
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _choose(self, entry: Entry, token: cython.pointer[TokenSpan]) -> cython.void:
        token.label, token.confidence = self._unseen_label, self._unseen_confidence
        i: cython.Py_ssize_t
        for i in range(entry.size):
            self._tag_counts[self._tags[entry.counts[i].label]] += entry.counts[i].count
        best: cython.double = 0
        for i in range(entry.size):
            tag: cython.ushort = self._tags[entry.counts[i].label]
            if self._tag_counts[tag] > best:
                best = self._tag_counts[tag]
                token.label, token.confidence = entry.counts[i].label, best / entry.total
            self._tag_counts[tag] = 0
