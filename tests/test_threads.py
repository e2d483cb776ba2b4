import itertools
import os
import subprocess
import sys
import threading
import time

import pytest

from wordclass._native.interrupts import IS_CANCELLED
from wordclass.engine.threads import ordered_map
from wordclass.errors import UsageError


@pytest.mark.parametrize("may_block", [False, True])
@pytest.mark.parametrize("threads", [None, 1, 2, 8])
@pytest.mark.parametrize("count", [0, 1, 2, 100])
def test_results_come_in_order(threads, count, may_block):
    results = ordered_map(str, range(count), threads, may_block=may_block)
    assert list(results) == [str(i) for i in range(count)]


def test_items_are_worked_on_side_by_side():
    pair = threading.Barrier(2, timeout=30)
    assert list(ordered_map(lambda i: i and pair.wait() * 0 + i, range(9), 2)) == list(range(9))


@pytest.mark.parametrize("may_block", [False, True])
def test_nothing_is_read_past_a_huge_item_until_it_has_been_dealt_with(may_block):
    dealt_with = []

    def numbers():
        for number in range(40):
            yield number
            assert number % 9 or number in dealt_with

    for result in ordered_map(abs, numbers(), 3, may_block=may_block, is_huge=lambda n: n % 9 == 0):
        time.sleep(0.001)
        dealt_with.append(result)
    assert dealt_with == list(range(40))


def test_no_result_waits_for_a_stream_that_blocks():
    answered = threading.Semaphore(0)

    def questions():
        for number in range(10):
            yield number
            assert answered.acquire(timeout=30)

    for expected, result in enumerate(ordered_map(abs, questions(), 2, may_block=True)):
        assert result == expected
        answered.release()


def output_of_script(script):
    start = "import os, threading, wordclass\ntexts = ['Birds sing. ' * 200] * 300\n"
    line = [sys.executable, "-W", "error", "-c", start + script]
    result = subprocess.run(line, capture_output=True, text=True, timeout=120)
    assert result.stderr == ""
    return result.stdout.split()


def test_a_thread_that_outlives_the_main_one_can_tag():
    script = """
def work():
    threading.main_thread().join()
    print(sum(map(len, wordclass.load("en").tag_many(texts, 2))))
threading.Thread(target=work).start()
"""
    assert output_of_script(script) == ["180000"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_goes_on_with_a_stream():
    script = """
tagger = wordclass.load("en")
docs, expected = tagger.tag_many(texts, 4), tagger.tag(texts[0])
for _ in range(50):
    next(docs)
if os.fork():
    os.wait()
print(sum(doc == expected for doc in docs))
"""
    assert output_of_script(script) == ["250", "250"]


def test_a_lone_item_starts_no_thread():
    assert list(ordered_map(lambda _: threading.get_ident(), [0], 4)) == [threading.get_ident()]


def test_an_endless_stream_is_read_a_little_ahead_and_the_rest_is_cancelled():
    numbers, checks = itertools.count(), []

    def work(number):
        checks.append(IS_CANCELLED.get())
        time.sleep(0.005)
        return number

    results = ordered_map(work, numbers, 2)
    assert list(itertools.islice(results, 10)) == list(range(10))
    assert not any(check() for check in checks)
    results.close()
    assert next(numbers) < 20
    assert any(check() for check in checks)


@pytest.mark.parametrize("may_block", [False, True])
@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("count", [0, 1, 2, 20])
def test_results_before_a_failure_of_the_stream_are_given(count, threads, may_block):
    def failing():
        yield from range(count)
        raise OSError("the disk went away")

    results = []
    with pytest.raises(OSError, match="went away"):
        results.extend(ordered_map(abs, failing(), threads, may_block=may_block))
    assert results == list(range(count))


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2"])
def test_a_bad_thread_count_is_refused_at_once(threads):
    with pytest.raises(UsageError, match="threads"):
        ordered_map(abs, [], threads)
