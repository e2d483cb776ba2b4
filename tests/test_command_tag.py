"""``wordclass tag`` on text, files and folders."""

import bz2
import gzip
import io
import json
import lzma
import random
import re
from pathlib import Path

import pytest
from command import output_of, run

import wordclass
from wordclass.cli.tag import blocks

ENGLISH = "Dr. Lee doesn't sing.  She paid $3.50,\nand left!\n\nA second paragraph.\n"
CONLLU = (
    "# sent_id = 1\n# text = Don't go\n"
    "1-2\tDon't\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\tDo\tdo\t{}\t{}\tMood=Imp\t3\taux\t_\t_\n"
    "2\tn't\tnot\t{}\t{}\t_\t3\tadvmod\t_\t_\n"
    "3\tgo\tgo\t{}\t{}\t_\t0\troot\t_\tNote=1\n\n"
)
UNTAGGED = CONLLU.format(*"______")
FORMATS = ["slash", "conllu", "jsonl", "vertical", "tsv"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, contents):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def slash(text):
    return "".join(f"{sentence}\n" for sentence in wordclass.tag(text).sentences)


def files_under(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in found)


class Trickle(io.RawIOBase):
    """A pipe that gives its bytes in pieces of random sizes."""

    def __init__(self, data, seed, most):
        self.data, self.random, self.most = io.BytesIO(data), random.Random(seed), most

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[: self.random.randint(1, self.most)])


def jumble(seed, count):
    chance = random.Random(seed)
    pieces = [
        *ENGLISH.split(),
        *["morning. Then", ".", "?", '"', "今天天气很好。", "我们去北京", "😀"],
    ]
    gaps = [" "] * 30 + ["\n", "\n", "\r\n", "\n\n", "\r\n\r\n", "\n  ", "\n \n", "\r", "\u2029"]
    return "".join(chance.choice(pieces) + chance.choice(gaps) for _ in range(count))


def test_text_a_file_and_standard_input_agree_with_the_library():
    expected = slash(ENGLISH)

    assert output_of("tag", ENGLISH) == expected
    assert output_of("tag", "-i", write("a.txt", ENGLISH)) == expected
    assert output_of("tag", stdin=ENGLISH.encode()) == expected
    assert output_of("tag", "-i", "-", "-o", "-", stdin=ENGLISH.encode()) == expected


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("layout", "contents", "sentences"),
    [
        ("text", "Don't go. It is\nlate.", [["Do", "n't", "go", "."], ["It", "is", "late", "."]]),
        ("lines", "Don't go. Stay\n\nHi", [["Do", "n't", "go", ".", "Stay"], ["Hi"]]),
        ("tokens", "Don't\tgo.  =x\r\n\r\nHi", [["Don't", "go.", "=x"], ["Hi"]]),
        ("conllu", UNTAGGED, [["Do", "n't", "go"]]),
    ],
)  # fmt: skip
def test_every_input_format_with_every_output_format(layout, contents, sentences, format):
    output_of("tag", "-i", write("in", contents), "--from", layout, "--to", format, "-o", "out")

    tagger = wordclass.load()
    expected = [list(zip(words, tagger.tag_words(words).tags, strict=True)) for words in sentences]
    assert list(wordclass.read_corpus("out")) == expected


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("slash", "NUM/1\\u002F20/0 NOUN/dogs/5\n"),
        ("vertical", "NUM\t1/20\t0\nNOUN\tdogs\t5\n\n"),
        ("tsv", "upos\tform\tstart\nNUM\t'1/20\t0\nNOUN\tdogs\t5\n"),
        (
            "jsonl",
            '{"file":"text","sentence":1,"model":"en","tokens":[{"upos":"NUM","form":"1/20",'
            '"start":0},{"upos":"NOUN","form":"dogs","start":5}]}\n',
        ),
    ],
)
def test_fields_are_chosen_and_ordered(format, expected):
    assert output_of("tag", "1/20 dogs", "--to", format, "--fields", "upos, form,start") == expected


def test_a_tsv_of_chosen_fields_reads_back():
    output_of("tag", ENGLISH, "--fields", "sentence,form,upos", "-o", "a.tsv")

    sentences = wordclass.tag(ENGLISH).sentences
    assert list(wordclass.read_corpus("a.tsv")) == [
        list(zip(each.words, each.upos, strict=True)) for each in sentences
    ]


def test_fields_name_the_conllu_columns_to_replace():
    shown = output_of("tag", "-i", write("a.conllu", UNTAGGED), "--to", "conllu", "--fields", "tag")

    assert shown == CONLLU.format("_", "VB", "_", "RB", "_", "VB")


