"""jieba's interface over the ``zh`` model. It does not need jieba.

Like jieba's, the functions here share one ``Tokenizer``, whose dictionary they can change.

>>> lcut("我们学习 Python")
['我们', '学习', ' ', 'Python']
"""

import sys
import warnings
from typing import Any

from wordclass.integrations.jieba import analyse, finalseg, posseg
from wordclass.integrations.jieba.tokenizer import Tokenizer, dt
from wordclass.integrations.jieba.tokenizer import as_text as strdecode

__all__ = [
    "Tokenizer",
    "add_word",
    "analyse",
    "cut",
    "cut_for_search",
    "del_word",
    "disable_parallel",
    "dt",
    "enable_paddle",
    "enable_parallel",
    "finalseg",
    "get_FREQ",
    "initialize",
    "install",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "posseg",
    "setLogLevel",
    "set_dictionary",
    "set_model",
    "strdecode",
    "suggest_freq",
    "tagger",
    "tokenize",
]

__version__ = "0.42.1"  # of the interface

add_word = dt.add_word
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
set_model = dt.set_model
suggest_freq = dt.suggest_freq
tagger = dt.tagger
tokenize = dt.tokenize


def get_FREQ(k: str, d: int | None = None) -> int | None:
    return dt.FREQ.get(k, d)


def install() -> None:
    """Make every later ``import jieba``, by any library, give this module."""
    ours = sys.modules[__name__]
    if sys.modules.get("jieba") not in (None, ours):
        warnings.warn(
            "jieba has been imported already, and the modules that hold it go on using it; "
            "call install() before importing them",
            stacklevel=2,
        )
    for name in [name for name in sys.modules if name.startswith("jieba.")]:
        del sys.modules[name]
    sys.modules.update({"jieba": ours, "jieba.finalseg": finalseg, "jieba.posseg": posseg})
    for name in ("", ".tfidf", ".textrank", ".analyzer"):
        sys.modules[f"jieba.analyse{name}"] = analyse


def __getattr__(name: str) -> Any:
    if name == "user_word_tag_tab":
        return dt.user_word_tag_tab
    if name == "default_logger":
        import logging

        return logging.getLogger("jieba")
    raise AttributeError(f"wordclass's jieba replacement has no {name!r}")


def _not_needed(*settings: object, **named: object) -> None:
    """Accepted so that scripts keep running: there is no log, process pool or second engine."""


setLogLevel = enable_parallel = disable_parallel = enable_paddle = _not_needed
