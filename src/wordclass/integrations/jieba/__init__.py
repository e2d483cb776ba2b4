"""jieba's interface over the ``zh`` model. It does not need jieba.

Like jieba's, the functions here share one ``Tokenizer``, whose dictionary they can change.

>>> lcut("我们学习 Python")
['我们', '学习', ' ', 'Python']
"""

from wordclass.integrations.jieba import analyse, posseg
from wordclass.integrations.jieba.tokenizer import Tokenizer, dt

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
    "initialize",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "posseg",
    "setLogLevel",
    "set_dictionary",
    "set_model",
    "suggest_freq",
    "tagger",
    "tokenize",
]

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


def _not_needed(*settings: object, **named: object) -> None:
    """Accepted so that scripts keep running: there is no log, process pool or second engine."""


setLogLevel = enable_parallel = disable_parallel = enable_paddle = _not_needed
