import pickle
import random
import subprocess
import sys

import pytest
import toys

import wordclass
from wordclass import DataError, UsageError
from wordclass.doc import foreign_count, overrides_in, sentence_count
from wordclass.engine.batch import MAX_TEXT

MIXED = "The dog barks. We fish in the river.\n\n他在北京工作。\n\n  The cat can fish."


@pytest.fixture(scope="module")
def auto():
    english, chinese = toys.english()._engine.model(0), toys.chinese()._engine.model(0)
    return toys.tagger_of(english.replaced(name="english"), chinese.replaced(name="chinese"))


def assert_covers(text, doc):
    end = 0
    for token, word in zip(doc, doc.words, strict=True):
        assert end <= token.start < token.end
        assert text[token.start : token.end] == token.text == word
        assert not text[end : token.start].strip()
        end = token.end
    assert not text[end:].strip()
    assert sum(map(len, doc.sentences)) == len(doc)


@pytest.mark.parametrize("algorithm", ["perceptron", "hmm", "unigram"])
def test_raw_text_and_given_words_get_the_same_tags(algorithm):
    tagger = toys.english(algorithm)
    doc = tagger.tag("They don't like the web site.")
    assert doc.words == ["They", "do", "n't", "like", "the", "web", "site", "."]
    assert doc.tags == ["PRP", "VBP", "RB", "VB", "DT", "NN", "NN", "."]
    assert doc.upos[:2] == ["PRON", "VERB"]
    assert tagger.tag_words(doc.words).tags == doc.tags


def test_given_words_are_never_split_and_their_offsets_hold():
    words = ["", " ", "New York", "don't", "\n", "a" * 13, "北京" * 3, "😀", ""]
    doc = toys.english().tag_words(words)
    words.clear()
    assert doc.words == ["", " ", "New York", "don't", "\n", "a" * 13, "北京" * 3, "😀", ""]
    assert [doc.text[token.start : token.end] for token in doc] == doc.words
    assert len(doc.tags) == 9
    assert doc.sentences == [doc]
    assert pickle.loads(pickle.dumps(doc[2:4])).words == ["New York", "don't"]


@pytest.mark.parametrize("text", ["", " \r\n\u3000"])
def test_blank_text_gives_an_empty_doc(auto, text):
    doc = auto.tag(text)
    assert (doc.words, doc.tags, doc.sentences, doc.text) == ([], [], [], text)
    assert auto.tokenize(text) == auto.tag_words([]).tags == []


def test_each_paragraph_goes_to_the_model_of_its_script(auto):
    doc = auto.tag(MIXED)
    assert [part.model for part in doc.sentences] == ["english", "english", "chinese", "english"]
    assert doc.sentences[2].tags == ["r", "p", "ns", "v", "w"]
    assert doc.sentences[3].tags == ["DT", "NN", "MD", "VB", "."]
    assert doc.model is None
    assert auto.tokenize(MIXED) == doc.words
    assert auto.tag_words(["他", "在", "York"]).model == "chinese"
    assert auto.tag_words(["北京", "is", "red"]).model == "english"


def test_an_unseen_script_gets_x_and_no_confidence():
    doc = toys.english().tag_words(["The", "Москва", "さくら", "μm", "café", "is", "red"])
    assert [token[1:3] + token[5:] for token in doc[1:3]] == [("X", "X", 0.0)] * 2
    assert overrides_in(doc) == [None, "script", "script", None, None, None, None]
    assert foreign_count(doc) == 2


def test_folding_changes_features_and_not_words():
    doc = toys.chinese().tag("我們喜歡精美的禮物。")
    assert doc.words == ["我們", "喜歡", "精美", "的", "禮物", "。"]
    assert doc.tags == ["r", "v", "a", "u", "n", "w"]


def test_blocks_take_a_sentence_a_line(auto):
    block = " The dog barks. It can\r\n\n他 在北京\nfish,"
    by_layout = {
        "lines": [["The", "dog", "barks", ".", "It", "can"], ["他", "在", "北京"], ["fish", ","]],
        "tokens": [["The", "dog", "barks.", "It", "can"], ["他", "在北京"], ["fish,"]],
    }
    for layout, expected in by_layout.items():
        doc = auto.tag_block(block, layout)
        assert_covers(block, doc)
        assert [sentence.words for sentence in doc.sentences] == expected
        assert doc.tags == [tag for words in expected for tag in auto.tag_words(words).tags]
        assert doc.tags == auto.tag_block([[], *expected], "words").tags


def test_tag_many_takes_texts_lists_and_missing_values(auto):
    import numpy as np
    import pandas as pd

    items = [np.str_("A cat"), None, ("A", "cat"), float("nan"), np.array(["A", "cat"]), pd.NA, ""]
    docs = list(auto.tag_many(items))
    assert docs[0] == docs[2] == docs[4] == auto.tag("A cat")
    assert docs[1] is docs[3] is docs[5] is None
    assert docs[6] == auto.tag("")


