"""The corpora that other tools make: VRT, TreeTagger's, CoNLL-2003, word_TAG and untagged words."""

from xml.sax.saxutils import escape

import pytest
from test_readers import WAYS_OF_SAVING, damage, read  # noqa: F401

import wordclass
from wordclass.analysis.evaluation import compare
from wordclass.cli import main
from wordclass.errors import DataError, DataWarning, UsageError
from wordclass.readers.corpus import as_corpus
from wordclass.readers.recognise import looks_tagged
from wordclass.readers.vrt import structure_of

# ruff: noqa: F811

ROWS = [
    [("1", "CD", "1"), ("cats", "NNS", "cat"), ("were", "VBD", "be"), ("<3", "SYM", "<3")],
    [("AT&T", "NNP", "AT&T"), ("sold", "VBD", "sell"), ("a_b/c", "NN", "a_b/c"), (".", ".", ".")],
]
SENTENCES = [[(word, tag) for word, tag, _ in rows] for rows in ROWS]
LEMMAS = [lemma for rows in ROWS for _, _, lemma in rows]


def each(line, head="", end="\n"):
    return "".join(
        head + "".join(line.format(*row, n=n) for n, row in enumerate(rows, 1)) + end
        for rows in ROWS
    )


def vrt(line, head=""):
    body = escape(each(line, "(s)\n", "(/s)\n")).replace("(s)", '<s n="1">').replace("(/s)", "</s>")
    return f'{head}<text id="a>b">\n<p>\n{body}</p>\n</text>\n'


def lemmas_of(corpus):
    values, ids = corpus.column("lemma")
    return [values[i] for i in ids]


