"""Carries out ``wordclass train``: checks the outputs, trains, and saves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from wordclass.cli.paths import check_writable, protect
from wordclass.errors import UsageError
from wordclass.files import write_text
from wordclass.interfaces import OnEpoch, OnProgress
from wordclass.readers.corpus import as_corpus
from wordclass.training.train import train

__all__ = ["train_to_file"]


def train_to_file(
    corpora: Sequence[str],
    output: str,
    page: str | None,
    settings: Mapping[str, Any],
    on_progress: OnProgress,
    on_epoch: OnEpoch,
) -> None:
    """``settings`` are ``train``'s. ``page`` gets the report on ``dev`` and the learning curve."""
    outputs = [output] if page is None else [output, page]
    if page is not None and settings["dev"] is None:
        raise UsageError("--html draws the accuracy on a dev corpus; name one with --dev")
    protect([*corpora, *settings["labelled"], settings["dev"], settings["base"]], outputs)
    for path in outputs:
        check_writable(path)

    if page is not None:
        # Training and the report share one reading of it, which is all that a pipe allows.
        compounds = settings["compounds"] or "split"
        dev = as_corpus(settings["dev"], encoding=settings["encoding"], compounds=compounds)
        settings = {**settings, "dev": dev}
    tagger = train(corpora, **settings, on_progress=on_progress, on_epoch=on_epoch)
    if page is not None:
        from wordclass.analysis.evaluation.trials import evaluate

        has_epochs = settings["algorithm"] == "perceptron"
        curve = tagger._engine.models[0].card["learning_curve"] if has_epochs else ()
        write_text(page, evaluate(tagger, dev).to_html(curve))
    # Last, so that a run that fails leaves the old model.
    tagger.save(output)
