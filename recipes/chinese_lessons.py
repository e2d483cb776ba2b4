"""Made-up clauses that teach ``zh`` what its text has too little of.

A real clause with one word replaced teaches a new word, a name or an emoticon in context. Two
clauses that are spliced where their tags agree teach that a listed word can turn up by chance.
"""

import copy
import random
from array import array
from collections import Counter, defaultdict
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from augmentation import corpus_of
from chinese_words import HAN_WORD, dictionary_words, modern_words

from wordclass.corpus import CorpusData, TagPair
from wordclass.training.corpus_edits import concatenate

LONGEST_SIDE = 8  # words of a clause before and after the place that is changed
SEEN_ENOUGH = 3  # the text itself teaches a word that it has this often
COPIES, MODERN_COPIES = 3, 16
NAMES, BRANDS, OTHERS = 40_000, 5000, 3000
OVERLAPS, RARER = 3, 30  # clauses for a word that is so many times rarer than a part of it
FACES = (
    *(":)", ":(", ":-)", ":-(", ":D", ":P", ";)", "=)", "<3", "^_^", "^^", "^o^", "-_-", "-_-||"),
    *(">_<", "=_=", "=.=", "@_@", "→_→", "(^_^)", "(*^__^*)", "o(∩_∩)o", "╮(╯▽╰)╭", "(≧▽≦)"),
    *("(⊙o⊙)", "(>_<)", "😀", "😂", "😭", "👍", "🙏", "🎉", "❤️", "🔥"),
)
LATIN = "wifi app bug vlog logo offer email ppt pdf windows ipad demo iPhone Pro Mate Galaxy Note"
FUNCTION_TAGS = ("f", "d", "p", "c")
NOUN_TAGS = ("n", "nr", "ns", "nt", "nz", "j")


class Lessons(NamedTuple):
    labelled: CorpusData  # the model-labelled text, with some of its tags overruled
    segmenter: CorpusData
    tagger: CorpusData
    universal: CorpusData


def lessons(data, treebank, labelled, listed):
    text = Text(concatenate([treebank, labelled]))
    modern, rare = new_words(text, treebank, data)
    # A rare word that the segmenter knew would turn up by chance more often than as a word.
    idioms = {word: tag for word, tag in rare.items() if tag == "i"}
    others = {word: tag for word, tag in rare.items() if tag != "i"}
    shared = [
        *with_words(text, modern, MODERN_COPIES),
        *with_words(text, idioms, COPIES),
        *with_names(text),
        *with_latin(text),
    ]
    faces = with_faces(text)
    for_tagger = [*shared, *with_words(text, others, COPIES), *faces]
    text.random.shuffle(for_tagger)
    symbols = [[(word, "SYM|" * (word in FACES)) for word, _ in clause] for clause in faces]
    return Lessons(
        retagged(labelled, modern),
        corpus_of("made-up clauses", [*shared, *splices(text, listed)]),
        corpus_of("made-up clauses", for_tagger),
        corpus_of("emoticons", symbols),
    )


class Text:
    """A corpus as arrays, from which clauses are taken."""

    def __init__(self, corpus):
        self.vocabulary, self.names = corpus.vocabulary, [pair.tag for pair in corpus.tag_pairs]
        self.words, self.tags = np.asarray(corpus.word_ids), np.asarray(corpus.tag_ids)
        self.lengths = np.array([len(word) for word in self.vocabulary])[self.words]
        self.counts = Counter(corpus.word_counts())
        is_pause = np.array([word in "，。！？；" for word in self.vocabulary])[self.words]
        is_pause[np.asarray(corpus.starts)[1:] - 1] = True
        edges = np.append(0, np.flatnonzero(is_pause) + 1)
        clauses = np.cumsum(is_pause) - is_pause
        self.firsts, self.stops = edges[clauses], edges[clauses + 1]
        places = np.arange(len(self.words))
        self.is_short = (places - self.firsts <= LONGEST_SIDE) & (
            self.stops - places <= LONGEST_SIDE
        )
        self.is_short &= self.stops - self.firsts > 3
        self.random = random.Random(0)

    def has_tag(self, *names):
        return np.array([name in names for name in self.names])[self.tags]

    def pairs(self, first, stop):
        pairs = zip(self.words[first:stop].tolist(), self.tags[first:stop].tolist(), strict=True)
        return [(self.vocabulary[word], "|" + self.names[tag]) for word, tag in pairs]

    def places(self, *names):
        """Of words with these tags. A frequent word has no more than others, having set phrases."""
        found = np.flatnonzero(self.has_tag(*names) & self.is_short & (self.lengths > 1))
        share = 30 / np.bincount(self.words)[self.words[found]]
        return found[np.random.default_rng(0).random(len(found)) < share]

    def clause_with(self, pairs, places):
        place = places[self.random.randrange(len(places))]
        before, after = (
            self.pairs(self.firsts[place], place),
            self.pairs(place + 1, self.stops[place]),
        )
        return [*before, *((word, "|" + tag) for word, tag in pairs), *after]

    def string_counts(self, words):
        """How often the text has the characters of each, as a word or not."""
        text = "".join(np.array(self.vocabulary, object)[self.words].tolist())
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.uint64) & 0xFFFF
        keys, counts, runs = keys_of(words), 0, codes
        for length in (2, 3, 4):
            runs = runs[:-1] << 16 | codes[length - 1 :]
            ordered = np.sort(runs)
            counts += np.searchsorted(ordered, keys, "right") - np.searchsorted(ordered, keys)
        return dict(zip(words, counts.tolist(), strict=True))