FILES = {
    "vrt": vrt("{0}\t{1}\t{2}\tX\n", '<?xml version="1.0"?>\n<!-- a note -->\n'),
    "lemma first": vrt("{0}\t{2}\t{1}\t7\t_\tO\n"),
    "lempos": vrt("{0}\t{1}\t{2}-n\n"),
    "numbered": vrt("{n}\t{0}\t{1}\t{2}\n"),
    "declared": vrt(
        "{2}\tnsubj\t{1}\t{0}\n", "<!-- #vrt positional-attributes: lemma dep pos word -->\n"
    ),
    "treetagger": each("{0}\t{1}\t{2}\n"),
    "german conll": "-DOCSTART- -X- -X- -X- O\n\n" + each("{0} {2} {1} I-NC O\n"),
    "conll": "-DOCSTART- -X- -X- O\n\n" + each("{0} {1} B-NP B-ORG\n"),
    "underscore": each("{0}_{1} "),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_as_people_save_it(read, name):
    lemmas = [None] * len(LEMMAS) if name in ("conll", "underscore") else LEMMAS
    for way, save in WAYS_OF_SAVING.items():
        corpus = read(save(FILES[name]))
        assert (list(corpus), lemmas_of(corpus)) == (SENTENCES, lemmas), way
    assert list(read(f"\ufeff{FILES[name]}" * 2)) == SENTENCES * 2
    assert looks_tagged(FILES[name])


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("title", ["My corpus", "A tagged corpus", "All my tagged words", "语料"])
@pytest.mark.filterwarnings("ignore::wordclass.errors.DataWarning")
def test_a_title_is_never_learnt(read, name, title):
    with pytest.raises(DataError, match=r"c.txt, line 1: "):
        read(f"{title}\n{FILES[name]}")


@pytest.mark.parametrize("name", FILES)
@pytest.mark.filterwarnings("ignore::wordclass.errors.DataWarning")
def test_a_damaged_file_gives_a_sound_corpus_or_an_error(read, name):
    damage(read, FILES[name], b'\t\n /<>&;"_#-01')


def test_a_token_may_look_like_a_tag(read):
    for line in ("<", "<3", "<\tSYM\t<unknown>", "<br>\tSYM", '<a b="c">\tSYM\t<unknown>'):
        assert structure_of(line) is None
    assert read("&amp;\tCC\n<br>\tSYM\n")[0] == [("&amp;", "CC"), ("<br>", "SYM")]
    assert read("<s>\n&amp;lt;\tA\n&#233;&#xE9;\tB\n&c;\tC\n")[0] == [
        ("&lt;", "A"),
        ("éé", "B"),
        ("&c;", "C"),
    ]


@pytest.mark.parametrize("model", ["en", "zh-ud"])
def test_our_own_vrt_reads_back(tmp_path, model):
    words = [
        "1",
        "<s>",
        "</s>",
        "AT&T",
        "&amp;",
        "_",
        "-DOCSTART-",
        "<unknown>",
        "a|b",
        "mice",
        "书",
    ]
    path = str(tmp_path / "out.vrt")
    assert main(["tag", "--from", "tokens", " ".join(words), "--model", model, "-o", path]) == 0
    doc, corpus = wordclass.load(model).tag_words(words), as_corpus(path)
    assert list(corpus) == [list(zip(words, doc.tags, strict=True))]
    assert [pair.upos for pair in corpus.tag_pairs_of(0)] == doc.upos
    assert lemmas_of(corpus)[-3:] == doc.lemmas[-3:]


def test_vrt_gives_paragraphs_and_glue_and_only_s_ends_its_sentences(read):
    corpus = read(
        "<doc n=1>\n<p>\n<s>\nNo\tDT\n<g/>\n.\tSENT\n\n<hi>\n5\tCD\n</hi>\n</s>\n"
        "<s>\nGo\tVB\n</s>\n</p>\n<p>\n<s>\nYes\t__UNDEF__\n</s>\n</p>\n</doc>\n"
    )
    assert list(corpus.word_lists()) == [["No", ".", "5"], ["Go"], ["Yes"]]
    assert (list(corpus.joined), list(corpus.paragraph_starts)) == ([0], [0, 2])
    assert corpus[2] == [("Yes", None)]


TREETAGGER = (
    "<head>\nNews\tNN\tnews\n</head>\n<p>\nZorbo\tNP\t<unknown>\nhas\tVHZ\thave\n"
    "12\tCD\t@card@\ncats\tNNS\tcat\n?\tSENT\t?\n!\tSENT\t!\n\"\t''\t\"\n"
    "They\tPP\tthey\nlay\tVVD\tlie|lay\ndown\tRP\tdown\n.\tSENT\t.\n</p>\n"
)


def test_treetaggers_conventions(read):
    corpus = read(TREETAGGER)
    assert list(map(len, corpus)) == [1, 7, 4]
    assert list(read(TREETAGGER.replace("\n12", "\n\n12"))) == list(corpus)
    assert lemmas_of(corpus)[:5] == ["news", None, "have", None, "cat"]
    assert lemmas_of(corpus)[-3] is None
    assert lemmas_of(
        read("Wort\tWortart\tLemma\nwar\tVAFIN\tsein\nist\tVAFIN\tsein\nes\tPPER\tes\nda\tADV\tda")
    ) == [*("sein", "sein", "es", "da")]
    doc = wordclass.train(corpus, "hmm").tag_words(["Zorbo", "has", "cats", "."])
    assert doc.tags == ["NP", "VHZ", "NNS", "SENT"]
    assert doc.upos == ["PROPN", "VERB", "NOUN", "PUNCT"]


def test_a_model_with_penns_tags_reads_treetaggers_as_its_own(read):
    corpus = read("She\tPP\tshe\nhas\tVHZ\thave\nleft\tVVN\tleave\nRome\tNP\tRome\n.\tSENT\t.\n")
    report = wordclass.evaluate(wordclass.load("en"), corpus).to_dict()
    assert (report["scored"], report["accuracy"], report["lemma_accuracy"]) == ("tag", 1, 1)


def test_a_doubt_about_the_columns_is_reported(read):
    with pytest.warns(DataWarning, match="column 2 is read as the tags, but column 3"):
        assert read("kot\tSUBST\tNOM\nśpi\tFIN\tTER\n")[0] == [("kot", "SUBST"), ("śpi", "FIN")]


def test_the_last_underscore_or_slash_begins_the_tag(read):
    assert read("__NFP a__ 1/2_CD /_SYM")[0] == [
        ("_", "NFP"),
        ("a", None),
        ("1/2", "CD"),
        ("/", "SYM"),
    ]
    assert read("Hà_Nội/N_NNP đẹp/JJ_A")[0] == [("Hà_Nội", "N_NNP"), ("đẹp", "JJ_A")]


CUT = "我们  喜欢  北京  。\n你好\n他 用 Python 写 了 3 个 程序 ，\u3000很 好 。\n"


@pytest.mark.parametrize("mark", "_/")
@pytest.mark.parametrize("space", [" ", "\n"])
def test_tagged_items_may_stand_inside_s(read, mark, space):
    first = f"The_AT cat_NN1{space}sat_VVD ._."
    text = f"<text>\n<s>\n{first}\n</s>\n<s n=2>\nIt_PPH1 ran_VVD far_RR ._.\n</s>\n</text>\n"
    corpus = read(text.replace("_", mark))
    assert [len(sentence) for sentence in corpus] == [4, 4]
    assert list(next(iter(corpus)))[:2] == [("The", "AT"), ("cat", "NN1")]


def test_chinese_words_without_tags(read):
    expected = [[(word, None) for word in line.split()] for line in CUT.splitlines()]
    for way, save in WAYS_OF_SAVING.items():
        assert list(read(save(CUT))) == expected, way
    assert list(read("北京 名词\n喜欢 动词\n")) == [[("北京", "名词"), ("喜欢", "动词")]]
    assert read("北京\tns\t北京\n喜欢\t_\t喜欢\n")[0] == [("北京", "ns"), ("喜欢", None)]
    assert looks_tagged(CUT) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("我们喜欢北京。\n他写了三个程序，很好。\n", "line 1: expected a tagged corpus"),
        ("床前明月光 疑是地上霜 举头望明月 低头思故乡\n", "line 1: expected a tagged corpus"),
        ("你好， 朋友。 再见！ 谢谢。\n", "line 1: expected a tagged corpus"),
        ("我 们 喜 欢 北 京\n", "line 1: expected a tagged corpus"),
        ("我们 r 喜欢 v 北京 ns 。 w\n", "line 1: expected a tagged corpus"),
        ("we like it here a lot\nso do they all too\n", "line 1: expected a tagged corpus"),
        ("我们/r 喜欢/v 北京/ns\n我们/r 喜欢 北京/ns\n", "line 2: expected word/tag, .* '喜欢'"),
        ("我们_PN 喜欢_VV 北京_NR\n我们_PN 喜欢 北京_NR\n", "line 2: expected word_tag"),
        (CUT + "我们 喜欢/v 北京\n", "line 4: '喜欢/v' has a tag, but most words have none"),
        (CUT + "我们喜欢北京，他也喜欢。\n", "line 4: .* is not cut into words"),
        ("北京\tns\n喜欢\n我们\tr\n", "line 2: expected a word and a tag"),
        ("cats_NNS_cat were_VBD_be", "every item has more fields"),
        ("<s>\ncats\tNNS\tcat\nwere\tVBD\tbe\nhere\n", "line 4: expected a word and a tag among 3"),
        ("<text>\n<s>\n</s>\n</text>\n", "line 1: expected a tagged corpus"),
    ],
)
def test_what_is_neither_is_refused(read, text, message):
    with pytest.raises(DataError, match=f"c.txt.*{message}"):
        read(text)


