import pytest
import toys

from wordclass import DataError, DataWarning
from wordclass.text.dictionary_file import read_dictionary

CLEAN = {"云原生": "nz", "好用": None, "中将": False}


@pytest.fixture
def read(tmp_path):
    def read(text, name="words.txt", **options):
        (tmp_path / name).write_bytes(text.encode(options.get("encoding", "utf-8")))
        return dict(zip(*read_dictionary(tmp_path / name, **options), strict=True))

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
        ("Kubernetes 5 brand", {"Kubernetes": "brand"}),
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
        ("# a comment", {}),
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
        "My words\ntag\tnote\tword\tcount\nnz\tnew\t云原生\n\t\t好用\n\t\t中将\t0.0e0\n",
        "词语 词频 词性\n云原生 5 nz\n好用\n中将 0\n",
    ],
)
def test_files_as_people_save_them(read, text):
    assert read(text) == CLEAN


def test_csv_and_other_encodings(read):
    assert read('word,count,tag\n云原生,5,nz\n,,\n"好用",,\n中将,0,\n', "words.csv") == CLEAN
    assert read("云原生 nz\n好用\n中将 0\n", encoding="gbk") == CLEAN


def test_a_tag_of_another_line_or_of_the_model_settles_a_doubtful_line(read):
    assert read("Kubernetes brand\n华为 brand\n") == {"Kubernetes": "brand", "华为": "brand"}
    assert read("ev Noun\n", model_tags=["Noun"]) == {"ev": "Noun"}
    with pytest.warns(DataWarning, match="line 2: 'machine learning' is read as one entry"):
        assert "machine learning" in read("华为 brand\nmachine learning\n")


def test_a_table_of_counts_has_neither_tags_nor_words_to_split(read):
    with pytest.warns(DataWarning, match="200 frequencies of 0 are read as counts"):
        entries = read("猫\t9\n狗\t3?\n" + "".join(f"鱼{i}\t0\n" for i in range(200)))
    assert (len(entries), set(entries.values())) == (202, {None})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("好\n希望\tv\t386\tn\t96\n", "line 2: expected a word, a frequency and a tag"),
        ("好\n希望 v 386 n 96\n", "line 2: '希望' has more than one tag"),
        ("tag word\nn 好\n", "line 1: the word must come first"),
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
    (tmp_path / "words.txt").write_text("web site\tthing\n")
    assert toys.english().with_dictionary(tmp_path / "words.txt").tag("web site").tags == ["thing"]
    with pytest.raises(DataError, match="cannot read"):
        toys.english().with_dictionary(tmp_path / "missing.txt")
