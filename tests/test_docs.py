"""The examples in the manual and in the docstrings run as they stand."""

import doctest
import importlib
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import wordclass

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
PACKAGE = Path(wordclass.__file__).parent
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
RUN_COMMAND = """
def _run(command, shown):
    import subprocess
    printed = subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE).stdout
    for line in shown.splitlines():
        assert line == "..." or " ".join(line.split()) in " ".join(printed.decode().split()), line
"""


def script_of(page):
    """A page's examples in order. Each line shown after a command must be in its output."""
    return "\n".join(
        body if kind == "python" else "\n".join(f"_run{pair!r}" for pair in COMMAND.findall(body))
        for kind, body in BLOCK.findall(page.read_text(encoding="utf-8"))
    )


def has_examples(path):
    return ">>> " in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", list(filter(script_of, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path, request):
    script = script_of(page)
    if "pyspark" in script:
        request.getfixturevalue("java")
    (tmp_path / "examples.py").write_text(RUN_COMMAND + script, encoding="utf-8")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    result = subprocess.run(
        [sys.executable, "-X", "utf8", "examples.py"],
        cwd=tmp_path,
        env={**os.environ, "PATH": path, "PYSPARK_PYTHON": sys.executable},
        capture_output=True,
        encoding="utf-8",
    )

    assert result.returncode == 0, result.stderr[-3000:]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_within_the_manual_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)[^)]*\)", page.read_text(encoding="utf-8"))

    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    "name",
    [
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        for path in filter(has_examples, sorted(PACKAGE.rglob("*.py")))
    ],
)
def test_a_modules_examples_run(name):
    failed, attempted = doctest.testmod(importlib.import_module(name))

    assert attempted and not failed
