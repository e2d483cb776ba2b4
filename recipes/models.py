"""Build a bundled model: ``python recipes/models.py en|zh|zh-ud DATA``.

``docs/models.md`` describes the data folder. The treebank's train split and the model-labelled
text are learnt, its dev split picks the epoch and fits the confidences, and its test split is only
scored for the card.
"""

import argparse
import csv
from functools import partial
from pathlib import Path

import augmentation
import cards
import chinese_lessons
import segmenters
import universal

import wordclass
from wordclass.cli.progress import ProgressBar
from wordclass.engine.engine import Engine
from wordclass.language.rule_sets import rule_settings
from wordclass.model import BUNDLED, bundled, bundled_path
from wordclass.perceptron.features import LARGE_CORPUS, WIDE, choose_features
from wordclass.perceptron.trainer import polished, prepared
from wordclass.readers.corpus import as_corpus
from wordclass.section import Section
from wordclass.tagger import Tagger
from wordclass.tokenizer.model import RuleTokenizerModel
from wordclass.training.corpus_edits import concatenate, join_names
from wordclass.training.labels import LabelSet
from wordclass.training.morphology import with_morphology

# The benchmarks time the rest of the file, which the model must not have seen.
ENGLISH_WORDS = 23_900_000
EPOCHS = {"en": 8, "zh": 5, "zh-ud": 8}
MAX_WEIGHTS = {"en": 2_250_000, "zh": 1_000_000, "zh-ud": 1_000_000}
# Words seen this often are prepared. The wheel has no room for rarer ones, or for those of `zh-ud`.
LEAST_PREPARED = {"en": 10, "zh": 10}
# A little under the lead of training, which saves time and costs next to nothing.
ENGLISH_CLEAR_LEAD = 50
# `zh` trades a little accuracy for speed. `zh-ud` has no accuracy to spare.
_CHINESE = choose_features("full", True, LARGE_CORPUS)
FAST_CHINESE = _CHINESE._replace(
    tiebreakers=_CHINESE.tiebreakers[:6], clear_lead=25, closed_count=4, guesses=4, guess_beam=80
)


def english(data, on_progress):
    treebank = as_corpus(data / "en_ewt/train.conllu.xz")
    labelled = as_corpus(data / "model_labelled/en.txt.xz", limit=ENGLISH_WORDS)
    model = wordclass.train(
        treebank,
        labelled=augmentation.english_text(treebank, labelled),
        dev=data / "en_ewt/dev.conllu.xz",
        morphology="none",
        features=WIDE,
        epochs=EPOCHS["en"],
        max_weights=MAX_WEIGHTS["en"],
        on_progress=on_progress,
    )._engine.models[0]
    labels, dev = LabelSet("both", model.tagger.labels), as_corpus(data / "en_ewt/dev.conllu.xz")
    examples = (labels.examples(corpus, corpus.vocabulary) for corpus in (treebank, dev))
    tagger = polished(model.tagger, *examples, ENGLISH_CLEAR_LEAD)
    # The rules were written for EWT, so correcting them gains too little for what it costs.
    return model.replaced(tagger=tagger, boundaries=None), model.tokenizer


def with_english_morphology(model, data, on_progress):
    """The recased copies that the tagger learns from would show base forms that do not exist."""
    treebank = as_corpus(data / "en_ewt/train.conllu.xz")
    labelled = as_corpus(data / "model_labelled/en.txt.xz", limit=ENGLISH_WORDS)
    labels, bare = LabelSet("both", model.tagger.labels), model.replaced(morphology={})
    return with_morphology(bare, labels, treebank, [labelled], 0, on_progress)


