"""The output formats, as templates made from a list of fields. ``readers`` reads each one back."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from wordclass._native.light_typing import TYPE_CHECKING, NamedTuple
from wordclass.errors import UsageError
from wordclass.fields import CONLLU_COLUMNS, FIELDS, chosen_fields
from wordclass.files import FilePath, format_suffix
from wordclass.tagsets.universal import TAGS as UNIVERSAL
from wordclass.writers.escaping import escape_matches, escaped, vrt_attribute
from wordclass.writers.rendering import SLOTS, Rendering, Template, labels_of, pieces_of_each

if TYPE_CHECKING:
    from wordclass.columns import Column
    from wordclass.doc import Doc

__all__ = ["FORMATS", "ConlluRewriter", "Piece", "Writer", "format_of"]

Piece = bytes | memoryview  # of output
_Labels = tuple[tuple[str, str, str], ...]  # each label's tag, Universal tag and model

_DEFAULT_FIELDS = {
    "slash": "form,tag",
    "conllu": "lemma,upos,tag,feats",
    "jsonl": "text,tag,upos,start,end,confidence",
    "vertical": "form,tag",
    "vrt": "form,tag,lemma,upos",
    "tsv": "file,sentence,text,tag,upos,confidence,start,end,model,form",
}
FORMATS = tuple(_DEFAULT_FIELDS)
_SUFFIXES = {f".{name}": name for name in FORMATS} | {
    ".conll": "conllu",
    ".ndjson": "jsonl",
    ".vert": "vrt",
}
# A label's XPOS is its tag, unless the model has only Universal tags.
_IN_CONLLU = {
    field.conllu: "<xpos>" if name == "tag" else f"<{name}>"
    for name, field in FIELDS.items()
    if field.conllu
}
_WORDS = ("text", "form")
_LABEL_PART = re.compile("<(tag|upos|xpos|model)>")


class _Layout(NamedTuple):
    """``<name>`` is a field, a part of the label, or one of the kernel's ``SLOTS``."""

    style: str  # of escaping
    token: str
    between: str = ""
    opening: str = ""  # of a sentence
    closing: str = ""
    empty_line: str = ""  # for input that has a sentence a line


def format_of(path: FilePath) -> str | None:
    """The output format that a file's suffix stands for, if any."""
    return _SUFFIXES.get(format_suffix(path))


class _Templates:
    """A layout's templates for any labels. Hashing those takes longer than writing a short text."""

    def __init__(self, layout: _Layout, columns: tuple[str, ...]) -> None:
        self._layout, self._columns = layout, columns
        self._latest: tuple[_Labels | None, list[Template]] = None, []

    def of(self, labels: _Labels) -> list[Template]:
        known, templates = self._latest
        if labels is not known:
            templates = _templates(self._layout, self._columns, labels)
            self._latest = labels, templates
        return templates


