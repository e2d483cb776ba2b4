import random
import warnings

import pytest

from wordclass import files
from wordclass.errors import DataError, DataWarning, UsageError
from wordclass.readers import builder
from wordclass.readers.corpus import as_corpus
from wordclass.readers.recognise import looks_tagged

SENTENCES = [
    [("Tag", "VB"), ("and/or", "CC"), ("#", "NN"), (".", ".")],
    [("1", "CD"), ("词", "FW"), ("sentence", "NN"), (".", ".")],
]


def row(number, word, upos="_", xpos="_", misc="_"):
    return f"{number}\t{word}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t{misc}\n"


def each(line, end="", head=""):
    return "".join(
        head + "".join(line(n, i, *token) for i, token in enumerate(sentence, 1)) + end
        for n, sentence in enumerate(SENTENCES, 1)
    )


FILES = {
    "slash": each(lambda n, i, word, tag: f"{word}/{tag} ", "\n"),
    "vertical": each(lambda n, i, word, tag: f"{word}\t{tag}\n", "\n"),
    "numbered": each(lambda n, i, word, tag: f"{i}\t{word}\t{tag}\n", "\n"),
    "no blank lines": each(lambda n, i, word, tag: f"{word} {tag}\n"),
    "conllu": each(
        lambda n, i, word, tag: row(i, word, xpos=tag), "\n", "# text = a word tag sentence b\n"
    ),
    "tsv": "Sentence\tWord\tTag\n" + each(lambda n, i, word, tag: f"{n}\t{word}\t{tag}\n"),
    "jsonl": each(
        lambda n, i, word, tag: f'{"," * (i > 1)}{{"text":"{word}","tag":"{tag}"}}',
        "]}\n",
        '{"tokens":[',
    ),
}
WAYS_OF_SAVING = {
    "clean": lambda text: text,
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "crcrlf": lambda text: text.replace("\n", "\r\r\n"),
    "no last newline": str.rstrip,
    "empty rows": lambda text: "\n \n" + text.replace("\n\n", "\n\t\n\n") + "\n\n",
    "spaces": lambda text: text.replace("\t", "   "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "full-width": lambda text: text.replace("\t", " ").replace(" ", "\u3000"),
    "padded": lambda text: text.replace("\n", "\t\t \n"),
    "indented": lambda text: "  " + text.replace("\n", "\n  "),
}


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        # Some file systems wait for the disk when a file is overwritten.
        (tmp_path / "c.txt").unlink(missing_ok=True)
        (tmp_path / "c.txt").write_bytes(text.encode() if isinstance(text, str) else text)
        return as_corpus(tmp_path / "c.txt", **options)

    return read


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("block", [7, 1000])
def test_each_format_as_people_save_it(read, monkeypatch, name, block):
    monkeypatch.setattr(files, "_BLOCK", block)
    for way, save in WAYS_OF_SAVING.items():
        assert list(read(save(FILES[name]))) == SENTENCES, way
    assert list(read(f"\ufeff{FILES[name]}" * 2)) == SENTENCES * 2


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("title", ["My corpus", "Each word and its tag, by sentence", "语料"])
def test_a_title_is_skipped_or_refused_but_never_learnt(read, name, title):
    if name == "tsv":
        assert list(read(f"{title}\n{FILES[name]}")) == SENTENCES
    else:
        with pytest.raises(DataError, match=r"c.txt, line 1: "):
            read(f"{title}\n{FILES[name]}")


def test_headers_are_skipped(read):
    assert list(read(("Word\tPOS\n" + FILES["vertical"]) * 2)) == SENTENCES * 2
    assert list(read(row("ID", "FORM", "UPOS", "XPOS") + FILES["conllu"])) == SENTENCES


@pytest.mark.parametrize("delimiter", "\t,; ")
def test_a_header_names_the_columns_among_others(read, delimiter):
    rows = each(lambda n, i, word, tag: delimiter.join([tag, "x", f'"{word}"\n']))
    assert list(read(delimiter.join(["POS", "lemma", "Token\n"]) + rows)) == SENTENCES


STOPS_MISLEAD = [[("Hi", "UH")], [("No", "DT"), (".", "."), ("5", "CD")], [("Hi", "UH")]]


@pytest.mark.parametrize(
    ("header", "keys"),
    [
        ("sentence_id", ["1", "2", "2", "2", "3"]),
        ("Sent ID", ["a-9", "a-10", "a-10", "a-10", "b-1"]),
        ("Sentence #", ["Sentence: 1", "Sentence: 2", "", "", "Sentence: 3"]),
        ("doc,sentence", ["b,1", "a,1", "a,1", "a,1", "a,2"]),
        ("doc_id,sentence,sentence_id", ["a,x,1", "a,x,2", "a,x,2", "a,x,2", "b,x,2"]),
        ("id", ["1", "1", "2", "3", "1"]),
    ],
)
def test_a_tables_own_columns_end_its_sentences(read, header, keys):
    tokens = [token for sentence in STOPS_MISLEAD for token in sentence]
    rows = [f"{key},{word},{tag}\n" for key, (word, tag) in zip(keys, tokens, strict=True)]
    assert list(read(f"{header},word,tag\n" + "".join(rows))) == STOPS_MISLEAD


def test_a_column_of_other_labels_is_ignored(read):
    rows = each(lambda n, i, word, tag: f"{word},{tag},{'B-per' if i == 2 else 'O'}\n")
    assert list(read("word,tag,entity\n" + rows)) == SENTENCES


def test_an_empty_line_closes_a_lone_sentence(read):
    assert list(read("No\tDT\n.\t.\n5\tCD\n\n")) == [STOPS_MISLEAD[1]]


def test_an_attribute_is_known_by_its_whole_name(read):
    miscs = ["CorrectSpaceAfter=No", "A=1|SpaceAfter=No", "SpaceAfter=Nobody", "InExactForm=z"]
    corpus = read("".join(row(i, "a", "X", misc=misc) for i, misc in enumerate(miscs, 1)))
    assert (list(corpus.joined), corpus.vocabulary) == ([1], ["a"])


def test_an_apostrophe_stays_in_anyone_elses_table(read):
    assert read("sentence,word,tag\n1,'07,CD\n")[0] == [("'07", "CD")]


def test_a_guarded_dash_reads_as_a_dash(read):
    assert read(TSV + "f\t1\t'-\tHYPH\t0\nf\t1\t-\tHYPH\t1\n")[0] == [("-", "HYPH")] * 2


def test_a_spreadsheets_quotes_come_off(read):
    assert read('"a"\t"DT"\n""""\tQ\n"b"\tNN')[0] == [("a", "DT"), ('"', "Q"), ('"b"', "NN")]


def test_peoples_daily(read):
    text = "19980101-01-001-001/m  在/p  [中央/n  电视台/n]nt  １/２/m  [/w  \n"
    split = read(text)
    assert split[0] == [("在", "p"), ("中央", "n"), ("电视台", "n"), ("１/２", "m"), ("[", "w")]
    assert split.compounds == [(1, 3, "nt")]
    assert read(text, compounds="merge")[0][:2] == [("在", "p"), ("中央电视台", "nt")]
    assert list(read(text.encode("gbk"), encoding="gbk")) == list(split)
    assert read("[中央/n 电视台/n]/nt", compounds="merge")[0] == [("中央电视台", "nt")]
    assert read("[sic]/FW [a/DT")[0] == [("[sic]", "FW"), ("[a", "DT")]
    with pytest.raises(UsageError, match="join"):
        read(text, compounds="join")


@pytest.mark.parametrize(
    ("text", "tag_pairs"),
    [
        ("a/DET b/SYM c/_", [("DET", None), ("SYM", None), (None, None)]),
        ("a/DT b/SYM c/JJ|NN", [(None, "DT"), (None, "SYM"), (None, "JJ|NN")]),
        ("a/DET|DT b/X|_", [("DET", "DT"), ("X", None)]),
        (row(1, "_", "Noun") + row(2, "b", "_", "NN"), [("NOUN", None), (None, "NN")]),
    ],
)
def test_which_column_a_tag_is(read, text, tag_pairs):
    assert read(text).tag_pairs == tag_pairs


def test_words_may_have_spaces_where_tabs_part_the_columns(read):
    expected = [[("Hà Nội", "Np")]]
    assert list(read("Hà Nội\tNp\n")) == list(read(row(1, "Hà Nội", xpos="Np"))) == expected


def test_a_limit_reads_a_prefix(read):
    assert list(read("a/x b/x\nc/x d/x\nbroken e/x f/x", limit=3))[-1] == [("c", "x"), ("d", "x")]


@pytest.mark.parametrize("first", ["Sentence", "Id"])
def test_two_columns_that_could_hold_the_tags_are_reported(read, first):
    with pytest.warns(DataWarning, match="line 1: the columns 'pos' and 'tag' .* 'tag' is read"):
        assert list(read(f"{first},Word,POS,Tag\n1,Ann,NNP,B-per")) == [[("Ann", "B-per")]]


def test_doubtful_tags_are_reported(read):
    with pytest.warns(DataWarning, match=r"'NN' \(line 1\) and 'nn' \(line 2\)"):
        read("a/NN\nb/nn")
    with pytest.warns(DataWarning, match=r"not Universal tags: 'NUON' \(line 2\)"):
        read(row(1, "a", "DET") + row(2, "b", "NUON"))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        read("木/Ng 走/Vg 人/n 去/v")
        read("a/Vu-T---AA b/VU-T---AA c/NNN-3SN--")


TSV = "file\tsentence\ttext\ttag\tstart\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("\n \n", "is empty"),
        ("Just some plain text here.\nNothing else at all.", "line 1: expected a tagged corpus"),
        ("a/x b/x\nc/x d e/x", "line 2: expected word/tag, but found 'd'"),
        ("a/x b/x\nc/x d/", "line 2: expected word/tag, but found 'd/'"),
        ("a/n b/n]nt", "line 1: .* ends a compound"),
        ("19980101-01-001-001/m [a/n b/n", "line 1: .* begins a compound"),
        ("a\tX\nb\nc\tX", "line 2: expected a word and a tag"),
        ("a\tX\nb\tX\tlemma", "line 2: expected a word and a tag"),
        ("a\tB-NP\tO", "line 1: no column seems to hold .* name the columns in a first line"),
        ("DT\tthe\nNN\tcat\nVBD\tsat", "words look like tags"),
        (row(1, "a"), "words but no tags"),
        (row(1, "a", "X") + "2\tb\t_\tX\n", "line 2: expected CoNLL-U's 10 fields .* found 4"),
        (row(1, "a", "X") + row(3, "b", "X"), "line 2: expected the word ID 1 or 2"),
        (row(1, "a", "X") + row(2, " ", "X"), "line 2: the word's FORM is empty"),
        ("#\n" + row("1-2", "ab") + row(1, "a", "X"), "line 2: the range runs past"),
        (row("1-2", "ab") + row(1, "a", "X") + row("2-3", "b"), "line 3: the range 2-3 overlaps"),
        ('{"tokens": []}\n{"tokens": [', "line 2: expected a JSON object"),
        ('{"text": "a"}', 'line 1: expected an object with a list "tokens"'),
        ('{"tokens": [{"text": "a", "tag": 1}]}', "line 1: a token needs"),
        (TSV + "f\t1\ta\n", "line 2: the header has 5 columns"),
        (TSV + "f\tone\ta\tN\t0\n", "line 2: sentence should be a whole number"),
        (TSV + "f\t1\ta\tN\t0\nf\t1\tb\tN\t0\n", "line 3: .* same .* as line 2"),
        ("词/n".encode("gbk"), "line 1, column 1: .* --encoding"),
        ("a/x\nb/x\n".encode("utf-16"), "line 1, column 1: .* --encoding"),
        ("a/x\nb/x\n".encode("utf-16-le"), "line 3: expected word/tag"),
        ("sentence,text,word,tag\n1,a b,a,X\n", "line 1: .* 'text' and 'word' could each"),
        (
            "part,sentence,word,tag\n" + "a,1,x,X\n" * 2 + "b,1,x,X\n" * 2,
            "'part' groups",
        ),
        ("s,word,tag\n1,a,X\n1,b,X\n2,c,X\n2,d,X\n", "line 1: the column 's' groups the rows"),
        ("part,sentence,word,tag\na,1,a,X\na,2,b,X\nb,1,c,X\n", "line 4: .* began on line 2"),
        ("a\tX\n.\t.\n" * 300 + "\n", "line 601: .* one sentence of 600 words"),
    ],
)
def test_faults_name_the_file_the_line_and_the_cause(read, text, message):
    with pytest.raises(DataError, match=f"c.txt.*{message}"):
        read(text)


