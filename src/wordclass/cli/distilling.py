"""Carries out ``wordclass distil``: checks the output, distils, saves and tidies up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from wordclass.cli.paths import check_writable, protect
from wordclass.distil import distil
from wordclass.distil.work import Work

__all__ = ["distil_to_file"]


def distil_to_file(
    treebank: str, texts: Sequence[str], output: str, work: str | None, **settings: Any
) -> None:
    """``settings`` are ``distil``'s. Only a ``work`` folder that was named outlasts success."""
    protect([treebank, *texts, settings["dev"]], [output])
    check_writable(output)
    folder = work or f"{output}.work"
    distil(treebank, texts, work=folder, **settings).save(output)
    if not work:
        Work(folder).remove()
