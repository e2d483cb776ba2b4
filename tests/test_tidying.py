"""Layout changes nothing: the same prose gives the same forms, tags and sentences."""

import pickle
import random
import re
import textwrap
import unicodedata

import pytest
from command import output_of, run

import wordclass
from benchmarks import layout
from wordclass.integrations import jieba, nltk

TAGGER = wordclass.load()
PROSE = (
    "The harbour committee finally approved a sufficient budget on Tuesday, although Mr. Whitfield "
    "of the U.S. Coast Guard didn't attend. Nobody expected the well-known official to influence "
    "the difficult negotiations. “Was the delay deliberate?” asked Helen Brook. The staff "
    "reflected briefly, and published their first long-term report on drinking water in March."
)
CHINESE = (
    "为了改善居民的出行条件，市政府决定在今年年底以前完成地铁三号线的建设，并且在沿线的各个社区"
    "增加一批新的公共自行车停放点。记者了解到，１９９８年以来，“绿色出行”已经成为许多市民的选择。"
)
MIXED = (
    "这座桥建于1956年，全长1,280米，由工程师（Rutherford）设计，造价约为3500万元。"
    "2009年至2012年，大桥先后3次维修，每天有12000辆汽车通过，A区的货运量增长了45.6%，居全省首位。"
)
ACCENTED = (
    "The naïve fiancée of Nguyễn Việt wrote her résumé in a café in São Paulo, Ελλάδα or Чайка."
)


def rows(doc):
    return [
        [(t.form, t.tag, t.lemma, t.feats, t.multiword) for t in sentence if t.tag != "X"]
        for sentence in doc.sentences
    ]


def assert_lossless(text, doc):
    assert [text[token.start : token.end] for token in doc] == doc.words
    assert "".join("".join(doc.words).split()) == "".join(text.split())
    assert all(word == word.strip() != "" for word in doc.words + doc.forms)
    assert sum(map(len, doc.sentences)) == len(doc)


def full_width(text, rng):
    return "".join(chr(ord(c) + 0xFEE0) if c.isascii() and c.isalpha() else c for c in text)


def tagged(text, rng):
    patterns = ["<b>{}</b>", '<a href="/a b">{}</a>', "\u200b{}", "{}\ufeff", *["{}"] * 8]
    return "<p>" + " ".join(rng.choice(patterns).format(word) for word in text.split()) + "</p>"


