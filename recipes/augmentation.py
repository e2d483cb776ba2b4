"""Altered copies of training sentences, so that the models cope with other ways of writing."""

import math
import random
from collections import Counter, defaultdict

import rewordings

from wordclass.readers.builder import Builder
from wordclass.training.corpus_edits import concatenate, select, with_words

# Words that headlines leave in lower case.
MINOR_WORDS = {
    "a",
    "an",
    "and",
    "as",
    "at",
    "but",
    "by",
    "for",
    "in",
    "of",
    "on",
    "or",
    "the",
    "to",
}
CLITICS = ("'", "’", "n't", "n’t")
# Each is tried on this share of the model-labelled text. In a tenth, only so many copies may begin
# with the same word, so that rare verbs are taught as well as frequent ones.
REWORDINGS = {
    rewordings.without_subject: (1, 5),
    rewordings.as_command: (1, 6),
    rewordings.as_question: (0.4, math.inf),
    rewordings.contracted: (0.4, math.inf),
    rewordings.with_single_quotes: (0.05, math.inf),
    rewordings.with_bare_plural: (1, 3),
    rewordings.with_signs: (0.01, math.inf),
}
ASCII_MARKS = str.maketrans("！（），：；？", "!(),:;?")


def sample(corpus, share, seed):
    numbers = range(len(corpus))
    return select(corpus, random.Random(seed).sample(numbers, round(share * len(corpus))))


def title_case(word):
    return word if word.startswith(CLITICS) else word[:1].upper() + word[1:]


def headline_case(word):
    return word if word in MINOR_WORDS else title_case(word)


def corpus_of(name, sentences):
    builder = Builder(name)
    for sentence in sentences:
        for word, tag in sentence:
            upos, _, xpos = tag.partition("|")
            builder.add(word, upos or None, xpos or None)
        builder.end_sentence()
    return builder.finish()


def rewritten(corpus, change):
    """``change`` takes and gives a sentence's ``(word, "UPOS|XPOS")`` pairs."""
    sentences = (
        [
            (word, f"{upos}|{xpos}")
            for word, (upos, xpos) in zip(corpus.words_of(i), corpus.tag_pairs_of(i), strict=True)
        ]
        for i in range(len(corpus))
    )
    return corpus_of(corpus.name, (new for old in sentences if (new := change(old)) != old))


def rationed(change, most):
    """The change, but only until ``most`` of its results have begun with the same word."""
    counts = Counter()

    def changed(old):
        new = change(old)
        counts[new[0]] += new != old
        return new if counts[new[0]] <= most else old

    return changed


def without_final_stop(sentence):
    return sentence[:-1] if sentence[-1][1] == "PUNCT|." else sentence


def with_nltk_quotes(sentence):
    quotes = {"PUNCT|``": "``", "PUNCT|''": "''"}
    return [(quotes.get(tag, word) if word in '"“”' else word, tag) for word, tag in sentence]


def with_hyphenated_words_whole(sentence):
    """``well - known`` becomes one word, tagged as the Penn Treebank's guidelines would have it."""
    words, start = [], 0
    while start < len(sentence):
        end = start + 1
        while (
            end + 1 < len(sentence)
            and sentence[end] == ("-", "PUNCT|HYPH")
            and sentence[end - 1][0].isalnum()
            and sentence[end + 1][0].isalnum()
        ):
            end += 2
        following = sentence[end][1] if end < len(sentence) else ""
        tag = compound_tag([tag for _, tag in sentence[start:end:2]], following)
        words.append(("".join(word for word, _ in sentence[start:end]), tag))
        start = end
    return words


def compound_tag(parts, following):
    kinds = [tag.partition("|")[0] for tag in parts]
    if len(parts) == 1 or set(kinds) in ({"PROPN"}, {"NUM"}):
        return parts[-1]
    if following.startswith(("NOUN", "PROPN", "ADJ")) or parts[-1].endswith(("JJ", "VBN")):
        return "ADJ|JJ"
    if kinds[-1] in ("NOUN", "PROPN", "VERB", "ADV"):
        return parts[-1]
    return "NOUN|NN" if kinds[-1] == "ADP" else "ADJ|JJ"


def single_words(corpus, min_count):
    """Each common word as a sentence of its own, with the tag that it has most often."""
    counts = defaultdict(Counter)
    pairs = Counter(zip(corpus.word_ids, corpus.tag_ids, strict=True))
    for (word, pair), count in pairs.items():
        counts[corpus.vocabulary[word]][corpus.tag_pairs[pair]] = count
    sentences = (
        [(word, "|".join(tag or "" for tag in seen.most_common(1)[0][0]))]
        for word, seen in counts.items()
        if seen.total() >= min_count and word.isalpha()
    )
    return corpus_of(corpus.name, sentences)


def restyled(corpus, scale):
    copies = []
    changes = [(str.lower, 0.05), (str.upper, 0.02), (title_case, 0.01), (headline_case, 0.01)]
    for seed, (change, share) in enumerate(changes):
        part = with_words(sample(corpus, share * scale, seed), change)
        # Queries and headlines lack the full stop as well.
        copies += [part, rewritten(sample(part, 0.3, seed), without_final_stop)]
    return [
        *copies,
        rewritten(sample(corpus, 0.05 * scale, 10), with_hyphenated_words_whole),
        rewritten(sample(corpus, 0.03 * scale, 11), with_nltk_quotes),
    ]


def english_text(treebank, labelled):
    """Parts of the model-labelled text and altered copies, in turn.

    Training describes each tenth of its text by the other nine. Were the rewordings all in one,
    their words would lack, in training, the very labels that they are to teach.
    """
    parts = []
    for tenth in range(10):
        first, end = (len(labelled) * edge // 10 for edge in (tenth, tenth + 1))
        part = select(labelled, range(first, end))
        copies = [
            rewritten(sample(part, share, seed), rationed(change, most))
            for seed, (change, (share, most)) in enumerate(REWORDINGS.items())
        ]
        parts += [part, concatenate(copies)]
    words = single_words(sample(labelled, 0.2, 12), 10)
    parts[-1] = concatenate([parts[-1], *restyled(treebank, 20), *restyled(labelled, 1), words])
    return parts


def chinese_copies(labelled):
    """Typed Chinese often has ASCII punctuation, which folding leaves apart from the full-width."""
    typed = with_words(sample(labelled, 0.02, 0), lambda word: word.translate(ASCII_MARKS))
    return [typed, single_words(sample(labelled, 0.2, 1), 10)]
