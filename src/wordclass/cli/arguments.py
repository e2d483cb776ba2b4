"""Kinds of argument that several commands take."""

from __future__ import annotations

import argparse
import os

from wordclass._native.light_typing import Any
from wordclass.errors import DataError, UsageError
from wordclass.tagger import Tagger, load

__all__ = ["Files", "add_dictionary_options", "load_tagger", "typed_text"]


class Files(argparse.Action):
    """One or more files, which add up. Windows' shells leave ``*`` and ``?`` to the program."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings, nargs="+")

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        paths = [path for value in values for path in _expanded(value)]
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or ()), *paths])


def _expanded(path: str) -> list[str]:
    if ("*" not in path and "?" not in path) or os.path.lexists(path):
        return [path]
    import glob

    return sorted(glob.glob(path.replace("[", "[[]"), recursive=True)) or [path]


def typed_text(argument: str) -> str:
    """An argument that is text. Bytes that the locale could not decode are read as UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise argparse.ArgumentTypeError("it is not valid in this locale, or as UTF-8") from None


def add_dictionary_options(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add(
        "--dictionary",
        dest="dictionaries",
        action="append",
        default=[],
        metavar="FILE",
        help="words to keep whole, each perhaps with a tag; may be repeated",
    )
    add("--dictionary-encoding", metavar="NAME", help="the dictionaries' encoding (default: UTF-8)")
    add(
        "--force-dictionary",
        action="store_true",
        help="take every match, even one that cuts through a common Chinese word",
    )
    add("--keep-hyphens", action="store_true", help="keep a compound like wooden-legged whole")


def load_tagger(arguments: argparse.Namespace) -> Tagger:
    """``--model``, with each ``--dictionary`` in turn."""
    force, encoding = arguments.force_dictionary, arguments.dictionary_encoding
    if (force or encoding) and not arguments.dictionaries:
        raise UsageError("--dictionary-encoding and --force-dictionary need --dictionary")
    tagger = load(arguments.model, keep_hyphens=arguments.keep_hyphens)
    for path in arguments.dictionaries:
        try:
            tagger = tagger.with_dictionary(path, force, encoding=encoding)
        except DataError as error:
            raise DataError(str(error).replace(" --encoding ", " --dictionary-encoding ")) from None
    return tagger
