"""Fine-tunes the teacher on the treebank, in a way that can stop and go on."""

from __future__ import annotations

import io
import pickle
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from wordclass.distil.teacher import Passage, Teacher
from wordclass.distil.units import UNLABELLED, Course, Lesson
from wordclass.errors import DataError
from wordclass.files import atomic_output
from wordclass.interfaces import OnProgress

__all__ = ["fine_tune"]

SECONDS_BETWEEN_SAVES = 120
_BATCH = 32
_WARM_UP = 0.06
# Passages are sorted by length within pools of this many, so that batches hold little padding.
_POOL = 16 * _BATCH


def fine_tune(
    teacher: Teacher,
    lessons: Sequence[Lesson],
    course: Course,
    checkpoint: Path,
    on_progress: OnProgress,
) -> None:
    """Train from where ``checkpoint`` left off, to the result of a run that never stopped."""

    def classes_of(passage: Passage) -> list[int]:
        return lessons[passage.sentence].classes[passage.units.start : passage.units.stop]

    epochs, learning_rate, seed = course
    passages = teacher.passages([lesson.units for lesson in lessons])
    passages = [passage for passage in passages if max(classes_of(passage)) != UNLABELLED]
    batches = _batches(passages, epochs, random.Random(seed))
    optimiser = torch.optim.AdamW(teacher.model.parameters(), learning_rate)
    done = _restore(checkpoint, teacher, optimiser) if checkpoint.exists() else 0
    saved_at = time.monotonic()
    teacher.model.train()
    for step, batch in enumerate(batches[done:], done + 1):
        torch.manual_seed(seed + step)
        rising, falling = step / (_WARM_UP * len(batches)), 1 - (step - 1) / len(batches)
        optimiser.param_groups[0]["lr"] = learning_rate * min(rising, falling / (1 - _WARM_UP), 1)
        gold = [number for passage in batch for number in classes_of(passage)]
        scores = teacher.scores(batch)
        loss = torch.nn.functional.cross_entropy(scores, torch.tensor(gold, device=scores.device))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(teacher.model.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        if step == len(batches) or time.monotonic() - saved_at >= SECONDS_BETWEEN_SAVES:
            state = {"step": step, "model": teacher.model.state_dict()}
            if step < len(batches):
                state["optimiser"] = optimiser.state_dict()
            _save(checkpoint, state)
            saved_at = time.monotonic()
        on_progress("fine-tuning the teacher", step, len(batches))


def _batches(passages: list[Passage], epochs: int, generator: random.Random) -> list[list[Passage]]:
    batches = []
    for _ in range(epochs):
        generator.shuffle(passages)
        epoch: list[list[Passage]] = []
        for start in range(0, len(passages), _POOL):
            pool = sorted(passages[start : start + _POOL], key=lambda passage: len(passage.pieces))
            epoch += (pool[i : i + _BATCH] for i in range(0, len(pool), _BATCH))
        generator.shuffle(epoch)
        batches += epoch
    return batches


def _save(checkpoint: Path, state: dict[str, Any]) -> None:
    # PyTorch's own writer would turn a full disk or Ctrl-C into a RuntimeError.
    data = io.BytesIO()
    torch.save(state, data)
    with atomic_output(checkpoint) as stream:
        stream.write(data.getbuffer())


def _restore(checkpoint: Path, teacher: Teacher, optimiser: Any) -> int:
    try:
        state = torch.load(checkpoint, "cpu", weights_only=True)
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError):
        raise DataError(f"{checkpoint} is damaged; delete it to fine-tune again") from None
    teacher.model.load_state_dict(state["model"])
    if "optimiser" in state:
        optimiser.load_state_dict(state["optimiser"])
    return int(state["step"])