class Writer:
    """Turns tagged text into one format's UTF-8. Threads may share it."""

    def __init__(
        self, format: str, fields: Iterable[str] | None = None, *, in_cell: bool = False
    ) -> None:
        """``in_cell`` is for a table: no sentences, and a comma or a space after every token."""
        if format not in FORMATS:
            raise UsageError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
        others = ("file", "sentence", "model") if format == "tsv" else ()
        names = chosen_fields(_DEFAULT_FIELDS[format] if fields is None else fields, others)
        self._layout = layout = _layout_of(format, names)
        if format == "jsonl" and fields is None:
            self._layout = layout = layout._replace(token=layout.token[:-1] + "<other_form>}")
        if in_cell:
            self._layout = layout._replace(opening="", closing=layout.between)
        # Only the first part of a word/tag item may hold a slash.
        self._strings = [
            (
                name,
                "part" if format == "slash" and name != names[0] else layout.style,
                name not in _WORDS,
            )
            for name in _string_fields()
            if f"<{name}>" in layout.token
        ]
        columns = tuple(name for name, _, _ in self._strings)
        self._templates = _Templates(self._layout, columns)
        self._tagged_templates = _Templates(
            _Layout(layout.style, "<tags>" + layout.token), ("tags", *columns)
        )
        self.numbers_sentences = "<sentence>" in layout.opening + layout.token
        # To be written once, at the top of each output.
        self.header = ("\t".join(names) + "\n").encode() if format == "tsv" else b""

    def around_file(self, file: str) -> tuple[bytes, bytes]:
        """What comes before all of one input, and after it."""
        if self._layout.style != "xml":
            return b"", b""
        # CQPweb takes only such an id.
        name = vrt_attribute("id", re.sub(r"\W", "_", file, flags=re.ASCII))
        return f"<text{name}{vrt_attribute('file', file)}>\n".encode(), b"</text>\n"

    def render(self, doc: Doc, file: str = "", offset: int = 0, first_sentence: int = 1) -> bytes:
        return b"".join(self.pieces(doc, file, offset, first_sentence))

    def pieces(
        self,
        doc: Doc,
        file: str = "",
        offset: int = 0,
        first_sentence: int = 1,
        *,
        by_line: bool = False,
        tags: tuple[Column, str] | None = None,
    ) -> Iterator[Piece]:
        """``doc`` is the part of ``file`` from its character ``offset`` and ``first_sentence``.

        ``by_line`` is for a sentence a line: each line has a number, even an empty one.
        ``tags`` is for VRT: what to write before each word and after the last, in place of ``<s>``.
        """
        style = self._layout.style
        templates = (self._tagged_templates if tags else self._templates).of(labels_of(doc))
        before = [(tags[0], "verbatim", False)] if tags else []
        rendering = Rendering(doc, templates, before, self._strings, style)
        name = escaped(_as_sentence_id(file) if style == "form" else file, style)
        rendering.place_in(name.encode(), offset, first_sentence, by_line)
        pieces: Iterator[Piece] = iter(rendering.next_piece, None)
        if tags:
            return chain(pieces, [tags[1].encode()])
        return map(_normalised, pieces) if style == "form" and rendering.needs_nfc() else pieces

    def cells(self, docs: Iterable[Doc | None]) -> list[Iterable[Piece] | None]:
        """The pieces of each of many cells of a table."""
        return pieces_of_each(docs, self._templates.of, self._strings, self._layout.style)


class ConlluRewriter:
    """Replaces some columns of CoNLL-U, and copies every other character."""

    def __init__(self, fields: Iterable[str] | None = None) -> None:
        names = chosen_fields("upos,tag" if fields is None else fields)
        self.columns = _conllu_columns(names)
        token = "".join(f"<{i}>{_IN_CONLLU[column]}" for i, column in enumerate(self.columns))
        annotations = [name for name in _string_fields() if name in names]
        self._strings = [(name, "form", True) for name in annotations]
        columns = (*map(str, range(len(names))), *annotations)
        self._templates = _Templates(_Layout("form", token), columns)

    def pieces(self, doc: Doc, gaps: Sequence[Column], rest: str) -> Iterator[Piece]:
        """``gaps`` is what lies before each of ``columns``, and ``rest`` after the very last."""
        before = [(gap, "verbatim", False) for gap in gaps]
        rendering = Rendering(
            doc, self._templates.of(labels_of(doc)), before, self._strings, "verbatim"
        )
        yield from iter(rendering.next_piece, None)
        yield rest.encode(errors="replace")


def _string_fields() -> list[str]:
    return [name for name, field in FIELDS.items() if field.kind in ("word", "annotation")]


def _conllu_columns(names: Sequence[str]) -> list[str]:
    wanted = [FIELDS[name].conllu for name in names]
    if None in wanted:
        known = ", ".join(name for name, field in FIELDS.items() if field.conllu)
        raise UsageError(f"for CoNLL-U, --fields names the columns to fill or replace, of {known}")
    return [column for column in CONLLU_COLUMNS if column in wanted]


