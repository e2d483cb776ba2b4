"""``auto`` on text that has both English and Chinese."""

import random
import subprocess
import sys

import pytest

import wordclass
from wordclass.doc import foreign_count

ENGLISH = [
    "The meeting was long.",
    "Dr. Lee doesn't know Mr. Wu, does he?",
    "We met in the U.S. last year!",
    'She said, "Come in."',
]
CHINESE = ["今天开会。", "你去过北京吗？", "他说：“我们都累了！”", "这台MacBook Pro很好用。"]


def tags_in(doc):
    return {token.text: (token.tag, token.upos) for token in doc}


@pytest.mark.parametrize("seed", range(20))
def test_a_sentence_is_tagged_as_if_it_stood_alone(seed):
    choose = random.Random(seed).choice
    models = [choose(["en", "zh"]) for _ in range(6)]
    texts = [choose(ENGLISH if model == "en" else CHINESE) for model in models]
    gaps = [" " if model == "en" else "" for model in models[1:]]
    text = "".join(map(str.__add__, texts, [*gaps, ""]))

    sentences = wordclass.tag(text).sentences

    alone = [wordclass.load(model).tag(each) for model, each in zip(models, texts, strict=True)]
    assert [(s.model, s.words, s.tags) for s in sentences] == [
        (s.model, s.words, s.tags) for s in alone
    ]


@pytest.mark.parametrize(
    ("text", "model"),
    [
        ("iPhone 15 Pro Max 很好用", "zh"),
        ("macbook pro 很好用", "zh"),
        ("请用 git commit --amend 修改", "zh"),
        ("Mr. Smith 是我的老师。", "zh"),
        ("他说：“I love you.”", "zh"),
        ("她唱了《Help. Yes. No》这首歌。", "zh"),
        ("原文请见http://example.org/a.html", "zh"),
        ("请联系john.smith@example.org", "zh"),
        ("Python, Java 都可以.", "zh"),
        ("Sorry, 我来晚了!", "zh"),
        ("iPhone（苹果手机）", "zh"),
        ("腾讯 (it is the owner of WeChat) 涨了5%.", "zh"),
        ("Thanks, 张伟!", "en"),
        ("Good morning, 王小明", "en"),
        ("Alibaba (阿里巴巴集团控股有限公司) rose 5%.", "en"),
        ("Tencent（腾讯控股有限公司）fell sharply.", "en"),
        ("I love 北京", "en"),
        ("北京 is big.", "en"),
        ("He said 我们明天去北京，然后回家 and left.", "en"),
        ("Signs read “请勿在图书馆里大声说话” here", "en"),
    ],
)
def test_the_language_of_a_sentence_with_both_scripts(text, model):
    assert [sentence.model for sentence in wordclass.tag(text).sentences] == [model]


@pytest.mark.parametrize("stop", [".", "!", "?", "..."])
@pytest.mark.parametrize("english", [*ENGLISH, "Mr. Smith isn't here.", "the room is clean."])
def test_english_may_follow_an_ascii_stop_with_no_space(stop, english):
    first, second = wordclass.tag(f"服务不错{stop}{english}").sentences

    assert (first.model, second.model) == ("zh", "en")
    assert second.tags == wordclass.tag(english).tags


@pytest.mark.parametrize(
    "text",
    [
        "Rubbish！",
        "yes，it's right.",
        "Great hotel！Nice view，good food。",
        "Fine（really）；why？Note：tea、milk【sic】",
        "He read 《Dune》 and said 「no」",
    ],
)
def test_chinese_punctuation_in_english_is_tagged_like_ascii(text):
    narrow = str.maketrans("！，。（）；？：、【】《》「」", '!,.();?:,[]""""')
    tagger = wordclass.load()

    english = tagger.tag(f"很好。{text}").sentences[1:]
    assert english
    for sentence in english:
        expected = tagger.tag_words([word.translate(narrow) for word in sentence.words])
        assert (sentence.tags, sentence.upos) == (expected.tags, expected.upos)
        assert tagger.tag_words(sentence.words).tags == expected.tags
    explained = tagger.explain(text).to_dict()["tokens"]
    assert [token["tag"] for token in explained] == tagger.tag(text).tags


