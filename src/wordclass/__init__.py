"""Part-of-speech tagging for English, Chinese and any language with a tagged corpus.

>>> import wordclass
>>> wordclass.tag("Birds sing.").upos
['NOUN', 'VERB', 'PUNCT']
"""

from wordclass._native.light_typing import TYPE_CHECKING
from wordclass.errors import DataError, DataWarning, ModelError, UsageError, WordclassError
from wordclass.version import __version__

if TYPE_CHECKING:
    from wordclass.analysis.evaluation import evaluate
    from wordclass.corpus import Corpus
    from wordclass.doc import Doc
    from wordclass.fields import Token
    from wordclass.readers.corpus import read_corpus
    from wordclass.tagger import Tagger, load, tag
    from wordclass.training.train import train

__all__ = [
    "Corpus",
    "DataError",
    "DataWarning",
    "Doc",
    "ModelError",
    "Tagger",
    "Token",
    "UsageError",
    "WordclassError",
    "__version__",
    "evaluate",
    "load",
    "read_corpus",
    "tag",
    "train",
]

# A name's module is imported on first use, so that tagging never waits for NumPy.
_HOMES = {
    "Corpus": "corpus",
    "Doc": "doc",
    "Tagger": "tagger",
    "Token": "fields",
    "evaluate": "analysis.evaluation",
    "load": "tagger",
    "read_corpus": "readers.corpus",
    "tag": "tagger",
    "train": "training.train",
}


if not TYPE_CHECKING:  # or a type checker would allow any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'wordclass' has no attribute {name!r}")
        home = __import__(f"wordclass.{_HOMES[name]}", fromlist=[name])
        value = globals()[name] = getattr(home, name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
