"""The other taggers. Every function is, or gives, a run's ``open``; see ``measuring``."""

import lzma
import re
from functools import partial
from importlib import import_module
from itertools import chain
from multiprocessing import get_context

from benchmarks.measuring import RESULTS_KEPT
from benchmarks.texts import Text, dictionary
from wordclass.readers.corpus import as_corpus

RUSTLING_EPOCHS = 5
WORDS_ADDED = 2000
# UDPipe's speed does not depend on how long it was trained, and its accuracy is only quoted.
UDPIPE_TRAINING = {"tokenizer": "epochs=2", "tagger": "iterations=1", "parser": "none"}
_COLUMNS = {"UPOS": 3, "XPOS": 4}


def each(module, function, **options):
    """A call for every item, to a peer or to the module that replaces it."""

    def open_run(cache):
        call = getattr(import_module(module), function)
        return partial(map, partial(call, **options) if options else call)

    return open_run


def sent_tokenize(module):
    """The whole text in one call."""

    def open_run(cache):
        call = import_module(module).sent_tokenize
        text = Text("en", raw=True).path(cache, cache.words).read_text(encoding="utf-8")
        call("A dog barks.")

        def work():
            call(text)
            return cache.words

        return work

    return open_run


def adding_words(module):
    """Each of many new words is added to a large dictionary, and a sentence with it is cut."""

    def open_run(cache):
        jieba = _with_entries(module, cache)

        def work():
            for number in range(WORDS_ADDED):
                word = f"蓝鲸{chr(0x5000 + number)}"
                jieba.add_word(word)
                jieba.lcut(f"我们都很喜欢{word}的新手机。")
            return WORDS_ADDED

        return work

    return open_run


def pool(module):
    """A task for each paragraph, with a large dictionary. jieba's own `lcut` cannot be pickled."""

    def open_run(cache):
        jieba = _with_entries(module, cache)
        rows = list(Text("zh", raw=True).read(cache, cache.words))

        def work():
            with get_context("fork").Pool(2) as workers:
                list(workers.imap(_jieba_lcut if module == "jieba" else jieba.lcut, rows))
            return cache.words

        return work

    return open_run


def _jieba_lcut(text):
    return import_module("jieba").lcut(text)


def _with_entries(module, cache):
    jieba = import_module(module)
    for word in dictionary(cache, "zh"):
        jieba.add_word(word)
    jieba.lcut("狗叫了。")
    return jieba


def pos_tag_sents(module):
    def open_run(cache):
        return _in_batches(import_module(module).pos_tag_sents)

    return open_run


def fastnltk(raw):
    def open_run(cache):
        import nltk
        from fastnltk.tag import PerceptronTagger
        from fastnltk.tokenize import word_tokenize

        # Without its model, fastnltk's tagger says nothing.
        nltk.data.find("taggers/averaged_perceptron_tagger_eng")
        tag = PerceptronTagger().tag
        return lambda items: map(tag, map(word_tokenize, items) if raw else items)

    return open_run


def rustling_perceptron(batched=True):
    def open_run(cache):
        from rustling.perceptron_pos_tagger import AveragedPerceptron

        def train(path):
            _fit_perceptron(*_ewt(cache, "UPOS")).save(path)

        tagger = AveragedPerceptron()
        tagger.load(cache.file("peers/rustling-perceptron.fb.zst", train))
        if batched:
            return _in_batches(tagger.predict)
        return lambda items: (tagger.predict([words])[0] for words in items)

    return open_run


def rustling_hmm(column):
    def open_run(cache):
        from rustling.hmm import HiddenMarkovModel

        def tag_set():
            return (f"{tag}\n" for tag in sorted({*chain(*_ewt(cache, column)[1])}))

        def train(path):
            _fit_hmm(*_ewt(cache, column)).save(path)

        tags = cache.text_file(f"peers/{column}.txt", tag_set).read_text().split()
        hmm = HiddenMarkovModel(n_states=len(tags), gamma=0.1)
        hmm.load(cache.file(f"peers/rustling-hmm-{column}.fb.zst", train))
        return _in_batches(lambda batch: [[tags[i] for i in row] for row in hmm.predict(batch)])

    return open_run


def training_rustling_perceptron(cache):
    import_module("rustling")

    def work():
        sentences, tags = _ewt(cache, "UPOS")
        _fit_perceptron(sentences, tags)
        return RUSTLING_EPOCHS * sum(map(len, sentences))

    return work


def training_rustling_hmm(cache):

    import_module("rustling")
    corpus = as_corpus(cache.treebank("zh", "train"))
    sentences, tags = list(corpus.word_lists()), [[tag for _, tag in each] for each in corpus]

    def work():
        _fit_hmm(sentences, tags)
        return len(corpus.word_ids)

    return work


