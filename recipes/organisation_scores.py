"""Scores the names of organisations that a tagger finds in People's Daily."""

from itertools import accumulate

from wordclass.readers.corpus import as_corpus
from wordclass.tagger import load
from wordclass.training.corpus_edits import join_names, merge_tokens, with_words


def peoples_daily(data, split):
    """The corpus as ``zh`` reads it."""
    corpus = join_names(as_corpus(data / f"zh_pd98/{split}.txt.xz"))
    return with_words(corpus, load("zh")._engine.models[0].fold)


def names_of(corpus):
    return {(first, stop) for first, stop, tag in corpus.compounds if tag == "nt"}


def nt_spans(sentences):
    """Each ``nt`` in sentences of words and tags, as its sentence, length and end."""
    return {
        (number, len(word), end)
        for number, pairs in enumerate(sentences)
        for (word, tag), end in zip(pairs, accumulate(len(w) for w, _ in pairs), strict=True)
        if tag == "nt"
    }


def measure(tagger, corpus):
    """The ``nt`` that the tagger finds in the corpus's raw text, and those that are there."""
    docs = tagger.tag_many(map("".join, corpus.word_lists()), threads=1)
    found = nt_spans(list(zip(doc.words, doc.tags, strict=True)) for doc in docs)
    names = sorted((first, stop, "nt") for first, stop in names_of(corpus))
    return found, nt_spans(merge_tokens(corpus, names))


def f1(found, right):
    return 2 * len(found & right) / (len(found) + len(right))


def precision_recall_f1(tagger, corpus):
    found, right = measure(tagger, corpus)
    return len(found & right) / len(found), len(found & right) / len(right), f1(found, right)
