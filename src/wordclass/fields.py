"""The fields of a token. ``Token``, ``Doc``, pickling, Arrow and every format go by this list."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordclass._native.light_typing import TYPE_CHECKING, Any, Literal, NamedTuple
from wordclass.errors import UsageError

__all__ = ["ANNOTATIONS", "CONLLU_COLUMNS", "FIELDS", "LEARNT", "Field", "Token", "chosen_fields"]


class Field(NamedTuple):
    name: str  # on a Token, in JSON and in a table's header
    column: str  # the Doc's list of them
    # A word is a span of the text, a label has both tags, and a number is in the token's span.
    # An annotation is a string or None, which the model works out only when it is asked for.
    kind: Literal["word", "label", "number", "annotation"]
    type: type = str
    conllu: str | None = None  # its column there
    headings: tuple[str, ...] = ()  # its other names in people's tables
    default: str | None = None  # the field that stands in for an annotation that the model lacks


FIELDS = {
    field.name: field
    for field in (
        Field("text", "words", "word", headings=("word", "words", "token", "词", "词语")),
        Field(
            "tag",
            "tags",
            "label",
            conllu="XPOS",
            headings=("tags", "xpos", "pos", "pos_tag", "postag", "label", "词性"),
        ),
        Field("upos", "upos", "label", conllu="UPOS"),
        Field("start", "starts", "number", int),
        Field("end", "ends", "number", int),
        Field("confidence", "confidences", "number", float),
        Field("form", "forms", "annotation", default="text"),
        Field("multiword", "multiwords", "annotation"),
        Field("lemma", "lemmas", "annotation", conllu="LEMMA", headings=("lemmas",)),
        Field("feats", "feats", "annotation", conllu="FEATS", headings=("features", "morph")),
        Field("context", "contexts", "annotation"),
    )
}
ANNOTATIONS = tuple(name for name, field in FIELDS.items() if field.kind == "annotation")
# Those that a corpus can teach.
LEARNT = tuple(name for name in ANNOTATIONS if FIELDS[name].conllu)
CONLLU_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")


class _Unpacked(NamedTuple):
    text: str
    tag: str
    upos: str
    start: int
    end: int
    confidence: float


class Token(_Unpacked):
    """One word with its tags. ``confidence`` is the probability that ``tag`` is right.

    It unpacks to six fields. Annotations are attributes only, and are read from its ``Doc``.
    """

    form: str
    multiword: str | None
    lemma: str | None
    feats: str | None
    context: str | None

    if not TYPE_CHECKING:  # or a type checker would allow any attribute

        def __getattr__(self, name: str) -> str | None:
            if name not in ANNOTATIONS:
                raise AttributeError(f"'Token' object has no attribute {name!r}")
            if "_doc" in self.__dict__:
                return self._doc._annotation(name, self.start, self.__dict__.get("_place"))
            default = FIELDS[name].default
            return default and getattr(self, default)

        def __setattr__(self, name: str, value: object) -> None:
            raise AttributeError("a Token cannot be changed")

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *ANNOTATIONS}

    def __reduce__(self) -> tuple[Any, ...]:
        return Token, tuple(self), {name: getattr(self, name) for name in ANNOTATIONS}


def chosen_fields(names: Iterable[str], others: Sequence[str] = ()) -> tuple[str, ...]:
    """A user's choice of fields, checked. ``others`` are allowed besides the fields of a token."""
    chosen = tuple(map(str.strip, names.split(",") if isinstance(names, str) else names))
    known = [*FIELDS, *others]
    for name in chosen or ("",):
        if name not in known:
            raise UsageError(f"there is no field {name!r:.40}; choose from {', '.join(known)}")
        if chosen.count(name) > 1:
            raise UsageError(f"the field {name!r} is named twice")
    return chosen
