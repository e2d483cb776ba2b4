"""The ``wordclass`` command.

Each command is a module of this package with ``add_arguments(parser)`` and ``run(arguments)``, and
perhaps ``EXAMPLES`` for its help. Only the one that is run is imported.
"""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from wordclass.errors import UsageError, WordclassError
from wordclass.version import __version__

__all__ = ["main"]

COMMANDS = {
    "tag": "tag text, files, folders or a column of a table",
    "train": "train a model on tagged corpora",
    "distil": "train a model with the help of a transformer and plain text",
    "evaluate": "score models against a tagged corpus",
    "explain": "show why each word of a text gets its tag",
    "tags": "say what a tag means, with examples",
    "info": "show a model's algorithm, training data, licence, scores and size",
}
EXAMPLES = """\
  wordclass tag "Time flies like an arrow."
  wordclass tag -i novel.txt -o novel.conllu
  wordclass train train.conllu --dev dev.conllu -o my.wcm
  wordclass evaluate test.conllu --model my.wcm
  wordclass tag --help"""

BAD_DATA, BAD_USAGE, INTERRUPTED = 1, 2, 128 + signal.SIGINT


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return 0
    except UsageError as error:
        return _fail(str(error), BAD_USAGE)
    except WordclassError as error:
        return _fail(str(error), BAD_DATA)
    except OSError as error:
        place = "" if error.filename is None else f"{error.filename}: "
        return _fail(f"{place}{error.strerror or error}", BAD_DATA)
    except MemoryError:
        return _fail("out of memory", BAD_DATA)


def _run(argv: Sequence[str]) -> int:
    parser = _new_parser(
        "wordclass", "Tag English, Chinese or any language with parts of speech.", EXAMPLES
    )
    parser.add_argument("--version", action="version", version=f"wordclass {__version__}")
    if not argv or argv[0] not in COMMANDS:
        commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
        for name, summary in COMMANDS.items():
            commands.add_parser(name, help=summary)
        parser.parse_args(argv or ["--help"])
        parser.error("the command must come first")

    name = argv[0]
    command = import_module(f"{__name__}.{name}")
    summary = f"{COMMANDS[name][0].upper()}{COMMANDS[name][1:]}."
    parser = _new_parser(f"wordclass {name}", summary, getattr(command, "EXAMPLES", None))
    command.add_arguments(parser)
    arguments = parser.parse_args(argv[1:])
    # Unwinding, unlike the default action, removes an output that is half written.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        status: int = command.run(arguments)
    finally:
        signal.signal(signal.SIGTERM, before)
    sys.stdout.flush()
    return status


def _new_parser(name: str, description: str, examples: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=name,
        description=description,
        epilog=examples and f"examples:\n{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _fail(message: str, status: int) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()
    print(f"wordclass: error: {message}", file=sys.stderr)
    return status


def _discard_output() -> None:
    """Keep the interpreter from flushing standard output again, and complaining, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
