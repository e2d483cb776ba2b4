"""The inputs, which no model is trained on: mostly the end of the model-labelled text."""

import lzma
import random
import re
from collections import deque
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from benchmarks.cache import HELD_OUT_WORDS

SENTENCES_IN_PARAGRAPH = 4
SHORT_SENTENCE_WORDS = 10
DICTIONARY_ENTRIES = 100_000

_TAG = re.compile(r"/[^/ \n]+(?=[ \n])")
_NOUN_PAIR = re.compile(r" (\w+)/(?:NOUN|PROPN)\|\w+ (\w+)/(?:NOUN|PROPN)\|")
_TEXT_LINE = re.compile(r"^# text = (.*)", re.MULTILINE)
_WORD_LINE = re.compile(r"^\d+\t", re.MULTILINE)
_UNWRITTEN_SPACE = {
    "en": re.compile(
        r" (?=[.,;:!?%)\]”’/-]+[ \n]|n['’]t\b|['’](?:s|m|d|re|ve|ll)\b)|(?<=[(\[$“‘]) |(?<= [/-]) "
    ),
    "zh": re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])"),
}
_STRAIGHT_QUOTES = re.compile(r'(?<!\S)" ([^"\n]*) "')


class Text(NamedTuple):
    """Paragraphs of raw text, or else sentences as lists of words.

    The ``variant`` "unseen" has invented words, and "short" has short sentences, one an item.
    """

    language: str
    raw: bool
    variant: str = "plain"

    def path(self, cache, words):
        name = f"{self.language}-{self.variant}-{words}.{'txt' if self.raw else 'words'}"
        return cache.text_file(f"texts/{name}", lambda: self._contents(cache, words))

    def read(self, cache, words):
        with self.path(cache, words).open(encoding="utf-8") as file:
            lines = filter(None, (line.rstrip("\n") for line in file))
            yield from lines if self.raw else (line.split(" ") for line in lines)

    def _contents(self, cache, words):
        sentences = _first_words(_held_out(cache, self.language), words)
        if self.variant == "short":
            sentences = (each for each in sentences if len(each) <= SHORT_SENTENCE_WORDS)
        elif self.variant == "unseen":
            sentences = _disguised(sentences, self.language)
        lines = (" ".join(each) + "\n" for each in sentences)
        size = 1 if self.variant == "short" else SENTENCES_IN_PARAGRAPH
        return _paragraphs(lines, self.language, size) if self.raw else lines


def english(share):
    """A function that gives the file of this share of the raw text, and its number of words."""

    def path_and_words(cache):
        words = round(cache.words * share)
        return Text("en", raw=True).path(cache, words), words

    return path_and_words


def treebank_text(language, cache):
    """The file of the treebank's dev and test text, less any repeat, and its number of words."""
    trained_on = _treebank_sentences(cache, language, "train")
    held_out = _treebank_sentences(cache, language, "dev")
    held_out |= _treebank_sentences(cache, language, "test")
    sentences = [text for text in held_out if text not in trained_on]

    def paragraphs():
        for first in range(0, len(sentences), SENTENCES_IN_PARAGRAPH):
            yield " ".join(sentences[first : first + SENTENCES_IN_PARAGRAPH]) + "\n\n"

    return cache.text_file(f"texts/{language}.txt", paragraphs), sum(map(held_out.get, sentences))


def big_file(cache):
    """100 bytes of English for each word of the other texts: more than is held out."""

    def paragraphs():
        size = 0
        with _labelled(cache, "en") as file:
            lines = (_TAG.sub("", line) for line in file)
            for paragraph in _paragraphs(lines, "en", SENTENCES_IN_PARAGRAPH):
                yield paragraph
                size += len(paragraph.encode())
                if size >= 100 * cache.words:
                    return

    return cache.text_file(f"texts/en-big-{cache.words}.txt", paragraphs)


def dictionary(cache, language):
    """English pairs of nouns, or a sample of THUOCL's Chinese terms."""

    def noun_pairs():
        pairs = {}
        with _labelled(cache, "en") as file:
            for line in file:
                pairs |= dict.fromkeys(map(" ".join, _NOUN_PAIR.findall(line)))
                if len(pairs) >= DICTIONARY_ENTRIES:
                    break
        return islice(pairs, DICTIONARY_ENTRIES)

    def terms():
        from benchmarks.dictionary import thuocl_entries

        return random.Random(0).sample(sorted(thuocl_entries(cache.data)), DICTIONARY_ENTRIES)

    entries = noun_pairs if language == "en" else terms
    path = cache.text_file(f"texts/{language}-entries", lambda: (f"{e}\n" for e in entries()))
    return dict.fromkeys(path.read_text(encoding="utf-8").splitlines())


def _treebank_sentences(cache, language, split):
    """The text of each different sentence, and its number of words."""
    with lzma.open(cache.treebank(language, split), "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    return {_TEXT_LINE.search(block)[1]: len(_WORD_LINE.findall(block)) for block in blocks}


def _labelled(cache, language):
    return lzma.open(cache.data / "model_labelled" / f"{language}.txt.xz", "rt", encoding="utf-8")


def _held_out(cache, language):
    """The last sentences, from the end backwards, none of them twice."""

    def lines():
        with _labelled(cache, language) as file:
            last = deque(file, maxlen=HELD_OUT_WORDS // 8)
        return dict.fromkeys(_TAG.sub("", line) for line in reversed(last))

    with cache.text_file(f"texts/{language}-last", lines).open(encoding="utf-8") as file:
        yield from map(str.split, file)


def _first_words(sentences, words):
    for sentence in sentences:
        yield sentence[:words]
        words -= len(sentence)
        if words <= 0:
            return
    raise ValueError(f"the labelled text is {words:,} words too short")


def _disguised(sentences, language):
    """English words gain two random letters, and a Chinese sentence's characters are shuffled."""
    rng = random.Random(0)
    for words in sentences:
        if language == "zh":
            characters = list("".join(words[:-1]))
            rng.shuffle(characters)
            yield ["".join(characters), words[-1]]
        else:
            yield [
                word[0] + "".join(rng.choices(ascii_lowercase, k=2)) + word[1:]
                if word.isalpha()
                else word
                for word in words
            ]


def _paragraphs(lines, language, size):
    """Sentences with a space between all words, as they would be written."""
    while sentences := "".join(islice(lines, size)):
        written = _UNWRITTEN_SPACE[language].sub("", _STRAIGHT_QUOTES.sub(r'"\1"', sentences))
        yield written.rstrip().replace("\n", " " if language == "en" else "") + "\n\n"
