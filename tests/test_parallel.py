import itertools
import threading

import pytest

from wordclass.errors import UsageError
from wordclass.parallel import ordered_map


@pytest.mark.parametrize("threads", [None, 1, 2, 8])
@pytest.mark.parametrize("count", [0, 1, 2, 100])
def test_results_come_in_order(threads, count):
    assert list(ordered_map(str, range(count), threads)) == [str(i) for i in range(count)]


def test_a_lone_item_starts_no_thread():
    assert list(ordered_map(lambda _: threading.get_ident(), [0], 4)) == [threading.get_ident()]


def test_an_endless_stream_is_read_a_little_ahead_and_the_rest_is_cancelled():
    numbers, cancelled = itertools.count(), []
    results = ordered_map(abs, numbers, 2, cancelled.append)
    assert list(itertools.islice(results, 10)) == list(range(10))
    results.close()
    read = next(numbers)
    assert read < 20
    assert cancelled[-1] == read - 1


@pytest.mark.parametrize("threads", [1, 3])
def test_results_before_a_failure_of_the_stream_are_given(threads):
    def failing():
        yield from range(20)
        raise OSError("the disk went away")

    results = []
    with pytest.raises(OSError, match="went away"):
        results.extend(ordered_map(abs, failing(), threads))
    assert results == list(range(20))


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2"])
def test_a_bad_thread_count_is_refused_at_once(threads):
    with pytest.raises(UsageError, match="threads"):
        ordered_map(abs, [], threads)