WORDS = [["我们", "喜欢", "北京大", "学生", "。"], ["北京大", "学生", "喜欢", "我们", "。"]] * 3


def test_words_alone_train_a_segmenter(tmp_path):
    with pytest.warns(DataWarning, match="has no tags, so the model only cuts"):
        tagger = wordclass.train(WORDS)
    tagger.save(tmp_path / "cut.wcm")
    doc = wordclass.load(tmp_path / "cut.wcm").tag("".join(WORDS[0]))
    assert (doc.words, set(doc.tags)) == (WORDS[0], {"X"})
    assert wordclass.evaluate(tagger, [[(word, "n") for word in WORDS[0]]]).accuracy == 1
    assert wordclass.train(WORDS, base=tagger).tag("".join(WORDS[1])).words == WORDS[1]


def test_words_alone_join_a_tagged_corpus():
    tagged = wordclass.read_corpus("toy-zh")
    alone = wordclass.train(tagged, "hmm", segmenter="auto")
    both = wordclass.train([tagged, as_corpus(WORDS)], "hmm")
    assert both.tag("".join(WORDS[0])).words == WORDS[0]
    assert both.tag_words(WORDS[0]) == alone.tag_words(WORDS[0])


def test_words_alone_are_scored_as_words():
    zh = wordclass.load("zh")
    gold = ["我们", "喜", "欢", "北京", "。"]
    assert zh.tag("".join(gold)).words == ["我们", "喜欢", "北京", "。"]
    report = wordclass.evaluate(zh, [gold])
    assert report.accuracy == report.to_dict()["f1"]["words"] == pytest.approx(2 * 3 / (5 + 4))
    assert "scored on words alone" in repr(report)
    assert "mistokenized" in report.to_html()
    scores = compare({"a": zh, "b": wordclass.load("zh-ud")}, [gold]).reports
    assert scores[0].accuracy == report.accuracy


def test_the_command_fine_tunes_the_segmenter_and_keeps_the_tags(tmp_path, capsys):
    path, model = str(tmp_path / "cut.txt"), str(tmp_path / "m.wcm")
    (tmp_path / "cut.txt").write_text("\n".join(map(" ".join, WORDS)), encoding="utf-8")
    assert main(["train", path, "--base", "zh-ud", "--dev", path, "-o", model]) == 0
    assert "100.00%" in capsys.readouterr().err
    tuned = wordclass.load(model)
    assert tuned.tag("".join(WORDS[0])).words == WORDS[0]
    assert tuned.tag_words(WORDS[0]) == wordclass.load("zh-ud").tag_words(WORDS[0])
    assert main(["info", "--model", model]) == main(["evaluate", path, "--model", model]) == 0


def test_words_alone_need_a_segmenter():
    with pytest.raises(UsageError, match="segmenter is none"):
        wordclass.train(WORDS, segmenter="none")
    with pytest.raises(UsageError, match="need a corpus that has tags"):
        wordclass.train(WORDS, tags="upos")
    with pytest.raises(DataError, match="language with spaces"):
        wordclass.train(WORDS, base="en")
    with pytest.raises(DataError, match=r"sentence 2: expected \(word, tag\), but found '北京'"):
        wordclass.train([[("我们", "r")], ["北京"]])
