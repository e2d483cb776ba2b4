import sys

import pytest

import wordclass
from wordclass.analysis.display import terminal
from wordclass.analysis.display.tables import Span, Table
from wordclass.cli import main

TABLE = Table("Title", ["Word", "Tag"], "<<", [["发行", Span("v", "verb")], ["fish", "n"]])


def test_wide_characters_line_up():
    assert terminal.plain([TABLE]).splitlines()[-2:] == ["发行  v", "fish  n"]


@pytest.mark.parametrize(
    ("on_terminal", "no_colour", "coloured"),
    [(True, "", True), (True, "1", False), (False, "", False)],
)
def test_colour_is_for_terminals_that_want_it(
    on_terminal, no_colour, coloured, monkeypatch, capsys
):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_colour)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: on_terminal)

    terminal.show([TABLE])

    assert ("\x1b[" in capsys.readouterr().out) == coloured


def test_on_a_terminal_the_widest_column_wraps(monkeypatch, capsys):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "14")
    # On an old Windows console, rich would leave the last column free.
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    rows = [["n", "[b]a noun of 云南全面完成党报"], ["v", "verb"]]

    terminal.show([Table("", ["Tag", "Meaning"], "><", rows)])

    assert [line.rstrip() for line in capsys.readouterr().out.splitlines()] == [
        "Tag  Meaning",
        "─" * 14,
        "  n  [b]a noun",
        "     of",
        "     云南全面",
        "     完成党报",
        "  v  verb",
    ]


@pytest.mark.parametrize(
    ("tag", "expected"),
    [("VBZ", "present tense"), ("vbz", "present tense"), ("vn", "名动词"), ("ADP", "preposition")],
)
def test_a_tag_is_explained(tag, expected, capsys):
    assert main(["tags", tag]) == 0
    assert expected in capsys.readouterr().out


def test_an_unknown_tag_is_bad_usage(capsys):
    assert main(["tags", "ZZZ"]) == 2
    assert "'ZZZ' is not among" in capsys.readouterr().err


def test_a_models_own_tags_are_listed(tmp_path, capsys):
    wordclass.train([[("Hund", "Subst"), ("bellt", "Vfin")]], "unigram").save(tmp_path / "m.wcm")

    assert main(["tags", "--model", str(tmp_path / "m.wcm")]) == 0
    output = capsys.readouterr().out
    assert "Subst" in output and "Vfin" in output and "VBZ" not in output
