"""Chooses one of a tagger's models for each paragraph or word list."""

from collections.abc import Mapping
from typing import Any

import cython
from cython.cimports.wordclass._native.characters import HAN
from cython.cimports.wordclass.language.scripts import main_script

__all__ = ["HAN_SCRIPT", "Router"]

HAN_SCRIPT: int = HAN


@cython.final
@cython.cclass
class Router:
    """Goes by the script of most of the words."""

    scripts: dict[int, int]
    _models: cython.p_uchar

    def __init__(self, scripts: Mapping[int, int] | None = None) -> None:
        """``scripts`` maps a script's number to a model's place. Any other goes to the first."""
        self.scripts = dict(scripts or {})
        self._has_choice = bool(self.scripts)
        for script, model in self.scripts.items():
            self._models[script] = model

    def choose(
        self, text: cython.p_uint, start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.int:
        return self._models[main_script(text, start, end)] if self._has_choice else 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Router, (self.scripts,)
