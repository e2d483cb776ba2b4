"""Any kind of string or sequence gives what a ``str`` or a ``list`` does, at every way in."""

import enum
import pickle
from collections import UserList, deque

import numpy as np
import pytest
import toys

import wordclass
from wordclass.analysis.evaluation import compare
from wordclass.integrations import jieba, nltk
from wordclass.perceptron.features import FeatureSet

TEXT = "The dog likes the web site."
WORDS = ["The", "dog", "barks", "."]
HAN = "我们喜欢北京的自然语言处理 课程。"
CORPUS = toys.sentences(toys.ENGLISH)


class Word(str):
    """As in TextBlob, its slices are of its own class."""

    def __getitem__(self, index):
        return Word(str.__getitem__(self, index))


def member(text):
    """A string whose ``str()`` is not its text."""
    return enum.Enum("Choice", {"ONLY": text}, type=str).ONLY


class Indexed:
    """As with ``nltk.Text``, there is no ``__iter__``."""

    def __init__(self, items):
        self._items = list(items)

    def __len__(self):
        return len(self._items)

    def __getitem__(self, index):
        return self._items[index]


class WordList(list):
    pass


def array(items):
    """An array of NumPy's strings, or of whatever else the items are."""
    if all(isinstance(item, str) for item in items):
        return np.array(items)
    return np.fromiter(items, object)


@pytest.fixture(params=[Word, np.str_, member])
def string(request):
    return request.param


@pytest.fixture(params=[WordList, tuple, deque, UserList, Indexed, array, iter])
def sequence(request):
    return request.param


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(tagger, folder):
    tagger.save(folder / "saved.wcm")
    return (folder / "saved.wcm").read_bytes()


def check_is_plain(doc, expected):
    assert doc == expected == pickle.loads(pickle.dumps(doc))
    texts = [doc.text, doc[1].text, doc[1:].text, *doc.words, *doc.tags, *doc.upos]
    assert set(map(type, texts)) == {str}


@pytest.mark.parametrize("algorithm", ["perceptron", "hmm", "unigram"])
def test_a_tagger_takes_any_string(string, algorithm):
    tagger, text, words = toys.english(algorithm), string(TEXT), list(map(string, WORDS))

    for doc in (tagger.tag(text), *tagger.tag_many([text]), tagger.tag_block(text, string("text"))):
        check_is_plain(doc, tagger.tag(TEXT))
    check_is_plain(tagger.tag_words(words), tagger.tag_words(WORDS))
    assert tagger.tokenize(text) == tagger.tokenize(TEXT)
    assert tagger.explain(text).to_dict() == tagger.explain(TEXT).to_dict()
    assert tagger.explain(words).to_dict() == tagger.explain(WORDS).to_dict()


def test_a_tagger_takes_any_sequence(sequence):
    tagger = toys.english()
    expected = tagger.tag_words(WORDS)

    check_is_plain(tagger.tag_words(sequence(WORDS)), expected)
    check_is_plain(tagger.tag_block(sequence([sequence(WORDS)]), "words"), expected)
    assert list(tagger.tag_many(sequence([sequence(WORDS)]))) == [expected]
    assert list(tagger.tag_many(sequence([TEXT]))) == [tagger.tag(TEXT)]
    assert tagger.explain(sequence(WORDS)).to_dict() == tagger.explain(WORDS).to_dict()


@pytest.mark.parametrize("words", [{"a", "b"}, {"a": 1}, b"ab", "ab", 3, np.int64(3), None])
def test_what_is_no_sequence_of_words_is_refused(words):
    for tag in (toys.english().tag_words, toys.english().explain, nltk.pos_tag):
        if not (isinstance(words, str) and tag.__name__ == "explain"):
            with pytest.raises(TypeError, match="expected a list of words"):
                tag(words)


def test_an_hmms_tables_take_any_string(string):
    hmm = toys.english("hmm")

    assert hmm.emission(string("dog"), string("NN")) == hmm.emission("dog", "NN") > 0
    assert hmm.transition(string("DT"), string("NN")) == hmm.transition("DT", "NN")


def test_dictionaries_and_files_take_any_string(string, tmp_path):
    (tmp_path / "terms.txt").write_text("web site\tTHING\n")
    expected = toys.english().with_dictionary({"web site": "THING"}).tag(TEXT)

    for entries in ({string("web site"): string("THING")}, string("terms.txt")):
        toys.english().with_dictionary(entries).save(string("m.wcm"))
        check_is_plain(toys.english().with_dictionary(entries).tag(TEXT), expected)
        check_is_plain(wordclass.load(string("m.wcm")).tag(TEXT), expected)
    assert wordclass.load(string("en")) is wordclass.load("en")
    assert wordclass.load(string("en")).tag(TEXT).model == "en"


