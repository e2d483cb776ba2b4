import random
from pathlib import Path

import jieba as real
import pytest

import wordclass
from wordclass.integrations.jieba import Tokenizer

PROSE = (Path(__file__).parent / "data" / "golden" / "chinese.txt").read_text(encoding="utf-8")


@pytest.fixture(params=["zh", "zh-ud"])
def tokenizer(request):
    return Tokenizer(model=request.param)


def occurrences(words, text):
    spans = [(i, j) for i in range(len(text)) for j in range(i + 1, min(i + 20, len(text)) + 1)]
    return {(text[i:j], i, j) for i, j in spans if words(text[i:j])}


def test_each_of_jiebas_words_is_found_wherever_it_occurs_and_so_is_its_query(tokenizer):
    real.initialize()
    text = f"我要换货，房间隔音效果不好。{PROSE}"
    listed = occurrences(lambda word: len(word) > 1 and real.get_FREQ(word), text)
    tokens = list(tokenizer.tokenize(text, mode="search"))

    assert len(listed) > 200 and len(tokens) == len(set(tokens))
    assert {word for word, _, _ in listed} <= set(tokenizer.lcut(text, cut_all=True))
    for word, start, end in listed:
        pieces = {(piece, start + i, start + j) for piece, i, j in tokenizer.tokenize(word)}
        assert {(word, start, end), *pieces} <= set(tokens)
    assert set(tokenizer.tokenize(text)) <= set(tokens)
    assert tokenizer.lcut_for_search(text) == [word for word, _, _ in tokens]


def test_every_entry_is_found_wherever_it_occurs_and_no_deleted_word_is(tokenizer):
    rng = random.Random(0)
    text = "".join(char for char in PROSE if "一" <= char <= "鿿")
    starts = rng.sample(range(len(text)), 150)
    words = {text[start : start + rng.randint(1, 12)] for start in starts}
    deleted = {word for word in rng.sample(tokenizer.lcut_for_search(text), 60) if len(word) > 1}
    for word in words:
        tokenizer.add_word(word)
    for word in deleted:
        tokenizer.del_word(word)

    tokens = set(tokenizer.tokenize(text, mode="search"))

    assert occurrences((words - deleted).__contains__, text) <= tokens
    assert not deleted & {*tokenizer.cut_for_search(text), *tokenizer.cut(text, cut_all=True)}


def test_the_segmenters_own_words_are_found_too():
    knows = wordclass.load("zh")._engine.models[0].tokenizer.knows
    known = occurrences(lambda word: knows(word) and "一" <= min(word) <= max(word) <= "鿿", PROSE)
    assert known and known <= set(Tokenizer().tokenize(PROSE, mode="search"))


@pytest.mark.parametrize("query", ["大床", "双床", "大床房", "独显"])
def test_an_unlisted_query_is_found_however_the_text_is_cut(query):
    tokenizer = Tokenizer()
    texts = ["订的是大床房", "房间大床也大", "双床房比大床贵", "要了双床", "独显性能好", "带独显的"]
    for text in texts:
        assert (set(tokenizer.lcut(query)) <= set(tokenizer.lcut_for_search(text))) == (
            query in text
        )


def test_traditional_words_are_found_as_they_are_written():
    assert {"換貨", "隔音", "房間"} <= set(Tokenizer().cut_for_search("我要換貨，房間隔音不好"))


