"""Data augmentation for the sentence model: a corpus's sentences, laid out as people write.

Treebanks record neither line breaks nor much careless casing, so these are made here. A
paragraph is a list of sentences, each with the white space that follows it.
"""

import random
import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from wordclass.corpus import CorpusData
from wordclass.training.corpus_text import text_paragraphs
from wordclass.training.sentence_examples import has_final_stop

__all__ = ["augmented", "running_text"]

_MOST_CHARACTERS = 1_500_000
_CASINGS: list[Callable[[str], str]] = [str, str, str, str.lower, str.title]
_UP_TO_A_LONG_WORD = re.compile(r".*\w{5}(?= )")
_NEEDLESS_SPACE = re.compile(r"(?<=\S) (?=[.,;:?!…)\]”’»%](?!\w))|(?<=[(\[“«]) ")


def running_text(corpus: CorpusData) -> list[list[str]]:
    """The corpus's paragraphs. Very short ones run on, wherever a stop shows the join."""
    paragraphs: list[list[str]] = []
    size = 0
    for paragraph in text_paragraphs(corpus):
        text = paragraph.text + " "
        starts = [0, *(paragraph.starts[end] for end in paragraph.sentence_ends[:-1]), len(text)]
        sentences = [text[start:end] for start, end in pairwise(starts)]
        if corpus.joined is None:
            sentences = [_NEEDLESS_SPACE.sub("", sentence) for sentence in sentences]
        if paragraphs and len(paragraphs[-1]) < 4 and has_final_stop(paragraphs[-1][-1]):
            paragraphs[-1] += sentences
        else:
            paragraphs.append(sentences)
        size += len(text)
        if size > _MOST_CHARACTERS:
            break
    return paragraphs


def augmented(paragraphs: list[list[str]], rng: random.Random) -> Iterator[list[str]]:
    """The paragraphs as they are, then recased, hard-wrapped, and with one item a line."""
    yield from paragraphs
    for paragraph in paragraphs:
        choice = rng.random()
        if choice < 0.3:
            yield [sentence.lower() for sentence in paragraph]
        elif choice < 0.4:
            yield from ([sentence.title()] for sentence in paragraph)
        elif choice < 0.45:
            yield [sentence.upper() for sentence in paragraph]
        start = 0
        while start < len(paragraph):
            some = paragraph[start : start + rng.choice([1, 1, 2, 4])]
            start += len(some)
            some = [sentence.lower() for sentence in some] if choice < 0.1 else some
            width = rng.choice([rng.randint(20, 100), rng.randint(60, 80)])
            yield _wrapped(some, width, rng.choice([0, 0, 0, 0, 0.1, 0.5]), rng)
    yield from _lists([sentence for paragraph in paragraphs for sentence in paragraph], rng)


def _wrapped(sentences: list[str], width: int, raggedness: float, rng: random.Random) -> list[str]:
    text = "".join(sentences)
    lines = []
    start = 0
    while len(text) - start > width + 1:
        room = int(width * (1 - raggedness * rng.random()))
        space = max(text.rfind(" ", start, start + room + 1), text.find(" ", start))
        if space < 0:
            break
        lines.append(text[start:space])
        start = space + 1
    text = "\n".join([*lines, text[start:]])
    return [text[start:end] for start, end in pairwise([0, *accumulate(map(len, sentences))])]


def _shortened(item: str, width: float) -> str:
    """Cut after a long word, since headlines do not end in words like "the"."""
    cut = len(item) > width and _UP_TO_A_LONG_WORD.match(item, 0, int(width))
    return cut[0] if cut else item


def _lists(sentences: list[str], rng: random.Random) -> Iterator[list[str]]:
    """Like headlines, which are of much the same length, and like posts, which are not."""
    items = [sentence.strip() for sentence in sentences if 1 < len(sentence) < 150]
    rng.shuffle(items)
    while items:
        size = rng.choice([2, 3, 4, 6, 12])
        some, items[-size:] = items[-size:], []
        recase = rng.choice(_CASINGS)
        stops_kept = rng.choice([0, 0, 0.4])
        if rng.random() < 0.4:
            width = rng.randint(30, 80)
            some = [item for item in some if len(item) > width / 2]
            some = [_shortened(item, width * rng.uniform(0.7, 1.2)) for item in some]
        lines = [item if rng.random() < stops_kept else item.rstrip(".") for item in some]
        yield [recase(line) + "\n" for line in lines]
