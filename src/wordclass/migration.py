"""Brings the contents of a model file in an earlier format up to the present one."""

from __future__ import annotations

import os

from wordclass._native.light_typing import Any
from wordclass.section import Section

__all__ = ["Contents", "from_format_1"]

Contents = tuple[dict[str, Any], dict[str, Section]]

# A format 1 tokenizer only named its rule set. These are the switches and word lists that the names
# stood for. Never edit the file: that would change how users' saved models cut text.
_FORMAT_1_RULES = os.path.join(os.path.dirname(__file__), "format1_rules.json")  # noqa: PTH118, PTH120


def from_format_1(header: dict[str, Any], sections: dict[str, Section]) -> Contents:
    if "models" in header:
        # Of two models, the second took whatever was mostly in Han characters, script 2.
        header = {**header, "router": [[2, 1]]}
    return header, {
        name: _with_rules(section) if name.endswith("sentences") else section
        for name, section in sections.items()
    }


def _with_rules(section: Section) -> Section:
    """Damaged settings pass through as they are, and the tokenizer then refuses them."""
    import json

    with open(_FORMAT_1_RULES, "rb") as file:  # noqa: PTH123
        rule_sets = json.load(file)
    settings = dict(section.settings)
    name, own_words = str(settings.pop("rules", None)), settings.pop("words", {})
    if name not in rule_sets or not isinstance(own_words, dict):
        return section
    words = rule_sets[name]["words"]
    for role, own in own_words.items():
        words[role] = f"{words[role]} {own}" if role in words and isinstance(own, str) else own
    return Section(rule_sets[name] | settings | {"words": words}, section.arrays)