def test_a_latin_entry_is_found_between_words_but_not_inside_one():
    tokenizer = Tokenizer()
    for word in ("AI", "deep learning", "learning rate", "35"):
        tokenizer.add_word(word)
    assert {"AI", "learning  rate"} <= set(tokenizer.cut_for_search("AI2的deep learning  rate"))
    assert not {"AI", "35"} & set(tokenizer.cut_for_search("发EMAIL给AIDS的4.35和1350"))


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("Linux/Windows", "Linux Windows"),
        ("8GB+256GB", "8GB 256GB 256 GB"),
        ("Node.js/Vue.js", "Node js Node.js Vue.js"),
        ("2024年", "2024 年"),
        ("12月份", "12 月份"),
        ("第3", "第 3"),
        ("4.35亿", "4.35 亿"),
        ("12,000.50元", "12,000.50 元"),
        ("iPhone15Pro", "iPhone 15 Pro"),
        ("Wi-Fi", "Wi Fi Wi-Fi"),
        ("C++/C#", "C++ C#"),
        ("ＵＳＢ３", "ＵＳＢ ３"),
        ("café_crème", "café crème"),
    ],
)
def test_latin_words_and_numbers_give_their_parts(tokenizer, written, parts):
    assert set(parts.split()) <= set(tokenizer.cut_for_search(f"这是{written}的问题"))


def test_a_number_and_its_measure_are_found_in_a_longer_word(tokenizer):
    assert set(tokenizer.cut("12月")) <= set(tokenizer.cut_for_search("这是12月份的问题"))


def test_no_word_starts_or_ends_with_the_sign_between_two_others(tokenizer):
    rng, names = random.Random(0), ["iPhone", "iPad", "Mac", "USB", "8GB", "a", "mp3", "4K", "12"]
    for _ in range(300):
        listing = rng.choice("/+|\\").join(chosen := rng.sample(names, rng.randint(2, 4)))
        words = tokenizer.lcut_for_search(rng.choice(["支持", "", "的"]) + listing + "等设备")
        assert set(chosen) <= set(words)
        assert not [word for word in words if word.strip("/+|\\") not in (word, "")]


def test_search_gives_pairs_then_triples_then_the_word_as_jieba_does():
    tokenizer = Tokenizer()
    tokenizer.add_word("中国科学院")
    ours = [each for each in tokenizer.tokenize("在中国科学院", mode="search") if each[0] != "院"]
    assert ours == list(real.tokenize("在中国科学院", mode="search"))


def test_search_finds_the_words_of_a_joined_name():
    name, tokenizer = "北京东方电子有限公司", Tokenizer()
    assert tokenizer.lcut(name) == [name]
    assert {name, *wordclass.load("zh").tokenize(name)} <= set(tokenizer.cut_for_search(name))


@pytest.mark.parametrize("text", ["我研究生命科学", "我来到北京清华大学", "我要换货"])
def test_cut_all_gives_overlapping_words_as_jieba_does(text):
    assert Tokenizer().lcut(text, cut_all=True) == real.lcut(text, cut_all=True)


def test_long_words_and_white_space_are_kept():
    tokenizer, words = Tokenizer(), ["a" * 63, " ", "b" * 64, "\r\n", "x-" * 99 + "x", "\u3000"]
    text = "".join(words)
    assert tokenizer.lcut(text, cut_all=True) == words
    assert [word for word in tokenizer.cut_for_search(text) if word != "x"] == words
    assert tokenizer.lcut_for_search("") == tokenizer.lcut("", cut_all=True) == []


@pytest.mark.parametrize("model", ["zh", "auto", "en"])
def test_any_text_gives_each_span_once_and_all_of_its_words(model):
    tokenizer, rng = Tokenizer(model=model), random.Random(0)
    pieces = [*"a1.,-/+ \n\u0301\0\ud800年２", "000", "中华人民共和国", "👍🏽", "ก", "a b", "ﬁ"]
    tokenizer.add_word("a b")
    tokenizer.del_word("人民")
    for length in [*range(30)] * 20 + [300, 1000]:
        text = "".join(rng.choices(pieces, k=length))
        tokens = list(tokenizer.tokenize(text, mode="search"))
        assert all(word and text[start:end] == word for word, start, end in tokens)
        assert len(set(tokens)) == len(tokens) and set(tokenizer.tokenize(text)) <= set(tokens)
        assert tokenizer.lcut(text, cut_all=True) or not text