def test_suffixes_choose_the_formats_and_retagging_changes_only_tags():
    doc = wordclass.load().tag_words(["Do", "n't", "go"])
    expected = CONLLU.format(*[tag for token in doc for tag in (token.upos, token.tag)])

    output_of("tag", "-i", write("a.conllu", UNTAGGED), "-o", "b.conllu")
    output_of("tag", "-i", "a.conllu", "-o", "c.conllu", "--to", "slash")

    assert Path("b.conllu").read_bytes().decode() == expected
    assert Path("c.conllu").read_text() == f"{doc}\n"


@pytest.mark.parametrize("cut", [1, 2])
def test_conllu_files_without_a_last_blank_line_do_not_run_together(cut):
    whole = output_of("tag", "-i", write("b.conllu", UNTAGGED), "--to", "conllu")
    write("a.conllu", UNTAGGED[:-cut])

    assert output_of("tag", "-i", "a.conllu", "b.conllu", "--to", "conllu") == 2 * whole


@pytest.mark.parametrize("suffix, library", [(".gz", gzip), (".bz2", bz2), (".xz", lzma)])
def test_compression_follows_the_suffix(suffix, library):
    write(f"a.txt{suffix}", library.compress(ENGLISH.encode()))

    output_of("tag", "-i", f"a.txt{suffix}", "-o", f"b.txt{suffix}")

    assert library.decompress(Path(f"b.txt{suffix}").read_bytes()).decode() == slash(ENGLISH)


def test_several_files_share_one_header_and_number_their_own_sentences():
    write("a.txt", "Yes.\n\nNo.")
    write("b.txt", "Maybe")

    rows = output_of("tag", "-i", "a.txt", "-i", "b.txt", "-i", "a.txt", "--to", "tsv").splitlines()

    places = [" ".join(row.split("\t")[:2]) for row in rows]
    assert list(dict.fromkeys(places)) == [
        *["file sentence", "a.txt 1", "a.txt 2", "b.txt 1", "a.txt 3", "a.txt 4"]
    ]
    assert places.count("file sentence") == 1


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("layout", ["text", "lines", "tokens"])
def test_results_do_not_depend_on_how_the_input_arrives_or_on_threads(layout, seed):
    text = jumble(seed, 1500)
    doc = wordclass.load().tag_block(text, layout)
    expected = [
        (number, [(token.text, token.tag, token.start, token.end) for token in sentence])
        for number, sentence in enumerate(doc.sentences, 1)
    ]
    if layout != "text":
        sentences = (tokens for _, tokens in expected)
        lines = re.findall(r"(.*?)(?:\r{0,2}\n|\r)|(.+)", text)
        expected = [
            (number, next(sentences) if "".join(line).strip() else [])
            for number, line in enumerate(lines, 1)
        ]
    pipe = Trickle(f"\ufeff{text}".encode(), seed, most=3 * 7**seed)

    lines = run("tag", "--from", layout, "--to", "jsonl", "--threads", seed + 1, stdin=pipe).out

    assert [
        (row["sentence"], [(t["text"], t["tag"], t["start"], t["end"]) for t in row["tokens"]])
        for row in map(json.loads, lines.split("\n")[:-1])
    ] == expected


def test_conllu_output_is_the_same_however_the_input_arrives():
    data = jumble(9, 1500).encode()

    in_pieces = run("tag", "--to", "conllu", stdin=Trickle(data, 0, most=40)).out

    assert in_pieces == run("tag", "--to", "conllu", stdin=data).out


