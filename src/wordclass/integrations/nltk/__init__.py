"""NLTK's tagging and tokenising functions, with nothing to download. It does not need NLTK.

>>> pos_tag(word_tokenize("A well-known road to Rome."))[1:4]
[('well-known', 'JJ'), ('road', 'NN'), ('to', 'TO')]
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache

from wordclass.engine.engine import Engine
from wordclass.errors import UsageError
from wordclass.integrations.nltk.conventions import NltkConventions
from wordclass.integrations.nltk.pairs import tag_sentence, tag_sentences
from wordclass.integrations.nltk.perceptron import PerceptronTagger, check_language, tagger
from wordclass.language.rule_sets import rule_settings
from wordclass.model import Model, bundled
from wordclass.section import Section
from wordclass.tagger import Tagger
from wordclass.tokenizer.model import RuleTokenizerModel

__all__ = [
    "PerceptronTagger",
    "download",
    "pos_tag",
    "pos_tag_sents",
    "sent_tokenize",
    "tagger",
    "word_tokenize",
]

# The twelve classes of Petrov, Das and McDonald (2012). Any other tag is X.
_PETROV_CLASSES = {
    "VERB": "MD VB VBD VBG VBN VBP VBZ",
    "NOUN": "NN NNS NNP NNPS",
    "PRON": "PRP PRP$ WP WP$",
    "ADJ": "JJ JJR JJS",
    "ADV": "RB RBR RBS WRB",
    "ADP": "IN",
    "CONJ": "CC",
    "DET": "DT EX PDT WDT",
    "NUM": "CD",
    "PRT": "POS RP TO",
    ".": ". , : ( ) `` '' # $",
}
_PETROV = {tag: name for name, tags in _PETROV_CLASSES.items() for tag in tags.split()}
# The starts of the names of NLTK's data for the functions here.
_REPLACED_DATA = ("punkt", "averaged_perceptron_tagger", "universal_tagset")


def download(info_or_id: str | Iterable[str], *settings: object, **named: object) -> bool:
    """Fetches nothing, so that a script can go on asking for the data that ``en`` replaces."""
    for name in [info_or_id] if isinstance(info_or_id, str) else info_or_id:
        if not name.startswith(_REPLACED_DATA):
            raise UsageError(
                f"wordclass does not replace {name!r}; get it with NLTK's own download"
            )
    return True


def pos_tag(
    tokens: Sequence[str], tagset: str | None = None, lang: str = "eng"
) -> list[tuple[str, str]]:
    """A ``(word, tag)`` for each token. ``tagset="universal"`` means Petrov's twelve tags."""
    return tag_sentence(tagger(), tokens, _renaming(tagset, lang))


def pos_tag_sents(
    sentences: Iterable[Sequence[str]], tagset: str | None = None, lang: str = "eng"
) -> list[list[tuple[str, str]]]:
    """``pos_tag`` for each list of tokens."""
    return tag_sentences(tagger(), sentences, _renaming(tagset, lang))


def word_tokenize(text: str, language: str = "english", preserve_line: bool = False) -> list[str]:
    """The tokens of ``text``, none rewritten. With ``preserve_line`` it is one sentence."""
    splitter = _splitter(language)
    words = splitter.tokenize(text)
    if not preserve_line or "." not in words[:-1]:
        return words
    # Inside a sentence, a full stop belongs to the word before it.
    doc = splitter.tag(text)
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
    return [sentence.text for sentence in _splitter(language).tag(text).sentences]


def _renaming(tagset: str | None, lang: str) -> dict[str, str] | None:
    check_language(lang)
    if tagset and tagset != "universal":
        raise UsageError(f"tagset must be None or 'universal', not {tagset!r}")
    return _PETROV if tagset else None


def _splitter(language: str) -> Tagger:
    return tagger() if language == "english" else _splitter_for_any_language()


@cache
def _splitter_for_any_language() -> Tagger:
    english = bundled("en")
    text = RuleTokenizerModel(Section(rule_settings("generic"), {}))
    return Tagger(Engine([Model(english.card, english.tagger, text)], compat=NltkConventions))
