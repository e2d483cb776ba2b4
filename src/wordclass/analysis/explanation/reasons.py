"""An explanation's numbers put into words and tables: each winner against its runner-up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordclass.analysis.display.tables import Cell, Span, Table, tag_span
from wordclass.analysis.explanation.records import Contents, Sentence, Word
from wordclass.analysis.explanation.sources import (
    Source,
    by_source,
    history,
    probability,
    rival_in,
    sources_of,
)
from wordclass.evidence import Candidate, Feature, HmmCandidate, UnigramCandidate
from wordclass.interfaces import Label

CANDIDATES_SHOWN = 5
FEATURES_SHOWN = 4
GAP_FEATURES_SHOWN = 2
_GAP_CONTEXT = 3
_LATTICE_CAPTION = (
    "Score is the log probability of the best path through a tag; Viterbi, of that path so far."
)
_KEY = (
    "Over is the runner-up, and Lead is how far the winner's score is ahead of it.",
    "The Weights add up to the Lead: + speaks for the winner, and - for the runner-up.",
)
_FEATURES_KEY = "Indented features add up to the Weight above them."
_HIDDEN_KEY = "Only the strongest features are named: --all or to_dict() gives every one."
_OVERRIDES = {
    "dictionary": "settled by the user dictionary",
    "correction": "settled by a correction in fine-tuning",
    "convention": "settled by another tool's conventions",
    "rule": "settled by a fixed rule",
    "script": "in another script than the model's",
}


class Decision(NamedTuple):
    """One choice, and how far each piece of evidence pulled for (+) or against (-) it."""

    subject: Cell
    winner: Span
    rival: Span | None
    lead: float
    sources: Sequence[Source]  # strongest first
    remark: str


def heading(sentence: Sentence) -> str:
    model, algorithm = sentence.model, sentence.algorithm
    name = model if model == algorithm else f"{model} ({algorithm})"
    return f"{name}: log probability {sentence.score:.4f}" if algorithm == "hmm" else name


def label_span(sentence: Sentence, label: Label, rivals: Sequence[Candidate] = ()) -> Span:
    """A label's tag, with its Universal tag where one of the leading ``rivals`` shares the tag."""
    span = tag_span(*label, sentence.tagset)
    shown = (rival.label for rival in rivals[:CANDIDATES_SHOWN])
    if any(tag == span.text and upos != label.upos for tag, upos in shown):
        return span._replace(text=f"{span.text}·{label.upos}")
    return span


def word_decisions(sentence: Sentence) -> Iterator[Decision]:
    for word in sentence.words:
        winner, rival = word.candidates[0], rival_in(word.candidates)
        text, remark = word.token.form, _remark(word, sentence.algorithm)
        if rival is None:
            yield Decision(text, label_span(sentence, winner.label), None, 0, [], remark)
            continue
        among = word.candidates if rival.label.tag == winner.label.tag else ()
        won, lost = (label_span(sentence, each.label, among) for each in (winner, rival))
        lead = winner.score - rival.score
        yield Decision(text, won, lost, lead, sources_of(winner, rival), remark)


def candidate_table(sentence: Sentence, most: int | None) -> Table:
    """The HMM's lattice, or the unigram's counts."""
    rows: list[list[Cell]] = []
    for word in sentence.words:
        for rank, candidate in enumerate(word.candidates[:most]):
            numbers = _numbers(candidate, "" if rank else _remark(word, sentence.algorithm))
            subject: Cell = "" if rank else Span(word.token.form, "strong")
            tag = label_span(sentence, candidate.label, word.candidates)
            rows.append([subject, tag, *(Span(each, "muted" if rank else "") for each in numbers)])
    header, alignment, caption = ["Count", "Share", ""], "<<>><", ""
    if sentence.algorithm == "hmm":
        header = ["Score", "Viterbi", "Emission", "Transition", "After"]
        alignment, caption = "<<>>>><", _LATTICE_CAPTION
    if most and any(len(word.candidates) > most for word in sentence.words):
        caption += f" Only each word's best {most} are listed: --all or to_dict() gives every one."
    return Table("Candidates", ["Word", "Tag", *header], alignment, rows, caption.strip())


def gap_decisions(contents: Contents) -> Iterator[Decision]:
    """Why the text was, or was not, cut between each two characters."""
    text = contents.text
    for gap in contents.gaps:
        offset, sign = gap.offset, 1 if gap.boundary else -1
        winner, rival = [Span("cut", "verb"), Span("join", "noun")][::sign]
        subject = [
            Span(text[max(0, offset - _GAP_CONTEXT) : offset].split()[-1]),
            Span("|" if gap.boundary else "·", winner.style),
            Span(text[offset : offset + _GAP_CONTEXT].split()[0]),
        ]
        if gap.reason == "scored":
            sources = by_source(each._replace(weight=sign * each.weight) for each in gap.features)
            yield Decision(subject, winner, rival, sign * gap.score, sources, "")
        else:
            yield Decision(subject, winner, None, 0, [], _OVERRIDES[gap.reason])


