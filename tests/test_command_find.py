import csv
import io
import json
import random
import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from unittest.mock import patch

import pytest
from command import output_of, run
from rich.cells import cell_len

import wordclass
from wordclass import files
from wordclass.cli.find import results

TALE = "An old man sat.\n\nHe met two wise\nold men, and a big dog.\n\n他在写论文。\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tale.txt").write_bytes(TALE.encode())


def records(*arguments, **options):
    lines = output_of("find", *arguments, "--to", "jsonl", **options).splitlines()
    return list(map(json.loads, lines))


def test_a_concordance_lines_up_its_matches():
    Path("第二.txt").write_bytes("café 很 old man\n".encode())
    lines = output_of(
        "find", 'ADJ+ [lemma="man"] | "论文"', "-i", "tale.txt", "第二.txt"
    ).splitlines()
    rows = [re.split("  +", line) for line in lines]
    assert rows[:3] == [
        ["tale.txt:1", "An", "old man", "sat ."],
        ["tale.txt:3", "He met two", "wise old men", ", and a big dog ."],
        ["tale.txt:6", "他 在 写", "论文", "。"],
    ]
    edges = {cell_len(line[: line.index(row[2])]) for line, row in zip(lines, rows, strict=True)}
    assert (len(lines), len(edges)) == (4, 1)


def test_context_is_whole_words_within_the_room():
    [found] = records('"men"', "--context", 8, "-i", "tale.txt")
    assert (found["left"], found["right"]) == ("wise old", ", and a")
    [found] = records('"论文"', "--context", 5, "-i", "tale.txt")
    assert found["left"] == "在 写"


