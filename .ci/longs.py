"""Fails if a kernel passes a value through C's ``long``, which has only 32 bits on Windows.

    python .ci/longs.py WINDOWS_COMPILER_COMMAND... < NAMES_OF_GENERATED_C_FILES

Cython types a bare number as ``long``, and so also ``max(count, 1)`` for an unsigned ``count``.
The remedy is to cast the number, or to give it a typed name.
"""

import re
import subprocess
import sys
from pathlib import Path

WARNINGS = ["-fsyntax-only", "-Wconversion", "-Wsign-conversion", "-fno-diagnostics-show-caret"]
INTO_LONG = re.compile(r":(\d+):\d+: warning: conversion .*to .long int.")
ORIGIN = re.compile(r'\s*/\* "(.*\.p(?:y|xd))":(\d+)$')


def suspects(compiler, path):
    """The places in the Python source where a value that may not fit becomes a ``long``."""
    command = [*compiler, *WARNINGS, path]
    warnings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    narrowing = set(map(int, INTO_LONG.findall(warnings)))
    origin = None
    for number, line in enumerate(Path(path).read_text(encoding="utf-8").split("\n"), 1):
        if match := ORIGIN.match(line):
            origin = ":".join(match.groups())
        elif "Code section:" in line:
            origin = None  # Cython's own helpers follow
        elif origin and (number in narrowing or "__Pyx_PyLong_As_long(" in line):
            yield origin


def main():
    paths = sys.stdin.read().splitlines()
    places = sorted({place for path in paths for place in suspects(sys.argv[1:], path)})
    if places:
        sys.exit("\n".join(f"src/{place}: a value passes through C's long" for place in places))


if __name__ == "__main__":
    main()