@pytest.mark.parametrize("algorithm", ["perceptron", "hmm"])
@pytest.mark.parametrize("text", [toys.ENGLISH, toys.CHINESE], ids=["English", "Chinese"])
def test_training_and_scoring_take_any_string(string, algorithm, text, tmp_path):
    corpus = toys.sentences(text)
    given = [[(string(word), string(tag)) for word, tag in sentence] for sentence in corpus]

    tagger = wordclass.train(
        given, string(algorithm), dev=given, segmenter=string("auto"), seed=np.int64(3)
    )

    expected = wordclass.train(corpus, algorithm, dev=corpus, segmenter="auto", seed=3)
    assert saved(tagger, tmp_path) == saved(expected, tmp_path)
    for raw in (False, True):
        scores = wordclass.evaluate(tagger, given, raw=raw).scores()
        assert scores == wordclass.evaluate(tagger, corpus, raw=raw).scores()


def test_training_and_scoring_take_any_sequence(sequence, tmp_path):
    def given():
        return sequence([sequence([sequence(pair) for pair in sentence]) for sentence in CORPUS])

    tagger = wordclass.train(given(), dev=given(), labelled=given(), epochs=np.int32(2))

    expected = wordclass.train(CORPUS, dev=CORPUS, labelled=CORPUS, epochs=2)
    assert saved(tagger, tmp_path) == saved(expected, tmp_path)
    (report, _) = compare({"a": tagger, "b": expected}, given()).reports
    assert report.scores() == wordclass.evaluate(tagger, CORPUS).scores()


def test_training_takes_any_sequence_of_paths_or_templates(sequence, tmp_path):
    paths, templates = ["toy", "toy"], ["lower+0", "label-1"]

    tagger = wordclass.train(sequence(paths), features=FeatureSet(sequence(templates), ()))

    expected = wordclass.train(paths, features=FeatureSet(tuple(templates), ()))
    assert saved(tagger, tmp_path) == saved(expected, tmp_path)


def test_nltks_functions_take_any_string_and_give_back_the_same_objects(string):
    words, tagger = list(map(string, WORDS)), nltk.PerceptronTagger()

    for tagged in (
        nltk.pos_tag(words),
        nltk.pos_tag_sents([[], WORDS, words])[2],
        tagger.tag(words),
        tagger.tag(words, return_conf=True),
    ):
        assert [row[1] for row in tagged] == [tag for _, tag in nltk.pos_tag(WORDS)]
        assert all(row[0] is word for row, word in zip(tagged, words, strict=True))
    assert nltk.pos_tag(words, string("universal")) == nltk.pos_tag(WORDS, "universal")
    assert nltk.word_tokenize(string(TEXT)) == nltk.word_tokenize(TEXT)
    assert nltk.sent_tokenize(string(TEXT)) == [TEXT]


def test_nltks_functions_take_any_sequence(sequence):
    expected, tagger = nltk.pos_tag(WORDS), nltk.PerceptronTagger(load=False)

    assert nltk.pos_tag(sequence(WORDS)) == expected
    assert nltk.pos_tag_sents(sequence([sequence(WORDS)])) == [expected]
    tagger.train(sequence([sequence([sequence(pair) for pair in expected])]))
    assert [row[:2] for row in tagger.tag(sequence(WORDS), return_conf=True)] == expected


def test_jiebas_functions_take_any_string(string):
    def results(kind):
        cutter, text = jieba.Tokenizer(), kind(HAN)
        cutter.add_word(kind("自然语言处理"), tag=kind("term"))
        cutter.suggest_freq(np.array(["北", "京"]), True)
        return [
            cutter.lcut(text),
            cutter.lcut(text, cut_all=True),
            cutter.lcut_for_search(text),
            list(cutter.tokenize(text, kind("search"))),
            [pair.encode(kind("utf-8")) for pair in jieba.posseg.POSTokenizer(cutter).lcut(text)],
            jieba.analyse.extract_tags(text, allowPOS=np.array(["n", "ns"])),
        ]

    assert results(string) == results(str)


def test_arrow_takes_any_string_and_sequence(string, sequence):
    pytest.importorskip("pyarrow")
    tagger = toys.english()
    expected = tagger.tag_arrow([TEXT])

    assert tagger.tag_arrow([string(TEXT)]) == expected
    assert tagger.tag_arrow(sequence([TEXT])) == expected
