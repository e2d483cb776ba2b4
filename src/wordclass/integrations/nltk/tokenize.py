"""NLTK's ``word_tokenize`` and ``sent_tokenize``."""

from functools import cache

from wordclass._native.exact_types import plain
from wordclass.engine.engine import Engine
from wordclass.integrations.nltk.compat import NltkCompat
from wordclass.integrations.nltk.tag import tagger
from wordclass.language.rule_sets import rule_settings
from wordclass.model import Model, bundled
from wordclass.section import Section
from wordclass.tagger import Tagger
from wordclass.tokenizer.model import RuleTokenizerModel

__all__ = ["sent_tokenize", "word_tokenize"]


def word_tokenize(text: str, language: str = "english", preserve_line: bool = False) -> list[str]:
    """The tokens of ``text``, none rewritten. With ``preserve_line`` it is one sentence."""
    tokenizer = _tokenizer(language)
    words = tokenizer.tokenize(text)
    if not preserve_line or "." not in words[:-1]:
        return words
    # Inside a sentence, a full stop belongs to the word before it.
    doc = tokenizer.tag(text)
    last = max((i for i, word in enumerate(words) if word[0].isalnum()), default=0)
    joined = words[:1]
    for i, (end, start) in enumerate(zip(doc.ends, doc.starts[1:], strict=False), 1):
        if words[i] == "." and end == start and i < last and words[i - 1][-1].isalnum():
            joined[-1] += "."
        else:
            joined.append(words[i])
    return joined


def sent_tokenize(text: str, language: str = "english") -> list[str]:
    """The sentences of ``text``, as written."""
    source = plain(text)
    return [source[start:end] for start, end in sentence_spans(source, language)]


def sentence_spans(text: str, language: str) -> list[tuple[int, int]]:
    return _sentence_finder(language == "english").offsets(text, of_sentences=True)


@cache
def _sentence_finder(is_english: bool) -> Engine:
    """The compat layer moves no sentence's end."""
    return Engine((tagger() if is_english else _tokenizer_for_any_language())._engine.models)


def _tokenizer(language: str) -> Tagger:
    return tagger() if language == "english" else _tokenizer_for_any_language()


@cache
def _tokenizer_for_any_language() -> Tagger:
    english = bundled("en")
    text = RuleTokenizerModel(Section(rule_settings("generic"), {}))
    return Tagger(Engine([Model(english.card, english.tagger, text)], compat=NltkCompat))
