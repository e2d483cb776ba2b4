"""Tiny models for the tests of tagging, each built once."""

from functools import cache

import wordclass
from wordclass.engine.engine import Engine
from wordclass.engine.routing import HAN_SCRIPT, Router

ENGLISH = """
The/DT dog/NN barks/VBZ ./.
The/DT cat/NN can/MD fish/VB ./.
A/DT cat/NN likes/VBZ the/DT fish/NN ./.
We/PRP fish/VBP in/IN the/DT river/NN ./.
They/PRP do/VBP n't/RB like/VB the/DT web/NN site/NN ./.
Mary/NNP lives/VBZ in/IN York/NNP ,/, and/CC she/PRP can/MD swim/VB ./.
The/DT new/JJ can/NN is/VBZ red/JJ !/.
"""
CHINESE = """
我们/r 喜欢/v 精美/a 的/u 礼物/n 。/w
他/r 在/p 北京/ns 工作/v 。/w
感情/n 升华/v 为/v 艺术/n 。/w
精美/a 的/u 艺术/n 很/d 好/a ！/w
他/r 喜欢/v 北京/ns 的/u 工作/vn ，/w 我们/r 也/d 喜欢/v 。/w
"""


def sentences(text):
    return [
        [tuple(item.rsplit("/", 1)) for item in line.split()] for line in text.strip().split("\n")
    ]


def tagger_of(*models):
    """A second model takes text in Han characters, as in ``auto``."""
    return wordclass.Tagger(Engine(models, Router({HAN_SCRIPT: 1} if models[1:] else {})))


@cache
def english(algorithm="perceptron"):
    return wordclass.train(sentences(ENGLISH) * 20, algorithm)


@cache
def chinese(algorithm="perceptron"):
    return wordclass.train(sentences(CHINESE) * 20, algorithm)
