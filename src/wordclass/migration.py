"""Brings the contents of a model file in an earlier format up to the present one."""

from __future__ import annotations

from typing import Any

from wordclass.section import Section

__all__ = ["from_format_1"]

Contents = tuple[dict[str, Any], dict[str, Section]]


def from_format_1(header: dict[str, Any], sections: dict[str, Section]) -> Contents:
    if "models" in header:
        # Of two models, the second took whatever was mostly in Han characters, script 2.
        header = {**header, "router": [[2, 1]]}
    return header, sections
