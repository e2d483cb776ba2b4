"""What the bundled models make of the texts in ``data/golden``, through the public API alone.

``python tests/golden.py`` rewrites the expected ``*.out`` files. A line that starts with ``#``
and a space opens a sentence and gives its offsets; those of its tokens count from its start.
"""

from functools import partial
from pathlib import Path

import wordclass
from wordclass.integrations import jieba, nltk

FOLDER = Path(__file__).parent / "data" / "golden"


def read(name):
    return (FOLDER / name).read_bytes().decode()


def visible(text):
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def model_lines(model, text):
    for sentence in wordclass.load(model).tag(text).sentences:
        yield f"# {sentence.start}-{sentence.end} {sentence.model}"
        for word, tag, upos, start, end, confidence in sentence:
            span = f"{start - sentence.start}-{end - sentence.start}"
            yield f"{span}\t{visible(word)}\t{tag}\t{upos}\t{confidence:.3f}"


def morphology_lines(text):
    for token in wordclass.load("en").tag(text):
        yield f"{visible(token.text)}\t{visible(token.lemma)}\t{token.feats or '_'}"


def nltk_lines(text):
    for sentence in nltk.sent_tokenize(text):
        words = nltk.word_tokenize(sentence)
        yield f"# {visible(sentence)}"
        yield _pairs(nltk.pos_tag(words))
        yield " ".join(tag for _, tag in nltk.pos_tag(words, tagset="universal"))


def jieba_lines(text):
    # The module's own tokenizer keeps whatever words another test has added.
    tokenizer = jieba.Tokenizer()
    with_flags = jieba.posseg.POSTokenizer(tokenizer)
    for paragraph in text.split("\n\n"):
        found = tokenizer.tokenize(paragraph, mode="search")
        yield "cut\t" + visible("|".join(tokenizer.cut(paragraph)))
        yield "all\t" + visible("|".join(tokenizer.cut(paragraph, cut_all=True)))
        yield "search\t" + visible(" ".join(f"{word}@{start}-{end}" for word, start, end in found))
        yield "posseg\t" + _pairs(with_flags.cut(paragraph))
    tf_idf, text_rank = jieba.analyse.TFIDF(), jieba.analyse.TextRank()
    tf_idf.tokenizer, text_rank.tokenizer = tokenizer, with_flags
    for word, weight in tf_idf.extract_tags(text, withWeight=True):
        yield f"tf-idf\t{word}\t{weight:.3f}"
    for word, weight in text_rank.textrank(text, withWeight=True):
        yield f"textrank\t{word}\t{weight:.3f}"


def _pairs(pairs):
    return " ".join(f"{visible(word)}/{tag}" for word, tag in pairs)


OUTPUTS = {
    "en": ("english.txt", partial(model_lines, "en")),
    "zh": ("chinese.txt", partial(model_lines, "zh")),
    "zh-ud": ("chinese.txt", partial(model_lines, "zh-ud")),
    "auto": ("mixed.txt", partial(model_lines, "auto")),
    "lemmas": ("english.txt", morphology_lines),
    "nltk": ("english.txt", nltk_lines),
    "jieba": ("chinese.txt", jieba_lines),
}


def output(name):
    source, lines_of = OUTPUTS[name]
    return "".join(f"{line}\n" for line in lines_of(read(source)))


if __name__ == "__main__":
    for name in OUTPUTS:
        (FOLDER / f"{name}.out").write_bytes(output(name).encode())
