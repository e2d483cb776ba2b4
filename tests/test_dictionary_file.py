import csv
import io
import random
import re
import warnings

import pytest
import toys

from wordclass import DataError, DataWarning
from wordclass.dictionary.reader import read_dictionary
from wordclass.integrations.jieba import Tokenizer

pytestmark = pytest.mark.filterwarnings("error::wordclass.DataWarning")

CLEAN = {"云原生": "nz", "好用": None, "中将": False}


@pytest.fixture
def read(tmp_path):
    def read(text, name="words.txt", **options):
        (tmp_path / name).write_bytes(text.encode(options.get("encoding", "utf-8")))
        return dict(zip(*read_dictionary(tmp_path / name, **options)[:2], strict=True))

    return read


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("云原生", {"云原生": None}),
        ("云原生 5", {"云原生": None}),
        ("云原生 5 nz", {"云原生": "nz"}),
        ("云原生 nz 5", {"云原生": "nz"}),
        ("云原生  2.5e3  Ng", {"云原生": "Ng"}),
        ("云原生 5 名词", {"云原生": "名词"}),
        ("的 ude1", {"的": "ude1"}),
        ("华为 brand", {"华为": "brand"}),
        ("华为 P40", {"华为 P40": None}),
        ("中将 0.0 n", {"中将": False}),
        ("C++ 3 nz", {"C++": "nz"}),
        ("华为 ORG", {"华为": "ORG"}),
        ("proper noun", {"proper noun": None}),
        ("TCP/IP", {"TCP/IP": None}),
        ('"New York/NNP"', {"New York/NNP": None}),
        ("New York NNP", {"New York": "NNP"}),
        ("machine learning", {"machine learning": None}),
        ("vitamin d", {"vitamin d": None}),
        ("iPhone 15", {"iPhone": None, "iPhone 15": None}),
        ("iPhone 15 Pro", {"iPhone 15 Pro": None}),
        ("iPhone 15\tbrand", {"iPhone 15": "brand"}),
        ("iPhone 15\t_", {"iPhone 15": None}),
        ("Edu Trust认证 2000", {"Edu Trust认证": None}),
        ('"a ""b"""\t\tNN', {'a "b"': "NN"}),
        ("#hashtag", {"#hashtag": None}),
        ("#\tSYM", {"#": "SYM"}),
        ("# \t 7", {"#": None}),
        ("# a comment", {}),
        ("# word\ttag", {}),
        ('"# of items"\tNN', {"# of items": "NN"}),
        ('"iPhone 15"', {"iPhone 15": None}),
        ('"\t"', {'"': '"'}),
        ('"Best ever\tJJ', {'"Best ever': "JJ"}),
        ('6"\tNN', {'6"': "NN"}),
        ("music CD\t_", {"music CD": None}),
        ("music CD\t", {"music CD": None}),
        ("term frequency", {"term frequency": None}),
        ("word\tNN", {"word": "NN"}),
        ("Python n", {"Python": "n"}),
        ("website 0", {"website": False}),
    ],
)
def test_how_a_line_is_read(read, line, entries):
    assert read(line) == entries


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff云原生 5 nz\r\n\r\n好用\r\n中将 0",
        "云原生\u30005\u3000nz\r 好用 \r中将 0\r",
        "Word\tFrequency\tTag\n云原生 \t 5\tnz\n\t\t\n好用\t\t\n中将\t0\t\n",
        "# My words\ntag\tnote\tword\tcount\nnz\tnew\t云原生\n\t\t好用\n\t\t中将\t0.0e0\n",
        "\t词语\t词频\t词性\t\n0\t云原生\t5\tnz\n1\t好用\n2\t中将\t0\n",
        "\t云原生\t5\tnz\n\t好用\n\t中将\t0\n",
        "云原生 5 nz\t\t\n好用\t\t\n中将 0\t\t\n",
        "云原生 5 nz\t\n好用\t3\n中将 0\t\n",
        "\ufeff云原生 5 nz\n\ufeff好用\n中将 0\n",
    ],
)
def test_files_as_people_save_them(read, text):
    assert read(text) == CLEAN


def test_csv_and_other_encodings(read):
    assert read('word,count,tag\n云原生,5,nz\n,,\n"好用",,\n中将,0,\n', "words.csv") == CLEAN
    assert read("云原生 nz\n好用\n中将 0\n", encoding="gbk") == CLEAN