@pytest.mark.parametrize("text", ["请打开报告.docx", "请打开报告.PDF", "请访问/搜索?query=word"])
def test_the_end_of_a_chinese_name_is_no_english_sentence(text):
    assert {sentence.model for sentence in wordclass.tag(text).sentences} == {"zh"}


def test_chinese_punctuation_after_a_chinese_run_is_the_sentences_own():
    tags = tags_in(wordclass.tag("The word is 图书馆，and it means library。"))

    assert (tags["，"], tags["。"]) == ((",", "PUNCT"), (".", "PUNCT"))


def test_an_english_phrase_inside_chinese_is_cut_as_english():
    text = "老板说I don't like it，我们就走了。"

    doc = wordclass.tag(text)

    assert doc.words[2:7] == ["I", "do", "n't", "like", "it"]
    assert doc.upos[2:7] == ["PRON", "AUX", "PART", "VERB", "PRON"]
    assert wordclass.load().tokenize(text) == doc.words


def test_chinese_inside_english_is_cut_and_tagged():
    text = "The sign says 我們喜歡圖書館, which is true."

    doc = wordclass.tag(text)

    assert doc.words[3:7] == ["我們", "喜歡", "圖書館", ","]
    assert doc.upos[3:6] == ["PRON", "VERB", "NOUN"]
    assert set(doc.tags[3:6]) == {"FW"}
    assert doc.lemmas[2:6] == ["say", "我們", "喜歡", "圖書館"]
    assert foreign_count(doc) == 0
    assert wordclass.load().tokenize(text) == doc.words
    assert wordclass.load().tag_words(doc.words).upos == doc.upos


def test_an_english_phrase_inside_chinese_is_tagged():
    tags = tags_in(wordclass.tag("屏幕上出现了the file is empty的提示。"))

    assert [tags[word] for word in ("the", "file", "empty")] == [
        ("nx", "DET"),
        ("nx", "NOUN"),
        ("nx", "ADJ"),
    ]


def test_an_address_stays_whole():
    assert (
        "https://example.com/图书馆"
        in wordclass.tag("It is at https://example.com/图书馆 now").words
    )


def test_a_dictionary_has_the_last_word_in_a_run():
    tagger = wordclass.load().with_dictionary({"图书": "NNP", "file": "nz"})

    tags = tags_in(tagger.tag("He said 我们喜欢图书 to me. 屏幕上出现了file not found的提示。"))

    assert (tags["图书"][0], tags["file"][0], tags["我们"]) == ("NNP", "nz", ("FW", "PRON"))


def test_explain_gives_the_same_tags():
    text = "He said 我们去 and left. 今天开会。"

    explained = wordclass.load().explain(text).to_dict()

    tokens = [(token["text"], token["tag"], token["upos"]) for token in explained["tokens"]]
    assert tokens == [token[:3] for token in wordclass.tag(text)]


@pytest.mark.parametrize("seed", range(5))
def test_every_character_is_in_one_token(seed):
    pieces = [
        "the ",
        "Mr.",
        "wifi",
        "图书",
        "我",
        "。",
        ". ",
        "“",
        "”",
        '"',
        "《",
        "\n",
        "3",
        "😀",
        "，",
    ]
    generator, tagger = random.Random(seed), wordclass.load()
    for _ in range(200):
        text = "".join(generator.choices(pieces, k=generator.randrange(1, 15)))

        doc = tagger.tag(text)

        assert "".join("".join(doc.words).split()) == "".join(text.split())
        assert doc.words == tagger.tokenize(text)
        assert None not in [sentence.model for sentence in doc.sentences]


@pytest.mark.parametrize(
    "text", ["It’s ¯\\_(ツ)_/¯ “fine”. Really!", "酒店的wifi很慢。iPhone Pro也是。"]
)
def test_one_language_opens_one_model(text):
    code = f"import wordclass.model; wordclass.tag({text!a});print(len(wordclass.model._OPENED))"

    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"1"
