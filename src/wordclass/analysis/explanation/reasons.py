"""An explanation's numbers put into words and tables: each winner against its runner-up."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from wordclass.analysis.display.tables import Cell, Span, Table, tag_span

__all__ = [
    "Sentence",
    "explanation_blocks",
    "gap_decisions",
    "probability",
    "sentences_of",
    "signed",
    "strongest",
]

CANDIDATES_SHOWN = 5
FEATURES_SHOWN = 5
GAP_FEATURES_SHOWN = 3
_GAP_CONTEXT = 3
_LATTICE_CAPTION = (
    "Score is the log probability of the best path through a tag; Viterbi, of that path so far."
)
_OVERRIDES = {
    "dictionary": "settled by the user dictionary",
    "convention": "settled by another tool's conventions",
    "rule": "settled by a fixed rule",
    "script": "in a script that the model never saw",
}

Data = dict[str, Any]


class Decision(NamedTuple):
    """One choice, and how far each piece of evidence pulled for (+) or against (-) it."""

    subject: Cell
    winner: Span
    rival: Span | None
    lead: float
    evidence: list[tuple[str, float]]  # strongest first
    remark: str


class Sentence:
    """One sentence of an explanation."""

    def __init__(self, summary: Data, tokens: list[Data]) -> None:
        self.tokens = tokens
        self.algorithm: str = summary["algorithm"]
        self._summary = summary

    @property
    def heading(self) -> str:
        model, score = self._summary["model"], self._summary["score"]
        name = model if model == self.algorithm else f"{model} ({self.algorithm})"
        return f"{name}: log probability {score:.4f}" if self.algorithm == "hmm" else name

    def tag(self, candidate: Data, token: Data | None = None) -> Span:
        """A candidate's tag, with its Universal tag where one of ``token``'s rivals shares it."""
        span = tag_span(candidate["tag"], candidate["upos"], self._summary["tagset"])
        rivals = token["candidates"][:CANDIDATES_SHOWN] if token else ()
        if any(each["tag"] == span.text and each["upos"] != candidate["upos"] for each in rivals):
            return span._replace(text=f"{span.text}·{candidate['upos']}")
        return span

    def decisions(self) -> Iterator[Decision]:
        for token in self.tokens:
            winner, *rivals = token["candidates"]
            remark = _remark(token, self.algorithm)
            if not rivals:
                yield Decision(token["text"], self.tag(winner), None, 0, [], remark)
                continue
            # The question is why this tag; a rival that differs only in UPOS comes second.
            rival = next((each for each in rivals if each["tag"] != winner["tag"]), rivals[0])
            shown = token if rival["tag"] == winner["tag"] else None
            weigh = _path_evidence if self.algorithm == "hmm" else _feature_evidence
            yield Decision(
                token["text"],
                self.tag(winner, shown),
                self.tag(rival, shown),
                winner["score"] - rival["score"],
                _strongest_first(weigh(winner, rival)),
                remark,
            )

    def candidate_table(self, most: int | None) -> Table:
        """The HMM's lattice, or the unigram's counts."""
        is_hmm = self.algorithm == "hmm"
        header = ["Score", "Viterbi", "Emission", "Transition", "After"] if is_hmm else []
        rows: list[list[Cell]] = []
        for token in self.tokens:
            for rank, candidate in enumerate(token["candidates"][:most]):
                if is_hmm:
                    numbers = _lattice_cells(candidate)
                else:
                    remark = "" if rank else _remark(token, self.algorithm)
                    numbers = [f"{candidate['count']:,}", f"{candidate['score']:.1%}", remark]
                rows.append(
                    [
                        "" if rank else Span(token["text"], "strong"),
                        self.tag(candidate, token),
                        *(Span(number, "muted" if rank else "") for number in numbers),
                    ]
                )
        caption = _LATTICE_CAPTION if is_hmm else ""
        if most and any(len(token["candidates"]) > most for token in self.tokens):
            caption += (
                f" Only each word's best {most} are listed: --all or to_dict() gives every one."
            )
        names = ["Word", "Tag", *(header or ["Count", "Share", ""])]
        return Table("Candidates", names, "<<>>>><" if is_hmm else "<<>><", rows, caption.strip())


def sentences_of(data: Data) -> list[Sentence]:
    tokens = data["tokens"]
    return [Sentence(s, tokens[s["first"] : s["first"] + s["words"]]) for s in data["sentences"]]


def gap_decisions(data: Data) -> Iterator[Decision]:
    """Why the text was, or was not, cut between each two characters."""
    text = data["text"]
    for gap in data["boundaries"]:
        offset, sign = gap["offset"], 1 if gap["boundary"] else -1
        winner, rival = [Span("cut", "verb"), Span("join", "noun")][::sign]
        subject = [
            Span(text[max(0, offset - _GAP_CONTEXT) : offset].split()[-1]),
            Span("|" if gap["boundary"] else "·", winner.style),
            Span(text[offset : offset + _GAP_CONTEXT].split()[0]),
        ]
        if gap["reason"] == "scored":
            evidence = _strongest_first((f["name"], sign * f["weight"]) for f in gap["features"])
            yield Decision(subject, winner, rival, sign * gap["score"], evidence, "")
        else:
            yield Decision(subject, winner, None, 0, [], _OVERRIDES[gap["reason"]])


def explanation_blocks(data: Data, *, everything: bool = False) -> Iterator[Cell | Table]:
    """The whole explanation, for the terminal."""
    if not data["tokens"]:
        yield "There are no words to explain."
    for number, sentence in enumerate(sentences_of(data)):
        if number:
            yield ""
        yield [
            span
            for token in sentence.tokens
            for span in (Span(f"{token['text']}/"), sentence.tag(token), Span(" "))
        ]
        yield Span(sentence.heading, "muted")
        if sentence.algorithm != "perceptron":
            yield sentence.candidate_table(None if everything else CANDIDATES_SHOWN)
        if sentence.algorithm != "unigram":
            most = None if everything else FEATURES_SHOWN
            yield _decision_table("What decided each tag", "Word", sentence.decisions(), most)
    if data["boundaries"]:
        most = None if everything else GAP_FEATURES_SHOWN
        yield _decision_table("What decided each boundary", "Gap", gap_decisions(data), most)


def strongest(evidence: list[tuple[str, float]], most: int | None) -> list[tuple[str, float]]:
    """The strongest support, the strongest objection, and the rest as one: together, the lead."""
    if most is None or len(evidence) <= most + 1:
        return evidence
    objection = [item for item in evidence if item[1] < 0][:1]
    shown = [item for item in evidence if item[1] > 0][: most - len(objection)] + objection
    rest = sum(weight for _, weight in evidence) - sum(weight for _, weight in shown)
    return [*shown, (f"{len(evidence) - len(shown)} other features", rest)]


def signed(weight: float) -> str:
    return f"{weight:+,}" if isinstance(weight, int) else f"{weight:+,.2f}"


def probability(value: float) -> str:
    """Three significant digits, without an exponent where that is short enough."""
    return f"{value:.3g}" if value < 1e-5 else f"{value:.{2 - math.floor(math.log10(value))}f}"


def _decision_table(
    title: str, subject: str, decisions: Iterable[Decision], most: int | None
) -> Table:
    rows: list[list[Cell]] = []
    for decision in decisions:
        lines: list[list[Cell]] = [
            [Span(signed(weight), "for" if weight > 0 else "against"), name]
            for name, weight in strongest(decision.evidence, most)
        ]
        if decision.remark or not lines:
            lines.append(["", Span(decision.remark, "muted")])
        lead = signed(decision.lead) if decision.rival else ""
        rows.append([decision.subject, decision.winner, decision.rival or "", lead, *lines[0]])
        rows += [["", "", "", "", *line] for line in lines[1:]]
    return Table(title, [subject, "Winner", "Over", "Lead", "Weight", "Evidence"], "<<<>><", rows)


def _strongest_first(evidence: Iterable[tuple[str, float]]) -> list[tuple[str, float]]:
    return sorted((item for item in evidence if abs(item[1]) > 1e-9), key=lambda it: -abs(it[1]))


def _feature_evidence(winner: Data, rival: Data) -> Iterable[tuple[str, float]]:
    differences: dict[str, float] = defaultdict(int)
    for sign, candidate in ((1, winner), (-1, rival)):
        for feature in candidate.get("features", ()):
            differences[feature["name"]] += sign * feature["weight"]
    return differences.items()


def _path_evidence(winner: Data, rival: Data) -> Iterable[tuple[str, float]]:
    """The lead of one best path over another, as four log ratios that add up to it."""
    pair = winner, rival
    emission = math.log(winner["emission"] / rival["emission"])
    transition = math.log(winner["transition"] / rival["transition"])
    so_far = winner["viterbi"] - rival["viterbi"]
    emissions = (probability(each["emission"]) for each in pair)
    steps = (f"{_history(each)}→{each['tag']} {probability(each['transition'])}" for each in pair)
    return [
        ("emission " + " against ".join(emissions), emission),
        ("transition " + " against ".join(steps), transition),
        ("the path before it", so_far - emission - transition),
        ("the path after it", winner["score"] - rival["score"] - so_far),
    ]


def _history(candidate: Data) -> str:
    return " ".join(tag for tag in candidate["history"] if tag is not None) or "start"


def _lattice_cells(candidate: Data) -> list[str]:
    return [
        f"{candidate['score']:.2f}",
        f"{candidate['viterbi']:.2f}",
        probability(candidate["emission"]),
        probability(candidate["transition"]),
        _history(candidate),
    ]


def _remark(token: Data, algorithm: str) -> str:
    """What is to be said of a word besides its numbers."""
    seen = token["seen"]
    if token["reason"] in _OVERRIDES:
        return _OVERRIDES[token["reason"]]
    if token["reason"] == "lexicon":
        share = f"{seen[token['tag']]:,} of {sum(seen.values()):,}" if token["tag"] in seen else ""
        return "settled by the lexicon" + (share and f": {token['tag']} {share} times in training")
    if seen:
        return "the only candidate" if len(token["candidates"]) == 1 and algorithm == "hmm" else ""
    if token.get("suffix"):
        return f"unseen word: judged by its suffix -{token['suffix']}"
    return "unseen word" + (": the corpus's commonest tag" if algorithm == "unigram" else "")
