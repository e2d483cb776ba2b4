"""A Hugging Face encoder with a classifier on the first subword of each unit."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import accumulate, chain
from typing import NamedTuple

import torch
import transformers
from safetensors import SafetensorError

from wordclass.distil.units import windows
from wordclass.errors import ModelError

__all__ = ["EncoderInput", "Teacher"]

# Attention's cost grows with the square of the length, and a tag needs little context.
_MAX_SUBWORDS = 256
_MAX_SUBWORDS_PER_UNIT = 12
_LABELLING_BATCH = 64


class EncoderInput(NamedTuple):
    """A sentence, or a window of one."""

    sentence: int
    units: range
    subwords: list[int]
    positions: list[int]  # where in `subwords` each of those units starts


class Teacher:
    def __init__(self, name: str, class_count: int, seed: int, device: torch.device) -> None:
        self.device = device
        torch.manual_seed(seed)
        with _loading(name):
            self.model = transformers.AutoModelForTokenClassification.from_pretrained(
                name,
                num_labels=class_count,
                ignore_mismatched_sizes=True,
                dtype=torch.float32,
                trust_remote_code=False,
            )
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, add_prefix_space=True, split_special_tokens=True, trust_remote_code=False
            )
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise ModelError(f"cannot use {name} as a teacher: its tokenizer has no vocabulary")
        self.fingerprint = self._fingerprint()
        self.model.to(self.device)

        probe = self._tokenizer("a", return_special_tokens_mask=True)
        own = [i for i, special in enumerate(probe["special_tokens_mask"]) if not special]
        self._opening, self._closing = probe.input_ids[: own[0]], probe.input_ids[own[-1] + 1 :]
        longest = min(_MAX_SUBWORDS, self._tokenizer.model_max_length)
        # XLNet has no limit, and says so with -1.
        if (positions := getattr(self.model.config, "max_position_embeddings", None) or 0) > 0:
            # RoBERTa's family spends two of its positions on padding.
            longest = min(longest, positions - 2)
        self._limit = longest - len(self._opening) - len(self._closing)

    def _fingerprint(self) -> object:
        """Identifies the encoder by content, because a name can come to mean another model."""
        digest = hashlib.sha256()
        for weights in self.model.parameters():
            digest.update(weights.detach().contiguous().numpy())
        vocabulary = sorted(self._tokenizer.get_vocab().items())
        return [digest.hexdigest(), self.model.config.to_json_string(), vocabulary]

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[EncoderInput]:
        distinct = list(dict.fromkeys(chain.from_iterable(sentences)))
        encoded = self._tokenizer(distinct, add_special_tokens=False, verbose=False).input_ids
        most = min(_MAX_SUBWORDS_PER_UNIT, self._limit // 2)
        # A tokenizer may drop a unit, such as a control character, that still needs a label.
        unknown = [self._tokenizer.unk_token_id or 0]
        subwords_of = {
            unit: ids[:most] or unknown for unit, ids in zip(distinct, encoded, strict=True)
        }
        inputs = []
        for number, units in enumerate(sentences):
            subwords = [subwords_of[unit] for unit in units]
            for read, labelled in windows([len(each) for each in subwords], self._limit):
                inside = subwords[read.start : read.stop]
                starts = list(accumulate(map(len, inside), initial=len(self._opening)))
                positions = [starts[unit - read.start] for unit in labelled]
                whole = [*self._opening, *chain.from_iterable(inside), *self._closing]
                inputs.append(EncoderInput(number, labelled, whole, positions))
        return inputs

    def scores(self, batch: Sequence[EncoderInput]) -> torch.Tensor:
        """A row of class scores for each labelled unit, input after input."""
        width = max(len(item.subwords) for item in batch)
        padding = [self._tokenizer.pad_token_id or 0] * width
        subwords = torch.tensor([(item.subwords + padding)[:width] for item in batch])
        lengths = torch.tensor([[len(item.subwords)] for item in batch])
        rows = [width * i + position for i, item in enumerate(batch) for position in item.positions]
        use_bfloat16 = self.device.type == "cuda" and torch.cuda.is_bf16_supported(False)
        with torch.autocast("cuda", torch.bfloat16) if use_bfloat16 else nullcontext():
            logits = self.model(
                input_ids=subwords.to(self.device),
                attention_mask=(torch.arange(width) < lengths).long().to(self.device),
            ).logits
        return logits.flatten(0, 1)[rows].float()

    def label(
        self, sentences: Sequence[Sequence[str]], on_labelled: Callable[[int], None]
    ) -> list[list[int]]:
        """Each unit's class. ``on_labelled`` is told how many units each batch held."""
        classes = [[0] * len(units) for units in sentences]
        inputs = sorted(self.encode(sentences), key=lambda item: len(item.subwords))
        self.model.eval()
        for start in range(0, len(inputs), _LABELLING_BATCH):
            batch = inputs[start : start + _LABELLING_BATCH]
            with torch.inference_mode():
                best = self.scores(batch).argmax(1).tolist()
            positions = ((item.sentence, unit) for item in batch for unit in item.units)
            for (sentence, unit), number in zip(positions, best, strict=True):
                classes[sentence][unit] = number
            on_labelled(len(best))
        return classes


@contextmanager
def _loading(name: str) -> Iterator[None]:
    """Report a failure in one message, and skip the notice that the classifier is untrained."""
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity_error()
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, ImportError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"cannot use {name} as a teacher: {cause} (expected the name or the folder of a "
            "Hugging Face encoder)"
        ) from None
    finally:
        transformers.logging.set_verbosity(verbosity)