def test_too_many_tags_are_refused_at_once(read, monkeypatch):
    monkeypatch.setattr(builder, "MAX_LABELS", 2)
    with pytest.raises(DataError, match=r"line 2: .* more than 2 different tags"):
        read("a/x b/y\nc/z\nbroken")


def test_sentences_from_python():
    corpus = as_corpus(iter([*SENTENCES, []]))
    assert list(corpus) == SENTENCES
    assert as_corpus(corpus) is corpus
    for wrong in (["ab"], [["ab"]], [("a", "NN")], [[("a", 1)]], [None]):
        with pytest.raises(DataError, match="sentence 1: expected"):
            as_corpus(wrong)


@pytest.mark.filterwarnings("ignore::wordclass.errors.DataWarning")
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_gives_a_sound_corpus_or_an_error(read, name):
    damage(read, FILES[name], b'\t\n\r /\\[]{}"_#-.019\0\xff')


def damage(read, text, marks):
    generator = random.Random(text)
    for _ in range(150):
        data = bytearray(text.encode())
        for _ in range(generator.randint(1, 3)):
            place = generator.randrange(len(data) + 1)
            noise = generator.choices(marks, k=generator.randrange(3))
            data[place : place + generator.choice([0, 1, 1, 9, 999])] = noise
        try:
            corpus = read(bytes(data))
        except DataError as error:
            assert "c.txt" in str(error)
        else:
            assert all(corpus)
            assert sum(map(len, corpus)) == len(corpus.word_ids)


def test_tagged_input_is_told_from_text():
    for name in ("slash", "vertical", "conllu", "tsv"):
        assert looks_tagged(FILES[name]) == name
    for text in ("", "Hello world\nGood morning\n", "a.com/x1 b.org/home", "and/or", '{"a": 1}'):
        assert looks_tagged(text) is None


def test_quotes_that_close_inside_a_cell_are_part_of_the_word(read):
    assert list(read('word\ttag\n"a" or "b"\tX\n"""c"""\tY\n')) == [
        [('"a" or "b"', "X"), ('"c"', "Y")]
    ]
