"""Finds the figures in the manual's pages, and pairs each with the way to measure it.

Whatever cannot be paired is a fault, so a new or reworded table cannot escape the check.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_TABLE = re.compile(r"^ *(\|.*)\n *\|[-:| ]+\n((?: *\|.*\n?)*)", re.MULTILINE)
_NUMBER = r"[−-]?\d+(?:\.\d+)?"
# Code, versions, speeds and sizes have decimals too.
_OTHER_NUMBERS = re.compile(
    r"`[^`]*`|(?:BY|SA|Apache|Python|PySpark|NLTK|jieba)[ -]\d[\d.]*|\([\d.]+–[\d.]+\)"
    r"|\d[\d.]*(?:[xMk]| (?:million|[kMG]i?B|[mµ]?s)|% of the text)\b"
)
_FIGURE = re.compile(rf"(?<![\w.])(?:[−-]?\d+\.\d+(?!\.?\d)|{_NUMBER}(?=%))")


class Measure(NamedTuple):
    """``take`` gives the figure in the manual's unit. A slow one trains on a whole treebank."""

    title: str
    take: Callable
    lower_is_better: bool = False
    slow: bool = False


class Table(NamedTuple):
    """``rows`` has a ``Measure`` for each figure of a row, or ``None`` for one that has none.

    A row goes by its cells in the columns ``named_by``, joined by " | ". Without ``rows``, the
    table is known and holds nothing to measure.
    """

    page: str
    header: str
    rows: dict | None = None
    named_by: tuple = (0,)


class Sentence(NamedTuple):
    """Running text, with ``{}`` for each figure."""

    page: str
    text: str
    measures: list


class Claim(NamedTuple):
    page: str
    figure: str
    measure: Measure

    def shown(self, value):
        """To as many places as the manual gives."""
        return f"{value:.{len(self.figure.partition('.')[2])}f}"

    def verdict(self, value):
        gain = Decimal(self.shown(value)) - Decimal(self.figure.replace("−", "-"))
        if gain == 0:
            return "holds"
        return "better" if (gain < 0) == self.measure.lower_is_better else "WORSE"


def read_pages(root):
    paths = sorted([*root.glob("README*.md"), *root.glob("docs/**/*.md")])
    return {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def claims_in(pages, tables, sentences):
    """The figures that can be measured, and a message for everything that could not be paired."""
    pairs, faults = [], []
    known = {(table.page, table.header): table for table in tables}
    missing = dict(known)
    for page, text in pages.items():
        for header, rows in _tables_in(text):
            table = known.get((page, header))
            missing.pop((page, header), None)
            if table is None and any(_figures(row) for row in rows):
                faults.append(f"{page}: nothing measures the table headed {header!r}")
            elif table is not None and table.rows is not None:
                pairs += _pair_rows(table, rows, faults)
    faults += (f"{page}: there is no table headed {header!r}" for page, header in missing)
    for page, text, measures in sentences:
        pattern = f"({_NUMBER})".join(map(re.escape, text.split("{}")))
        if match := re.search(pattern, " ".join(pages.get(page, "").split())):
            pairs += ((page, *pair) for pair in zip(match.groups(), measures, strict=True))
        else:
            faults.append(f"{page}: there is no sentence with {text!r}")
    return [Claim(*pair) for pair in pairs if pair[-1] is not None], faults


def _pair_rows(table, rows, faults):
    missing = dict(table.rows)
    for row in rows:
        name = " | ".join(row[column] for column in table.named_by)
        figures, measures = _figures(row), table.rows.get(name, [])
        missing.pop(name, None)
        if len(figures) == len(measures):
            yield from ((table.page, *pair) for pair in zip(figures, measures, strict=True))
        else:
            faults.append(
                f"{table.page}: the row {name!r} has {len(figures)} figures "
                f"for {len(measures)} measurements"
            )
    faults.extend(f"{table.page}: there is no row {name!r}" for name in missing)


def _tables_in(text):
    for header, body in _TABLE.findall(_FENCED.sub("", text)):
        yield " | ".join(filter(None, _cells(header))), list(map(_cells, body.splitlines()))


def _cells(line):
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removesuffix("|"))[1:]]


def _figures(row):
    """Decimals and percentages. The first cell only names the row."""
    return [figure for cell in row[1:] for figure in _FIGURE.findall(_OTHER_NUMBERS.sub("", cell))]