def chinese(name, data, on_progress):
    treebank_path, labelled_path, limit = segmenters.CORPORA[name]
    original = as_corpus(data / treebank_path)
    labelled = as_corpus(data / labelled_path, limit=limit)
    treebank, listed = join_names(original), segmenters.listed_words(data)
    to_cut, to_tag = [], []
    if name == "zh":
        lessons = chinese_lessons.lessons(data, treebank, labelled, listed)
        # Pre-tokenized input may follow People's Daily, which splits a surname from the given name.
        labelled, to_cut, to_tag = lessons.labelled, [lessons.segmenter], [original, lessons.tagger]
    model = wordclass.train(
        treebank,
        labelled=[labelled, concatenate([*augmentation.chinese_copies(labelled), *to_tag])],
        dev=join_names(as_corpus(data / treebank_path.replace("train", "dev"))),
        tags="upos" if name == "zh-ud" else None,
        segmenter="none",
        morphology="none",
        features=FAST_CHINESE if name == "zh" else None,
        epochs=EPOCHS[name],
        max_weights=MAX_WEIGHTS[name],
        on_progress=on_progress,
    )._engine.models[0]
    if name == "zh":
        model = universal.with_universal_tags(model, data, lessons.universal)
    return model, segmenters.segmenter(name, treebank, [labelled, *to_cut], listed, on_progress)


def text_sources(path):
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [f"{row['genre']}: {row['credit']} ({row['licence']})" for row in rows]


def total(parts):
    sums = {key: sum(part[key] for part in parts) for key in ("sentences", "words")}
    return {**parts[0], **sums}


def tagging_model(name, data, on_progress):
    train = english if name == "en" else partial(chinese, name)
    model, tokenizer = train(data, on_progress)
    facts = cards.CARDS[name]
    treebank, *parts = model.card["training_data"]
    counts = [treebank, total(parts[::2]), total(parts[1::2])]
    described = [
        {**count, **about} for count, about in zip(counts, facts["training_data"], strict=True)
    ]
    described[1]["sources"] = text_sources(data / f"model_labelled/{name[:2]}.sources.tsv")
    card = {**model.card, **facts, "training_data": described, "version": wordclass.__version__}
    card["settings"] = {**card["settings"], "segmenter": "auto"}
    return model.replaced(card=card, tokenizer=tokenizer, name=name)


def with_prepared_words(name, model, data):
    english_corpora = "en_ewt/train.conllu.xz", "model_labelled/en.txt.xz", ENGLISH_WORDS
    treebank, labelled, limit = segmenters.CORPORA.get(name, english_corpora)
    corpora = as_corpus(data / treebank), as_corpus(data / labelled, limit=limit)
    words = [model.fold(word) for corpus in corpora for word in corpus.vocabulary]
    return model.replaced(tagger=prepared(model.tagger, words, LEAST_PREPARED[name]))


def build(name, data, keep_tagger, on_progress):
    model = bundled(name) if keep_tagger else tagging_model(name, data, on_progress)
    card = model.card
    if name == "en":
        if keep_tagger:
            rules = Section(rule_settings("english"), model.tokenizer.section.arrays)
            model = model.replaced(tokenizer=RuleTokenizerModel(rules))
        model = with_english_morphology(model, data, on_progress)
        card["settings"]["morphology"] = "auto"
    if name in LEAST_PREPARED:
        model = with_prepared_words(name, model, data)
    card["scores"] = {
        f"{title}, {'raw text' if raw else 'pre-tokenized'}": wordclass.evaluate(
            Tagger(Engine([model])), data / path, raw=raw
        ).scores()
        for title, path in cards.TEST_SETS[name].items()
        for raw in (False, True)
        if not (raw and name == "zh" and "GSD" in title)  # its words follow another standard
    }
    return Tagger(Engine([model.replaced(card=card)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=BUNDLED)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", help="default: the model's place in the package")
    parser.add_argument(
        "--keep-tagger",
        action="store_true",
        help="start from the bundled model, and keep its tagger's weights and its segmenter",
    )
    arguments = parser.parse_args()
    with ProgressBar() as on_progress:
        tagger = build(arguments.name, arguments.data, arguments.keep_tagger, on_progress)
    tagger.save(arguments.output or bundled_path(arguments.name))


if __name__ == "__main__":
    main()