def test_a_terminal_gets_colour_and_never_the_texts_own_codes(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    with patch.object(results, "is_on_screen", return_value=True):
        line = output_of("find", "NOUN", "--from", "tokens", "the dog \x1b[2Jbarks")
        assert "\x1b[1;31mdog\x1b[0m" in line and "\x1b[2J" not in line
        monkeypatch.setenv("NO_COLOR", "1")
        assert "\x1b" not in output_of("find", "NOUN", "a dog")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("threads", [1, 3])
def test_blocks_and_threads_change_nothing(monkeypatch, newline, threads):
    generator = random.Random(1)
    pieces = ["the old man ", "a dog ", "ran ", ". ", newline, newline * 2, "在北京", "😀 "]
    text = "".join(generator.choices(pieces, k=600))
    Path("long.txt").write_bytes(text.encode())
    monkeypatch.setattr(files, "_BLOCK", 50)
    matches = wordclass.tag(text).find("DET? ADJ* NOUN+")
    options = "DET? ADJ* NOUN+", "-i", "long.txt", "--threads", threads
    assert [(r["line"], r["start"], r["end"], r["match"]) for r in records(*options)] == [
        (1 + text.count(newline, 0, m.start), m.start, m.end, " ".join(m.forms)) for m in matches
    ]
    counts = Counter(" ".join(match.lemmas) for match in matches)
    expected = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    assert output_of("find", *options, "--count", "lemma") == "".join(
        f"{count}\t{words}\n" for words, count in expected
    )


@pytest.mark.parametrize("block", [1, 7, 1000])
@pytest.mark.parametrize("layout", ["text", "lines"])
def test_lines_are_counted_as_in_messages_whatever_their_ends(monkeypatch, block, layout):
    pieces = ["A dog ran.", "\n", "\r", "\r\n", "\r\r\n", " "]
    text = " ".join("".join(random.Random(seed).choices(pieces, k=9)) for seed in range(40))
    Path("mixed.txt").write_bytes(text.encode())
    monkeypatch.setattr(files, "_BLOCK", block)
    found = records('"dog"', "-i", "mixed.txt", "--from", layout)
    assert len(found) == text.count("dog")
    assert [r["line"] for r in found] == [1 + files.count_lines(text[: r["start"]]) for r in found]


def test_markup_stays_out_of_the_context_and_offsets_index_the_source():
    source = (
        "<doc>\n<note>old dogs</note><p>R&amp;D needs <hi>big</hi>\nid<b>eas</b> now.</p></doc>"
    )
    Path("a.xml").write_text(source, newline="")
    [found] = records("ADJ NOUN", "-i", "a.xml", "--skip", "note")
    assert (found["line"], found["match"], found["right"]) == (2, "big ideas", "now .")
    assert found["left"].startswith("R")
    assert source[found["start"] : found["end"]] == "big</hi>\nid<b>eas"


def test_given_words_are_searched_with_their_own_lines():
    output_of("tag", "-i", "tale.txt", "-o", "tale.conllu")
    [found] = records('"big" NOUN', "-i", "tale.conllu")
    assert "\tbig\t" in Path("tale.conllu").read_text("utf-8").splitlines()[found["line"] - 1]
    assert output_of("find", "NOUN", "--count", "word", stdin=b"dogs and dogs") == "2\tdogs\n"


CELLS = [("a good film", "  Bad.\n\nA long plot"), ("", "old"), ("men like it", "a big dog\r")]


@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
def test_a_tables_cells_are_searched_one_by_one(kind):
    rows = [{"title": title, "body": body, "body_tagged": ""} for title, body in CELLS]
    if kind == "parquet":
        import pandas

        pandas.DataFrame(rows).to_parquet("t.parquet")
    with Path(f"t.{kind}").open("a", newline="") as file:
        if kind == "csv":
            csv.writer(file).writerows([rows[0], (), *(row.values() for row in rows)])
        elif kind == "jsonl":
            file.writelines(f"{json.dumps(row)}\n\n" for row in rows)
    first, last = {"csv": (3, 7), "jsonl": (1, 5), "parquet": (1, 3)}[kind]
    options = "ADJ NOUN", "--column", "title", "--column", "body", "-i", f"t.{kind}"
    assert [(r["line"], r["column"], r["start"], r["match"]) for r in records(*options)] == [
        (first, "title", 2, "good film"),
        (first, "body", 10, "long plot"),
        (last, "body", 2, "big dog"),
    ]
    assert output_of("find", *options, f"t.{kind}").count(f"t.{kind}:{last}:body ") == 2


def test_cells_give_what_they_give_alone():
    generator = random.Random(2)
    pieces = ["  ", "\n", "\r", "\t", "He ran", " home", ".", '"', "govern-", "北京", "- a", "Dr."]
    cells = ["".join(generator.choices(pieces, k=generator.randrange(7))) for _ in range(400)]
    table = "".join(json.dumps({"a": cell}) + "\n" for cell in cells).encode()
    found = records("[]+", "--column", "a", "--from", "jsonl", "--fields", "tag", stdin=table)
    assert [(each["line"], each["start"], each["end"], each["tag"]) for each in found] == [
        (line, sentence.start, sentence.end, " ".join(sentence.tags))
        for line, cell in enumerate(cells, 1)
        for sentence in wordclass.tag(cell).sentences
    ]


def test_a_column_may_hold_markup():
    table = b'{"a": null}\n{"a": "<p>A <i>big</i> dog</p>"}\n'
    [found] = records(
        "ADJ NOUN", "--column", "a", "--from", "jsonl", "--markup", "html", stdin=table
    )
    assert (found["line"], found["start"], found["match"]) == (2, 8, "big dog")


def test_a_spreadsheet_gets_text():
    options = "find", '"=.*"', "--from", "tokens", '@a "b" =SUM(A1) +c', "--to", "tsv"
    assert list(csv.reader(io.StringIO(output_of(*options)), delimiter="\t")) == [
        ["file", "line", "start", "end", "left", "match", "right"],
        ["text", "1", "7", "15", '\'@a "b"', "'=SUM(A1)", "'+c"],
    ]
    assert output_of(*options, "--count", "form") == "count\tform\n1\t'=SUM(A1)\n"
    assert records("NOUN", "dogs", "--count", "pos") == [{"count": 1, "tag": "NNS"}]


@pytest.mark.parametrize("options", [(), ("--count", "form")])
def test_a_page_shows_text_as_text(options, monkeypatch):
    monkeypatch.setattr(results, "_ROWS_ON_PAGE", 2)
    text = "<script>a</script> <script>a</script> <img> <u>"
    output_of("find", '"<.*>"', "--from", "tokens", text, "--html", "p.html", *options)
    page, tags, shown = Path("p.html").read_text("utf-8"), [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), shown.append
    parser.feed(page)
    assert "<script>a</script>" in shown and "script" not in tags and tags.count("tr") == 2
    assert "4 matches" in page and "The first 2 are shown" in page
    assert re.findall(r'"width: ([\d.]+)%', page) == (["100.0", "50.0"] if options else [])


def test_a_folder_run_goes_on_past_a_bad_file():
    Path("bad.xml").write_text("<a>a big dog</b>")
    status, out, err = run("find", "ADJ NOUN", "-i", ".", "--count", "lemma")
    assert (status, out) == (1, "2\told man\n1\tbig dog\n")
    assert "bad.xml, line 1" in err


@pytest.mark.parametrize(
    ("pattern", "found"),
    [
        ('"don’t"', "do n’t"),
        ("\"can't|won't\"", "ca n’t"),
        ('"\'s"', "’s"),
        ('"IN THE"%c', "in the"),
        ('"Mr. Lee"', "Mr. Lee"),
        ('[lemma="give up"]', "gave up"),
        ('[multiword="don\'t"]', "do"),
        ('"经济体制"', "经济 体制"),
        ("a VERB", "a"),
    ],
)
def test_when_nothing_matches_the_hint_is_a_pattern_that_does(pattern, found):
    text = "I don’t and can’t. Mr. Lee’s son gave up a job in the end.\n\n深化经济体制改革。"
    status, out, err = run("find", pattern, text)
    assert (status, out, err.count("\n")) == (0, "", 1)
    meant = re.split("so try |the word is ", err.strip())[1]
    assert records(meant, text)[0]["match"] == found


@pytest.mark.parametrize("pattern", ['"cat"', '"c.t"', '"x y.*"', '"dog" | "in the"', '"n[\'’]t"'])
def test_there_is_no_hint_without_cause(pattern):
    assert run("find", pattern, "a dog")[::2] == (0, "")


def test_a_token_whose_words_share_a_span_is_shown_once():
    words = ["1\tva\t_\tVERB", "2-3\tau\t_\t_", "2\tà\t_\tADP", "3\tle\t_\tDET", "4\tport\t_\tNOUN"]
    sentence = "".join(word + "\t_" * 6 + "\n" for word in words)
    Path("fr.conllu").write_text(f"# text = va au port\n{sentence}\n" * 30, encoding="utf-8")
    assert run("train", "fr.conllu", "-o", "fr.wcm").status == 0
    given = "va au port", "--model", "fr.wcm"
    for pattern in ("ADP DET NOUN", "DET NOUN"):
        assert output_of("find", pattern, *given, "--count", "text") == "1\tau port\n"
    [found] = records("VERB ADP", *given, "--fields", "text,multiword")
    assert (found["match"], found["text"], found["multiword"]) == ("va à", "va au", "_ au")
    assert 'try "à" "le"' in run("find", '"au"', *given)[2]


def test_dictionaries_and_models_apply():
    Path("d.txt").write_text("big dog\tPET\n")
    [found] = records("PET", "-i", "tale.txt", "--dictionary", "d.txt")
    assert found["match"] == "big dog"
    assert output_of("find", "NOUN", "ran", "-o", "out.tsv") == ""
    assert Path("out.tsv").read_text().startswith("file\tline\t")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["NUON", "-i", "tale.txt"], "did you mean NOUN"),
        (["ns", "--model", "en"], "the model has no tag 'ns'"),
        (["NOUN", "--count", "lema"], "did you mean lemma"),
        (["NOUN", "--count", ""], "no text field"),
        (["NOUN", "--count", "feats", "--model", "zh"], "the model gives no feats"),
        (["NOUN", "--count", "form", "--context", "5"], "not for --count"),
        (["NOUN", "--fields", "lemma"], "tsv or jsonl"),
        (["NOUN", "--context", "-1"], "from 0"),
        (["NOUN", "-o", "a.csv"], "name the output"),
        (["NOUN", "-i", "tale.txt", "-o", "."], "is a folder"),
        (["NOUN", "-i", "tale.txt", "--html", "tale.txt"], "both an input and an output"),
        (["NOUN", "-o", "a", "--html", "a"], "the same file"),
        (["NOUN", "text", "-i", "tale.txt"], "either TEXT or -i"),
        ([], "PATTERN"),
        (["-i", "tale.txt", "ADJ NOUN"], "-i took 'ADJ NOUN' as a file"),
    ],
)
def test_bad_usage(options, message):
    status, out, err = run("find", *options)
    assert (status, out) == (2, "")
    assert message in err
    assert Path("tale.txt").read_bytes() == TALE.encode()
