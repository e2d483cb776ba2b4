import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordclass.corpus import CorpusData
from wordclass.errors import ModelError
from wordclass.language.folding import Folding, folding_for, needs_segmenter
from wordclass.section import Section


def corpus_of(text):
    corpus = CorpusData("test")
    corpus.vocabulary = text.split()
    corpus.word_ids.extend(range(len(corpus.vocabulary)))
    return corpus


SIMPLIFIED = folding_for(corpus_of("我们 在 学校 读书 。"))


@pytest.mark.parametrize(
    ("variant", "usual"),
    [
        ("圖書館裡的書", "图书馆里的书"),
        ("屋裏的綫", "屋里的线"),
        ("他笑著說", "他笑着说"),
        ("著名的著作", "著名的著作"),
        ("為什麼不瞭解", "为什么不了解"),
        ("「答覆」", "“答复”"),
        ("ＧＤＰ增长６．８％", "GDP增长6.8%"),
    ],
)
def test_variants_fold_to_the_same_text(variant, usual):
    assert SIMPLIFIED.fold(variant) == SIMPLIFIED.fold(usual)


def test_clause_punctuation_keeps_its_width():
    assert SIMPLIFIED.fold("（１００，２００）什么？") == "（100，200）什么？"


@pytest.mark.parametrize("text", ["我們 在 學校 讀書", "私 は 図書館 で 勉強 する", "ฉัน อ่าน หนังสือ"])
def test_only_a_simplified_corpus_folds_traditional_characters(text):
    assert folding_for(corpus_of(text)).fold("書２ｶ") == "書2カ"


def test_a_spaced_language_is_not_folded():
    corpus = corpus_of("Tokyo is written 東京 .")
    assert not needs_segmenter(corpus)
    assert folding_for(corpus) is None


@settings(max_examples=50, derandomize=True)
@given(st.text(st.characters() | st.sampled_from("\0\ud800\u3000醫２")))
def test_folding_keeps_offsets_and_white_space(text):
    assert list(map(str.isspace, SIMPLIFIED.fold(text))) == list(map(str.isspace, text))


def test_folding_twice_changes_nothing_more():
    once = SIMPLIFIED.fold("".join(map(chr, range(0x10000))))
    assert SIMPLIFIED.fold(once) == once


def test_a_short_table_is_refused():
    with pytest.raises(ModelError, match="forms"):
        Folding(Section({}, {"forms": bytes(8)}))
