"""Fine-tunes the teacher on the treebank, with checkpoints to resume from."""

from __future__ import annotations

import io
import pickle
import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch

from wordclass.distil.teacher import EncoderInput, Teacher
from wordclass.distil.units import UNLABELLED, Example, TuningConfig
from wordclass.errors import DataError
from wordclass.files import atomic_output
from wordclass.interfaces import OnProgress

__all__ = ["fine_tune"]

SECONDS_BETWEEN_SAVES = 120
_BATCH = 32
_WARM_UP = 0.06
# Inputs are sorted by length within pools of this many, so that batches hold little padding.
_POOL = 16 * _BATCH


def fine_tune(
    teacher: Teacher,
    examples: Sequence[Example],
    config: TuningConfig,
    checkpoint: Path,
    on_progress: OnProgress,
) -> None:
    """Resume from ``checkpoint`` if it exists. The result is that of an uninterrupted run."""

    def classes_of(item: EncoderInput) -> list[int]:
        return examples[item.sentence].classes[item.units.start : item.units.stop]

    epochs, learning_rate, seed = config
    inputs = teacher.encode([example.units for example in examples])
    inputs = [item for item in inputs if max(classes_of(item)) != UNLABELLED]
    batches = _batches(inputs, epochs, random.Random(seed))
    optimiser = torch.optim.AdamW(teacher.model.parameters(), learning_rate)
    done = _restore(checkpoint, teacher, optimiser) if checkpoint.exists() else 0
    saved_at = time.monotonic()
    teacher.model.train()
    for step, batch in enumerate(batches[done:], done + 1):
        torch.manual_seed(seed + step)
        rising, falling = step / (_WARM_UP * len(batches)), 1 - (step - 1) / len(batches)
        optimiser.param_groups[0]["lr"] = learning_rate * min(rising, falling / (1 - _WARM_UP), 1)
        gold = [number for item in batch for number in classes_of(item)]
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


def _batches(
    inputs: list[EncoderInput], epochs: int, generator: random.Random
) -> list[list[EncoderInput]]:
    batches = []
    for _ in range(epochs):
        generator.shuffle(inputs)
        epoch: list[list[EncoderInput]] = []
        for start in range(0, len(inputs), _POOL):
            pool = sorted(inputs[start : start + _POOL], key=lambda item: len(item.subwords))
            epoch += (pool[i : i + _BATCH] for i in range(0, len(pool), _BATCH))
        generator.shuffle(epoch)
        batches += epoch
    return batches


def _save(checkpoint: Path, state: dict[str, object]) -> None:
    # PyTorch's own writer would turn a full disk or Ctrl-C into a RuntimeError.
    data = io.BytesIO()
    torch.save(state, data)
    with atomic_output(checkpoint) as stream:
        stream.write(data.getbuffer())


def _restore(checkpoint: Path, teacher: Teacher, optimiser: torch.optim.Optimizer) -> int:
    try:
        state = torch.load(checkpoint, "cpu", weights_only=True)
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError):
        raise DataError(f"{checkpoint} is damaged; delete it to fine-tune again") from None
    teacher.model.load_state_dict(state["model"])
    if "optimiser" in state:
        optimiser.load_state_dict(state["optimiser"])
    return int(state["step"])
