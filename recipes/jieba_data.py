"""Makes the jieba replacement's data, from the text that ``zh`` is trained on.

    python recipes/jieba_data.py DATA_FOLDER

It reads the bundled ``zh`` model's lexicon, so run it again after that model has changed.
"""

import argparse
import lzma
from collections import Counter
from pathlib import Path

import numpy as np
from organisation_scores import f1, measure, names_of, peoples_daily, precision_recall_f1
from segmenters import CORPORA

from wordclass.integrations.jieba import Tokenizer, organisations
from wordclass.integrations.jieba.compat import data_path, organisation_model
from wordclass.modelfile import write_model
from wordclass.perceptron.gaps import merge_lanes, pack_lanes
from wordclass.perceptron.learner import Learner, Sequences
from wordclass.perceptron.templates import Templates
from wordclass.readers.corpus import as_corpus
from wordclass.section import Section
from wordclass.tagger import load
from wordclass.training.corpus_edits import concatenate, with_words

LEAST_SENTENCES = 3
LEAST_HEAD_SHARE = 0.02
EPOCHS = 8
MARGIN = 60
DROPOUT = 0.3
SCALE = 16
SMALLEST_WEIGHT = 64
THRESHOLDS = range(-2000, 1, 250)


def write_idf(corpus):
    """Each sentence counts as a document."""
    size = len(corpus.vocabulary)
    sentences = np.repeat(np.arange(len(corpus)), np.diff(corpus.starts))
    counts = np.bincount(np.unique(sentences * size + corpus.word_ids) % size, minlength=size)
    rows = sorted(
        (-count, word)
        for word, count in zip(corpus.vocabulary, counts.tolist(), strict=True)
        if count >= LEAST_SENTENCES and len(word) > 1
    )
    lines = "".join(f"{word} {np.log(len(corpus) / -count):.2f}\n" for count, word in rows)
    Path(data_path("idf.txt.xz")).write_bytes(lzma.compress(lines.encode()))
    print(f"IDF: {len(rows):,} words from {len(corpus):,} sentences")


def heads_of(corpus):
    """The words that end a name often enough for the search to pay."""
    ends = Counter(corpus.word_ids[stop - 1] for _, stop in names_of(corpus))
    counts = np.bincount(corpus.word_ids)
    return sorted(corpus.vocabulary[i] for i in ends if ends[i] >= LEAST_HEAD_SHARE * counts[i])


def learn(corpus, settings, model):
    """The arrays of the perceptron that tells a name from any other run of words up to a head."""
    no_weights = pack_lanes("weights", np.zeros(0, np.uint64), np.zeros((0, 6), np.int16))
    finder = organisations.Organisations(Section(settings, no_weights), model)
    names, rows, gold = names_of(corpus), [], []
    for offset, words in zip(corpus.starts, corpus.word_lists(), strict=False):
        for first, stop, row in finder.candidates(words):
            rows.append(row)
            gold.append((offset + first, offset + stop) in names)
    numbers = np.arange(len(rows) + 1)
    examples = Sequences(np.array(rows, np.uint32), numbers[:-1], gold, numbers)
    templates = Templates(organisations.TEMPLATES, organisations.ATTRIBUTES)
    learner = Learner(templates, 2, margin=MARGIN, dropout=DROPOUT)
    generator = np.random.default_rng(0)
    for _ in range(EPOCHS):
        learner.learn(examples, generator.permutation(len(rows)))
    keys, lanes = merge_lanes(learner.averaged(), SCALE)
    kept = np.abs(lanes).max(axis=1) >= SMALLEST_WEIGHT
    return pack_lanes("weights", keys[kept], lanes[kept])


def save(settings, arrays):
    write_model(data_path("organisations.bin"), {}, {"organisations": Section(settings, arrays)})
    organisation_model.cache_clear()


def write_organisations(train, dev, model):
    settings = {"heads": " ".join(heads_of(train)), "threshold": 0, "precision": 1.0}
    arrays = learn(train, settings, model)

    def on_dev(threshold):
        save({**settings, "threshold": threshold}, arrays)
        return measure(Tokenizer().tagger(), dev)

    settings["threshold"] = max(THRESHOLDS, key=lambda threshold: f1(*on_dev(threshold)))
    found, right = on_dev(settings["threshold"])
    joined = found - measure(load("zh"), dev)[0]
    settings["precision"] = round(len(joined & right) / len(joined), 2)
    save(settings, arrays)


def report(title, corpus):
    for name, tagger in (("zh alone", load("zh")), ("joined", Tokenizer().tagger())):
        precision, recall, both = precision_recall_f1(tagger, corpus)
        print(
            f"nt in raw {title}, {name}: precision {precision:.1%}, "
            f"recall {recall:.1%}, F1 {both:.1%}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    data = parser.parse_args().data
    model = load("zh")._engine.models[0]
    train, dev, test = (peoples_daily(data, split) for split in ("train", "dev", "test"))
    write_organisations(train, dev, model)
    report("dev", dev)
    report("test", test)
    _, labelled_path, limit = CORPORA["zh"]
    labelled = with_words(as_corpus(data / labelled_path, limit=limit), model.fold)
    write_idf(concatenate([train, labelled]))


if __name__ == "__main__":
    main()
