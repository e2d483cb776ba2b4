"""Self-contained HTML pages: no scripts, nothing fetched, and every value escaped."""

from __future__ import annotations

import functools
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import jinja2
from markupsafe import Markup

from wordclass import tagsets
from wordclass.analysis.display import drawings, reports
from wordclass.analysis.display.tables import Table, spans_of, tag_span
from wordclass.analysis.explanation import reasons
from wordclass.printable import visible

if TYPE_CHECKING:
    from wordclass.analysis.evaluation.figures import Difference
    from wordclass.analysis.evaluation.report import Report
    from wordclass.analysis.explanation.records import Contents
    from wordclass.doc import Doc

__all__ = ["doc_page", "explanation_page", "matches_page", "report_page"]

MAX_WORDS_DRAWN = 2000
DOUBTFUL_BELOW = 0.8
CANDIDATES_LISTED = 64


def doc_page(doc: Doc) -> str:
    """A notebook calls this by itself, so too long a text gets a notice, not an exception."""
    sentences = doc.sentences if len(doc) <= MAX_WORDS_DRAWN else []
    tags: dict[str | None, set[str]] = {}
    for sentence in sentences:
        tags.setdefault(sentence.model, set()).update(sentence.tags)
    tagset = {model: tagsets.recognise(names) for model, names in tags.items()}
    lines = [
        [(t.form, tag_span(t.tag, t.upos, tagset[sentence.model]), t.confidence) for t in sentence]
        for sentence in sentences
    ]
    return _render("doc.html", lines=lines, words=len(doc), limit=MAX_WORDS_DRAWN)


def explanation_page(contents: Contents) -> str:
    gaps = list(reasons.gap_decisions(contents))
    return _render("explanation.html", sentences=contents.sentences, gaps=gaps)


def matches_page(
    pattern: str, total: int, rows: Sequence[object], counted: tuple[str, int] | None
) -> str:
    """``counted`` is the field of a frequency list, and how many values it had."""
    return _render("matches.html", pattern=pattern, total=total, rows=rows, counted=counted)


def report_page(
    results: Sequence[Report],
    differences: Sequence[Difference] = (),
    learning_curve: Sequence[float] = (),
) -> str:
    """``learning_curve`` is the dev accuracy after each epoch of training."""
    figures = [each._figures for each in results]
    maps = [reports.heat_map(each._confusions, each._figures["tagset"]) for each in results]
    return _render(
        "report.html",
        blocks=reports.overview(figures, differences),
        results=list(zip(figures, maps, strict=True)),
        learning_curve=learning_curve,
        # Several reports may share a notebook, and their links must not cross.
        anchor=f"r{zlib.crc32(ascii(figures).encode()):08x}",
    )


def _render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("wordclass.analysis.display"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_finalize,
    )
    environment.globals.update(
        CANDIDATES_LISTED=CANDIDATES_LISTED,
        DOUBTFUL_BELOW=DOUBTFUL_BELOW,
        drawings=drawings,
        reasons=reasons,
        reports=reports,
        spans_of=spans_of,
    )
    environment.tests["table"] = lambda block: isinstance(block, Table)
    return environment


def _finalize(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value