def crfsuite(cache):
    import pycrfsuite

    def train(path):
        trainer = pycrfsuite.Trainer("ap", {"max_iterations": 10}, verbose=False)
        for words, tags in zip(*_ewt(cache, "UPOS"), strict=True):
            trainer.append(_crf_features(words), tags)
        trainer.train(str(path))

    tagger = pycrfsuite.Tagger()
    tagger.open(str(cache.file("peers/crfsuite", train)))
    return lambda items: map(tagger.tag, map(_crf_features, items))


def spacy_lemmas(cache):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load("en_core_web_sm", exclude=["parser", "senter", "ner"])

    def lemmas(items):
        docs = nlp.pipe((Doc(nlp.vocab, words) for words in items), batch_size=256)
        return ([token.lemma_ for token in doc] for doc in docs)

    return lemmas


def simplemma(cache):
    from simplemma import Lemmatizer

    lemmatize = Lemmatizer().lemmatize
    return lambda items: ([lemmatize(word, "en") for word in words] for words in items)


def udpipe(language, text):
    """From file to file, as our command is timed. ``text(cache)`` gives a path and its words."""

    def open_run(cache):
        from ufal.udpipe import Model, Pipeline

        model, (path, words) = Model.load(str(_udpipe_model(cache, language))), text(cache)

        def conllu(raw):
            # A pipeline does not keep its model alive, so this function must.
            pipeline = Pipeline(model, "tokenize", Pipeline.DEFAULT, Pipeline.NONE, "conllu")
            return pipeline.process(raw)

        def work():
            output = conllu(path.read_text(encoding="utf-8"))
            (cache.folder / "output").write_text(output, encoding="utf-8")
            return words

        if not conllu("A dog barks."):
            raise RuntimeError("UDPipe wrote nothing")
        return work

    return open_run


def _udpipe_model(cache, language):
    def train(path):
        from ufal import udpipe

        reader, error = udpipe.InputFormat.newConlluInputFormat(), udpipe.ProcessingError()
        with lzma.open(cache.treebank(language, "train"), "rt", encoding="utf-8") as file:
            reader.setText(file.read())
        sentences, sentence = udpipe.Sentences(), udpipe.Sentence()
        while reader.nextSentence(sentence, error):
            sentences.push_back(sentence)
            sentence = udpipe.Sentence()
        method, held_out = "morphodita_parsito", udpipe.Sentences()
        model = udpipe.Trainer.train(method, sentences, held_out, *UDPIPE_TRAINING.values(), error)
        if error.occurred():
            raise RuntimeError(f"UDPipe could not be trained: {error.message}")
        path.write_bytes(model)

    return cache.file(f"peers/udpipe-{language}", train)


def _crf_features(words):
    padded = ["<s>", "<s>", *map(str.lower, words), "</s>", "</s>"]
    rows = []
    for i, word in enumerate(words):
        far_left, left, lower, right, far_right = padded[i : i + 5]
        shape = re.sub("[a-z]+", "a", re.sub("[A-Z]+", "A", re.sub("[0-9]+", "0", word)))
        values = [word, lower, shape, far_left, left, right, far_right, left[-3:], right[-3:]]
        values += [f"{left} {lower}", f"{lower} {right}", lower[:1], lower[:2], lower[:3]]
        values += [lower[-1:], lower[-2:], lower[-3:], lower[-4:]]
        rows.append([f"{number}={value}" for number, value in enumerate(values)])
    return rows


def _fit_perceptron(sentences, tags):
    from rustling.perceptron_pos_tagger import AveragedPerceptron

    tagger = AveragedPerceptron(n_iter=RUSTLING_EPOCHS, random_seed=0)
    tagger.fit(sentences, tags)
    return tagger


def _fit_hmm(sentences, tags):
    from rustling.hmm import HiddenMarkovModel

    hmm = HiddenMarkovModel(n_states=1, gamma=0.1)
    hmm.fit(sentences, tags)
    return hmm


def _in_batches(call):
    return lambda items: chain.from_iterable(
        call(items[first : first + RESULTS_KEPT]) for first in range(0, len(items), RESULTS_KEPT)
    )


def _ewt(cache, column):
    """Words and tags, read as a peer's user would: this is part of the peer's training time."""
    with lzma.open(cache.treebank("en", "train"), "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    sentences, tags = [], []
    for block in blocks:
        rows = [row for line in block.split("\n") if (row := line.split("\t"))[0].isdigit()]
        sentences.append([row[1] for row in rows])
        tags.append([row[_COLUMNS[column]] for row in rows])
    return sentences, tags
