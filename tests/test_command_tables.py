"""``wordclass tag --column``."""

import csv
import datetime
import decimal
import io
import json
import random
from pathlib import Path

import pytest
from command import output_of, run

import wordclass


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def tagged(name, contents, *options, column="body"):
    Path(name).write_bytes(contents.encode())
    return output_of("tag", "-i", name, "--column", column, *options)


def tokens(text):
    return [
        {"text": t.text, "tag": t.tag, "upos": t.upos, "start": t.start, "end": t.end}
        for t in wordclass.tag(text)
    ]


def without_confidence(cell):
    return [{key: value for key, value in token.items() if key != "confidence"} for token in cell]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
def test_csv_keeps_every_byte_of_its_rows(delimiter, ending):
    rows = [
        ("Reviews of 2020", ""),
        ("", ""),
        ('id¦" Body"¦price', "¦body_tagged"),
        ('007¦Birds sing¦"1.50"', f"¦{wordclass.tag('Birds sing')}"),
        ("", ""),
        ('NA¦"It\nworks"¦1e5', f"¦{wordclass.tag('It' + chr(10) + 'works')}"),
        ("9¦¦", "¦"),
        ("10", "¦¦¦"),
    ]
    before = ending.join(row for row, _ in rows).replace("¦", delimiter)
    after = "".join(row + added + ending for row, added in rows).replace("¦", delimiter)

    assert tagged("a.csv", f"\ufeff{before}") == after


def test_a_tagged_cell_stays_text_and_stays_in_its_row():
    text = '=cmd("a"), then'
    table = io.StringIO()
    csv.writer(table).writerows([["body"], [text], ["next"]])

    rows = list(csv.reader(io.StringIO(tagged("a.csv", table.getvalue()))))

    assert rows[1:] == [[text, f"'{wordclass.tag(text)}"], ["next", str(wordclass.tag("next"))]]


def test_a_long_table_with_line_breaks_in_cells_keeps_its_order():
    chance = random.Random(0)
    words = ["cats", "sleep", "we", "run", ",", '"', "\n", "\n\n", "北京"]
    cells = [" ".join(chance.choices(words, k=chance.randrange(120))) for _ in range(2500)]
    table = io.StringIO()
    csv.writer(table).writerows([["id", "body"], *enumerate(cells)])

    result = tagged("a.csv", table.getvalue(), "--threads", 3)

    assert list(csv.reader(io.StringIO(result)))[1:] == [
        [str(number), cell, str(wordclass.tag(cell))] for number, cell in enumerate(cells)
    ]


def test_json_lines_keep_their_text_and_gain_tokens():
    lines = [
        '{"n": 1.50, "big": 12345678901234567890123, "body": "Caf\\u00e9 now. \\ud83d", "x": {}}',
        '{"body": null}',
        '{"body": ""}',
        '{"other": 1} ',
    ]

    result = tagged("a.jsonl", "\r\n".join(lines)).splitlines()

    for line, written in zip(lines, result, strict=True):
        assert written.startswith(line.rstrip()[:-1])
    first, *others = [json.loads(line)["body_tagged"] for line in result]
    assert without_confidence(first) == tokens("Café now. \ud83d")
    assert others == [None, [], None]


def test_csv_becomes_json_lines_by_the_suffix():
    tagged("a.csv", "id,body\n007,Birds sing\n\n", "-o", "b.jsonl")

    row = json.loads(Path("b.jsonl").read_text())

    assert without_confidence(row.pop("body_tagged")) == tokens("Birds sing")
    assert row == {"id": "007", "body": "Birds sing"}


def test_a_folder_of_tables_keeps_names_and_kinds():
    Path("in").mkdir()
    expected = {
        "a.csv": tagged("in/a.csv", "body\nHi\n"),
        "a.jsonl": tagged("in/a.jsonl", '{"body": "Hi"}\n'),
    }
    Path("in/README").write_text("About these tables")

    output_of("tag", "-i", "in", "-o", "out", "--column", "body")

    assert {path.name: path.read_text() for path in Path("out").iterdir()} == expected


def test_parquet_keeps_its_types_and_metadata():
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    texts = ["Birds sing.", None, "", "我们去北京"]
    columns = {
        "id": pa.array([1, None, 3, 4], pa.int8()),
        "body": pa.array(texts).dictionary_encode(),
        "price": [decimal.Decimal("1.50")] * 4,
        "day": [datetime.date(2020, 1, 2)] * 4,
    }
    pq.write_table(pa.table(columns, metadata={"by": "us"}), "a.parquet", row_group_size=3)

    output_of("tag", "-i", "a.parquet", "--column", "body", "-o", "b.parquet")
    shown = output_of("tag", "-i", "a.parquet", "--column", "body").splitlines()

    before, after = pq.read_table("a.parquet"), pq.read_table("b.parquet")
    kept = after.drop_columns("body_tagged")
    assert kept.schema.equals(before.schema, check_metadata=True)
    assert kept.to_pylist() == before.to_pylist()
    expected = [None if text is None else tokens(text) for text in texts]
    assert after["body_tagged"].to_pylist() == expected
    assert json.loads(shown[0])["price"] == "1.50"
    assert without_confidence(json.loads(shown[3])["body_tagged"]) == expected[3]
    assert "holds int8, not text" in run("tag", "-i", "a.parquet", "--column", "id").err


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("a.csv", "id,text\n1,a\n", "no column 'body'; the columns are 'id', 'text'"),
        ("a.csv", "id;text\n1;a\n", "no column 'body'; the columns are 'id', 'text'"),
        ("a.csv", "id,part\n1,head\n2,body\n", "line 1: there is no column 'body'"),
        ("a.csv", "", "there is no column 'body'"),
        ("a.csv", "body,body\n", "2 columns are named 'body'"),
        ("a.csv", "body,body_tagged\n", "'body_tagged' already"),
        ("a.csv", 'id,body\n1,"a\nb"\n2,c, d\n', "a.csv, line 4: the row has 3 fields"),
        ("a.csv", 'id,body\n1,a\n2,"b\n3,c\n', "a.csv, line 3: the row cannot be read"),
        ("a.jsonl", '{"body": "a"}\n\n{"body": \n', "a.jsonl, line 3: expected one JSON object"),
        ("a.jsonl", "[" * 5000, "line 1: expected one JSON object"),
        ("a.jsonl", "[1]\n", "line 1: expected a JSON object"),
        ("a.jsonl", '{"body": 5}\n', "line 1: 'body' should be text or null"),
        ("a.jsonl", '{"text": "a"}\n', "line 1: there is no column 'body'"),
        ("a.jsonl", '{"body": "a", "body_tagged": 1}\n', "'body_tagged' already"),
        ("a.parquet", "body\n", "cannot read a.parquet as Parquet"),
    ],
    ids=lambda value: value[:20],
)  # fmt: skip
def test_a_bad_table_is_named_with_its_line_and_writes_nothing(name, contents, message):
    if name.endswith(".parquet"):
        pytest.importorskip("pyarrow")
    Path(name).write_text(contents)

    result = run("tag", "-i", name, "--column", "body", "-o", "out")

    assert result.status == 1
    assert message in result.err
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "arguments",
    ["Hello", "", "-i a.csv --to conllu", "-i a.csv --from tokens", "-i a.csv b.csv", "-i a.txt"],
)
def test_options_that_do_not_fit_a_table_are_bad_usage(arguments):
    assert run("tag", "--column", "body", *arguments.split()).status == 2
