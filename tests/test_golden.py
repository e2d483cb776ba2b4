"""The bundled models' output does not change unnoticed. See docs/architecture.md to renew it."""

import difflib
import re

import golden
import pytest

import wordclass

SCORED = re.compile(r"(.*\t)(\d+)\.(\d{3})")


def agree(expected, found):
    """Another platform's ``exp`` may round a score's last digit the other way."""
    old, new = SCORED.fullmatch(expected), SCORED.fullmatch(found)
    if not (old and new):
        return expected == found
    return old[1] == new[1] and abs(int(old[2] + old[3]) - int(new[2] + new[3])) <= 1


@pytest.mark.parametrize("name", golden.OUTPUTS)
def test_output_is_as_recorded(name):
    expected, found = golden.read(f"{name}.out").split("\n"), golden.output(name).split("\n")

    if len(expected) != len(found) or not all(map(agree, expected, found)):
        changes = difflib.unified_diff(expected, found, f"{name}.out", "now", lineterm="")
        advice = "If this change is meant, run `python tests/golden.py`."
        pytest.fail("\n".join([*list(changes)[:80], advice]), pytrace=False)


@pytest.mark.parametrize("model", ["en", "zh", "zh-ud", "auto"])
def test_the_other_calls_agree_with_the_recorded_one(model):
    tagger, text = wordclass.load(model), golden.read(golden.OUTPUTS[model][0])
    doc = tagger.tag(text)

    assert tagger.tokenize(text) == doc.words
    assert list(tagger.tag_many([text] * 3, threads=2)) == [doc] * 3


def test_only_the_last_digit_of_a_score_may_differ():
    assert agree("0-1\ta\tDT\t0.999", "0-1\ta\tDT\t1.000")
    assert not agree("0-1\ta\tDT\t0.998", "0-1\ta\tDT\t1.000")
    assert not agree("0-1\ta\tDT\t0.999", "0-1\ta\tLS\t0.999")
    assert not agree("# 0-10 en", "# 0-11 en")
