"""What the bundled ``zh`` is meant to get right, beyond its golden output."""

import json

import pyarrow as pa
import pytest
from command import run

import wordclass


@pytest.fixture(scope="module")
def zh():
    return wordclass.load("zh")


@pytest.mark.parametrize(
    "face",
    [":)", ":-(", ";)", ":D", ":')", "^_^", "^^", "^ω^", ">_<", "=.=", "-_-||", "o(≧v≦)o", "(°▽°)"],
)
def test_an_emoticon_is_one_symbol(zh, face):
    doc = zh.tag(f"谢谢大家{face}明天见")

    assert doc.words == ["谢谢", "大家", face, "明天", "见"]
    assert doc[2].upos == "SYM"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("注意:(一)先关电源", "("),
        ("年龄<3岁的孩子", "<"),
        ("结果:3个", "3"),
        ("算式(a+b)的值", "("),
        ("温度(°C)很高", "("),
        ("见附件（一）", "（"),
    ],
)
def test_other_signs_make_no_emoticon(zh, text, word):
    assert word in zh.tokenize(text)


@pytest.mark.parametrize(
    ("text", "word", "upos"),
    [
        ("他是老师。", "是", "AUX"),
        ("我们可以走了。", "可以", "AUX"),
        ("他买了三本书。", "了", "AUX"),
        ("这座城市很美。", "这", "DET"),
        ("这是我的。", "这", "PRON"),
        ("这是他写的书。", "的", "SCONJ"),
        ("酒店的wifi很慢。", "wifi", "NOUN"),
        ("我买了一台iPad。", "iPad", "PROPN"),
        ("哎，你来了。", "哎", "INTJ"),
        ("在天猫买的。", "天猫", "PROPN"),
        ("拼多多的东西便宜。", "拼多多", "PROPN"),
        ("蒙牛的售后很差。", "蒙牛", "PROPN"),
        ("蒙牛的售后很差。", "售后", "NOUN"),
        ("王子涵同学获得了一等奖。", "王子涵", "PROPN"),
    ],
)
def test_universal_tags(zh, text, word, upos):
    doc = zh.tag(text)

    assert doc.upos[doc.words.index(word)] == upos


def test_context_decides_on_a_rare_word(zh):
    assert zh.tokenize("房间隔音效果不好")[:2] == ["房间", "隔音"]
    assert "房间隔" in zh.tokenize("先天性房间隔缺损")


def test_every_interface_gives_the_same_universal_tags(zh):
    text = "这本书是他写的，如果有wifi就可以下载了。"
    doc = zh.tag(text)

    written = run("tag", "--model", "zh", "--to", "jsonl", stdin=text.encode())

    assert {"DET", "AUX", "SCONJ"} <= set(doc.upos)
    assert wordclass.tag(text).upos == zh.tag_words(doc.words).upos == doc.upos
    assert [token["upos"] for token in json.loads(written.out)["tokens"]] == doc.upos
    assert [token["upos"] for token in zh.tag_arrow(pa.array([text]))[0].as_py()] == doc.upos
    assert [token["upos"] for token in zh.explain(text).to_dict()["tokens"]] == doc.upos