def _layout_of(format: str, names: Sequence[str]) -> _Layout:
    slots = [f"<{name}>" for name in names]
    if format == "slash":
        return _Layout("item", "/".join(slots), " ", closing="\n", empty_line="\n")
    if format == "vertical":
        return _Layout("column", "\t".join(slots) + "\n", closing="\n")
    if format == "vrt":
        return _Layout("xml", "\t".join(slots) + "\n", opening="<s>\n", closing="</s>\n")
    if format == "tsv":
        return _Layout("cell", "\t".join(slots) + "\n")
    if format == "conllu":
        chosen = _conllu_columns([name for name in names if name not in _WORDS])
        filled = {"ID": "<range><number>", "FORM": "<form>", "MISC": "<misc>"}
        filled |= {column: _IN_CONLLU[column] for column in chosen}
        return _Layout(
            "form",
            "\t".join(filled.get(column, "_") for column in CONLLU_COLUMNS) + "\n",
            opening="<newpar># sent_id = <file>-<sentence>\n# text = <sentence_text>\n",
            closing="\n",
        )
    # An annotation may be null, so the kernel supplies its quotes.
    pairs = [
        f'"{name}":"<{name}>"'
        if name in _WORDS or FIELDS[name].kind == "label"
        else f'"{name}":<{name}>'
        for name in names
    ]
    start = '{"file":"<file>","sentence":<sentence>,"model":'
    return _Layout(
        "json",
        "{" + ",".join(pairs) + "}",
        ",",
        opening=start + '"<model>","tokens":[',
        closing="]}\n",
        empty_line=start + 'null,"tokens":[]}\n',
    )


@lru_cache(maxsize=16)
def _templates(layout: _Layout, columns: tuple[str, ...], labels: _Labels) -> list[Template]:
    def template(text: str, parts: list[dict[str, str]]) -> Template:
        split = re.split(f"<({'|'.join([*SLOTS, *columns])})>", text)
        pieces = [_LABEL_PART.sub(r"%(\1)s", piece) for piece in split[::2]]
        rows = [[(piece % label).encode() for piece in pieces] for label in parts]
        return Template(split[1::2], columns, rows)

    parts = _label_parts(labels, layout.style)
    texts = layout.opening, layout.token + layout.between, layout.token + layout.closing
    return [*(template(text, parts) for text in texts), template(layout.empty_line, [{}])]


def _label_parts(labels: _Labels, style: str) -> list[dict[str, str]]:
    # A model whose tags are the Universal ones has no XPOS, whereas Penn's SYM is one.
    own_tags: Counter[str] = Counter()
    for tag, upos, model in labels:
        if upos != "X":
            own_tags[model] += 1 if tag != upos else -1
    return [
        {
            "tag": _escaped_tag(tag, style),
            "upos": _escaped_tag(upos, style),
            "xpos": "_" if tag == upos and own_tags[model] <= 0 else _escaped_tag(tag, style),
            "model": escaped(model, style),
        }
        for tag, upos, model in labels
    ]


def _escaped_tag(tag: str, style: str) -> str:
    if tag == "_" and style != "json":
        return escape_matches(tag, "_")
    if style in ("json", "cell", "xml"):
        return escaped(tag, style)
    text = escaped(tag, "item")
    if style == "form":
        is_legal = unicodedata.is_normalized("NFC", text)
        return text if is_legal else escape_matches(text, "[\x80-\uffff]")
    # These would read as the end of the word, a compound, a JSON object, a quotation or a UPOS.
    if len(tag) > 1:
        text = escape_matches(text, '"$')
    return escape_matches(text, r"[/\]}|]" if tag.partition("|")[0] in UNIVERSAL else r"[/\]}]")


def _as_sentence_id(file: str) -> str:
    """Percent-encode what a ``sent_id`` cannot hold, so that no two files share one."""
    is_legal = unicodedata.is_normalized("NFC", file) and file.isprintable()
    return re.sub(
        "[ /%\ufffd]" if is_legal else r"[^\w.-]|[^\0-~]",
        lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode(errors="surrogatepass")),
        file,
    )


def _normalised(data: Piece) -> Piece:
    return unicodedata.normalize("NFC", str(data, "utf-8")).encode()
