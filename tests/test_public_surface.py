"""What users can reach is what the manual shows, and a type checker knows all of it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import wordclass

ROOT = Path(__file__).parent.parent
MANUAL = " ".join(
    page.read_text(encoding="utf-8")
    for page in ROOT.glob("docs/*.md")
    if page.name != "architecture.md"
)
PROGRAM = """
import wordclass

doc = wordclass.tag("Hi")
word: str = doc[0].form + doc[:1].sentences[0].text + doc.to_dict()["text"]
doc[0].no_such_field  # type: ignore[attr-defined]
doc.no_such_column  # type: ignore[attr-defined]
wordclass.no_such_name  # type: ignore[attr-defined]
count: int = next(iter(doc)).text  # type: ignore[assignment]
"""


@pytest.mark.parametrize("name", ["Tagger", "Doc", "Token", "Corpus"])
def test_every_public_name_is_in_the_manual(name):
    names = set(dir(getattr(wordclass, name))) - set(dir(tuple))

    public = [each for each in names if not each.startswith("_")]

    assert [each for each in public if not re.search(rf"[`.]{each}\b", MANUAL)] == []


def test_a_type_checker_catches_a_wrong_name(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "program.py").write_text(PROGRAM, encoding="utf-8")
    line = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "program.py"]

    result = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)

    assert result.returncode == 0, result.stdout
