"""Carries out ``wordclass train``: checks the outputs, trains, and saves."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from wordclass.core.method import OnEpoch, OnProgress
from wordclass.errors import UsageError
from wordclass.formats.files import write_text
from wordclass.formats.readers import read_corpus
from wordclass.jobs.paths import check_writable, protect
from wordclass.training import train

__all__ = ["train_to_file"]


def train_to_file(
    corpora: Sequence[str],
    output: str,
    page: str | None,
    settings: Mapping[str, Any],
    on_progress: OnProgress,
    on_epoch: OnEpoch,
) -> float | None:
    """``settings`` are ``train``'s. ``page`` gets the report on ``dev`` and the learning curve.

    Returns the accuracy on ``dev`` of a model that has no epochs to report it after.
    """
    outputs = [output] if page is None else [output, page]
    if page is not None and settings["dev"] is None:
        raise UsageError("--html draws the accuracy on a dev corpus; name one with --dev")
    if len({os.path.realpath(path) for path in outputs}) < len(outputs):
        raise UsageError("-o and --html name the same file")
    protect([*corpora, *settings["labelled"], settings["dev"], settings["base"]], outputs)
    for path in outputs:
        check_writable(path)

    tagger = train(corpora, **settings, on_progress=on_progress, on_epoch=on_epoch)
    has_epochs = settings["algorithm"] == "perceptron"
    if settings["dev"] is None or (has_epochs and page is None):
        tagger.save(output)
        return None
    from wordclass.analysis.evaluation import evaluate

    compounds = settings["compounds"] or "split"
    dev = read_corpus(settings["dev"], encoding=settings["encoding"], compounds=compounds)
    tagger.save(output)
    report = evaluate(tagger, dev)
    if page is not None:
        write_text(page, report.to_html(tagger.models[0].card.get("learning_curve") or ()))
    return None if has_epochs else report.accuracy
