"""What reading a CoNLL-U corpus and re-tagging a CoNLL-U file both know of a line."""

from __future__ import annotations

from wordclass.formats.escapes import unescape

__all__ = ["exact_form", "fields_of"]


def fields_of(line: str) -> list[str]:
    """A row's ten fields, even if spaces have replaced its tabs. ``ValueError`` says why not."""
    fields = line.strip().split("\t")
    if len(fields) != 10 and len(spaced := line.split(maxsplit=10)) == 10 and len(fields) == 1:
        return spaced
    if len(fields) != 10:
        raise ValueError(
            f"expected CoNLL-U's 10 fields with tabs between them, but found {len(fields)}: "
            f"{line!r:.80}"
        )
    return [fields[0].strip(), *fields[1:]]


def exact_form(form: str, misc: str) -> str:
    """The word itself, which MISC holds if it is one that a FORM cannot be."""
    _, found, rest = misc.partition("ExactForm=")
    return unescape(rest.partition("|")[0].strip()) if found else form
