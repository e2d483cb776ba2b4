import random

import pytest

from wordclass.sentences.paragraphs import paragraph_spans, safe_cut

LONG = "A line that is as wide as the page allows"


def paragraphs(text):
    return [text[start:end] for start, end in paragraph_spans(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        (" \n\u3000\n", []),
        ("one\ntwo", ["one\ntwo"]),
        ("one\r\ntwo\r\n \t\r\nthree \r\n", ["one\r\ntwo", "three"]),
        ("one\r\rtwo\u2029three\ffour", ["one", "two", "three", "four"]),
        (f"{LONG}\n\fand gov-\fern.\n\fso", [f"{LONG}\n\fand gov-\fern.", "so"]),
        (f"{LONG}\r\n\fNext\n\fpage", [LONG, "Next", "page"]),
        (
            "威廉（William R\nutherford）是将\n一位将领。",
            ["威廉（William R\nutherford）是将\n一位将领。"],
        ),
        ("one\n  two\nthree", ["one", "two\nthree"]),
        ("\u3000\u3000第一章\n\u3000\u3000天亮了", ["第一章", "天亮了"]),
        ("  First item\n  Second item", ["First item", "Second item"]),
        ("  A block that is\n  indented whole.", ["A block that is\n  indented whole."]),
        ("- a bullet that\n  hangs", ["- a bullet that\n  hangs"]),
        (
            f"{LONG} Mr.\n    Okafor.\n{LONG}\n    Kew",
            [f"{LONG} Mr.\n    Okafor.", f"{LONG}\n    Kew"],
        ),
        (f"  {LONG}\n{LONG}.\n  Next", [f"{LONG}\n{LONG}.", "Next"]),
        ("Good day\n你好\n1234\nДобрый день", ["Good day", "你好\n1234", "Добрый день"]),
        ("We ate 饺子 there\nand left", ["We ate 饺子 there\nand left"]),
        ("请看https://example.org/a/b/c这里\n谢谢", ["请看https://example.org/a/b/c这里\n谢谢"]),
    ],
)
def test_paragraph_ends(text, expected):
    assert paragraphs(text) == expected


@pytest.mark.parametrize(
    ("text", "before"),
    [
        ("One.\n", ""),
        ("One.\n\n", "One.\n\n"),
        ("One.\n\nTwo", "One.\n\n"),
        ("One.\n你好", ""),
        ("One.\n你好\n", "One.\n"),
    ],
)
def test_a_stream_is_cut_once_a_paragraph_is_complete(text, before):
    assert text[: safe_cut(text)] == before


def streamed(text, step):
    found, pending = [], ""
    for start in range(0, len(text), step):
        pending += text[start : start + step]
        cut = safe_cut(pending)
        found += paragraphs(pending[:cut])
        pending = pending[cut:]
    return found + paragraphs(pending)


def test_a_stream_gives_the_paragraphs_of_the_whole():
    rng = random.Random(1)
    pieces = [
        "word",
        "a line that is long enough to wrap",
        "\n  ",
        "Word",
        "汉字",
        "мир",
        "7",
        ".",
        "- ",
        " ",
        "  ",
        "\n",
        "\n",
        "\r",
        "\r\n",
        "\f",
        "a-\n\f",
    ]
    for _ in range(3000):
        text = "".join(rng.choices(pieces, k=20))
        assert streamed(text, rng.randint(1, 5)) == paragraphs(text)


@pytest.mark.parametrize(
    "sentence",
    ["Dr. Li is speaking. ", "it is so. ", "天亮了。", "Is it so?\n", "no stop here\n"],
)
def test_an_endless_paragraph_is_closed_at_sentence_ends(sentence):
    text = sentence * (400_000 // len(sentence))
    found = paragraphs(text)
    assert max(map(len, found)) < 140_000
    assert all(piece.endswith(sentence.strip()) for piece in found)
    assert streamed(text, 9973) == found
