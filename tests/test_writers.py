import csv
import io
import json
import random
import unicodedata
from urllib.parse import unquote

import pytest
from udtools import Validator

from wordclass.doc import doc_from_tokens
from wordclass.errors import UsageError
from wordclass.readers.corpus import as_corpus
from wordclass.writers.escaping import escaped
from wordclass.writers.formats import FORMATS, Writer, format_of

AWKWARD = [
    *("New York", "a  b", "a\tb", "a\r\nb", "a\xa0b", "a\u2028b", "a\u3000b", "\0", "\ufeffa"),
    *("/", "//", "1/2", "a/n]", "[a", "[", "]", "b/n]nt", "19980101-01-001-001", "_", "|", "#"),
    *("\\", "C:\\users", "\\u0020", "\\u", '"', '"a"', 'a"b', "'", "''", "'s", "'=a", "'90", ","),
    *("=cmd()", "+1", "-", "@a", "007", "1e5", "TRUE", "1", "12345678901234", "1\t2", "{", "}"),
    *("e\u0301", "\u212b", "\U0002f800", "😀", "\ud800", "词", "word", "sentence", "tag", "é"),
    *("SpaceAfter=No", "ExactForm=a", "a\u0301 SpaceAfter=No", '{"tokens":', "%(tag)s", "<tag>"),
    *("\ufffd", '""""'),
]
TAGS = [
    "NN",
    "''",
    "-LRB-",
    "a/b",
    "my tag",
    "_",
    "NOUN|x",
    "n]nt",
    "}",
    "=A",
    "名",
    '"x"',
    "e\u0301",
]


def doc_of(sentences, gap=" "):
    """From lists of (word, tag, upos)."""
    text, spans = "", []
    for sentence in sentences:
        spans.append([])
        for word, tag, upos in sentence:
            spans[-1].append((len(text), len(text) + len(word), tag, upos, 0.5))
            text += word + gap
    return doc_from_tokens(text, spans, model="m")


def written(name, doc, **place):
    writer = Writer(name)
    return writer.header + writer.render(doc, **place)


def random_sentences(seed):
    generator = random.Random(seed)

    def token():
        word = "".join(generator.choices(AWKWARD, k=generator.choice([1, 1, 2])))
        return word, generator.choice(TAGS), "NOUN"

    return [[token() for _ in range(generator.randint(1, 6))] for _ in range(1 + seed % 4)]


def pairs(sentences):
    return [[(word, tag) for word, tag, _ in sentence] for sentence in sentences]