@pytest.mark.parametrize(
    ("text", "reset"),
    [
        *((PROSE, reset) for _, reset, _ in list(layout.LAYOUTS.values())[:5]),
        (PROSE, full_width),
        (PROSE, tagged),
        (PROSE, lambda text, rng: text.replace("'", "ʼ")),
        (PROSE, lambda text, rng: layout.hyphenated(text, rng).replace("\n", " \r\n  ")),
        (PROSE, lambda text, rng: layout.ligatures(layout.hyphenated(text, rng), rng)),
        (PROSE, lambda text, rng: textwrap.indent(layout.wrapped(text, rng), "\t")),
        (PROSE, lambda text, rng: text.replace("-", rng.choice("\u2010\u2011"))),
        (PROSE, lambda text, rng: layout.hyphenated(text, rng).replace("-", "\u2010")),
        (PROSE, lambda text, rng: layout.hyphenated(text, rng).replace("-\n", "¬\n")),
        (PROSE, lambda text, rng: layout.hyphenated(text, rng).replace("-\n", "-\n\f")),
        (PROSE, lambda text, rng: re.sub(r"s\B", "ſ", layout.hyphenated(text, rng))),
        (ACCENTED, lambda text, rng: unicodedata.normalize("NFD", layout.hyphenated(text, rng))),
        (MIXED, layout.wrapped_chinese),
        (MIXED, layout.filled_chinese),
        (CHINESE, layout.wrapped_chinese),
        (CHINESE, lambda text, rng: layout.wrapped_chinese(text, rng).replace("\n", "\r\n  ")),
    ],
)
def test_layout_changes_nothing(text, reset):
    for seed in range(20):
        source = reset(text, random.Random(seed))
        doc = TAGGER.tag(source)
        assert rows(doc) == rows(TAGGER.tag(text))
        assert_lossless(source, doc)


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("govern-\nments re-\nports Zab-\nrinski", "governments reports Zabrinski"),
        ("GOVERN-\nMENT Mc-\nDonald can-\nnot", "GOVERNMENT McDonald can not"),
        ("well-\nknown long-\nterm wooden-\nlegged", "well - known long - term wooden - legged"),
        ("Anglo-\nSaxon anti-\nAmerican", "Anglo - Saxon anti-American"),
        ("它建于19\n56年。", "它 建 于 1956年 。"),
        ("non\u2011stop p ∧ ¬\nq a¬b", "non-stop p ∧ ¬ q a ¬ b"),
        (
            "see \u0928\u093c and น้ำ or за\u0301мок in it",
            "see \u0928\u093c and น้ำ or за\u0301мок in it",
        ),
        ("e-\nmail pre-\nand post-war", "e-mail pre - and post-war"),
        ("see example.org/a/set-\nup", "see example.org/a/set-up"),
        ("ef-\nﬁcient ex\xad\nample", "efficient example"),
        ("wa\u200bter red\u200bhouse Auf\u200clage \xad", "water red \u200b house Auflage \xad"),
        ("don´t it‘s Bob′s we＇re ‘so’ 5′9", "do n't it 's Bob 's we 're ‘ so ’ 5 ′ 9"),
        ("Ｉｔ＇ｓ ２０ｋｍ, so，yes", "It 's 20 km , so ， yes"),
        (
            "a<b and c>d <unk> <a@b.org> x<y=1>z",
            "a < b and c > d < unk > < a@b.org > x < y = 1 > z",
        ),
        ("see می\u200cخواهم and 👩\u200d🚀 in it", "see می\u200cخواهم and 👩\u200d🚀 in it"),
    ],
)
def test_forms(text, forms):
    assert TAGGER.tag(text).forms == forms.split(" ")


def test_a_broken_word_keeps_its_text_and_offsets():
    token = TAGGER.tag("Local govern-\nments ﬁnd it.")[1]
    assert (token.text, token.start, token.end) == ("govern-\nments", 6, 19)
    assert (token.form, token.lemma, token.upos) == ("governments", "government", "NOUN")


def test_tags_are_tokens_and_blocks_end_sentences():
    doc = TAGGER.tag("<h1>Films</h1><p>Great <i>film</i>.<br /><br />The end<!-- x --></p>")
    assert [sentence.words for sentence in doc.sentences] == [
        ["<h1>", "Films", "</h1>"],
        ["<p>", "Great", "<i>", "film", "</i>", ".", "<br />", "<br />"],
        ["The", "end", "<!-- x -->", "</p>"],
    ]
    assert {(t.upos, t.lemma == t.text, t.feats) for t in doc if "<" in t.text} == {("X", True, "")}
    assert len(TAGGER.tag_block("One<br>two\n<hr>", "lines").sentences) == 2


def test_tags_do_not_choose_the_language():
    doc = TAGGER.tag('<p class="lead big text">我们学习</p><p>We study.</p>')
    assert [sentence.model for sentence in doc.sentences] == ["zh", "en"]


def test_lines_that_are_not_wrapped_stay_apart():
    assert len(TAGGER.tag("定价 45.00\n页数 312\n出版社 远山出版社").sentences) == 3
    table = "\n".join(f"{n}昆明机床股份公司 {n}6.81" for n in range(1, 8))
    assert not any("\n" in word for word in TAGGER.tokenize(table))
    assert "地\n铁" not in TAGGER.tokenize("他们在种地\n铁路已经通车")
    assert TAGGER.tokenize("But I was-\nWhat?")[2:5] == ["was", "-", "What"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("The Anglo-\nSaxon kings came", 1),
        ("But John-\nWhat?", 2),
        ("她在月光石上施了咒，随后把它交给了\n等在门外的一位朋友，她的名字叫Ka\ntherine。", 1),
        ("It was said by all of those who were in the\n\froom that day.", 1),
        ("It was said by all of those who were in the room\n\fChapter Two", 2),
    ],
)
def test_sentences_at_hyphens_and_pages(text, count):
    assert len(TAGGER.tag(text).sentences) == count


