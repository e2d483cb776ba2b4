"""``wordclass tag --column``."""

import csv
import datetime
import decimal
import io
import json
import random
import re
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

    assert tagged("a.csv", before) == after
    assert tagged("a.csv", f"\ufeff{before}") == f"\ufeff{after}"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_that_the_decoder_takes_is_kept(encoding):
    Path("a.csv").write_bytes("body\n北京\n".encode(encoding))
    start = ["tag", "-i", "a.csv", "--column", "body", "--encoding", encoding]

    assert output_of(*start) == "\ufeffbody,body_tagged\n北京,北京/ns\n"
    assert output_of(*start, "--to", "jsonl").startswith("{")


def bodies(contents, *options):
    shown = tagged("a.tsv", contents, "--to", "jsonl", *options)
    return [json.loads(line)["body"] for line in shown.splitlines()]


@pytest.mark.parametrize(
    "texts",
    [
        ['"Best phone ever', "Fine.", 'The screen is 6"'],
        ['"Best phone ever', "Fine."],
        ['"Hello"', "Fine."],
        ['"Yes, it is"', "Well, no."],
        ['"Yes," he said', '"Say ""no"""'],
        ['It is 6"', '"', '"'],
    ],
)
def test_quotes_are_text_in_plain_tsv(texts):
    rows = ["id\tbody", *(f"{number}\t{text}" for number, text in enumerate(texts))]
    added = ["body_tagged", *(str(wordclass.tag(text)) for text in texts)]

    assert bodies("\n".join(rows)) == texts
    assert tagged("a.tsv", "\n".join(rows)).splitlines() == list(
        map("\t".join, zip(rows, added, strict=True))
    )


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("order", [1, -1])
def test_tsv_that_a_program_quoted_is_unquoted(quoting, order):
    chance = random.Random(quoting)
    for _ in range(40):
        pieces = ["dogs", " bark", ",", '"', "\n", "\r\n", "\t"]
        texts = ["".join(chance.choices(pieces, k=chance.randint(1, 4))) for _ in range(4)]
        table = io.StringIO()
        rows = [row[::order] for row in [("id", "body"), *enumerate(texts)]]
        csv.writer(table, delimiter="\t", quoting=quoting).writerows(rows)

        assert bodies(table.getvalue()) == texts
        written = csv.DictReader(io.StringIO(tagged("a.tsv", table.getvalue())), delimiter="\t")
        assert [row["body_tagged"] for row in written] == [str(wordclass.tag(t)) for t in texts]


def test_excel_quotes_a_cell_for_its_comma():
    assert bodies('id\tbody\r\n1\t"Yes, it is"\r\n2\tNo\r\n') == ["Yes, it is", "No"]


def test_the_option_settles_quotes_that_could_be_either():
    table = 'body\n"Best phone\nIt is 6"\n'

    assert bodies(table, "--quoting", "none") == ['"Best phone', 'It is 6"']
    assert bodies(table, "--quoting", "csv") == ["Best phone\nIt is 6"]


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_columns_add_up(name):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"title": ["Birds sing"], "body": ["We agree"]})
    frame.to_csv("a.csv", index=False)
    frame.to_json("a.jsonl", orient="records", lines=True)
    frame.to_parquet("a.parquet")
    start = ["tag", "-i", name, "--column", "body", "--column", "title"]

    row = json.loads(output_of(*start, "--to", "jsonl"))
    output_of(*start, "-o", f"b{name}")

    assert list(row) == ["title", "body", "body_tagged", "title_tagged"]
    assert without_confidence(row["body_tagged"]) == tokens("We agree")
    assert without_confidence(row["title_tagged"]) == tokens("Birds sing")
    if name == "a.csv":
        assert pandas.read_csv("ba.csv")["title_tagged"][0] == str(wordclass.tag("Birds sing"))
    if name == "a.parquet":
        assert list(pandas.read_parquet("ba.parquet")["title_tagged"][0]) == tokens("Birds sing")


def test_fields_choose_what_the_new_column_holds():
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pq.write_table(pa.table({"body": ["Birds sing"]}), "a.parquet")
    fields = ["--fields", "upos,form"]

    output_of("tag", "-i", "a.parquet", "--column", "body", "-o", "b.parquet", *fields)
    row = json.loads(tagged("a.jsonl", '{"body": "Birds sing"}', *fields))

    assert tagged("a.csv", "body\nBirds sing\n", *fields).endswith(",NOUN/Birds VERB/sing\n")
    assert pq.read_table("b.parquet").to_pylist() == [row]
    assert row["body_tagged"] == [
        {"upos": "NOUN", "form": "Birds"},
        {"upos": "VERB", "form": "sing"},
    ]


def test_a_cell_of_several_pieces_is_one_list():
    text = "dogs bark " * 140_000

    row = json.loads(tagged("a.jsonl", json.dumps({"body": text})))

    assert without_confidence(row["body_tagged"]) == tokens(text)


def test_parquet_becomes_strict_json():
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    columns = {
        "body": ["Hi"],
        "x": [float("nan")],
        "y": [[{"z": float("inf")}]],
        "raw": [b"\0\xff"],
    }
    pq.write_table(pa.table(columns), "a.parquet")

    row = json.loads(output_of("tag", "-i", "a.parquet", "--column", "body"))

    assert (row["x"], row["y"], row["raw"]) == (None, [{"z": None}], "AP8=")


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
        ("a.tsv", 'id\tbody\n1\t"Dear Ann,\n\tHi"\n', "line 2: the \" may be text"),
        ("a.tsv", 'id\tbody\tnote\n1\t"Best\n2\tFine\n3\t6"\n', "line 2: .* --quoting"),
        ("a.tsv", 'body\n"a\nb"\n', "a.tsv, line 2: the \" may be text"),
        ("a.tsv", 'id\tbody\n1\t6" wide\n2\t"a\nb"\n', "line 4: .* --quoting"),
        ("a.tsv", 'id\tbody\n1\t"a""b"\n2\t"a" b\n', "line 3: .* --quoting none"),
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
    assert re.search(message, result.err)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "Hello",
        "",
        "-i a.csv --to conllu",
        "-i a.csv --from tokens",
        "-i a.csv b.csv",
        "-i a.txt",
        "-i a.parquet -o x.parquet.gz",
        "-i a.csv --column body",
        "-i a.jsonl --quoting csv",
    ],
)
def test_options_that_do_not_fit_a_table_are_bad_usage(arguments):
    assert run("tag", "--column", "body", *arguments.split()).status == 2
