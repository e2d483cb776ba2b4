"""wordclass through each interface. Every function gives a run's ``open``; see ``measuring``."""

import subprocess
import sys
import zlib
from operator import attrgetter
from pathlib import Path

import wordclass
from benchmarks import texts
from wordclass.engine.engine import Engine
from wordclass.model import Model
from wordclass.modelfile import read_model
from wordclass.readers.corpus import as_corpus

EXPLAINED = (
    "When the committee finally met on Tuesday to record its findings, several members said that "
    "they could not back a plan which leaves small farms without any real help."
)


def bundled(name):
    return lambda cache: wordclass.load(name)


def trained(language, **options):
    """A tagger of the treebank alone, without lemmas or features."""

    def open_model(cache):
        path = _trained_file(cache, language, morphology="none", **options)
        # Opened as a bundled model is: verifying the checksum would touch every page beforehand.
        return wordclass.Tagger(
            Engine([Model.from_contents(*read_model(path, verify=False), path)])
        )

    return open_model


def _trained_file(cache, language, **options):
    """It is trained again whenever the package's source has changed."""
    sources = sorted(Path(wordclass.__file__).parent.rglob("*.py"))
    revision = zlib.crc32(b"".join(path.read_bytes() for path in sources))
    name = f"wordclass-{revision:08x}/{'-'.join([language, *options.values()])}.wcm"
    treebank = cache.treebank(language, "train")
    return str(cache.file(name, lambda path: wordclass.train(treebank, **options).save(path)))


def with_dictionary(name):
    return lambda cache: wordclass.load(name).with_dictionary(texts.dictionary(cache, name))


def many(model, *columns, threads=1):
    """``tag_many``, reading these columns of every ``Doc``, or else its ``Token``s."""

    def open_run(cache):
        tagger, read = model(cache), attrgetter(*columns) if columns else list
        return lambda items: map(read, tagger.tag_many(items, threads))

    return open_run


def each(model, method, *columns):
    """A call for every item."""

    def open_run(cache):
        call = getattr(model(cache), method)
        if not columns:
            return lambda items: map(call, items)
        return lambda items: map(attrgetter(*columns), map(call, items))

    return open_run


def arrow(text, threads=1):
    def open_run(cache):
        import pyarrow

        tagger = wordclass.load(text.language)
        column = pyarrow.array(text.read(cache, cache.words))
        tagger.tag_arrow(column[:1])

        def work():
            tagger.tag_arrow(column, threads)
            return cache.words

        return work

    return open_run


def command(text, output_format="slash", threads=1):
    """The command from file to file, less its start-up, which is timed apart."""

    def open_run(cache):
        def tag_file(words):
            _tag_file(cache, text.path(cache, words), text.language, output_format, threads)
            return words

        text.path(cache, cache.words)
        tag_file(5)
        return lambda: tag_file(cache.words)

    return open_run


def treebank_tags(language, cache):
    path, words = texts.treebank_text(language, cache)
    tagger = wordclass.load(_trained_file(cache, language))
    paragraphs = path.read_text(encoding="utf-8").split("\n\n")
    tagger.tag("A dog barks.")

    def work():
        for doc in tagger.tag_many(paragraphs, threads=1):
            _ = doc.forms, doc.upos
        return words

    return work


def treebank_command(language, cache):
    """As ``command``, but the time includes loading the model, which is not a bundled one."""
    model, (path, words) = _trained_file(cache, language), texts.treebank_text(language, cache)
    warm_up = cache.text_file("texts/warm-up.txt", lambda: ["A dog barks."])
    _tag_file(cache, warm_up, model, "conllu", 1)

    def work():
        _tag_file(cache, path, model, "conllu", 1)
        return words

    return work


def big_command(threads):
    def open_run(cache):
        path = texts.big_file(cache)

        def work():
            _tag_file(cache, path, "en", "slash", threads)
            return path.stat().st_size

        return work

    return open_run


def _tag_file(cache, path, model, output_format, threads):
    from wordclass.cli import main

    output = cache.folder / "output"
    options = ["--model", model, "--to", output_format, "--threads", str(threads)]
    if status := main(["tag", "-i", str(path), "-o", str(output), *options]):
        sys.exit(status)


def python(*arguments):
    """A whole Python process."""

    def work():
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        return 1

    return lambda cache: work


def first_sentence(name, sentence):
    return python("-c", f"import wordclass; wordclass.load({name!r}).tag({sentence!r}).tags")


def training(language, in_memory=False, **options):
    """Counts a word once for every epoch."""

    def open_run(cache):
        train, path = wordclass.train, cache.treebank(language, "train")
        corpus = as_corpus(path) if in_memory else path

        def work():
            card = train(corpus, **options)._engine.models[0].card
            return card["training_data"][0]["words"] * card["settings"].get("epochs", 1)

        return work

    return open_run


def explaining(cache):
    def work():
        wordclass.load("en").explain(EXPLAINED).to_dict()
        return 1

    return work


def evaluating(cache):
    evaluate, corpus = wordclass.evaluate, as_corpus(cache.treebank("zh"))

    def work():
        evaluate(wordclass.load("zh"), corpus).to_dict()
        return 1

    return work