@pytest.mark.parametrize(
    ("method", "argument", "message"),
    [
        ("tag_words", "a text", "not a str"),
        ("tag_many", "a text", "not a str"),
        ("tag_words", ["a", 5], "must be a str, not int"),
        ("tag_words", {"text": "a"}, "not dict"),
        ("tag_words", None, "not NoneType"),
        ("tag", ["a"], "tag_words"),
        ("tokenize", b"a", "not bytes"),
        ("with_dictionary", ["a"], "path or a mapping"),
    ],
)
def test_the_wrong_kind_of_input_is_a_type_error(method, argument, message):
    with pytest.raises(TypeError, match=message):
        getattr(toys.english(), method)(argument)
    assert toys.english().tag("The dog").tags == ["DT", "NN"]


@pytest.mark.parametrize("threads", [1, 2])
def test_tag_many_gives_the_docs_before_a_bad_item(threads):
    docs = []
    with pytest.raises(TypeError, match="not int"):
        docs.extend(toys.english().tag_many([["dog"]] * 5000 + [["cat", 1]], threads))
    assert len(docs) == 5000


def test_input_past_the_limit_is_refused_before_it_is_copied():
    with pytest.raises(DataError, match=f"limit of {MAX_TEXT:,}"):
        toys.english().tag_words(["a" * 1_000_000] * 100_000)


def test_no_character_of_unicode_is_changed_or_lost(auto):
    text = "".join(map(chr, range(0x110000)))
    doc = auto.tag(text)
    assert "".join("".join(doc.words).split()) == "".join(text.split())
    assert doc.words == [text[start:end] for start, end in zip(doc.starts, doc.ends, strict=True)]


@pytest.mark.parametrize("with_entries", [False, True])
def test_offsets_hold_for_random_text(auto, with_entries):
    generator = random.Random(2)
    usual = [*"ab.!'-1 \n\r\0\ud800。的美\u200d\u0301😀\u3000", "the ", "精美", "http://", "n't"]
    if with_entries:
        entries = {"".join(generator.choices(usual, k=2)) + end: "x" for end in "a的" * 100}
        never = {"the": False, "精美": False, "ab": False, "a\u0301": False}
        auto = auto.with_dictionary(entries | never).with_dictionary({"美": None}, force=True)
    for _ in range(1500):
        pieces = [
            generator.choice(usual)
            if generator.random() < 0.9
            else chr(generator.randrange(0x110000))
            for _ in range(generator.randrange(30))
        ]
        text = "".join(pieces)
        doc = auto.tag(text)
        assert_covers(text, doc)
        assert auto.tokenize(text) == doc.words


@pytest.mark.parametrize("unit", ["the dog ", "北京", "a"])
def test_a_paragraph_without_end_stays_one_sentence(auto, unit):
    text = unit * (600_000 // len(unit))
    doc = auto.tag(text)
    assert "".join(doc.words) == text.replace(" ", "")
    assert sentence_count(doc) == 1


def test_a_very_long_word_list_is_one_sentence():
    doc = toys.english().tag_words(["the", "dog"] * 70_000)
    assert doc.tags == ["DT", "NN"] * 70_000
    assert sentence_count(doc) == 1


@pytest.mark.parametrize("suffix", ["wcm", "wcm.gz"])
def test_saving_and_pickling_lose_nothing(auto, tmp_path, suffix):
    path = tmp_path / f"mine.{suffix}"
    entries = {"the river": "place", "北京": False}
    for tagger in (toys.english("hmm"), toys.chinese(), auto, auto.with_dictionary(entries)):
        tagger.save(path)
        for copy in (wordclass.load(path), pickle.loads(pickle.dumps(tagger))):
            assert copy.tag(MIXED) == tagger.tag(MIXED)
            assert [model.card for model in copy._engine.models] == [
                model.card for model in tagger._engine.models
            ]
        saved = path.read_bytes()
        wordclass.load(path).save(path)
        assert path.read_bytes() == saved
    assert wordclass.load(path).tag("北京").model == "chinese"


def test_only_an_hmm_has_tables():
    assert toys.english("hmm").emission("dog", "NN") > toys.english("hmm").emission("dog", "DT")
    with pytest.raises(UsageError, match="not an HMM"):
        toys.english().transition("DT", "NN")


def test_a_bundled_model_is_opened_once_and_pickles_by_name():
    assert wordclass.load("en") is wordclass.load("en")
    assert wordclass.load("auto")._engine.models[0] is wordclass.load("en")._engine.models[0]
    assert len(pickle.dumps(wordclass.load("zh"))) < 200
    assert [sentence.model for sentence in wordclass.tag(MIXED).sentences] == [
        "en",
        "en",
        "zh",
        "en",
    ]


def test_tagging_english_opens_one_model_and_imports_nothing_heavy():
    program = """
import sys, wordclass
list(wordclass.load().tag_many(["A dog barks."] * 50))
print(len(wordclass.model._OPENED))
print(*{"numpy", "rich", "pyarrow", "jinja2", "concurrent.futures", "inspect"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["1"]
