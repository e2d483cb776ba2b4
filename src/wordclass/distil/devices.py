"""Chooses where the teacher runs, and says what to do when that device's memory runs out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from wordclass.errors import UsageError, WordclassError

__all__ = ["choose_device", "reporting_memory"]

# The CPU's and Apple's allocators raise a plain RuntimeError.
_OUT_OF_MEMORY = ("out of memory", "can't allocate memory", "not enough memory")


def choose_device(name: str) -> torch.device:
    """``auto`` is the accelerator, or the CPU without one."""
    # Asking for the CPU must work even where the accelerator's driver is broken.
    if name == "cpu":
        return torch.device(name)
    accelerator = torch.accelerator.current_accelerator(check_available=True)
    if name == "auto":
        return accelerator or torch.device("cpu")
    choices = ["auto", "cpu"]
    if accelerator is not None:
        numbers = range(torch.accelerator.device_count())
        choices += [accelerator.type, *(f"{accelerator.type}:{number}" for number in numbers)]
    if name not in choices:
        raise UsageError(f"PyTorch finds no device {name!r} here; choose from {', '.join(choices)}")
    return torch.device(name)


@contextmanager
def reporting_memory(device: torch.device) -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        is_memory = any(phrase in str(error) for phrase in _OUT_OF_MEMORY)
        if not (is_memory or isinstance(error, torch.OutOfMemoryError)):
            raise
        if device.type == "cpu" or "DefaultCPUAllocator" in str(error):
            place, remedy = "the CPU", "close other programs"
        else:
            place, remedy = str(device), "stop other programs that use it, pass --device cpu"
        raise WordclassError(
            f"the teacher ran out of memory on {place}; {remedy}, or choose a smaller teacher. "
            "With the same teacher, the next run resumes from the last saved step"
        ) from None
