"""Results depend on the text alone: not on threads, batches, order, caches or processes."""

import contextvars
import itertools
import multiprocessing
import pickle
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import toys

from wordclass import train
from wordclass._native.interrupts import IS_CANCELLED
from wordclass.engine.batch import block

ENGLISH = [word for sentence in toys.sentences(toys.ENGLISH) for word, _ in sentence]
CHINESE = [word for sentence in toys.sentences(toys.CHINESE) for word, _ in sentence]


def new_tagger(algorithm="perceptron"):
    """A tagger whose caches are empty."""
    tagger = toys.tagger_of(
        toys.english(algorithm)._engine.models[0], toys.chinese(algorithm)._engine.models[0]
    )
    return pickle.loads(pickle.dumps(tagger.with_dictionary({"web site": "thing", "的艺术": "n"})))


def random_items(count, seed=0, longest=40):
    generator = random.Random(seed)
    for _ in range(count):
        vocabulary, space = generator.choice([(ENGLISH, " "), (CHINESE, "")])
        words = generator.choices(vocabulary, k=generator.randrange(longest))
        words = [word + generator.choice(["", "", str(generator.random())[-4:]]) for word in words]
        yield generator.choice([words, space.join(words)])


def tag_one(tagger, item):
    return tagger.tag(item) if isinstance(item, str) else tagger.tag_words(item)


@pytest.mark.parametrize("algorithm", ["perceptron", "hmm", "unigram"])
def test_threads_batches_order_and_caches_change_nothing(algorithm):
    items = list(random_items(1500))
    tagger = new_tagger(algorithm)
    expected = [tag_one(tagger, item) for item in items]
    for threads in (1, 2, 5):
        assert list(new_tagger(algorithm).tag_many(items, threads)) == expected
    assert list(new_tagger(algorithm).tag_many(items[::-1])) == expected[::-1]
    assert [tag_one(new_tagger(algorithm), item) for item in items[-5:]] == expected[-5:]
    tagger.tag(" ".join(f"w{number}" for number in range(100_000)))
    assert list(tagger.tag_many(items)) == expected


def test_eight_threads_share_one_tagger():
    items = list(random_items(40, longest=800))
    expected = [(doc, doc.words) for doc in new_tagger().tag_many(items, 1)]
    shared, start = new_tagger(), threading.Barrier(8)

    def work(_):
        start.wait()
        return [(doc := tag_one(shared, item), doc.words) for item in items]

    with ThreadPoolExecutor(8) as pool:
        assert all(result == expected for result in pool.map(work, range(8)))


def tag_all(tagger, items):
    return list(tagger.tag_many(items, 2))


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_another_process_gets_the_same_docs(method):
    tagger, items = new_tagger(), list(random_items(1000))
    expected = tag_all(tagger, items)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(tag_all, (tagger, items)).get(60) == expected


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_in_the_middle_of_threaded_tagging_can_tag():
    tagger, items = new_tagger(), list(random_items(1000))
    expected = tag_all(tagger, items)
    running = tagger.tag_many(itertools.cycle(items), 4)
    list(itertools.islice(running, 2000))
    context = multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(target=lambda: answers.put(tag_all(tagger, items) == expected))
    child.start()
    assert answers.get(timeout=60)
    child.join()
    assert list(itertools.islice(running, 1000)) == expected


@pytest.mark.parametrize("item", ["The dog barks.", ["dog"], "", None])
def test_tag_many_reads_only_a_little_ahead(item):
    read = itertools.count()
    docs = toys.english().tag_many((item for _ in read), threads=2)
    assert next(read) == 0
    list(itertools.islice(docs, 10_000))
    assert next(read) < 30_000


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs timer signals")
@pytest.mark.parametrize("unit", ["The dog barks. ", "dog ", "北京"])
def test_signals_are_handled_inside_one_huge_text(unit):
    tagger, text, calls = new_tagger(), unit * (3_000_000 // len(unit)), itertools.count(1)

    def interrupt(*_):
        # Pending signals merge into one, so a third call can only come from inside the engine.
        if next(calls) == 3:
            raise KeyboardInterrupt

    tagger.tag(unit)
    previous = signal.signal(signal.SIGALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)
            tagger.tag(text)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert any("_check_interrupts" in entry.name for entry in caught.traceback)
    assert tagger.tag(unit) == new_tagger().tag(unit)


@contextmanager
def cancelled():
    before = IS_CANCELLED.set(lambda: True)
    try:
        yield
    finally:
        IS_CANCELLED.reset(before)


def test_a_cancelled_batch_is_given_up():
    batch = block("The dog barks. " * 100_000, "text")
    with cancelled(), pytest.raises(InterruptedError):
        toys.english()._engine.tag_batch(batch)


def many_labels(count, **options):
    """A model for which one word, "a", can have any of ``count`` tags."""
    return train([[("a", f"T{number}")] for number in range(count)], **options)


TEXTBOOK = {"algorithm": "hmm", "order": 2, "smoothing": "add-one"}


@pytest.mark.parametrize(
    ("labels", "options", "words"),
    [
        (323, TEXTBOOK, 100),
        (323, {**TEXTBOOK, "order": 3}, 400),
        (2000, {"features": "basic", "epochs": 1, "segmenter": "none"}, 20_000),
        (2000, {"algorithm": "unigram"}, 5000),
    ],
)
def test_a_costly_model_can_be_cancelled_within_one_sentence(labels, options, words):
    tagger, sentence = many_labels(labels, **options), ["a"] * words
    batch = block([sentence], "words")

    with cancelled(), pytest.raises(InterruptedError):
        tagger._engine.tag_batch(batch)

    assert tagger.tag_words(sentence[:9]) == toys.tagger_of(*tagger._engine.models).tag_words(
        sentence[:9]
    )


def test_an_hmm_looks_for_interrupts_at_every_stage_of_explaining():
    (model,), stages = many_labels(323, **TEXTBOOK)._engine.models, set()

    for check in (1, 25, 1000, 20_000):
        context, checks = contextvars.copy_context(), itertools.count(1)
        context.run(IS_CANCELLED.set, lambda checks=checks, check=check: next(checks) == check)
        with cancelled(), pytest.raises(InterruptedError) as caught:
            context.run(model.tagger.explain, ["a"] * 50, [])
        stages.add(caught.traceback[-2].name.rpartition(".")[2])

    assert stages == {"_read_block", "explain", "_remainders", "_candidates"}


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs timer signals")
def test_signals_are_handled_inside_one_sentence_of_a_costly_model():
    tagger, calls = many_labels(323, **TEXTBOOK), itertools.count(1)

    def interrupt(*_):
        if next(calls) == 5:
            raise KeyboardInterrupt

    sentence = ["a"] * 5000
    tagger.tag_words(["a"])
    previous = signal.signal(signal.SIGALRM, interrupt)
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
            tagger.tag_words(sentence)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert any("decode_sentence" in entry.name for entry in caught.traceback)
