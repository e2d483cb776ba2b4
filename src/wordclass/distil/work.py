"""The folder that keeps finished steps.

Each file is written whole or not at all, and is named by a digest of all that went into it. So a
file that exists can be used, and one made from other inputs is never found.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
from pathlib import Path

from wordclass.errors import DataError
from wordclass.files import FilePath
from wordclass.version import __version__

__all__ = ["WorkFolder"]

_DIGITS = 24


class WorkFolder:
    def __init__(self, folder: FilePath) -> None:
        self.folder = Path(folder)
        try:
            self.folder.mkdir(exist_ok=True)
        except OSError as error:
            raise DataError(f"cannot make the folder {folder}: {error.strerror}") from None

    def teacher_file(self, *inputs: object) -> Path:
        return self.folder / f"teacher-{_digest(inputs)}.pt"

    def labels_file(self, teacher_file: Path, text: str) -> Path:
        return self.folder / f"labelled-{_digest([teacher_file.name, text])}.conllu.gz"

    def remove(self) -> None:
        """Delete the files of this and earlier runs, and the folder if it holds nothing else."""
        digest = "[0-9a-f]" * _DIGITS
        for pattern in (f"teacher-{digest}.pt", f"labelled-{digest}.conllu.gz", ".wordclass-*.tmp"):
            for path in self.folder.glob(pattern):
                path.unlink()
        with contextlib.suppress(OSError):
            self.folder.rmdir()


def _digest(inputs: object) -> str:
    return hashlib.sha256(json.dumps([__version__, inputs]).encode()).hexdigest()[:_DIGITS]