def keys_of(words):
    """A number for each word of up to four characters."""
    return np.array([int.from_bytes(word.encode("utf-16-be")[-8:], "big") for word in words], "u8")


def new_words(text, treebank, data):
    """The modern words and brands, and the dictionaries' rare words, each with its tag.

    None is a word of the treebank, or one whose characters the text mostly cuts otherwise.
    """
    tags, brands = dictionary_words(data)
    modern, settled = modern_words(), treebank.word_counts()
    tags = {word: tag for word, tag in tags.items() if word not in settled and word not in modern}
    rare = {}
    for word, count in text.string_counts(list(tags)).items():
        whole = text.counts[word]
        if word in brands and count - whole <= max(whole, SEEN_ENOUGH):
            modern[word] = "nz"
        elif whole < SEEN_ENOUGH and count - whole <= whole:
            rare[word] = tags[word]
    return modern, rare


def retagged(corpus, tags):
    """The teacher never saw these words, and takes 微信 for a common noun and 售后 for a verb."""
    numbers = {
        word: corpus.tag_pairs.index(TagPair(None, tag))
        for word, tag in tags.items()
        if tag in ("n", "nz")
    }
    given = np.array([numbers.get(word, -1) for word in corpus.vocabulary])[corpus.word_ids]
    is_guess = np.array([pair.tag in ("n", "v", "vn", "l", "j", "ns") for pair in corpus.tag_pairs])
    given[~is_guess[corpus.tag_ids]] = -1
    changed = copy.copy(corpus)
    changed.tag_ids = array("H", np.where(given < 0, corpus.tag_ids, given).astype("u2").tobytes())
    return changed


def sampler(generator, items):
    """Draws from the items, the rare ones more often than they occur."""
    counts = Counter(items)
    values, weights = list(counts), list(accumulate(count**0.7 for count in counts.values()))
    return lambda: generator.choices(values, cum_weights=weights)[0]


def with_names(text):
    def distinct(*tags):
        words = (text.vocabulary[word] for word in np.unique(text.words[text.has_tag(*tags)]))
        return [word for word in words if HAN_WORD.fullmatch(word) and len(word) < 4]

    people, generator = distinct("nr"), text.random
    initials = Counter(name[0] for name in people if len(name) == 3)
    # Chinese names, as against transliterations, often have two characters too.
    short = Counter(name[0] for name in people if len(name) == 2)
    common = {first for first, _ in initials.most_common(250) if short[first] >= 5}
    people = [name for name in people if name[0] in common]
    surname = sampler(generator, (name[0] for name in people))
    given = sampler(generator, (char for name in people for char in name[1:]))
    brand = sampler(generator, (char for name in distinct("nz") if len(name) == 2 for char in name))
    # Many given names are also words, as 海洋 is, and older ones count the children.
    wordlike = [name[1:] for name in people if len(name) == 3 and text.counts[name[1:]]]

    def homely():
        return generator.choice("妹姐姑娘郎哥娃宝") if generator.random() < 0.2 else given()

    kinds = [
        *[lambda: surname() + given() + given()] * 8,
        *[lambda: surname() + given()] * 3,
        *[lambda: surname() + generator.choice(wordlike)] * 3,
        *[lambda: surname() + generator.choice("一二三四五六七九大小") + homely()] * 3,
        lambda: generator.choice("小阿") + given(),
        lambda: generator.choice("小老") + surname(),
    ]
    names = [(generator.choice(kinds)(), "nr") for _ in range(NAMES)]
    names += [(brand() + generator.choice([brand, given])(), "nz") for _ in range(BRANDS)]
    strings = text.string_counts([name for name, _ in names])
    places = {tag: text.places(tag) for tag in ("nr", "nz")}
    return [
        text.clause_with([(name, tag)], places[tag]) for name, tag in names if not strings[name]
    ]


