"""The three steps: fine-tune the teacher, label the text, train the fast model."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from wordclass.corpus import CorpusData
from wordclass.distil.labelling import label_parts, read_parts
from wordclass.distil.units import TuningConfig, UnitLabels
from wordclass.distil.work import WorkFolder
from wordclass.errors import DataError, UsageError, WordclassError
from wordclass.files import FilePath
from wordclass.interfaces import OnEpoch, OnProgress
from wordclass.readers.corpus import CorpusSource, as_corpus
from wordclass.tagger import Tagger
from wordclass.training.corpus_edits import concatenate
from wordclass.training.options import checked_settings, whole_number
from wordclass.training.train import train

__all__ = ["LEARNING_RATE", "TEACHER_EPOCHS", "distil"]

TEACHER_EPOCHS = 8
LEARNING_RATE = 5e-5


def distil(
    treebank: CorpusSource,
    texts: FilePath | Sequence[FilePath],
    teacher: FilePath,
    *,
    work: FilePath,
    teacher_epochs: int = TEACHER_EPOCHS,
    learning_rate: float = LEARNING_RATE,
    device: str = "auto",
    dev: CorpusSource | None = None,
    epochs: int | None = None,
    seed: int = 0,
    tags: str | None = None,
    encoding: str | None = None,
    on_progress: OnProgress = lambda *_: None,
    on_epoch: OnEpoch | None = None,
) -> Tagger:
    """Train a perceptron on a treebank and on plain text files that an encoder has labelled.

    ``teacher`` is a Hugging Face encoder's name or folder. The folder ``work`` keeps the tuned
    teacher and its labels, so the same call resumes where an interrupted one stopped. The teacher
    runs on ``device``: ``"auto"``, ``"cpu"`` or one of PyTorch's, such as ``"cuda:1"``. The other
    options are those of ``wordclass.train``.
    """
    paths = [texts] if isinstance(texts, str | os.PathLike) else list(texts)
    checked_settings(epochs=epochs, seed=seed, tags=tags)
    _check(paths, teacher_epochs, learning_rate)
    from wordclass.distil.devices import choose_device, reporting_memory

    chosen = choose_device(str(device))
    # Every input is read before the slow steps, so that an error in one shows at once.
    corpus = as_corpus(treebank, encoding=encoding, on_progress=on_progress)
    if not corpus.has_tags:
        raise DataError(f"{corpus.name} has words but no tags, and a teacher must learn tags")
    held_out = None if dev is None else as_corpus(dev, encoding=encoding, on_progress=on_progress)
    tokenizer = train(corpus, "unigram", tags=tags, seed=seed)
    labels = UnitLabels(corpus)
    parts = [
        part
        for path in paths
        for part in read_parts(path, encoding, tokenizer, labels, on_progress)
    ]
    config = TuningConfig(teacher_epochs, learning_rate, seed)
    with reporting_memory(chosen):
        files = _run_teacher(
            os.fspath(teacher), chosen, labels, config, parts, WorkFolder(work), on_progress
        )
    labelled = _read_labelled(files, on_progress)
    names = ", ".join(Path(path).name for path in paths)
    labelled.name = f"{names}, labelled by {Path(teacher).name}"
    return train(
        corpus,
        labelled=[labelled],
        dev=held_out,
        epochs=epochs,
        seed=seed,
        tags=tags,
        on_progress=on_progress,
        on_epoch=on_epoch,
    )


def _check(paths: Sequence[FilePath], teacher_epochs: int, learning_rate: float) -> None:
    if not paths:
        raise UsageError("distillation needs at least one file of plain text")
    whole_number("the teacher's epochs", teacher_epochs, 1)
    if not 0 < learning_rate < 1:
        raise UsageError(f"the learning rate must be between 0 and 1, not {learning_rate}")
    if not (find_spec("torch") and find_spec("transformers")):
        raise WordclassError(
            "distillation needs PyTorch and transformers: pip install 'wordclass[distil]'"
        )


def _run_teacher(
    name: str,
    device: object,
    labels: UnitLabels,
    config: TuningConfig,
    parts: Sequence[str],
    work: WorkFolder,
    on_progress: OnProgress,
) -> list[Path]:
    """The files of labelled text. The teacher's memory is free again on return."""
    from wordclass.distil.teacher import Teacher
    from wordclass.distil.tuning import fine_tune

    teacher = Teacher(name, len(labels.classes), config.seed, device)
    checkpoint = work.teacher_file(teacher.fingerprint, labels.classes, labels.examples, config)
    files = [work.labels_file(checkpoint, part) for part in parts]
    if not all(file.exists() for file in files):
        fine_tune(teacher, labels.examples, config, checkpoint, on_progress)
        label_parts(teacher, labels, parts, files, on_progress)
    return files


def _read_labelled(files: Sequence[Path], on_progress: OnProgress) -> CorpusData:
    corpora = []
    for file in files:
        corpora.append(as_corpus(file))
        on_progress("reading the labelled text", len(corpora), len(files))
    return concatenate(corpora)