@pytest.mark.parametrize("sentence", ["The cat sat on it. ", "我们去北京。", "no stop here\n"])
def test_a_paragraph_with_no_end_comes_in_pieces_that_agree_with_the_whole(sentence):
    text = sentence * (300_000 // len(sentence))
    pieces = [text[start : start + 9973] for start in range(0, len(text), 9973)]

    parts = list(blocks.paragraph_blocks(pieces, "text"))

    assert "".join(parts) == text
    assert max(map(len, parts)) < 150_000
    assert "".join(map(slash, parts)) == slash(text)


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_a_sentence_past_the_limit_is_ended_at_white_space(size, monkeypatch):
    monkeypatch.setattr(blocks, "LONGEST_SENTENCE", 20)
    text = "\n\n" + "abcdefg " * 7 + "\n\nend"
    pieces = [text[start : start + size] for start in range(0, len(text), size)]

    counts = [len(part.split()) for part in blocks.paragraph_blocks(pieces, "text")]

    assert [count for count in counts if count] == [3, 3, 1, 1]


def test_a_word_past_the_limit_is_refused_before_the_input_ends(monkeypatch):
    monkeypatch.setattr(blocks, "MAX_LINE", 100)
    pieces = iter(["x" * 10] * 50)

    with pytest.raises(wordclass.DataError, match=r"big\.txt.*limit of 100"):
        list(blocks.paragraph_blocks(pieces, "big.txt"))
    assert len(list(pieces)) == 39


def test_a_folder_goes_to_a_folder_without_hidden_files_or_its_own_output():
    for name in ["a.txt", "a.md", "b.txt", "ch.2", "deep/c.txt", ".notes", ".git/d.txt"]:
        write(f"in/{name}", f"This is {name}")
    write("in/e.txt.gz", gzip.compress(b"Hello"))

    for _ in range(2):
        output_of("tag", "-i", "in", "-o", "in/out", "--to", "tsv")

    assert files_under("in/out") == [
        *["a.md.tsv", "a.txt.tsv", "b.tsv", "ch.2.tsv", "deep/c.tsv", "e.tsv"]
    ]
    alone = output_of("tag", "-i", Path("in/deep/c.txt"), "--to", "tsv")
    assert Path("in/out/deep/c.tsv").read_text() == alone


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*.txt", ["B.txt", "a.txt", "deep/c.txt"]),
        ("deep/*", ["deep/c.txt", "deep/d.txt"]),
        ("**/a.*", ["a.txt"]),
        ("deep\\*.txt", ["deep/c.txt"]),
    ],
)
def test_glob_picks_files(pattern, expected):
    for name in ["a.txt", "B.TXT", "deep/c.txt", "deep/d.md", "data.md"]:
        write(f"in/{name}", "Hello")

    output_of("tag", "-i", "in", "-o", "out", "--glob", pattern)

    assert files_under("out") == expected


def test_a_folder_run_goes_on_past_bad_files_and_lists_them():
    write("in/a.txt", b"Caf\xe9")
    write("in/b.conllu", "1\tword\n")
    write("in/c.gz", "not compressed")
    write("in/d.txt", ENGLISH)
    write("out/a.txt", "old")

    to_folder, to_stream = run("tag", "-i", "in", "-o", "out"), run("tag", "-i", "in")

    for result in (to_folder, to_stream):
        heading, *faults = result.err.splitlines()
        assert (result.status, heading) == (1, "wordclass: error: 3 files were not tagged:")
        for place in ["a.txt, line 1", "b.conllu, line 1", "c.gz"]:
            assert sum(place in fault for fault in faults) == 1
    assert files_under("out") == ["a.txt", "d.txt"]
    assert Path("out/a.txt").read_text() == "old"
    assert Path("out/d.txt").read_text() == to_stream.out == slash(ENGLISH)


def test_a_failed_folder_run_keeps_an_old_single_output():
    write("in/a.txt", b"Caf\xe9")
    write("in/b.txt", ENGLISH)
    write("all.tsv", "old")

    again, first = run("tag", "-i", "in", "-o", "all.tsv"), run("tag", "-i", "in", "-o", "new.txt")

    assert again.status == first.status == 1
    assert "so all.tsv is left as it was" in again.err
    assert Path("all.tsv").read_text() == "old"
    assert Path("new.txt").read_text() == slash(ENGLISH)
    assert files_under(".") == ["all.tsv", "in/a.txt", "in/b.txt", "new.txt"]


@pytest.mark.parametrize("names", [("a.txt", "A.txt"), ("é.txt", "e\u0301.txt"), ("a", "a")])
def test_targets_that_some_system_takes_for_one_file_are_refused(names):
    inputs = [write(f"{folder}/{name}", "Hi") for folder, name in zip("fg", names, strict=True)]

    result = run("tag", "-i", *inputs, "-o", "o/")

    assert result.status == 2
    assert "would be written to the same file" in result.err
    assert not Path("o").exists()


@pytest.mark.parametrize("format", ["conllu", "jsonl", "tsv"])
def test_a_corrected_output_among_the_inputs_is_never_overwritten(format):
    write("in/my notes.txt", ENGLISH)
    output_of("tag", "-i", "in", "-o", "in", "--to", format)
    output = Path(f"in/my notes.{format}")
    corrected = output.read_bytes().replace(b"NNP", b"NN")
    output.write_bytes(corrected)

    run("tag", "-i", "in", "-o", "in", "--to", format)

    assert output.read_bytes() == corrected
    output_of("tag", "-i", "in", "--glob", "*.txt", "-o", "in", "--to", format)
    assert output.read_bytes() != corrected