def with_words(text, tags, copies):
    places = {tag: text.places(tag) for tag in sorted({*tags.values(), "nz"})}
    # A brand also acts like a person, and is a place: 在淘宝上.
    places["nz"] = np.concatenate([text.places("nz", "nt"), text.places("nr", "ns")[::4]])
    return [
        text.clause_with([(word, tag)], places[tag])
        for word, tag in tags.items()
        for _ in range(copies)
    ]


def with_latin(text):
    """Terms and products, perhaps with a number after them."""
    places, choice = text.places("n"), text.random.choice
    terms = (
        [(choice(LATIN.split()), "nx"), (str(choice(range(1, 40))), "m")][: choice([1, 2])]
        for _ in range(OTHERS)
    )
    return [text.clause_with(term, places) for term in terms]


def with_faces(text):
    """An emoticon stands after a clause, or between two in place of the punctuation."""
    ends = np.flatnonzero(text.is_short & (text.stops - 1 == np.arange(len(text.words))))
    clauses, choice = [], text.random.choice
    for _ in range(OTHERS):
        first, second = (
            text.pairs(text.firsts[end], end + 1) for end in (choice(ends), choice(ends))
        )
        face = choice(FACES), "|w"
        clauses.append([*first[: choice([-1, None])], face, *choice([[], second])])
    return clauses


def overlaps(text, listed):
    """Pairs of words across which a rare word of three characters lies: 房间|隔音."""
    counts, starting, ending = text.counts, defaultdict(list), defaultdict(list)
    for word, count in counts.items():
        if len(word) == 2 and count >= 10 and HAN_WORD.fullmatch(word):
            starting[word[0]].append(word)
            ending[word[1]].append(word)

    def some(words):
        weights = [counts[word] ** 0.5 for word in words]
        return text.random.choices(words, weights, k=OVERLAPS) if words else []

    for word in sorted({*listed, *(word for word in counts if counts[word] >= SEEN_ENOUGH)}):
        least = RARER * max(counts[word], SEEN_ENOUGH)
        if len(word) == 3 and counts[word] < 20:
            if counts[word[:2]] >= least:
                yield from ((word[:2], right) for right in some(starting[word[2]]))
            if counts[word[1:]] >= least:
                yield from ((left, word[1:]) for left in some(ending[word[0]]))


def function_words(text):
    """Pairs of a function word and another that spell a noun, as often as their tags would meet."""
    after, before = defaultdict(Counter), defaultdict(Counter)
    bigrams = text.tags[:-1].astype(np.int64) << 8 | text.tags[1:]
    totals, is_function = np.bincount(bigrams), text.has_tag(*FUNCTION_TAGS)[:-1]
    for side, counts in ((slice(None, -1), after), (slice(1, None), before)):
        keys = (text.words[side].astype(np.int64) << 16 | bigrams)[is_function]
        for key, count in np.transpose(np.unique(keys, return_counts=True)).tolist():
            counts[text.vocabulary[key >> 16]][key & 0xFFFF] = count
    nouns = np.bincount(text.words[text.has_tag(*NOUN_TAGS)], minlength=len(text.vocabulary))
    for word, count in zip(text.vocabulary, nouns.tolist(), strict=True):
        if len(word) == 2 and count > 0.9 * text.counts[word]:
            left, right = after[word[0]], before[word[1]]
            expected = sum(left[tags] * right[tags] / totals[tags] for tags in left)
            yield from [tuple(word)] * round(min(2 * expected, count))


def splices(text, listed):
    """The clause before one word of a pair, then that after the other, where their tags fit."""
    is_inner = text.is_short & (np.roll(text.stops, 1) == np.roll(text.stops, -1))
    inner = np.flatnonzero(is_inner & ~np.roll(text.has_tag("w"), -1))
    inner = inner[np.argsort(text.words[inner], kind="stable")]
    edges = np.searchsorted(text.words[inner], np.arange(len(text.vocabulary) + 1))
    places = {word: inner[edges[i] : edges[i + 1]] for i, word in enumerate(text.vocabulary)}
    clauses, generator = [], np.random.default_rng(0)
    for pair in [*overlaps(text, listed), *function_words(text)]:
        if all(len(places[word]) for word in pair):
            lefts, rights = (generator.choice(places[word], 60) for word in pair)
            fits = (text.tags[lefts + 1, None] == text.tags[rights]) & (
                text.tags[lefts, None] == text.tags[rights - 1]
            )
            for i, j in np.argwhere(fits)[:1]:
                left, right = lefts[i], rights[j]
                first, stop = text.firsts[left], text.stops[right]
                clauses.append(text.pairs(first, left + 1) + text.pairs(right, stop))
    return clauses
