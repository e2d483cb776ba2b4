"""A report's figures as tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from wordclass import tagsets
from wordclass.analysis.display.tables import Cell, Span, Table, percent, tag_span

__all__ = [
    "calibration_table",
    "confusion_table",
    "difference_table",
    "example_spans",
    "guess_span",
    "overview",
    "tag_table",
]

CONFUSIONS_SHOWN = 10
SIGNIFICANCE = 0.05

Data = dict[str, Any]


def overview(reports: Sequence[Data]) -> Iterator[Cell | Table]:
    """What was scored, the notes, and the main figures with a column for each model."""
    first = reports[0]
    tags = f"{tagsets.TITLES[first['tagset']]} tags" if first["tagset"] else "its own tags"
    given = "raw text" if first["raw"] else "given words"
    yield f"{first['corpus']}: {first['sentences']:,} sentences, {given}, scored on {tags}"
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


def _figures(report: Data) -> dict[str, Cell]:
    measure = "F1" if report["raw"] else "accuracy"
    f1, calibration = report.get("f1", {}), report["calibration"] or {}
    other = {"tag": None, "upos": None}
    if report["scored"] == "tag" and report["tagset"] != "universal":
        other["upos"] = report["upos_accuracy"]
    elif report["tag_accuracy"] != report["accuracy"]:
        other["tag"] = report["tag_accuracy"]
    return {
        "Words scored": f"{report['words']:,}",
        "Words F1": percent(f1.get("words")),
        "Sentences F1": percent(f1.get("sentences")),
        "Word + tag F1" if report["raw"] else "Accuracy": Span(
            percent(report["accuracy"]), "strong"
        ),
        "  95% interval": " to ".join(map(percent, report["interval"])),
        f"Universal tag {measure}": percent(other["upos"]),
        f"Own tag {measure}": percent(other["tag"]),
        **{
            f"{kind.title()} words": "{} of {:,}".format(percent(report[kind]["accuracy"]), words)
            if (words := report[kind]["words"])
            else "none"
            for kind in ("known", "unseen", "ambiguous")
        },
        "Whole sentences": percent(report["sentence_accuracy"]),
        "Expected calibration error": f"{calibration['error']:.4f}" if calibration else "-",
        "Errors in least confident 10%": percent(
            calibration.get("errors_in_least_confident_tenth")
        ),
        "Words a second": f"{float(format(report['words_per_second'], '.2g')):,.0f}",
    }


def difference_table(pairs: Sequence[Data]) -> Table:
    rows = [
        [
            pair["second"],
            pair["first"],
            f"{100 * pair['difference']:+.2f}",
            "< 0.001" if pair["p_value"] < 0.001 else f"{pair['p_value']:.3f}",
            "significant" if pair["p_value"] < SIGNIFICANCE else "may be chance",
        ]
        for pair in pairs
    ]
    caption = "A two-sided paired randomisation test over sentences."
    return Table("Differences", ["Model", "Against", "Points", "p", ""], "<<>><", rows, caption)


def tag_table(report: Data) -> Table:
    rows: list[list[Cell]] = [
        [
            tag_span(row["tag"], None, report["tagset"]),
            f"{row['words']:,}",
            *(percent(row[measure]) for measure in ("precision", "recall", "f1")),
        ]
        for row in report["tags"]
    ]
    return Table("Each tag", ["Tag", "Words", "Precision", "Recall", "F1"], "<>>>>", rows)


def confusion_table(report: Data) -> Table:
    rows: list[list[Cell]] = []
    for confusion in report["confusions"][:CONFUSIONS_SHOWN]:
        first, *others = map(example_spans, confusion["examples"])
        gold = tag_span(confusion["gold"], None, report["tagset"])
        guess = guess_span(confusion["predicted"], report["tagset"])
        rows.append([gold, guess, f"{confusion['count']:,}", first])
        rows += [["", "", "", example] for example in others]
    return Table("Commonest confusions", ["Right", "Given", "Times", "Examples"], "<<><", rows)


def guess_span(tag: str | None, tagset: str | None) -> Span:
    if tag is None:
        return Span("(miscut)", "muted", "the word was cut differently")
    return tag_span(tag, None, tagset)


def example_spans(example: Data) -> list[Span]:
    return [
        Span(example["before"] and f"{example['before']} "),
        Span(f"[{example['word']}]", "strong", f"sentence {example['sentence']:,}"),
        Span(f" {example['after']}"),
    ]


def calibration_table(report: Data) -> Table:
    rows = [
        [
            f"{row['from']:.1f} to {row['to']:.1f}",
            f"{row['words']:,}",
            percent(row["confidence"]),
            percent(row["accuracy"]),
        ]
        for row in report["calibration"]["bins"]
    ]
    return Table("Calibration", ["Confidence", "Words", "Mean", "Right"], "<>>>", rows)