@pytest.mark.parametrize("text", ["云原生 5 nz\n好用\n中将 0\n", "云原生\tnz\n好用\n中将\t0\n"])
def test_a_csv_file_without_commas_is_read_like_any_other(read, text):
    assert read(text, "words.csv") == CLEAN


def test_a_comma_in_a_word_does_not_hide_a_csv_files_real_separator(read):
    assert read("word\ttag\nParis, Texas\tNNP\n", "words.csv") == {"Paris, Texas": "NNP"}
    assert read("word;tag\nParis, Texas;NNP\n", "words.csv") == {"Paris, Texas": "NNP"}
    with pytest.raises(DataError, match="line 1: 'tea;NN' would be one word"):
        read("tea;NN\nParis, Texas;NNP\ncafé;NN\n", "words.csv")


@pytest.mark.parametrize(
    "text",
    [
        "text,tag\ntea,NOUN",
        "term,label\ntea,NOUN",
        "word,upos\ntea,NOUN",
        "word,freq,upos\ntea,5,NOUN",
        "text,word,upos,tag\nI like tea,tea,X,NOUN",
        "# My words, in order\nword,tag\ntea,NOUN",
    ],
)
def test_other_headings(read, text):
    assert read(text, "words.csv") == {"tea": "NOUN"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,tag\ntea,NN", "line 1: this looks like a header"),
        ("word,category\ntea,drink", "line 1: this looks like a header"),
        ("id,word,freq,kind\n1,tea,5,drink", "line 2: the column 'kind' may hold tags"),
        ("# of items,NN", "line 1: .* may be a comment or an entry"),
        ('tea,NN\n"New\nYork",NNP', "line 2: a quote is not closed"),
    ],
)
def test_a_csv_file_that_is_partly_understood_is_refused(read, text, message):
    with pytest.raises(DataError, match=rf"words\.csv, {message}"):
        read(text, "words.csv")


@pytest.mark.parametrize("line", ["type 2 diabetes", "Boeing 737 MAX", "Microsoft VB"])
def test_a_possible_tag_is_believed_only_beside_lines_like_it(read, line):
    assert read(f"{line}\nneural net") == {line: None, "neural net": None}
    for others in ("", "台中\n", "华为 nz\n", "insulin\tNN\n"):
        with pytest.raises(DataError, match=f"line 1: '{line}' may be .* use tabs"):
            read(f"{line}\n{others}")


@pytest.mark.parametrize("title", ["My words\n", "术语表 2024,,\nSecond draft,,\n,,\n"])
def test_a_title_is_skipped_with_a_warning(read, title):
    with pytest.warns(DataWarning, match="line 1: .* is skipped as a title"):
        assert read(title + "WORD,Count,Tag\n云原生,5,nz\n好用\n中将,0\n", "words.csv") == CLEAN


def test_below_a_header_a_heading_is_an_entry(read):
    assert read("word\ttag\nterm\tflag\nword\tNN\n") == {"term": "flag", "word": "NN"}


@pytest.mark.parametrize("name", ["words.txt", "words.csv"])
@pytest.mark.parametrize(
    "phrase", ["term frequency", "word count", "banner ad", "music CD", "Baltimore MD", "iPhone 15"]
)
def test_a_plain_glossary_keeps_every_line(read, phrase, name):
    for lines in (["cookie", phrase, "stop list"], [phrase, "cookie"]):
        assert read("\n".join(lines), name) == dict.fromkeys(lines)


@pytest.mark.parametrize("others", ["", "New York NNP\n", "cookie\n云原生 5\n", "cookie\tNN\n"])
@pytest.mark.parametrize("line", ["banner ad", "music CD", "Baltimore MD", "Baltimore MD 21201"])
def test_a_word_that_may_be_a_tag_needs_tabs_outside_a_glossary(read, line, others):
    with pytest.raises(DataError, match=rf"words\.txt, line 1: '{line}' may be .* use tabs"):
        read(f"{line}\n{others}")


def test_a_jieba_dictionary_with_every_kind_of_line(read, tmp_path):
    text = (
        "\ufeff边缘计算 5\n周小禾 2 nr\neasy_install 3 eng\n台中\n凱特琳 nz\nEdu Trust认证 2000\n  "
    )
    tags = {"周小禾": "nr", "easy_install": "eng", "凱特琳": "nz"}
    assert read(text) == dict.fromkeys(["边缘计算", "台中", "Edu Trust认证"]) | tags
    tokenizer = Tokenizer()
    tokenizer.load_userdict(tmp_path / "words.txt")
    assert "Edu Trust认证" in tokenizer.lcut("周小禾通过了Edu Trust认证。")


