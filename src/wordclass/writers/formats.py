"""The output formats, as templates. ``readers`` reads each of them back."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from wordclass.errors import UsageError
from wordclass.files import FilePath, format_suffix
from wordclass.writers.escaping import spelt
from wordclass.writers.labels import Labels, label_parts
from wordclass.writers.rendering import FIELDS, Rendering, Template, labels_of

if TYPE_CHECKING:
    from wordclass.doc import Doc

__all__ = ["FORMATS", "TOKEN_LIST", "Writer", "format_of"]


class _Format(NamedTuple):
    """``<name>`` is a part of the label (see ``label_parts``) or a field of the kernel's."""

    style: str
    token: str
    between: str = ""
    opening: str = ""
    closing: str = ""
    header: str = ""
    empty_line: str = ""  # for input that has a sentence a line


_FORMATS = {
    "slash": _Format("item", "<word>/<tag>", between=" ", closing="\n", empty_line="\n"),
    "conllu": _Format(
        "form",
        "<number>\t<word>\t_\t<upos>\t<xpos>\t_\t_\t_\t_\t<misc>\n",
        opening="<newpar># sent_id = <file>-<sentence>\n# text = <text>\n",
        closing="\n",
    ),
    "jsonl": _Format(
        "json",
        '{"text":"<word>","tag":"<tag>","upos":"<upos>",'
        '"start":<start>,"end":<end>,"confidence":<confidence>}',
        between=",",
        opening='{"file":"<file>","sentence":<sentence>,"model":"<model>","tokens":[',
        closing="]}\n",
        empty_line='{"file":"<file>","sentence":<sentence>,"model":null,"tokens":[]}\n',
    ),
    "vertical": _Format("column", "<word>\t<tag>\n", closing="\n"),
    "tsv": _Format(
        "cell",
        "<file>\t<sentence>\t<word>\t<tag>\t<upos>\t<confidence>\t<start>\t<end>\t<model>\n",
        header="file\tsentence\ttext\ttag\tupos\tconfidence\tstart\tend\tmodel\n",
    ),
}
FORMATS = tuple(_FORMATS)
# For a cell of a table: jsonl's tokens alone, each with a comma after it.
TOKEN_LIST = "token list"
_FORMATS[TOKEN_LIST] = _FORMATS["jsonl"]._replace(opening="", closing=",")

_SUFFIXES = {f".{name}": name for name in FORMATS} | {
    ".conll": "conllu",
    ".ndjson": "jsonl",
    ".vert": "vertical",
    ".vrt": "vertical",
}
_FIELD = re.compile(f"<({'|'.join(FIELDS)})>")
_LABEL_PART = re.compile("<(tag|upos|xpos|model)>")


def format_of(path: FilePath) -> str | None:
    """The output format that a file's suffix stands for, if any."""
    return _SUFFIXES.get(format_suffix(path))


class Writer:
    """Turns tagged text into one format's UTF-8. Threads may share it."""

    def __init__(self, format: str) -> None:
        if format not in _FORMATS:
            raise UsageError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
        self._format = _FORMATS[format]
        # To be written once, at the top of each output.
        self.header = self._format.header.encode()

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
    ) -> Iterator[bytes]:
        """``doc`` is the part of ``file`` from its character ``offset`` and ``first_sentence``.

        ``by_line`` is for a sentence a line: each line has a number, even an empty one.
        """
        style = self._format.style
        name = spelt(_as_sentence_id(file) if style == "form" else file, style).encode()
        templates = _templates(self._format, labels_of(doc))
        rendering = Rendering(doc, style, templates, name, offset, first_sentence, by_line)
        return iter(rendering.next_piece, b"")


def _as_sentence_id(file: str) -> str:
    """Percent-encode what a ``sent_id`` cannot hold, so that no two files share one."""
    is_legal = unicodedata.is_normalized("NFC", file) and file.isprintable()
    return re.sub(
        "[ /%\ufffd]" if is_legal else r"[^\w.-]|[^\0-~]",
        lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode(errors="surrogatepass")),
        file,
    )


@lru_cache(maxsize=16)
def _templates(format: _Format, labels: Labels) -> tuple[Template, ...]:
    parts = label_parts(labels, format.style)
    texts = format.opening, format.token + format.between, format.token + format.closing
    return *(_template(text, parts) for text in texts), _template(format.empty_line, [{}])


def _template(text: str, labels: list[dict[str, str]]) -> Template:
    split = _FIELD.split(text)
    pieces = [_LABEL_PART.sub(r"%(\1)s", piece) for piece in split[::2]]
    return Template(
        split[1::2], [[(piece % label).encode() for piece in pieces] for label in labels]
    )
