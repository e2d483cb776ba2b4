"""What a user probably meant by a pattern that is refused, or that finds too little."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import product

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass.query.values import Value

if TYPE_CHECKING:
    from wordclass.doc import Doc

__all__ = ["for_part", "for_tag", "for_word", "nearest"]

_MARKS = r"[][(){}?*+^$\\.|]"
_EITHER = "['’]"


def nearest(name: str, names: Collection[str], by_case_only: bool = False) -> str | None:
    """A name of one or two letters is close to too much, so it must be closer."""
    from difflib import get_close_matches

    near = [each for each in sorted(names) if each.lower() == name.lower() and len(each) > 1]
    if not by_case_only:
        near += get_close_matches(name[:40], [each for each in names if len(each) > 2], 1, 0.7)
        near += get_close_matches(name[:40], names, 1, 0.8)
    return next(iter(near), None)


def for_tag(field: str, name: str, bare: str, known: dict[str, set[str]]) -> str:
    """Why no label has this ``field``. ``bare`` is the pattern from a bare tag on, or empty."""
    if re.match(r"<|(within|containing)\b", bare):
        return "structures, such as <s> and `within s`, are not supported"
    cause = f"the model has no {field} {name!r:.40}; "
    wild = re.sub(r"(?<=\w)\*", ".*", re.split(r"[\s()|\[{]", bare)[0] or name)
    if not bare or re.fullmatch(r"\w+\.[.?*+]?", wild):
        for value, each in product([wild, wild.upper()], sorted(known, key=field.__ne__)):
            with suppress(re.error):
                if any(map(Value(value).matches, known[each])):
                    return f'{cause}did you mean [{each}="{value}"]?'
    is_word = bool(bare) and not (name.isupper() and len(name) > 1)
    near = nearest(name, known["tag"] | known["upos"] if bare else known[field], is_word)
    hints = [f"did you mean {near if bare else re.escape(near)}?"] if near else []
    hints += [f'{"A" if near else "a"} word goes in quotes: "{name}"'] * is_word
    return cause + (" ".join(hints) or "`wordclass tags` lists them")


def for_part(field: str, value: str) -> str | None:
    """A warning if the value seems to be meant for a part of its field."""
    if field == "tag" and re.fullmatch(r"\w+\*", value):
        return f'in tag="{value}", * repeats one letter; for any ending, write "{value[:-1]}.*"'
    named = re.fullmatch(r"(\.\*)?([A-Z][\w=,|()]*)(\.\*)?", value)
    if field != "feats" or not named or (named[1] and named[3]):
        return None
    are_several = len(set(re.findall(r"(\w+)=", value))) > 1
    part = named[2].replace("|", ".*") if are_several else re.sub(r".*\|.*", r"(\g<0>)", named[2])
    return f'feats="{value}" must be the whole field; to allow other features, write ".*{part}.*"'


def for_word(field: str, value: str, flag: str, tag: Callable[[str], Doc]) -> str | None:
    """Why no word has this value, if it is literal but is not how the model gives words."""
    literal = value.replace(_EITHER, "'")
    if re.search(_MARKS, re.sub(r"\\\W|\. ", "", literal)):
        return None
    doc = tag(written := re.sub(r"\\(\W)", r"\1", literal))
    cut = doc.lemmas if field == "lemma" else doc.forms
    words = cut if len(cut) > 1 and field != "multiword" else [written]
    token = '"{}"{}' if field in ("form", "text") else f'[{field}="{{}}"{{}}]'
    values = [re.sub(f'{_MARKS}|"', r"\\\g<0>", word or "") for word in words]
    meant = " ".join(token.format(re.sub(_EITHER, _EITHER, each), flag) for each in values)
    if len(words) > 1:
        return f'the model cuts "{written}" into words, so try {meant}'
    is_new = _EITHER in meant and _EITHER not in value
    return f"an apostrophe may be straight or curly, so try {meant}" if is_new else None