def test_a_treebank_beside_its_text_is_not_taken_for_output():
    write("in/a.txt", ENGLISH)
    write("in/a.conllu", UNTAGGED)

    output_of("tag", "-i", "in", "-o", "in", "--to", "conllu")

    assert Path("in/a.conllu").read_text() == UNTAGGED


@pytest.mark.parametrize("contents", [CONLLU.format(*["X", "FW"] * 3), ""])
def test_a_tagged_file_in_the_input_folder_is_not_taken_for_an_earlier_output(contents):
    write("data/a.txt", ENGLISH)
    write("data/gold.conllu", contents)

    result = run("tag", "-i", "data", "-o", "data/gold.conllu")

    assert result.status == 2
    assert Path("data/gold.conllu").read_bytes() == contents.encode()


def test_wildcards_are_expanded_where_the_shell_left_them():
    for name in ["b[1].txt", "a.txt", "c.md"]:
        write(name, name[0])

    assert output_of("tag", "-i", "*.txt", "-i", "b[1].*") == slash("a") + 2 * slash("b")
    assert "cannot read *.doc" in run("tag", "-i", "*.doc").err


@pytest.mark.parametrize("layout", ["lines", "tokens"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_line_aligned_files_stay_aligned(layout, end):
    lines = ["", "Birds sing", " ", "", "Hi", "", "\t"]
    start = ["tag", "-i", write("a.txt", end.join(lines)), "--from", layout]

    assert output_of(*start).split("\n")[:-1] == [str(wordclass.tag(line)) for line in lines]
    rows = list(map(json.loads, output_of(*start, "--to", "jsonl").splitlines()))
    assert [[token["text"] for token in row["tokens"]] for row in rows] == list(
        map(str.split, lines)
    )
    assert [row["sentence"] for row in rows] == [1, 2, 3, 4, 5, 6, 7]
    assert re.findall("txt-(.)", output_of(*start, "--to", "conllu")) == ["2", "5"]
    assert output_of("tag", "--from", layout, stdin=2 * end.encode()) == "\n\n"


@pytest.mark.parametrize("threads", [1, 2])
def test_a_huge_line_is_written_whole_between_its_neighbours(threads):
    lines = ["Hi", "dogs bark " * 150_000, "", "Bye"]
    path = write("a.txt", "\n".join(lines))

    shown = output_of("tag", "-i", path, "--from", "lines", "--threads", threads).splitlines()

    assert shown == [str(wordclass.load().tag_block(line, "lines")) for line in lines]


@pytest.mark.parametrize(
    "arguments",
    [
        "-i in/a.txt -o in/a.txt",
        "-i in/a.txt -o in/../in/a.txt",
        "-i in/a.txt -o link.txt",
        "-i in/a.txt -o in",
        "-i in -o in",
        "-i in -o in/a.txt",
        "Hello --dictionary in/a.txt -o in/a.txt",
    ],
)
def test_an_output_that_is_an_input_is_refused(arguments):
    write("in/a.txt", ENGLISH)
    Path("link.txt").hardlink_to("in/a.txt")

    result = run("tag", *arguments.split())

    assert result.status == 2
    assert "both an input and an output" in result.err
    assert Path("in/a.txt").read_bytes() == ENGLISH.encode()


@pytest.mark.parametrize("threads", [1, 3])
def test_bad_input_halfway_leaves_the_old_output(threads):
    write("a.txt", b"Fine words.\n\n" * 60_000 + b"\xff")
    write("out.txt", "old")

    result = run("tag", "-i", "a.txt", "-o", "out.txt", "--threads", threads)

    assert result.status == 1
    assert "a.txt, line 120001, column 1" in result.err
    assert "--encoding" in result.err
    assert files_under(".") == ["a.txt", "out.txt"]
    assert Path("out.txt").read_text() == "old"


def test_a_fault_that_a_thread_finds_stops_the_output_there():
    good = UNTAGGED * 200
    pipe = Trickle((good + "1\tbroken\n\n" + good).encode(), 0, most=300)

    result = run("tag", "--from", "conllu", "--threads", 4, stdin=pipe)

    assert result.status == 1
    assert f"line {good.count(chr(10)) + 1}:" in result.err
    assert 195 <= result.out.count("\n") <= 200


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_the_text_and_the_dictionary_each_have_their_own_encoding(encoding):
    write("a.txt", "我们研究云原生。".encode(encoding))
    write("terms.txt", "云原生 term\n".encode(encoding))
    write("utf8.txt", "云原生 term\n")
    start = ["tag", "-i", "a.txt", "--encoding", encoding, "--dictionary"]

    assert " 云原生/term " in output_of(*start, "utf8.txt")
    assert " 云原生/term " in output_of(*start, "terms.txt", "--dictionary-encoding", encoding)
    assert "with --dictionary-encoding" in run(*start, "terms.txt").err


@pytest.mark.parametrize("command", ["tag", "explain"])
def test_dictionaries_add_up(command):
    write("a.txt", "ice cream\tfood\nNew York\told\n")
    write("b.txt", "New York\tplace\n")

    shown = output_of(
        command, "ice cream in New York", *["--dictionary", "a.txt", "--dictionary", "b.txt"]
    )

    assert ("food" in shown, "place" in shown, "old" in shown) == (True, True, False)


@pytest.mark.parametrize("format", FORMATS)
def test_tagged_input_gets_one_warning(format):
    write("a", output_of("tag", ENGLISH, "--to", format))

    result = run("tag", "-i", "a", "a")

    assert result.status == 0
    assert result.err.count("warning: a seems to be tagged already") == 1


@pytest.mark.parametrize(
    "text",
    [
        "Мы живём в большом городе.",
        "わたしはきのうともだちとあそびました。",
    ],
)
def test_an_unseen_script_gets_one_warning(text):
    result = run("tag", "-i", write("a.txt", f"{text}\n\n" * 300), "a.txt")

    assert result.status == 0
    assert result.err.count("\n") == result.err.count("a.txt is in another language") == 1


def test_text_from_an_ascii_locale_is_read_as_utf_8():
    assert output_of("tag", "Café".encode().decode("ascii", "surrogateescape")) == slash("Café")


def test_rare_words_get_no_warning():
    output_of("tag", "Apixaban, rivaroxaban, edoxaban, dabigatran, betrixaban, fondaparinux, "
              "enoxaparin, argatroban and bivalirudin are anticoagulants.")  # fmt: skip


@pytest.mark.parametrize("arguments", [["-i"], ["Hi"], ["Hi", "--model"]])
def test_a_name_cannot_steer_the_terminal(arguments):
    message = run("tag", *arguments, "a\x1b[2J\x9b.txt").err

    assert "a\\x1b[2J\\x9b.txt" in message


def test_a_foreign_name_gets_no_warning():
    assert "Москва/X" in output_of("tag", "The sign at the station said Москва in large letters.")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("Hello -i a.txt", 2, "either TEXT or -i"),
        ("-i a.txt --threads 0", 2, "threads"),
        ("-i a.txt --encoding klingon", 2, "unknown encoding"),
        ("-i a.txt --glob *.txt", 2, "no folder"),
        ("-i a.txt --force-dictionary", 2, "need --dictionary"),
        ("-i a.txt --from csv", 2, "needs --column"),
        ("Hi --fields text,colour", 2, "no field 'colour'"),
        ("Hi --fields tag,tag", 2, "named twice"),
        ("Hi --fields file", 2, "no field 'file'"),
        ("Hi --fields start --to conllu", 2, "the columns to fill"),
        ("-i a.txt --from conllu --to conllu --fields start", 2, "columns to fill or replace"),
        ("Hi --model en --model zh", 2, "given twice"),
        ("-i a.txt --quoting none", 2, "needs --column"),
        ("Hi --encoding gbk --dictionary a.txt", 2, "not for TEXT"),
        ("-i a.txt -o b.csv", 2, "name it .tsv"),
        ("-i a.txt -o b.XLSX --to tsv", 2, ".xlsx files cannot be written"),
        ("-i a.txt -o b.json", 2, "--to jsonl"),
        ("Time flies", 2, "put quotes around"),
        ("-i a.txt --to xml", 2, "invalid choice"),
        ("Hello -o .", 2, "is a folder"),
        ("-i a.txt missing.txt --to tsv", 1, "cannot read missing.txt"),
        ("-i . --glob *.doc", 1, "no files that match *.doc"),
        ("-i a.txt -o nowhere/b.txt", 1, "cannot write nowhere/b.txt"),
        ("-i a.txt --model a.txt", 1, "not a wordclass model"),
        ("-i a.txt --model fr", 1, "no model file fr"),
        ("-i a.txt --dictionary missing.txt", 1, "cannot read missing.txt"),
        ("Caf\udce9", 2, "not valid"),
    ],
)
def test_a_fault_is_one_message_and_a_status(arguments, status, message):
    write("a.txt", ENGLISH)

    result = run("tag", *arguments.split())

    assert (result.status, result.out) == (status, "")
    assert message in result.err


@pytest.mark.parametrize("contents", [b"", b"\xef\xbb\xbf", b" \n\n"])
def test_empty_input_gives_empty_output(contents):
    assert output_of("tag", stdin=contents) == ""
    assert output_of("tag", "--to", "tsv", stdin=contents).count("\n") == 1
