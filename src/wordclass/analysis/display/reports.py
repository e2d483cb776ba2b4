"""A report's figures as tables, and its confusions as a heat map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordclass import tagsets
from wordclass.analysis.display.tables import Cell, Span, Table, percent, tag_span

if TYPE_CHECKING:
    from wordclass.analysis.evaluation import figures

__all__ = ["calibration_table", "confusion_table", "details", "heat_map", "overview", "tag_table"]

_CONFUSIONS_SHOWN = 10
_HEAT_MAP_TAGS = 16
_SIGNIFICANCE = 0.05


def overview(
    reports: Sequence[figures.ReportDict], differences: Sequence[figures.Difference] = ()
) -> Iterator[Cell | Table]:
    """What was scored, the notes, and the main figures with a column for each model."""
    first = reports[0]
    tags = f"{tagsets.TITLES[first['tagset']]} tags" if first["tagset"] else "its own tags"
    tags = "words alone" if first["scored"] == "words" else tags
    kind = "raw text" if first["raw"] else "pre-tokenized"
    yield f"{first['corpus']}: {first['sentences']:,} sentences, {kind}, scored on {tags}"
    for note in dict.fromkeys(note for report in reports for note in report["notes"]):
        names = [report["model"] for report in reports if note in report["notes"]]
        yield Span(note if len(names) == len(reports) else f"{', '.join(names)}: {note}", "muted")
    columns = [_figures(report) for report in reports]
    rows: list[list[Cell]] = [
        [name, *(column[name] for column in columns)]
        for name in columns[0]
        if any(column[name] != "-" for column in columns)
    ]
    yield Table("", ["", *(report["model"] for report in reports)], "<" + ">" * len(reports), rows)
    if differences:
        yield _difference_table(differences)


def details(report: figures.ReportDict) -> Iterator[Table]:
    if report["scored"] != "words":
        yield tag_table(report)
    if report["confusions"]:
        yield confusion_table(report)
    if report["calibration"]:
        yield calibration_table(report["calibration"]["bins"])


def _figures(report: figures.ReportDict) -> dict[str, Cell]:
    measure = "F1" if report["raw"] else "accuracy"
    f1, calibration = report.get("f1", {}), report["calibration"]
    upos = own = None
    if report["scored"] == "tag" and report["tagset"] != "universal":
        upos = report["upos_accuracy"]
    elif report["tag_accuracy"] != report["accuracy"]:
        own = report["tag_accuracy"]
    errors_found = calibration["errors_in_least_confident_tenth"] if calibration else None
    name = "Word + tag F1" if report["raw"] else "Accuracy"
    name = "Words F1" if report["scored"] == "words" else name
    headline = Span(percent(report["accuracy"]), "strong")
    return {
        "Words scored": f"{report['words']:,}",
        "Words F1": percent(f1.get("words")),
        "Sentences F1": percent(f1.get("sentences")),
        name: headline,
        "  95% interval": " to ".join(map(percent, report["interval"])),
        f"Universal tag {measure}": percent(upos),
        f"Own tag {measure}": percent(own),
        f"Lemma {measure}": percent(report["lemma_accuracy"]),
        f"Feature {measure} (UFeats)": percent(report["feats_accuracy"]),
        "Known words": _subset(**report["known"]),
        "Out-of-vocabulary words": _subset(**report["unseen"]),
        "Ambiguous words": _subset(**report["ambiguous"]),
        "Whole sentences": percent(report["sentence_accuracy"]),
        "Expected calibration error": f"{calibration['error']:.4f}" if calibration else "-",
        "Errors in least confident 10%": percent(errors_found),
        "Words a second": f"{float(format(report['words_per_second'], '.2g')):,.0f}",
    }


def _subset(words: int, accuracy: float | None) -> str:
    return f"{percent(accuracy)} of {words:,}" if words else "none"


def _difference_table(pairs: Sequence[figures.Difference]) -> Table:
    rows = [
        [
            pair["second"],
            pair["first"],
            f"{100 * pair['difference']:+.2f}",
            "< 0.001" if pair["p_value"] < 0.001 else f"{pair['p_value']:.3f}",
            "significant" if pair["p_value"] < _SIGNIFICANCE else "may be chance",
        ]
        for pair in pairs
    ]
    caption = "A two-sided paired randomisation test over sentences."
    return Table("Differences", ["Model", "Against", "Points", "p", ""], "<<>><", rows, caption)


def tag_table(report: figures.ReportDict) -> Table:
    rows: list[list[Cell]] = [
        [
            tag_span(row["tag"], None, report["tagset"]),
            f"{row['words']:,}",
            *map(percent, (row["precision"], row["recall"], row["f1"])),
        ]
        for row in report["tags"]
    ]
    return Table("Each tag", ["Tag", "Words", "Precision", "Recall", "F1"], "<>>>>", rows)


def confusion_table(report: figures.ReportDict) -> Table:
    rows: list[list[Cell]] = []
    for confusion in report["confusions"][:_CONFUSIONS_SHOWN]:
        first, *others = map(_example_spans, confusion["examples"])
        gold = tag_span(confusion["gold"], None, report["tagset"])
        predicted = _predicted_span(confusion["predicted"], report["tagset"])
        rows.append([gold, predicted, f"{confusion['count']:,}", first])
        rows += [["", "", "", example] for example in others]
    return Table("Commonest confusions", ["Gold", "Predicted", "Times", "Examples"], "<<><", rows)


def _predicted_span(tag: str | None, tagset: str | None) -> Span:
    if tag is None:
        return Span("(mistokenized)", "muted", "the model found other word boundaries")
    return tag_span(tag, None, tagset)


def _example_spans(example: figures.Example) -> list[Span]:
    return [
        Span(example["before"] and f"{example['before']} "),
        Span(f"[{example['word']}]", "strong", f"sentence {example['sentence']:,}"),
        Span(f" {example['after']}"),
    ]


def calibration_table(bins: Sequence[figures.ConfidenceBin]) -> Table:
    rows = [
        [
            f"{row['from']:.1f} to {row['to']:.1f}",
            f"{row['words']:,}",
            percent(row["confidence"]),
            percent(row["accuracy"]),
        ]
        for row in bins
    ]
    return Table("Calibration", ["Confidence", "Words", "Mean", "Accuracy"], "<>>>", rows)


class Square(NamedTuple):
    number: int
    gold: Span
    predicted: Span
    times: int
    heat: float  # from 0 to 1
    examples: list[list[Span]]


class HeatMap(NamedTuple):
    columns: list[Span]
    rows: list[tuple[Span, list[Square | None]]]
    squares: list[Square]


def heat_map(confusions: Sequence[figures.Confusion], tagset: str | None) -> HeatMap:
    """A grid of the most confused tags, whose squares lead to examples."""
    involved: Counter[str | None] = Counter()
    for each in confusions:
        involved.update({each["gold"]: each["count"], each["predicted"]: each["count"]})
    spans = {tag: _predicted_span(tag, tagset) for tag, _ in involved.most_common(_HEAT_MAP_TAGS)}
    squares: dict[tuple[str | None, str | None], Square] = {}
    for each in confusions:
        gold, predicted, count = each["gold"], each["predicted"], each["count"]
        if gold in spans and predicted in spans:
            heat = (count / confusions[0]["count"]) ** 0.5
            examples = list(map(_example_spans, each["examples"]))
            square = Square(len(squares), spans[gold], spans[predicted], count, heat, examples)
            squares[gold, predicted] = square
    rows = [
        (span, [squares.get((tag, predicted)) for predicted in spans])
        for tag, span in spans.items()
        if tag is not None
    ]
    return HeatMap(list(spans.values()), rows, list(squares.values()))
