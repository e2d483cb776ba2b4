"""The switches and word lists that training copies into a new model, from ``rule_sets.json``.

No saved model reads that file, so it is safe to edit. ``word_roles.pxd`` says what each switch and
list means. Words are in lower case, and every rule set also gets the lists of "generic".
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

__all__ = ["rule_settings"]

RULE_SETS = Path(__file__).with_name("rule_sets.json")


def rule_settings(
    name: str, more_words: Mapping[str, Sequence[str]] | None = None
) -> dict[str, object]:
    """The settings of a tokenizer's section for the rule set ``name``: "english" or "generic"."""
    rule_sets = json.loads(RULE_SETS.read_bytes())
    words: dict[str, list[str]] = {}
    for lists in (*(rule_sets[each]["words"] for each in ("generic", name)), more_words or {}):
        for role, lines in lists.items():
            words.setdefault(role, []).extend(" ".join(lines).split())
    joined = {role: " ".join(dict.fromkeys(listed)) for role, listed in words.items()}
    return {"kind": "spaced", **rule_sets[name], "words": joined}
