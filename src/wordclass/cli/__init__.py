"""The ``wordclass`` command.

Each command is a module of this package with ``add_arguments(parser)`` and ``run(arguments)``, and
perhaps ``EXAMPLES`` for its help. Only the one that is run is imported.
"""

from __future__ import annotations

import argparse
import errno
import gc
import io
import os
import signal
import sys
import time
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module

from wordclass._native.light_typing import TYPE_CHECKING, Any
from wordclass.cli.progress import say, visible_lines, warn
from wordclass.errors import DataWarning, UsageError, WordclassError
from wordclass.version import __version__

if TYPE_CHECKING:
    from typing import NoReturn

__all__ = ["main"]

COMMANDS = {
    "tag": "tag text, files, folders or a column of a table",
    "find": "find or count a pattern of words and tags, straight from the files",
    "train": "train a model on tagged corpora",
    "distil": "train a model on a treebank and on text that a transformer tags",
    "evaluate": "score models against a tagged corpus",
    "explain": "show why each word of a text gets its tag",
    "tags": "say what a tag means, with examples",
    "info": "show a model's algorithm, training data, licence, scores and size",
}
EXAMPLES = """\
  wordclass tag "Time flies like an arrow."
  wordclass tag -i novel.txt -o novel.conllu
  wordclass find "ADJ NOUN" -i novel.txt --count lemma
  wordclass train train.conllu --dev dev.conllu -o my.wcm
  wordclass evaluate test.conllu --model my.wcm
  wordclass tag --help"""

BAD_DATA, BAD_USAGE = 1, 2

_SECONDS_FOR_THREADS_TO_END = 0.4
# `kill`, a closed terminal, Ctrl-\, and Ctrl-Break on Windows.
_STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class _Terminated(KeyboardInterrupt):
    """Unwinding, unlike the signal's default action, removes an output that is half written."""


class _Once(argparse.Action):
    """Refuses a second value for an option, which argparse would let replace the first."""

    _is_given = False

    def __call__(self, parser: Any, namespace: Any, value: Any, option_string: Any = None) -> None:
        if self._is_given and value != getattr(namespace, self.dest):
            raise argparse.ArgumentError(self, "it takes one value, but is given twice")
        self._is_given = True
        setattr(namespace, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # Each new argument gets a formatter, and one without a width imports shutil to find it.
        settings["formatter_class"] = partial(argparse.HelpFormatter, width=80)
        super().__init__(**settings)
        self.register("action", None, _Once)

    def parse_known_args(self, *arguments: Any, **settings: Any) -> Any:
        self.formatter_class = argparse.RawDescriptionHelpFormatter
        return super().parse_known_args(*arguments, **settings)

    def error(self, message: str) -> NoReturn:
        super().error(visible_lines(message))


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", DataWarning)
            warnings.showwarning = lambda message, *_, **__: warn(str(message))
            return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt as stop:
        return _stop(stop.args[0] if isinstance(stop, _Terminated) else signal.SIGINT)
    except BrokenPipeError:
        _discard_output()
        return 0
    except UsageError as error:
        return _fail(str(error), BAD_USAGE)
    except WordclassError as error:
        return _fail(str(error), BAD_DATA)
    except OSError as error:
        # This is how Windows reports a pipe whose reader has left.
        if sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None:
            _discard_output()
            return 0
        place = "" if error.filename is None else f"{error.filename}: "
        return _fail(f"{place}{error.strerror or error}", BAD_DATA)
    except MemoryError:
        return _fail("out of memory", BAD_DATA)
    finally:
        if argv is None:
            # The process is about to end, and its last collections would take milliseconds.
            gc.freeze()


def _run(argv: Sequence[str]) -> int:
    if not argv or argv[0] not in COMMANDS:
        parser = _new_parser(
            "wordclass", "Tag English, Chinese or any language with parts of speech.", EXAMPLES
        )
        parser.add_argument("--version", action="version", version=f"wordclass {__version__}")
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
    arguments, extra = parser.parse_known_args(argv[1:])
    if extra:
        hint = "" if extra[0].startswith("-") else "; put quotes around anything that has spaces"
        parser.error(f"unrecognized arguments: {' '.join(extra)}{hint}")
    numbers = [getattr(signal, each) for each in _STOP_SIGNALS if hasattr(signal, each)]
    # One that is ignored, as under nohup, stays so.
    caught = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in caught:
        signal.signal(number, _terminate)
    try:
        status: int = command.run(arguments)
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
    _flush()
    return status


def _new_parser(name: str, description: str, examples: str | None) -> argparse.ArgumentParser:
    return _Parser(
        prog=name,
        description=description,
        epilog=examples and f"examples:\n{examples}",
    )


def _terminate(number: int, _: object) -> None:
    raise _Terminated(number)


def _stop(number: int) -> int:
    """Leave at once, even if a thread is stuck writing to a pipe that nobody reads."""
    import threading

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    deadline = time.monotonic() + _SECONDS_FOR_THREADS_TO_END
    for thread in threading.enumerate():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join(max(deadline - time.monotonic(), 0))
            if thread.is_alive():
                os._exit(128 + number)
    _discard_output()
    return 128 + number


def _flush() -> None:
    if sys.stdout is not None:
        sys.stdout.flush()


def _fail(message: str, status: int) -> int:
    try:
        _flush()
    except OSError:
        _discard_output()
    say(f"wordclass: error: {message}")
    return status


def _discard_output() -> None:
    """Keep the interpreter from flushing standard output again, and complaining, as it exits."""
    if sys.stdout is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
