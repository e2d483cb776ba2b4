"""Real libraries on top of the replacements. ``install`` is for good, so each has a process."""

import subprocess
import sys

import pytest
from whoosh import fields, qparser
from whoosh.filedb.filestore import RamStorage

from wordclass.integrations.jieba.analyse import ChineseAnalyzer

UNDER_NLTK = """
import pickle
import nltk
import pytest
from nltk import sent_tokenize as imported_earlier
from wordclass.integrations import nltk as ours

nltk.data.path.clear()
asked = []
nltk.download = lambda names, **options: asked.append(names)
ours.install()
ours.install()

text = "Dr. Lee didn't buy the well-known book. She went to York!"
sentences = ["Dr. Lee didn't buy the well-known book.", "She went to York!"]
words = ours.word_tokenize(text)

from textblob import TextBlob
blob = TextBlob(text)
assert [str(each) for each in blob.sentences] == sentences
assert blob.tags == [pair for pair in ours.pos_tag(words) if pair[1] != "."]

from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.luhn import LuhnSummarizer
document = PlaintextParser.from_string(text, Tokenizer("english")).document
assert [str(each) for each in LuhnSummarizer()(document, 2)] == sentences
assert Tokenizer("german").to_sentences("Er kam. Sie ging.") == ("Er kam.", "Sie ging.")

from nltk.tag.perceptron import PerceptronTagger
assert imported_earlier(text) == sentences
assert nltk.data.load("tokenizers/punkt/english.pickle").tokenize(text) == sentences
assert nltk.tokenize.word_tokenize(text) == words
assert PerceptronTagger().tag(words) == nltk.tag.pos_tag(tokens=words) == ours.pos_tag(words)
assert nltk.pos_tag_sents([words], "universal") == [ours.pos_tag(words, "universal")]
assert pickle.loads(pickle.dumps(nltk.pos_tag)) is nltk.pos_tag

assert nltk.download("punkt_tab", quiet=True) and nltk.download(["averaged_perceptron_tagger"])
nltk.download(["punkt", "wordnet"])
nltk.download("averaged_perceptron_tagger_rus")
assert asked == [["wordnet"], "averaged_perceptron_tagger_rus"]
with pytest.raises(LookupError, match="averaged_perceptron_tagger_rus"):
    nltk.pos_tag(["да"], lang="rus")
own = PerceptronTagger(load=False)
own.train([[("a", "X"), ("b", "Y")]])
assert pickle.loads(pickle.dumps(own)).model.weights == own.model.weights != {}
"""

UNDER_JIEBA = """
import sys
from wordclass.integrations import jieba as ours

ours.install()
ours.add_word("蓝鲸云盘", tag="nz")
text = "蓝鲸云盘保存照片。我们喜欢蓝鲸云盘。朋友也用蓝鲸云盘。"

import jieba.analyse, jieba.finalseg, jieba.posseg as pseg
from jieba.analyse import ChineseAnalyzer
from jieba.analyse.analyzer import ChineseTokenizer
from jieba.analyse.tfidf import TFIDF
assert (jieba, pseg, TFIDF) == (ours, ours.posseg, ours.analyse.TFIDF)
assert "蓝鲸云盘" in [token.text for token in ChineseAnalyzer()(text)]

# textrank4zh calls a function that networkx has renamed, and the usual PageRank needs SciPy.
import networkx, textrank4zh
networkx.from_numpy_matrix = networkx.from_numpy_array
networkx.pagerank = networkx.algorithms.link_analysis.pagerank_alg._pagerank_python
ranker = textrank4zh.TextRank4Keyword()
ranker.analyze(text)
assert ranker.words_all_filters[0] == ["蓝鲸云盘", "保存", "照片"]
assert ranker.get_keywords(1)[0].word == "蓝鲸云盘"

from sumy.nlp.tokenizers import Tokenizer
assert Tokenizer("chinese").to_words("我们喜欢蓝鲸云盘。") == ("我们", "喜欢", "蓝鲸云盘")

assert all("wordclass" in m.__name__ for name, m in sys.modules.items() if name[:5] == "jieba")
"""

TOO_LATE = """
import jieba.finalseg, pytest
from wordclass.integrations import jieba as ours

with pytest.warns(UserWarning, match="imported already"):
    ours.install()
import jieba.finalseg
assert jieba.finalseg is ours.finalseg
"""

REVIEWS = [
    "房间隔音效果不好，我要换货。",
    "酒店的服务很好，Tested Linux/Windows。",
    "服务一般，酒店效果不错，房间也大。",
]


@pytest.mark.parametrize(
    "script", [UNDER_NLTK, UNDER_JIEBA, TOO_LATE], ids=["nltk", "jieba", "late"]
)
def test_libraries_use_the_replacement_and_download_nothing(script, tmp_path):
    (tmp_path / "client.py").write_text(script, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", tmp_path / "client.py"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr[-3000:]


@pytest.fixture(scope="module")
def hits():
    schema = fields.Schema(text=fields.TEXT(stored=True, analyzer=ChineseAnalyzer()))
    index = RamStorage().create_index(schema)
    with index.writer() as writer:
        for review in REVIEWS:
            writer.add_document(text=review)
    with index.searcher() as searcher:
        yield lambda query: searcher.search(qparser.QueryParser("text", schema).parse(query))


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("隔音", {0}),
        ("换货", {0}),
        ("房间效果", {0, 2}),
        ("酒店 服务", {1, 2}),
        ('"酒店的服务"', {1}),
        ('"酒店效果"', {2}),
        ("linux tests", {1}),
        ("退货", set()),
    ],
)
def test_whoosh_finds_words_parts_and_phrases(hits, query, numbers):
    assert {hit.docnum for hit in hits(query)} == numbers


def test_whoosh_highlights_the_characters_that_matched(hits):
    assert '房间<b class="match term0">隔音</b>效果不好' in hits("隔音")[0].highlights("text")