def explanation_blocks(contents: Contents, *, everything: bool = False) -> Iterator[Cell | Table]:
    """The whole explanation, for the terminal."""
    if not contents.sentences:
        yield "There are no words to explain."
    for number, sentence in enumerate(contents.sentences):
        if number:
            yield ""
        line = []
        for word in sentence.words:
            tag = label_span(sentence, word.candidates[0].label)
            line += [Span(f"{word.token.form}/"), tag, Span(" ")]
        yield line
        yield Span(heading(sentence), "muted")
        if sentence.algorithm != "perceptron":
            yield candidate_table(sentence, None if everything else CANDIDATES_SHOWN)
        if sentence.algorithm != "unigram":
            most = None if everything else FEATURES_SHOWN
            yield _decision_table("What decided each tag", "Word", word_decisions(sentence), most)
    if contents.gaps:
        most = None if everything else GAP_FEATURES_SHOWN
        yield _decision_table("What decided each boundary", "Gap", gap_decisions(contents), most)
    algorithms = {sentence.algorithm for sentence in contents.sentences}
    has_features = contents.gaps or "perceptron" in algorithms
    if has_features or "hmm" in algorithms:
        more = [_FEATURES_KEY, *([] if everything else [_HIDDEN_KEY])] if has_features else []
        yield from (Span(line, "muted") for line in ["", *_KEY, *more])


def strongest(decision: Decision, most: int | None) -> list[tuple[Source, Sequence[Feature]]]:
    """Each source, with those of its features that are among the decision's strongest."""
    features = [each for source in decision.sources for each in source.features]
    shown = set(sorted(features, key=lambda each: -abs(each.weight))[:most])
    return [(each, [f for f in each.features if f in shown]) for each in decision.sources]


def signed(weight: float) -> str:
    return f"{weight:+,}" if isinstance(weight, int) else f"{weight:+,.2f}"


def _decision_table(
    title: str, subject: str, decisions: Iterable[Decision], most: int | None
) -> Table:
    rows: list[list[Cell]] = []
    for decision in decisions:
        lines: list[list[Cell]] = []
        for (name, weight, every), features in strongest(decision, most):
            if features and (rest := every[len(features) :]):
                total = sum(each.weight for each in rest)
                smaller = Feature(f"from {len(rest)} smaller features", total, name)
                features = [*features, smaller if rest[1:] else rest[0]]
            lines.append([Span(signed(weight), "for" if weight > 0 else "against"), name])
            lines += [["", Span(f"  {signed(f.weight)} {f.name}", "muted")] for f in features]
        if decision.remark or not lines:
            lines.append(["", Span(decision.remark, "muted")])
        lead = signed(decision.lead) if decision.rival else ""
        rows.append([decision.subject, decision.winner, decision.rival or "", lead, *lines[0]])
        rows += [["", "", "", "", *line] for line in lines[1:]]
    return Table(title, [subject, "Winner", "Over", "Lead", "Weight", "Evidence"], "<<<>><", rows)


def _numbers(candidate: Candidate, remark: str) -> list[str]:
    """A candidate's cells in its table, after the word and the tag."""
    if isinstance(candidate, UnigramCandidate):
        return [f"{candidate.occurrences:,}", f"{candidate.score:.1%}", remark]
    assert isinstance(candidate, HmmCandidate)
    scores = f"{candidate.score:.2f}", f"{candidate.viterbi:.2f}"
    probabilities = probability(candidate.emission), probability(candidate.transition)
    return [*scores, *probabilities, history(candidate)]


def _remark(word: Word, algorithm: str) -> str:
    """What is to be said of a word besides its numbers."""
    tag, seen = word.token.tag, word.seen
    if word.reason in _OVERRIDES:
        return _OVERRIDES[word.reason]
    if word.reason == "lexicon":
        return f"settled by the lexicon: {tag} {seen[tag]:,} of {seen.total():,} times in training"
    if seen:
        return "the only candidate" if len(word.candidates) == 1 and algorithm == "hmm" else ""
    if word.suffix:
        return f"unseen word: judged by its suffix -{word.suffix}"
    return "unseen word" + (": the corpus's commonest tag" if algorithm == "unigram" else "")