def test_a_byte_order_mark_is_a_token_that_changes_no_other():
    doc = TAGGER.tag("\ufeff" + PROSE)
    assert (doc[0].text, doc[0].tag) == ("\ufeff", "X")
    assert rows(doc) == rows(TAGGER.tag(PROSE))


def trained_on(*lines):
    corpus = [[(word, "NOUN") for word in line.split()] for line in lines]
    return wordclass.train(corpus * 20, algorithm="unigram")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("il va a\u0300 Nice .", "un the\u0301 glace\u0301"),
        ("ein Gemu\u0308se .", "Gemu\u0308se"),
        ("es iſt ſo .", "Waſſer"),
        ("a \u2010 b .", "c \u2010 d"),
    ],
)
def test_a_corpus_keeps_its_own_spelling(line, text):
    assert trained_on(line).tag(text).forms == text.split()
    assert trained_on("il va à Nice .").tag(text).forms != text.split()


@pytest.mark.parametrize("text", ["il-kelb", "Pouvez-vous", "est-ce"])
def test_a_hyphen_stays_if_the_corpus_keeps_it_in_a_clitic(text):
    tagger = trained_on("il- qattus est -ce , avez -vous .")
    assert tagger.tag(text.replace("-", "-\n")).forms == tagger.tag(text).forms
    assert tagger.tag("espa-\nce").forms == ["espace"]


def test_every_interface_gives_the_forms():
    text = "The ﬁrst govern-\nments <b>met</b>."
    doc = TAGGER.tag(text)
    assert doc.forms == ["The", "first", "governments", "<b>", "met", "</b>", "."]
    assert TAGGER.tokenize(text) == doc.words
    assert pickle.loads(pickle.dumps(doc)).forms == doc.forms
    assert [each.forms for each in TAGGER.tag_many([text, "So.", text])][::2] == [doc.forms] * 2
    assert [token["tag"] for token in TAGGER.explain(text).to_dict()["tokens"]] == doc.tags
    assert output_of("tag", "--fields", "form", text).split() == doc.forms
    entry = TAGGER.with_dictionary({"first governments": "NNP"}).tag(text)[1]
    assert (entry.form, entry.tag) == ("first governments", "NNP")


def test_the_command_keeps_hyphens():
    assert (
        output_of("tag", "--keep-hyphens", "a wooden-legged man").split()[1] == "wooden-legged/JJ"
    )
    assert run("tag", "--keep-hyphens", "--from", "tokens", "a b").status == 2


def test_the_replacements_keep_white_space_out_of_words():
    text = textwrap.fill(CHINESE, 27) + "<br />"
    assert "".join(jieba.lcut(text)) == text
    assert all(word.isspace() or word.split() == [word] for word in jieba.lcut(text))
    assert nltk.word_tokenize("govern-\nments ﬁnd") == ["govern", "-", "ments", "ﬁnd"]


PARTS = [
    *"aI.-<>/ \n\n\xad\u200b\u200d\ufeffﬃﬅʼＡ１，。地铁'😀\u2029\fſ¬\u2011\u0301\u0323",
    *("<b>", "</b>", "<br>", "<a b=c>", "-\n", "govern", "ments", "Dr.", "n't", "'Tis", "  "),
    "一二三四五六七八九十，一二三四五六七八九十。一二\n",
]


@pytest.mark.parametrize("keep_hyphens", [False, True])
def test_no_character_is_lost_where_accidents_meet(keep_hyphens):
    tagger = wordclass.load(keep_hyphens=keep_hyphens).with_dictionary({"a I": "X", "a.": None})
    rng = random.Random(0)
    texts = ["".join(rng.choices(PARTS, k=rng.randint(1, 14))) for _ in range(5000)]
    for text, doc in zip(texts, tagger.tag_many(texts), strict=True):
        assert_lossless(text, doc)
        assert doc.forms == tagger.tag(text).forms
        assert len(doc.lemmas) == len(doc)
        assert all(sentence.model for sentence in doc.sentences)
        assert_lossless(text, tagger.tag_block(text, "lines"))
