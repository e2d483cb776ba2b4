"""Progress and messages on standard error, for every command."""

from __future__ import annotations

import sys
import time

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass.printable import visible

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID

__all__ = ["ProgressBar", "say", "visible_lines", "warn"]

# A job that is over by then never pays for importing rich.
SECONDS_BEFORE_SHOWING = 0.5


def visible_lines(message: str) -> str:
    """A file's name may hold characters that would steer the terminal."""
    return "\n".join(map(visible, message.split("\n")))


def say(message: str) -> None:
    """Print a line on standard error, above the progress bar if there is one."""
    if sys.stderr is not None:
        # One write, so that two threads' lines cannot mix.
        sys.stderr.write(f"{visible_lines(message)}\n")
        sys.stderr.flush()


def warn(message: str) -> None:
    say(f"wordclass: warning: {message}")


class ProgressBar:
    """An ``OnProgress`` that draws rate and time left, on a terminal only. Use it in ``with``.

    A total of 0 is an unknown one. A new description starts a new bar.
    """

    def __init__(self, *, in_bytes: bool = False, hidden: bool = False) -> None:
        self._in_bytes = in_bytes
        self._show_at = time.monotonic() + SECONDS_BEFORE_SHOWING
        self._on_terminal = not hidden and sys.stderr is not None and sys.stderr.isatty()
        self._display: Progress | None = None
        self._task: TaskID | None = None
        self._description = ""

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        if self._display is not None:
            self._display.stop()

    def __call__(self, description: str, done: int, total: int) -> None:
        if not self._on_terminal or time.monotonic() < self._show_at:
            return
        if self._display is None:
            self._display = _new_display(self._in_bytes)
            self._display.start()
        if self._task is None or description != self._description:
            if self._task is not None:
                self._display.remove_task(self._task)
            self._task = self._display.add_task(
                visible_lines(description), total=total or None, completed=done
            )
            self._description = description
        self._display.update(self._task, completed=done, total=total or None)


def _new_display(in_bytes: bool) -> Progress:
    from rich import progress
    from rich.console import Console
    from rich.text import Text

    class RateColumn(progress.ProgressColumn):
        def render(self, task: progress.Task) -> Text:
            return Text(f"{task.speed:,.0f}/s" if task.speed else "", style="progress.data.speed")

    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.DownloadColumn() if in_bytes else progress.TaskProgressColumn(),
        progress.TransferSpeedColumn() if in_bytes else RateColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )
