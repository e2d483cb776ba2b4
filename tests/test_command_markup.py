"""The command reads markup and one token a line, and writes VRT."""

import csv
import io
import json
import random
import re
import xml.etree.ElementTree as ET

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from command import output_of, run
from test_markup import TIMES, Trickle, random_xml, soup

import wordclass

PAGE = "<h1>Cats</h1>\r\n<p>They <b>sleep</b> &amp; purr.</p>"


def vrt(source, markup, *options):
    """With spaces for line ends, and without the command's own <text>."""
    out = output_of(
        "tag", "--from", markup, "--to", "vrt", "--fields", "form", *options, stdin=source.encode()
    )
    inner = out.removeprefix('<text id="stdin" file="stdin">\n')
    return " ".join((out if inner == out else inner.removesuffix("</text>\n")).splitlines())


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.HTM", "<p>Cats <b>sleep</b>"),
        ("a.xml", "<p>Cats <hi>sleep</hi></p>"),
        ("a.md", "# Cats *sleep*"),
        ("a.srt", f"1\n{TIMES}\nCats sleep"),
        ("a.vtt", f"WEBVTT\n\n{TIMES}\nCats sleep"),
        ("a.vrt", "<s>\nCats\tX\nsleep\tX\n</s>"),
    ],
)
def test_a_suffix_chooses_the_markup(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    assert output_of("tag", "-i", tmp_path / name) == output_of("tag", "Cats sleep")
    assert run("tag", "-i", tmp_path / name, "--from", "text").out != output_of("tag", "Cats sleep")


def test_markup_that_is_read_as_text_gets_a_warning():
    assert "--from html" in run("tag", stdin=b"<!DOCTYPE html><p>Hi").err
    assert "--from srt" in run("tag", stdin=f"1\r\n{TIMES}\r\nHi".encode()).err


def test_offsets_index_the_file_through_all_its_blocks():
    source = PAGE * 12_000
    out = output_of("tag", "--from", "html", "--to", "tsv", "--threads", 2, stdin=source.encode())
    rows = list(csv.DictReader(io.StringIO(out), delimiter="\t"))
    doc = wordclass.tag(source, markup="html")
    assert [(row["form"], int(row["start"]), int(row["end"])) for row in rows] == list(
        zip(doc.forms, doc.starts, doc.ends, strict=True)
    )
    assert rows[-1]["sentence"] == "24000"


def test_conllu_has_the_prose_and_its_spacing():
    out = output_of("tag", "--from", "html", "--to", "conllu", "<i>Cat</i>s <b>purr</b>.")
    assert "# text = Cats purr.\n" in out
    assert [line.split("\t")[-1] for line in out.splitlines() if "\t" in line] == [
        "_",
        "SpaceAfter=No",
        "_",
    ]


def test_a_tables_cells_may_hold_markup(tmp_path):
    pq.write_table(pa.table({"a": ["<p>Cats<x>no</x></p>", None]}), tmp_path / "t.parquet")
    (tmp_path / "t.csv").write_text("a\n<p>Cats<x>no</x></p>\n")
    options = "--column", "a", "--markup", "xml", "--skip", "x", "--fields", "form,start"
    assert output_of("tag", "-i", tmp_path / "t.csv", *options).split()[1].endswith(",Cats/3")
    output_of("tag", "-i", tmp_path / "t.parquet", "-o", tmp_path / "u.parquet", *options)
    cells = [[{"form": "Cats", "start": 3}], None]
    assert pq.read_table(tmp_path / "u.parquet")["a_tagged"].to_pylist() == cells
    lines = output_of("tag", "-i", tmp_path / "t.parquet", *options).splitlines()
    assert [json.loads(line)["a_tagged"] for line in lines] == cells
    (tmp_path / "t.csv").write_text("a\n<p/>\n<p>\n")
    assert (
        "t.csv, the 'a' of record 2, line 1" in run("tag", "-i", tmp_path / "t.csv", *options).err
    )


@pytest.mark.parametrize(
    "options",
    [
        "--markup html",
        "--skip p",
        "--from lines --skip p",
        "--from html --skip <p>",
        "--from csv --column a --skip p",
        "--from html --column a",
    ],
)
def test_options_that_do_not_apply_are_bad_usage(options):
    assert run("tag", *options.split(), stdin=b"a\nb\n").status == 2


def test_vrt_has_a_text_for_each_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a&b.txt": "Cats < dogs", "empty.txt": ""}.items():
        (tmp_path / name).write_text(text)
    output_of("tag", "-i", "a&b.txt", "empty.txt", "-o", "out.vert")
    lines = (tmp_path / "out.vert").read_text().splitlines()
    assert lines[:3] == ['<text id="a_b_txt" file="a&amp;b.txt">', "<s>", "Cats\tNNS\tcat\tNOUN"]
    assert lines[3].split("\t")[::2] == ["&lt;", "&lt;"]
    assert lines[5:] == ["</s>", "</text>", '<text id="empty_txt" file="empty.txt">', "</text>"]


def test_vrt_stays_well_formed_past_a_bad_file(tmp_path):
    (tmp_path / "a.xml").write_text("<r>" + "<p>Cats sleep.</p>" * 20_000 + "</b>")
    (tmp_path / "b.xml").write_text("<p>Dogs</p>")
    result = run("tag", "-i", tmp_path, "--to", "vrt")
    assert (result.status, "a.xml, line 1" in result.err) == (1, True)
    assert len(ET.fromstring(f"<all>{result.out}</all>")) == 2


@pytest.mark.parametrize(
    ("markup", "source", "expected"),
    [
        (
            "xml",
            "<TEI xmlns='u'><teiHeader>No</teiHeader><text xml:id='a'><s n='1'>Hi</s></text></TEI>",
            '<TEI> <source_text xml:id="a"> <source_s n="1"> <s> Hi </s> </source_s> '
            "</source_text> </TEI>",
        ),
        (
            "xml",
            "<p>un<hi>see</hi>n <a>ca</a><b>ts r</b>a<pb n='2'/>n</p>",
            '<p> <s> <hi> unseen </hi> <a> <b> cats </b> </a> <b> <pb n="2"/> ran </b> </s> </p>',
        ),
        (
            "xml",
            "<p>We <q>ran. They</q> hid.<pb/></p>",
            "<p> <s> We <q> ran . </q> </s> <s> <q> They </q> hid . </s> <pb/> </p>",
        ),
        (
            "xml",
            "<t:p xmlns:t='u' t:a='\"&lt;\n&#233;'>Hi</t:p>",
            '<p t_a="&quot;&lt; é"> <s> Hi </s> </p>',
        ),
        (
            "html",
            "<A HREF=?a&copy=1 hidden href=b @x='>'><div>Tea</div>Jam</A><a id=x></a><hr>",
            '<div> <s> <a href="?a&amp;copy=1" hidden="" _x="&gt;"> Tea </a> </s> </div> '
            '<s> <a href="?a&amp;copy=1" hidden="" _x="&gt;"> Jam </a> </s> <a id="x"> </a> <hr/>',
        ),
        (
            "markdown",
            "## *Tea*\n1. [Jam](u?a&b 'T')",
            '<h2> <s> <em> Tea </em> </s> </h2> <ol> <li> <s> <a href="u?a&amp;b" title="T"> Jam '
            "</a> </s> </li> </ol>",
        ),
        (
            "vtt",
            "WEBVTT\n\nid\n0:01.0 --> 0:02.0 line:0\n<v.loud Ann>We\n\n0:02.0 --> 0:03.0\nran",
            '<s> <cue n="id" start="0:01.0" end="0:02.0"> <v class="loud" title="Ann"> We </v> '
            '</cue> <cue start="0:02.0" end="0:03.0"> ran </cue> </s>',
        ),
    ],
)
def test_vrt_keeps_the_sources_elements(markup, source, expected):
    assert vrt(source, markup) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It\nran\n.\nNo\n\n\nNew York\n", "<s> It ran . No </s> <s> New York </s>"),
        ("It\nran\n?\n!\n”\nNo\n", "<s> It ran ? ! ” </s> <s> No </s>"),
        ("\ufeffdon't\tX\r\r\n&amp;\tY\r\r\n<3\tZ", "<s> don't &amp;amp; &lt;3 </s>"),
        ("EU NNP B-NP\nruns VBZ B-VP\n", "<s> EU runs </s>"),
        ("-DOCSTART- -X- O\n\nHi UH O\n\n-DOCSTART- O\nEU  NNP O \n", "<s> Hi </s> <s> EU </s>"),
        ("<!-- #vrt positional-attributes: ref word -->\nw1\tWe\n\tran\n", "<s> We ran </s>"),
        ("dog\tDogs\tNNS\nbark\tbark\tVBP\n", "<s> Dogs bark </s>"),
        ("<sentence>\nA\n.\nB\n</sentence>\nC", "<sentence> <s> A . B </s> </sentence> <s> C </s>"),
        ("1\tIt\tX\n2\tran\tX\n\n1\tNo\tX\n", "<s> It ran </s> <s> No </s>"),
        (
            "<p>\nWe\n<hi>\nran\n</hi>\noff\n</p>\nNo",
            "<p> <s> We <hi> ran </hi> off </s> </p> <s> No </s>",
        ),
        (
            "<?xml version='1.0'?>\n<text id=a>\n<s n='1'>\nA&amp;B\n<g/>\n.\n\n<l>\nNo\n</s>\n"
            "</text>",
            '<text id="a"> <s n="1"> A&amp;B <g/> . <l> No </l> </s> </text>',
        ),
        (
            "<s>\nA\n<q>\nB\n</s>\n<s>\nC\n</q>\nD\n</s>",
            "<s> A <q> B </q> </s> <s> <q> C </q> D </s>",
        ),
    ],
)
def test_one_token_a_line_keeps_its_words_and_structure(source, expected):
    assert vrt(source, "vertical") == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("file\ttext\ttag\na\tDogs\tNNS\n", "line 1: expected one word .* table with a header"),
        ("<s>\nThe_AT cat_NN ran_VVD\n</s>\n", "line 2: expected one word .* word_tag"),
        ("EU NNP\nsaw VBD\nNew York NNP\n", "line 3: expected one word .* column 1 of 2"),
        ("1\tIt\n2\tran\n3\n", "line 3: expected one word a line, in column 2"),
        ("DT\tThe\nNN\tdog\nVBD\tran\n", "line 1: the words look like tags"),
    ],
)
def test_other_layouts_are_not_taken_for_one_token_a_line(source, message):
    result = run("tag", "--from", "vertical", stdin=source.encode())
    assert (result.status, result.out) == (1, "")
    assert re.search(f"standard input, {message}", result.err)


@pytest.mark.parametrize("fields", ["lemma,form,tag", "lemma,tag,form", "form,lemma,tag"])
def test_the_words_are_found_on_either_side_of_their_lemmas(tmp_path, fields):
    text, path = "Dogs bark. We ran.", tmp_path / "f.vrt"
    output_of("tag", text, "--fields", fields, "-o", path)
    assert output_of("tag", "-i", path) == output_of("tag", text)
    first = next(iter(wordclass.read_corpus(path)))
    assert list(first) == [("Dogs", "NNS"), ("bark", "VBP"), (".", ".")]


def test_a_skipped_name_that_no_input_has_gets_a_warning(tmp_path):
    (tmp_path / "a.xml").write_text("<p>Cats<note>no</note></p>")
    (tmp_path / "b.md").write_text("Dogs `no`")
    assert not run("tag", "-i", tmp_path, "--skip", "tei:note,CODE").err
    result = run("tag", "-i", tmp_path, "--skip", "note", "--skip", "cod")
    assert (result.status, "no element named cod\n" in result.err) == (0, True)
    options = "--from", "csv", "--column", "a", "--markup", "xml", "--skip", "x,y"
    assert "named y\n" in run("tag", *options, stdin=b"a\nCats<x/>\n").err


@pytest.mark.parametrize(
    "head", ['<?xml version="1.0" encoding="koi8-r"?>', "<META charset=koi8-r>"]
)
def test_a_decoding_error_names_the_declared_encoding(head):
    result = run("tag", "--from", "html", stdin=f"{head}<p>да</p>".encode("koi8-r"))
    assert (result.status, "declares to be koi8-r" in result.err) == (1, True)


def test_chunked_columns_that_are_read_as_text_get_a_warning():
    columns = b"He PRP B-NP\nsaw VBD B-VP\nthe DT B-NP\ndog NN I-NP\n"
    assert "tagged already (vertical)" in run("tag", stdin=columns).err


def test_given_tokens_are_tagged_as_words():
    words = ["I", "can't", "see", "New York", "\\u0041"]
    out = output_of("tag", "--from", "vertical", "--to", "jsonl", stdin="\n".join(words).encode())
    tokens = json.loads(out)["tokens"]
    assert [token["text"] for token in tokens] == words
    assert [token["tag"] for token in tokens] == wordclass.load().tag_words([*words[:4], "A"]).tags


@pytest.mark.parametrize("markup", ["xml", "html", "markdown", "srt"])
def test_any_vrt_is_well_formed_and_reads_back(markup, tmp_path):
    chance = random.Random(2)
    for _ in range(40):
        source = random_xml(chance) if markup == "xml" else soup(chance, markup)
        out = output_of("tag", "--from", markup, "--to", "vrt", stdin=source.encode())
        stream = Trickle(source.encode())
        stream.step = 3
        assert output_of("tag", "--from", markup, "--to", "vrt", stdin=stream) == out
        # What cwb-encode takes: one whole tag, or four columns.
        for line in out.splitlines():
            assert re.fullmatch(r'</?[\w.:-]+( [\w.:-]+="[^"<>]*")*/?>|[^<\t]+(\t[^\t]+){3}', line)
        root = ET.fromstring(f"<all>{out}</all>")
        found = [re.findall(r"^([^\t\n]+)\t", "".join(s.itertext()), re.M) for s in root.iter("s")]
        assert found == [each.forms for each in wordclass.tag(source, markup=markup).sentences]
        again = output_of("tag", "--from", "vertical", "--to", "vrt", stdin=out.encode())
        assert re.sub("\t.*", "", again) == re.sub("\t.*", "", out)
