import pytest

from wordclass.readers.corpus import as_corpus
from wordclass.training.corpus_edits import (
    concatenate,
    join_names,
    merge_tokens,
    select,
    with_words,
)
from wordclass.training.corpus_text import text_paragraphs

TREEBANK = """# newdoc
1-2 Don't _ _ _ _ _ _ _ _
1 Do _ AUX _ _ _ _ _ _
2 n't _ PART _ _ _ _ _ _
3 do _ VERB _ _ _ _ _ SpaceAfter=No
4 . _ PUNCT _ _ _ _ _ _

1 Go _ VERB _ _ _ _ _ _

# newpar id = 2
1 Voy _ VERB _ _ _ _ _ _
2-3 al _ _ _ _ _ _ _ SpaceAfter=No
2 a _ ADP _ _ _ _ _ _
3 el _ DET _ _ _ _ _ _
3.1 mar _ NOUN _ _ _ _ _ _
4 ! _ PUNCT _ _ _ _ _ _
"""
NEWS = "江/nr 泽民/nr [李/nr 鹏/nr 办公室/n]nt 王/nr\n张/nr 三/nr 丰/nr 克林顿/nr New/nx York/nx\n"


@pytest.fixture
def treebank(tmp_path):
    (tmp_path / "treebank").write_text(TREEBANK, encoding="utf-8")
    return as_corpus(tmp_path / "treebank")


@pytest.fixture
def news(tmp_path):
    (tmp_path / "news").write_text(NEWS, encoding="utf-8")
    return as_corpus(tmp_path / "news")


def texts(corpus, *sentences):
    return [paragraph.text for paragraph in text_paragraphs(corpus, *sentences)]


def test_a_treebanks_text_is_rebuilt_with_its_spans(treebank):
    assert list(text_paragraphs(treebank)) == [
        ("Don't do. Go", [0, 2, 6, 8, 10], [2, 5, 8, 9, 12], [4, 5], 0, 0),
        ("Voy al!", [0, 4, 4, 6], [3, 6, 6, 7], [4], 5, 2),
    ]


def test_without_recorded_spacing_the_script_decides(news):
    assert texts(news) == ["江泽民李鹏办公室王", "张三丰克林顿New York"]
    spaced = as_corpus([[("Hi", "UH"), ("!", ".")]] * 3)
    assert texts(spaced, 2) == ["Hi ! Hi !", "Hi !"]


def test_names_are_joined_within_sentences_and_compounds_follow(news):
    joined = join_names(news)
    assert list(joined.word_lists()) == [
        ["江泽民", "李鹏", "办公室", "王"],
        ["张三", "丰", "克林顿", "New", "York"],
    ]
    assert "泽民" not in joined.vocabulary
    assert join_names(joined) is joined
    assert merge_tokens(joined, joined.compounds)[0][1] == ("李鹏办公室", "nt")
    assert news[0][0] == ("江", "nr")


def test_changed_words_share_one_entry(treebank):
    upper = with_words(treebank, str.upper)
    assert texts(upper) == ["DON'T DO. GO", "VOY AL!"]
    assert len(upper.vocabulary) == len(treebank.vocabulary) - 1


def test_concatenation_keeps_each_corpus_as_it_was(treebank, news):
    whole = concatenate([news, treebank, news])
    assert list(whole) == [*news, *treebank, *news]
    assert texts(whole) == texts(news) + texts(treebank) + texts(news)
    assert whole.compounds == [(2, 5, "nt"), (23, 26, "nt")]
    assert len(set(whole.vocabulary)) == len(whole.vocabulary)


def test_selection_keeps_spacing_and_paragraphs(treebank):
    part = select(treebank, [2, 1])
    assert list(part) == list(treebank)[1:]
    assert texts(part) == ["Go", "Voy al!"]
    assert ("AUX", None) not in part.tag_pairs