SMALL = doc_from_tokens(
    "Hi,\nyou! 好",
    [
        [(0, 2, "UH", "INTJ", 1), (2, 3, ",", "PUNCT", 0.98762), (4, 7, "PRP", "PRON", 0)],
        [(7, 8, "SYM", "SYM", 0.25)],
    ],
    model="en",
)
EXPECTED = {
    "slash": "Hi/UH ,/, you/PRP\n!/SYM\n",
    "vertical": "Hi\tUH\n,\t,\nyou\tPRP\n\n!\tSYM\n\n",
    "tsv": "file\tsentence\ttext\ttag\tupos\tconfidence\tstart\tend\tmodel\tform\n"
    "d/a b\t9\tHi\tUH\tINTJ\t1.0000\t97\t99\ten\tHi\n"
    "d/a b\t9\t,\t,\tPUNCT\t0.9876\t99\t100\ten\t,\n"
    "d/a b\t9\tyou\tPRP\tPRON\t0.0000\t101\t104\ten\tyou\n"
    "d/a b\t10\t!\tSYM\tSYM\t0.2500\t104\t105\ten\t!\n",
    "conllu": "# sent_id = d%2Fa%20b-9\n# text = Hi, you\n"
    "1\tHi\t_\tINTJ\tUH\t_\t_\t_\t_\tSpaceAfter=No\n"
    "2\t,\t_\tPUNCT\t,\t_\t_\t_\t_\t_\n"
    "3\tyou\t_\tPRON\tPRP\t_\t_\t_\t_\tSpaceAfter=No\n\n"
    "# sent_id = d%2Fa%20b-10\n# text = !\n1\t!\t_\tSYM\tSYM\t_\t_\t_\t_\t_\n\n",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_format_looks_as_documented(name):
    text = written(name, SMALL, file="d/a b", offset=97, first_sentence=9).decode()
    assert text == EXPECTED[name]


@pytest.mark.parametrize("offset", [0, 4, 95, 995, 1995, 10**12 - 5])
def test_jsonl_has_everything(offset):
    lines = written("jsonl", SMALL[2:], file='"a"\\', offset=offset).splitlines()
    token = {"text": "you", "tag": "PRP", "upos": "PRON", "confidence": 0.0}
    assert len(lines) == 2
    assert json.loads(lines[0]) == {
        "file": '"a"\\',
        "sentence": 1,
        "model": "en",
        "tokens": [token | {"start": offset + 4, "end": offset + 7}],
    }


@pytest.mark.parametrize("name", FORMATS)
def test_whatever_is_written_is_read_back(tmp_path, name):
    alone = [[[(word, "NN", "NOUN")]] for word in AWKWARD]
    for sentences in [*alone, *map(random_sentences, range(60))]:
        (tmp_path / "out").write_bytes(written(name, doc_of(sentences), file="a"))
        assert list(as_corpus(tmp_path / "out")) == pairs(sentences)
        (tmp_path / "out").unlink()


@pytest.mark.parametrize("name", FORMATS)
def test_long_words_and_empty_docs(tmp_path, name):
    sentences = [[('"\t\ud800' * 50_000 + "a", "NN", "NOUN")] * 2]
    (tmp_path / "out").write_bytes(written(name, doc_of(sentences), file="f" * 5000))
    assert list(as_corpus(tmp_path / "out")) == pairs(sentences)
    assert Writer(name).render(doc_of([])) == b""


@pytest.mark.parametrize("name", FORMATS)
def test_a_lone_sentence_with_a_stop_inside_stays_one(tmp_path, name):
    sentences = [[("No", "NN", "NOUN"), (".", ".", "PUNCT"), ("5", "CD", "NUM")]]
    (tmp_path / "out").write_bytes(written(name, doc_of(sentences)))
    assert list(as_corpus(tmp_path / "out")) == pairs(sentences)


@pytest.mark.parametrize("name", ["conllu", "jsonl", "tsv"])
def test_a_model_with_universal_tags_has_one_column(tmp_path, name):
    doc = doc_of([[("好", "ADJ", "ADJ"), ("%", "SYM", "SYM")]])
    (tmp_path / "out").write_bytes(written(name, doc))
    assert as_corpus(tmp_path / "out").tag_pairs == [("ADJ", None), ("SYM", None)]


@pytest.mark.parametrize("delimiter", "\t,;")
def test_a_table_that_a_spreadsheet_sorted_is_the_same_corpus(tmp_path, delimiter):
    first, second = random_sentences(7) * 3, random_sentences(11)
    data = written("tsv", doc_of(first), file="a") + Writer("tsv").render(doc_of(second), file="b")
    header, *rows = csv.reader(io.StringIO(data.decode()), delimiter="\t")
    assert len(rows) == sum(map(len, first + second))
    assert not any(cell != "-" and cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    random.Random(0).shuffle(rows)
    with (tmp_path / "sorted").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([header, *rows])
    assert list(as_corpus(tmp_path / "sorted")) == pairs(first + second)


@pytest.mark.parametrize(
    ("word", "cell"),
    [
        *[
            (word, word)
            for word in ("'s", "1998", "0", "1998年", "B2", "-", "...", "a b", "C:\\Users")
        ],
        *[
            (word, "'" + word)
            for word in ("=A1", "007", "3.50", "1/2", "1e5", "5%", "true", "-x", "'-")
        ],
        ('"', '""""'),
    ],
)
def test_only_cells_that_a_spreadsheet_would_change_are_guarded(word, cell):
    assert Writer("tsv").render(doc_of([[(word, "N", "X")]])).decode().split("\t")[2] == cell


@pytest.mark.parametrize("gap", [" ", "", "\n\t"])
def test_conllu_passes_the_official_validator(tmp_path, gap):
    sentences = [sentence for seed in range(60) for sentence in random_sentences(seed)]
    data = written("conllu", doc_of(sentences, gap), file="my dir/a.txt")
    assert unicodedata.is_normalized("NFC", data.decode())
    (tmp_path / "out").write_bytes(data)
    assert complaints(tmp_path / "out", level=1) == ""
    # From level 2 on it wants a tree, which is the only thing that is added here.
    rows = [line.split("\t") for line in data.decode().split("\n")]
    for row in rows:
        if len(row) == 10:
            row[6:8] = ("0", "root") if row[0] == "1" else ("1", "dep")
    (tmp_path / "out").write_bytes("\n".join(map("\t".join, rows)).encode())
    assert complaints(tmp_path / "out", level=2) == ""


def test_no_two_files_share_a_sentence_id():
    names = ["a/b", "a_b", "a b", "a%2Fb", "a\tb", "é", "e\u0301", "\udce9", "\udce8", "\x1b", "词"]

    ids = [written("conllu", SMALL, file=name).decode().split("\n")[1][12:] for name in names]

    assert [unquote(each, errors="surrogatepass") for each in ids] == [f"{n}-1" for n in names]
    assert all(each.isprintable() and not {" ", "/"} & set(each) for each in ids)
    assert ids[-1] == "词-1"


def complaints(path, level):
    output = io.StringIO()
    Validator(lang="ud", level=level, output=output).validate_files([str(path)])
    return output.getvalue()


def test_formats_follow_suffixes():
    assert [format_of(name) for name in ("a.TSV.gz", "a.vrt", "a.txt")] == ["tsv", "vrt", None]
    with pytest.raises(UsageError, match="xml"):
        Writer("xml")


@pytest.mark.parametrize(
    ("name", "style"), [("slash", "item"), ("vertical", "column"), ("vrt", "xml"), ("tsv", "cell")]
)
def test_a_word_that_is_copied_is_one_that_escaping_leaves_alone(name, style):
    characters = [chr(code) for code in (*range(0x10000), 0x1F600)]
    words = [*AWKWARD, *characters, *[f"{c}a{c}" for c in characters], "fAlse", "falsely"]
    words += [unit * length for unit in "aé词" for length in (5, 6, 8, 9, 16, 17, 256, 257)]
    words += ["/" * 256, "\0" * 256]
    output = Writer(name, ["text"]).render(doc_of([[(word, "X", "X") for word in words]])).decode()
    lines = output.split("\n")[name == "vrt" :]
    found = lines[0].split(" ") if name == "slash" else lines[: len(words)]
    assert found == [escaped(word, style) for word in words]


def test_conllu_is_in_normal_form_whatever_character_follows_a_letter():
    changing = [
        pair
        for code in range(0x80, 0x10000)
        for pair in (f"e{chr(code)}", f"か{chr(code)}", f"가{chr(code)}", f"и{chr(code)}")
        if not unicodedata.is_normalized("NFC", pair)
    ]
    writer = Writer("conllu")
    for word in changing:
        output = writer.render(doc_of([[("a", "X", "X"), (word, "X", "X")]])).decode()
        assert unicodedata.is_normalized("NFC", output) and "ExactForm=" in output
