"""Keywords by TF-IDF or TextRank, as ``jieba.analyse`` gives them."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from operator import itemgetter
from typing import Any

from wordclass.errors import DataError
from wordclass.files import FilePath, open_text
from wordclass.integrations.jieba import posseg
from wordclass.integrations.jieba.compat import data_path
from wordclass.integrations.jieba.parcels import SentOnce
from wordclass.integrations.jieba.tokenizer import Text, dt
from wordclass.model import Model

__all__ = [
    "TFIDF",
    "TextRank",
    "default_textrank",
    "default_tfidf",
    "extract_tags",
    "set_idf_path",
    "set_stop_words",
    "textrank",
    "tfidf",
]

_ENGLISH_STOP_WORDS = """all an and are as at be by can for from has have if in is it not of on one
    or that the then this to we which with you"""
_DAMPING = 0.85
_ROUNDS = 10
# Of numerals without a magnitude, only a range like 三四 is an amount. 五一 and 三九 are names.
_NUMBER = re.compile(
    r"""[(（]? (?: [a-z] | ii | iii | iv | vii | viii | ix ) [.．、)）]*
    | \d\d? [.．] [a-z]{2,}  # a list's number has clung to the next word
    | 一[二两兩] | [二两兩]三 | 三四 | 四五 | 五六 | 六七 | 七八 | 八九
    | (?= .* [\d十百千万亿萬億第之] )
      (?: [\W\d_①-⒛〇零一二两兩三四五六七八九十百千万亿萬億第几幾数數多余餘] | 分之 | [点點](?=.) )+
      (?: [美港欧歐日]?元 | [块塊][钱錢]? | [个個] )?""",
    re.VERBOSE | re.IGNORECASE,
)


class _Table(SentOnce):
    def __init__(self, idf: dict[str, float]) -> None:
        self.idf, self.median = idf, sorted(idf.values())[len(idf) // 2]

    def weight(self, word: str, model: Model) -> float:
        found = self.idf.get(word)
        return self.idf.get(model.fold(word), self.median) if found is None else found


class _Extractor:
    def __init__(self) -> None:
        self.tokenizer, self.postokenizer = dt, posseg.dt
        self.stop_words = set(_ENGLISH_STOP_WORDS.split())

    def set_stop_words(self, stop_words_path: FilePath) -> None:
        """Add the words of a file, one a line."""
        with open_text(stop_words_path, None) as file:
            self.stop_words.update(line.strip().lower() for line in file)

    def _may_be_keyword(self, word: str, flags: frozenset[str]) -> bool:
        # jieba cuts …… and emoji sequences into single characters, so its length test drops them.
        is_word = len(word) > 1 and any(map(str.isalnum, word))
        if not is_word or word.lower() in self.stop_words:
            return False
        return not _NUMBER.fullmatch(word) or "m" in flags or word in self.tokenizer._book.entries


class TFIDF(_Extractor):
    def __init__(self, idf_path: FilePath | None = None) -> None:
        super().__init__()
        self._table = None if idf_path is None else _read_table(idf_path)

    def set_idf_path(self, idf_path: FilePath) -> None:
        """Use a file of ``word idf`` lines. A word that it lacks gets the median."""
        self._table = _read_table(idf_path)

    @property
    def idf_freq(self) -> dict[str, float]:
        return (self._table or _default_table()).idf

    @property
    def median_idf(self) -> float:
        return (self._table or _default_table()).median

    def extract_tags(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """The ``topK`` weightiest words, with flags in ``allowPOS`` if it has any."""
        counts: Counter[Any]
        if allowed := _flag_set(allowPOS):
            pairs = [each for each in self.postokenizer.lcut(sentence) if each.flag in allowed]
            counts = Counter(pairs if withFlag else [each.word for each in pairs])
        else:
            counts = Counter(self.tokenizer.lcut(sentence))
        words = {key: key.word if allowed and withFlag else key for key in counts}
        words = {key: word for key, word in words.items() if self._may_be_keyword(word, allowed)}
        total = sum(counts[key] for key in words)
        table, model = self._table or _default_table(), self.tokenizer._book.live().model
        weights = {key: counts[key] * (table.weight(words[key], model) / total) for key in words}
        return _top(weights, topK, withWeight)


class TextRank(_Extractor):
    """PageRank over words that stand within ``span`` of each other (Mihalcea and Tarau 2004)."""

    span = 5

    def textrank(
        self,
        sentence: Text,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = ("ns", "n", "vn", "v"),
        withFlag: bool = False,
    ) -> list[Any]:
        allowed = _flag_set(allowPOS)
        nodes = {
            place: each if withFlag else each.word
            for place, each in enumerate(self.postokenizer.lcut(sentence))
            if each.flag in allowed and self._may_be_keyword(each.word, allowed)
        }
        links: defaultdict[Any, Counter[Any]] = defaultdict(Counter)
        for place, node in nodes.items():
            for near in range(place + 1, place + self.span):
                if near in nodes:
                    links[node][nodes[near]] += 1
                    links[nodes[near]][node] += 1
        return _top(_ranks(links), topK, withWeight)

    extract_tags = textrank


def _ranks(links: Mapping[Any, Counter[Any]]) -> dict[Any, float]:
    """Each node's rank, on jieba's scale, where the highest is 1."""
    ranks = {node: 1 / len(links) for node in links}
    totals = {node: neighbours.total() for node, neighbours in links.items()}
    for node in sorted(links) * _ROUNDS:
        votes = sum(count / totals[other] * ranks[other] for other, count in links[node].items())
        ranks[node] = 1 - _DAMPING + _DAMPING * votes
    zero, highest = min(ranks.values(), default=0) / 10, max(ranks.values(), default=1)
    return {node: (rank - zero) / (highest - zero) for node, rank in ranks.items()}


def _top(weights: Mapping[Any, float], count: int | None, with_weights: bool) -> list[Any]:
    best = sorted(weights.items(), key=itemgetter(1), reverse=True)[: count or None]
    return best if with_weights else [key for key, _ in best]


def _flag_set(flags: Iterable[str] | None) -> frozenset[str]:
    # ("ns") is a common slip for ("ns",).
    if isinstance(flags, str):
        return frozenset(flags.split())
    return frozenset(() if flags is None else flags)


@cache
def _default_table() -> _Table:
    return _read_table(data_path("idf.txt.xz"))


def _read_table(path: FilePath) -> _Table:
    idf = {}
    with open_text(path, None) as file:
        for number, line in enumerate(file, 1):
            if line.isspace():
                continue
            try:
                word, value = line.strip().rsplit(None, 1)
                idf[word] = weight = float(value)
            except ValueError:
                weight = math.nan
            if not math.isfinite(weight):
                raise DataError(
                    f"{file.name}, line {number}: expected a word and then its IDF, a number "
                    f"like 8.25, not {line.strip()!r:.60}"
                )
    if not idf:
        raise DataError(f"{file.name} has no words")
    return _Table(idf)


default_tfidf, default_textrank = TFIDF(), TextRank()
extract_tags = tfidf = default_tfidf.extract_tags
set_idf_path = default_tfidf.set_idf_path
textrank = default_textrank.textrank


def set_stop_words(stop_words_path: FilePath) -> None:
    default_tfidf.set_stop_words(stop_words_path)
    default_textrank.set_stop_words(stop_words_path)


def __getattr__(name: str) -> Any:
    """These names import Whoosh."""
    if name not in ("ChineseAnalyzer", "ChineseTokenizer", "STOP_WORDS", "analyzer"):
        raise AttributeError(f"wordclass's jieba.analyse has no {name!r}")
    from wordclass.integrations.jieba import analyzer

    return getattr(analyzer, name, analyzer)
