"""Two ways to run the command: in this process, which is quick, and as a real one."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from wordclass.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, stdin=b""):
    """``stdin`` is bytes, or a raw stream."""
    raw = io.BytesIO(stdin) if isinstance(stdin, bytes) else stdin
    source = io.TextIOWrapper(io.BufferedReader(raw))
    out, err = io.TextIOWrapper(io.BytesIO()), io.TextIOWrapper(io.BytesIO())
    with patch("sys.stdin", source), redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Result(status, *(stream.detach().getvalue().decode() for stream in (out, err)))


def output_of(*arguments, stdin=b""):
    result = run(*arguments, stdin=stdin)
    assert (result.status, result.err) == (0, "")
    return result.out


def start(*arguments, env=None, **options):
    environment = {**os.environ, **(env or {})}
    environment.pop("PYTHONUNBUFFERED", None)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    line = [sys.executable, "-m", "wordclass", *map(str, arguments)]
    return subprocess.Popen(line, env=environment, **{**pipes, **options})
