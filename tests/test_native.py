import mmap
import random
from collections import Counter

import numpy as np
import pytest

from wordclass._native.memory import mapped_file_of, release_pages, zeroed
from wordclass._native.perfect_hash import Table, build_table
from wordclass.errors import ModelError
from wordclass.lexicon import Lexicon, build_lexicon, word_keys
from wordclass.section import Section


@pytest.mark.parametrize("size", [0, 1, 7, 20_000, 60_700, 200_000])
def test_a_table_gives_back_what_it_was_built_from(size):
    generator = np.random.default_rng(size)
    keys = generator.integers(1, 2**64, size, np.uint64)
    values = generator.integers(0, 2**32, (size, 3), np.uint32)

    found_keys, found_values = Table(Section({}, build_table("t", keys, values)), "t").items()

    assert dict(zip(found_keys.tolist(), found_values.tolist(), strict=True)) == dict(
        zip(keys.tolist(), values.tolist(), strict=True)
    )


def test_a_lexicon_agrees_with_a_counter():
    generator = random.Random(0)
    words = ["", " ", "\ud800", "a\0", "发行", "😀", *map(str, range(300))]
    seen = [(generator.choice(words), generator.randrange(4)) for _ in range(3000)]
    keys = np.asarray(word_keys([word for word, _ in seen]))
    labels = np.array([label for _, label in seen])

    lexicon = Lexicon(Section({}, build_lexicon(keys, labels, np.ones(len(seen)))), 4)

    for word in [*words, "unseen"]:
        counts = lexicon.counts(word)
        assert counts == Counter(label for other, label in seen if other == word)
        assert list(counts.values()) == sorted(counts.values(), reverse=True)
    assert lexicon.items()[2].sum() == len(seen)


def test_a_section_refuses_an_array_of_the_wrong_size():
    section = Section({}, {"weights": bytes(6)})

    with pytest.raises(ModelError, match="3 items, not 4"):
        section.array("weights", "h", 4)
    with pytest.raises(ModelError, match="middle of an item"):
        section.array("weights", "I")


def test_only_a_mapped_file_has_its_pages_released(tmp_path):
    (tmp_path / "model").write_bytes(b"weights")
    with (tmp_path / "model").open("rb") as file:
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    release_pages(mapped_file_of(memoryview(mapped)[2:]))

    assert mapped[:] == b"weights"
    assert mapped_file_of(memoryview(zeroed(8)).toreadonly()) is None
    assert mapped_file_of(memoryview(b"weights")) is None
