"""Scores any contender's results in the same way, through the very call that was timed.

For pre-tokenized text a result is a list of tags, or of lemmas. For raw text it is a list of words
and a list of tags. Either may be a list of ``(word, tag)`` instead, and a segmenter's is a list of
words.
"""

import re
from itertools import chain

from wordclass.readers.corpus import as_corpus
from wordclass.training.corpus_edits import join_names
from wordclass.training.corpus_text import text_paragraphs

_SPACE = re.compile(r"\s*")
_JIEBA_TO_PKU = {
    **dict.fromkeys(["ud", "ug", "uj", "ul", "uv", "uz"], "u"),
    **dict.fromkeys(["nrfg", "nrt"], "nr"),
    "x": "w",
    "eng": "nx",
}


def score(results_of, cache, text, kind):
    """Accuracy, or F1 over spans for raw text.

    ``kind`` is UPOS, XPOS, PKU, jieba, words or lemmas.
    """
    if kind == "lemmas":
        return _lemma_accuracy(results_of, as_corpus(cache.treebank(text.language)))
    corpus = join_names(as_corpus(cache.treebank(text.language)))
    names = [_tag(each.upos if kind == "UPOS" else each.tag, kind) for each in corpus.tag_pairs]
    gold = [names[number] for number in corpus.tag_ids]
    if not text.raw:
        results = results_of(list(corpus.word_lists()))
        tags = [each if isinstance(each, str) else each[1] for row in results for each in row]
        return sum(a == b for a, b in zip(gold, tags, strict=True)) / len(gold)
    paragraphs = list(text_paragraphs(corpus))
    right = found = 0
    for paragraph, result in zip(paragraphs, results_of([p.text for p in paragraphs]), strict=True):
        tags = gold[paragraph.first_token : paragraph.first_token + len(paragraph.starts)]
        tokens = set(_tokens(paragraph.text, result, kind))
        right += len(tokens.intersection(zip(paragraph.starts, paragraph.ends, tags, strict=True)))
        found += len(tokens)
    return 2 * right / (len(gold) + found)


def _lemma_accuracy(results_of, corpus):
    """As in the CoNLL 2018 scorer, any answer is right for a word that was given no lemma."""
    lemmas, ids = corpus.columns["lemma"]
    found = chain.from_iterable(results_of(list(corpus.word_lists())))
    return sum(lemmas[i] in (None, lemma) for i, lemma in zip(ids, found, strict=True)) / len(ids)


def _tokens(text, result, kind):
    if kind == "words":
        result = (result, result)
    end = 0
    for word, tag in zip(*result, strict=True) if isinstance(result, tuple) else result:
        if not word.isspace():
            start = _SPACE.match(text, end).end()
            # NLTK's tokeniser writes a double quote as two characters.
            end = start + (len(word) if text.startswith(word, start) else 1)
            yield start, end, _tag(tag, kind)


def _tag(tag, kind):
    if kind == "jieba":
        return _JIEBA_TO_PKU.get(tag.lower(), tag.lower())
    return None if kind == "words" else tag