def test_a_big_jieba_dictionary_keeps_its_zeros_and_line_numbers(read):
    entries = {f"{i}号楼": ("ns", "n")[i % 2] for i in range(80_000)}
    lines = [f"{word} 3 {tag}\r\n" for word, tag in entries.items()]
    lines[40_000] = "40000号楼 0 n\r\n"
    assert read("".join(lines)) == entries | {"40000号楼": False}
    with pytest.raises(DataError, match="line 80001: 'music CD'"):
        read("".join(lines) + "music CD\r\n")


def test_an_open_csv_file_is_read_as_its_path_is(tmp_path):
    (tmp_path / "words.csv").write_bytes("word,tag\n我的书,nz\n".encode())
    tokenizer = Tokenizer()
    with (tmp_path / "words.csv").open("rb") as file:
        tokenizer.load_userdict(file)
    assert tokenizer.lcut("我的书") == ["我的书"]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("台中\nPython n\nC++ 5", {"台中": None, "Python": "n", "C++": None, "C++ 5": None}),
        ("cookie\nPython n\n中将 0", {"cookie": None, "Python": "n", "中将": False}),
        ("Java\tbrand\nKubernetes 5 brand", {"Java": "brand", "Kubernetes": "brand"}),
        ("云原生 5 nz\nKubernetes 5 brand", {"云原生": "nz", "Kubernetes": "brand"}),
        ("run VB\ndog NN", {"run": "VB", "dog": "NN"}),
        ("Central Park\nHyde Park", {"Central Park": None, "Hyde Park": None}),
        ("iPhone\tbrand\niPhone 15", {"iPhone": "brand", "iPhone 15": None}),
        ("小米 14\t\n华为\tnz\niPhone 15\t", {"小米 14": None, "华为": "nz", "iPhone 15": None}),
    ],
)
def test_other_lines_settle_a_line(read, text, entries):
    assert read(text) == entries


def test_a_tag_of_the_model_is_a_tag(read):
    assert read("ev Noun\n", model_tags=["Noun"]) == {"ev": "Noun"}
    with pytest.raises(DataError, match="use tabs"):
        read("music CD\n", model_tags=["CD"])


def test_a_phrase_among_tagged_lines_draws_a_warning(read):
    with pytest.warns(DataWarning, match="line 2: 'machine learning' is read as one entry"):
        assert "machine learning" in read("华为 brand\nmachine learning\n")


def test_a_table_of_counts_has_neither_tags_nor_words_to_split(read):
    with pytest.warns(DataWarning, match=r"line 2: '3\?' is read as a count"):
        assert read("猫\t9\n狗\t3?\n") == {"猫": None, "狗": None}
    counts = {f"鱼{i}": None for i in range(200)}
    with pytest.warns(DataWarning, match="200 frequencies of 0 are read as counts"):
        entries = read("中将 0\n" + "".join(f"{word}\t0\n" for word in counts))
    assert entries == counts | {"中将": False}


PIECES = ["term", "word", "count", "tag", "ad", "CD", "NNP", "n", "d", "15", "0", "York", "云原生"]


def random_phrase(generator, pieces):
    return " ".join(generator.choices(pieces, k=generator.randint(1, 3)))


@pytest.mark.parametrize("header", [[], ["Word", "Count", "Tag"]])
@pytest.mark.parametrize(("name", "delimiter"), [("words.tsv", "\t"), ("words.csv", ",")])
def test_a_table_reads_back_exactly(read, name, delimiter, header):
    generator = random.Random(11)
    pieces = [*PIECES, '"', '"a"', "1,000", "#if", "_"]
    for _ in range(100):
        tags = ["NN", "CD", "brand", "名词", ",", None, False]
        entries = {"tea": "NN"}  # a first row such as "term,brand" might be a header
        entries |= {random_phrase(generator, pieces): generator.choice(tags) for _ in range(8)}
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerow(header)
        for word, tag in entries.items():
            count = "0" if tag is False else generator.choice(["", "7"])
            writer.writerow([word, count, tag or "_"])
        assert list(read(text.getvalue(), name).items()) == list(entries.items())


