"""``ChineseAnalyzer``, which lets Whoosh index text in search mode."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from whoosh import analysis
from whoosh.lang.porter import stem

from wordclass.integrations.jieba.tokenizer import dt

__all__ = ["STOP_WORDS", "ChineseAnalyzer", "ChineseTokenizer"]

STOP_WORDS = frozenset([*analysis.STOP_WORDS, "的", "了", "和"])


class ChineseTokenizer(analysis.Tokenizer):  # type: ignore[misc]
    """Positions count the words that ``stops`` keeps, so that phrases can be searched.

    A part has the position of the word that it starts in.
    """

    def __init__(self, stops: analysis.StopFilter | None = None) -> None:
        self.stops = stops or analysis.StopFilter((), 1)

    def __call__(
        self,
        value: str,
        positions: bool = False,
        chars: bool = False,
        start_pos: int = 0,
        start_char: int = 0,
        tokenize: bool = True,
        mode: str = "",
        **settings: Any,
    ) -> Iterator[analysis.Token]:
        words = _terms(dt.tokenize(value)) if tokenize else [(value, 0, len(value))]
        stops, least = self.stops.stops, self.stops.min
        starts = [at for word, at, _ in words if len(word) >= least and word.lower() not in stops]
        # A document has to hold every term of a query, so a query gets no parts.
        if tokenize and mode != "query":
            words = sorted(_terms(dt.tokenize(value, "search")), key=lambda word: word[1:])
        token = analysis.Token(positions, chars, mode=mode, **settings)
        for word, start, end in words:
            token.text = token.original = word
            token.pos = start_pos + max(bisect_right(starts, start) - 1, 0)
            token.boost, token.stopped = 1.0, False
            token.startchar, token.endchar = start_char + start, start_char + end
            yield token


def ChineseAnalyzer(
    stoplist: Iterable[str] | None = STOP_WORDS,
    minsize: int = 1,
    stemfn: Callable[[str], str] = stem,
    cachesize: int = 50000,
) -> Any:
    """Search mode, then lower case, stop words and English stems."""
    stops = analysis.StopFilter(stoplist, minsize, renumber=False)
    stems = analysis.StemFilter(stemfn, cachesize=cachesize)
    return ChineseTokenizer(stops) | analysis.LowercaseFilter() | stops | stems


def _terms(tokens: Iterable[tuple[str, int, int]]) -> list[tuple[str, int, int]]:
    return [token for token in tokens if any(map(str.isalnum, token[0]))]
