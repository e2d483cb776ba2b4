"""What a first tag imports, and the stand-ins that spare it ``typing``."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import wordclass
from wordclass._native import light_typing
from wordclass.interfaces import Label

SLOW = {
    "contextlib",
    "enum",
    "functools",
    "json",
    "numbers",
    "queue",
    "re",
    "shutil",
    "threading",
    "typing",
}


def imported_by(code):
    # Without `site`, whose hooks may import anything.
    program = f"import sys, wordclass; {code}; print(*sys.modules, file=sys.stderr)"
    environment = os.environ | {"PYTHONPATH": str(Path(wordclass.__file__).parent.parent)}
    line = [sys.executable, "-S", "-c", program]
    return set(subprocess.run(line, capture_output=True, env=environment).stderr.decode().split())


@pytest.mark.parametrize("text", ["Birds sing.", "我们是学生。"])
def test_a_first_tag_imports_nothing_slow(text):
    modules = imported_by(f"[doc.tags for doc in wordclass.load().tag_many([{text!a}])]")
    assert modules & {"wordclass.doc", *SLOW} == {"wordclass.doc"}


def test_the_named_tuple_is_like_that_of_typing():
    def described(base):
        class Point(base):
            """A place."""

            x: int
            y: int = 2

            def total(self):
                return self.x + self.y

        names = Point.__qualname__, Point.__module__, Point.__doc__, Point.__bases__
        return names, repr(Point(1)), Point(1)._replace(y=5).total(), typing.get_type_hints(Point)

    light, real = described(light_typing.NamedTuple), described(typing.NamedTuple)
    assert (light[0][1:], light[1:]) == (real[0][1:], real[1:])
    assert pickle.loads(pickle.dumps(Label("NN", "NOUN"))) == ("NN", "NOUN")


def test_a_typed_dict_makes_a_plain_one():
    class Row(light_typing.TypedDict, total=False):
        name: str

    assert type(Row(name="a")) is dict
    assert Row(name="a") == {"name": "a"}


def test_the_hints_of_the_public_calls_can_be_read():
    methods = "tag tokenize tag_words tag_many tag_arrow tag_block with_dictionary save"
    calls = [getattr(wordclass.Tagger, name) for name in methods.split()]
    for call in (*calls, wordclass.load, wordclass.tag, wordclass.Doc.to_dict):
        assert "return" in typing.get_type_hints(call)