def test_a_line_with_spaces_is_kept_or_refused_but_never_lost(read):
    generator = random.Random(11)
    kept = 0
    for _ in range(600):
        lines = [random_phrase(generator, PIECES) for _ in range(generator.randint(1, 4))]
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", DataWarning)
                entries = read("\n".join(lines))
        except DataError as error:
            assert re.search(r"words\.txt, line [1-4]: .*tab", str(error))
            continue
        kept += 1
        for line in lines:
            # All that a line may give up is a number and a tag that no Latin phrase ends in.
            field = r"( (15|0|NNP|n))" if line.isascii() else r"( \w+)"
            if re.search(r" (15|0) \w+$", line):
                field = r"( \w+)"
            assert any(re.fullmatch(f"{word}{field}{{0,2}}", line) for word in entries), lines
    assert kept > 200


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("好\n希望\tv\t386\tn\t96\n", "line 2: expected a word, a frequency and a tag"),
        ("好\n希望 v 386 n 96\n", "line 2: '希望' has more than one tag"),
        ("好\t5\t6\n", "line 1: expected a word, a frequency and a tag"),
        ("好\ta\nword\ttag\n坏\ta\n", "line 2: this looks like a header"),
        ("a\nb\nc\nd\ne\nterm\tcount\n", "line 6: this looks like a header"),
        ("word\ttag\n好\ta\nWord\tTag\n", "line 3: the header is repeated"),
        ("word\tpos\ttag\n", "line 1: two headings mean the same"),
        ("word\tcount\t\n好\t5\ta\n", "line 2: the row has more cells"),
        ("word\ttag\n云原生 5 nz\n", "line 2: below a header, separate the fields"),
        ("id\tword\ttag\napple\n", "line 2: the word is missing"),
        ("好\t5\ta\n\t5\tn\n", "line 2: the word is missing"),
        ("好\ta\n\tn\n", "line 2: the word is missing"),
        ('"New\nYork"\tNNP\n', "line 1: a quote is not closed"),
        ('"New York" NNP\n', "line 1: .* use tabs"),
        ("云原生, 5, nz\n", "line 1: .*tab"),
        ("小米 14 Pro\n", "line 1: .* use tabs"),
        ("华为 brand\nluxury brand\n", "line 2: 'luxury brand' may be one entry"),
        ("华为 nz\nvitamin d\n", "line 2: 'vitamin d' may be one entry"),
        ("台中\n苹果 CEO\n", "line 2: '苹果 CEO' may be one entry"),
        ("aspirin DRUG\nibuprofen DRUG\n", "line 1: .* or 'aspirin' and its tag"),
        ("cookie\nNew York nnp\n", "line 2: .* or 'New York' and its tag"),
        ("New York/NNP\n", "line 1: .* or 'New York' and its tag"),
        ("台中\n电脑/n\n", "line 2: .* or '电脑' and its tag"),
        ("# of items\tNN\n", "line 1: .* may be a comment or an entry"),
        ("t\0e\0a\0\n\0", "line 1: found a NUL; name the encoding"),
        ('"a" and "b"\tNN\n', "line 1: a quote is not closed"),
        ("insulin\tNN\ntype 2 diabetes\n", "line 2: 'type 2 diabetes' may be one entry"),
        ("cookie\ntop n\n", "line 2: 'top n' may be one entry"),
        ("cookie\nGround 0\n", "line 2: .* or 'Ground' and its frequency"),
        ("word\ttag\n\tn\n", "line 2: the word is missing"),
        ("word\tcount\n好\tNaN\n", "line 2: the frequency 'NaN' is not a number"),
        ("好" * 300, "line 1: .* the limit is 256"),
        ("云原生,5,nz\n好用,3\n", "'云原生,5,nz' would be one word"),
    ],
)
def test_a_bad_line_is_named(read, text, message):
    with pytest.raises(DataError, match=rf"words\.txt.*{message}"):
        read(text)


def test_a_tagger_takes_a_path(tmp_path):
    (tmp_path / "words.txt").write_bytes(b"web site\tthing\n")
    assert toys.english().with_dictionary(tmp_path / "words.txt").tag("web site").tags == ["thing"]
    with pytest.raises(DataError, match="cannot read"):
        toys.english().with_dictionary(tmp_path / "missing.txt")
