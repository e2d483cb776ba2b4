import random
import subprocess
import sys

import datasets
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import toys

from wordclass import DataError
from wordclass.fields import FIELDS
from wordclass.integrations import arrow, arrow_batch

TEXTS = ["The café 😀 is red.", None, "", "他在北京工作。", " ", "A cat\0 " + "long" * 9]


@pytest.fixture(scope="module")
def tagger():
    tagger = toys.tagger_of(toys.english()._engine.models[0], toys.chinese()._engine.models[0])
    return tagger.with_dictionary({"A cat": "a tag of more than sixteen bytes: 猫"})


def expected(tagger, texts):
    fields = ("text", "tag", "upos", "start", "end")
    return [
        None if doc is None else [dict(zip(fields, token[:5], strict=True)) for token in doc]
        for doc in tagger.tag_many(texts)
    ]


@pytest.mark.parametrize(
    "column_of",
    [
        list,
        pa.array,
        lambda texts: pa.array(texts, pa.large_string()),
        lambda texts: pa.array(texts, pa.string_view()),
        lambda texts: pa.array(texts).dictionary_encode(),
        lambda texts: pa.array([None, "x", "y", *texts, "z"], pa.large_string())[3:-1],
        lambda texts: pa.chunked_array([texts[:1], [], texts[1:]], pa.string()),
        pd.Series,
        lambda texts: pd.Series([float("nan") if t is None else t for t in texts], dtype=object),
        lambda texts: pd.Series(texts, dtype="category"),
        pl.Series,
        lambda texts: pl.Series(texts, dtype=pl.Categorical),
        lambda texts: datasets.Dataset.from_dict({"text": texts})["text"],
        lambda texts: datasets.Dataset.from_dict({"text": texts}).with_format("arrow")["text"],
    ],
)
def test_any_string_column_gives_the_docs_tokens(tagger, column_of):
    result = tagger.tag_arrow(column_of(TEXTS))
    result.validate(full=True)
    assert result.to_pylist() == expected(tagger, TEXTS)


@pytest.mark.parametrize("threads", [1, 3])
def test_many_batches_keep_their_order(tagger, threads):
    generator = random.Random(4)
    texts = [*generator.choices(TEXTS, k=12_000), "x" * 200_000, *generator.choices(TEXTS, k=9)]
    whole = pa.array(texts)
    result = tagger.tag_arrow(whole, threads)
    assert isinstance(result, pa.ListArray)
    assert result == pa.array(expected(tagger, texts), result.type)
    chunked = tagger.tag_arrow(pa.chunked_array([whole[:5001], whole[5001:]]), threads)
    assert chunked.combine_chunks() == result


def test_bytes_under_a_null_are_ignored(tagger):
    offsets = pa.array([0, 2, 5], pa.int32()).buffers()[1]
    buffers = [pa.py_buffer(b"\2"), offsets, pa.py_buffer(b"\xff\xffdog")]
    column = pa.Array.from_buffers(pa.string(), 2, buffers)
    assert tagger.tag_arrow(column).to_pylist() == expected(tagger, [None, "dog"])


@pytest.mark.parametrize("texts", [[], [None], [""]])
def test_a_column_without_text_keeps_the_type(tagger, texts):
    result = tagger.tag_arrow(pa.array(texts))
    assert result.to_pylist() == expected(tagger, texts)
    assert result.type == tagger.tag_arrow(["dog"]).type


@pytest.mark.parametrize("bad", ["text", [1], pa.table({"a": ["b"]}), pd.DataFrame({"a": ["b"]})])
def test_anything_but_a_string_column_is_a_type_error(tagger, bad):
    with pytest.raises(TypeError, match="column of strings"):
        tagger.tag_arrow(bad)


def test_invalid_utf8_is_refused(tagger):
    with pytest.raises(DataError, match="not valid"):
        tagger.tag_arrow(pa.array([b"ok \xe4"]).view(pa.string()))


@pytest.mark.parametrize("table", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_tag_many_refuses_a_whole_table(tagger, table):
    with pytest.raises(TypeError, match="one column"):
        tagger.tag_many(table({"text": ["Dogs bark."]}))


def test_every_field_can_be_chosen_in_any_order():
    tagger, texts, names = (
        toys.english(),
        ["The dog barks.", None, "", "Mary 睡 😀"],
        list(FIELDS)[::-1],
    )

    column = tagger.tag_arrow(pa.array(texts), fields=names)

    column.validate(full=True)
    assert [field.name for field in column.type.value_type] == names
    assert column.to_pylist() == [
        None if text is None else tagger.tag(text).to_dict(names)["tokens"] for text in texts
    ]


@pytest.mark.parametrize("limit", [2**31 - 1, 900])
def test_many_batches_make_one_array_or_as_few_as_fit(tagger, monkeypatch, limit):
    monkeypatch.setattr(arrow, "_BATCH_BYTES", 40)
    monkeypatch.setattr(arrow_batch, "MOST_BYTES", limit)
    texts = random.Random(1).choices([*TEXTS, "I don't know."], k=300)
    fields = ["text", "tag", "end", "multiword", "lemma"]
    result = tagger.tag_arrow(pa.array(texts), 2, fields=fields)
    result.validate(full=True)
    assert isinstance(result, pa.ChunkedArray) == (limit == 900)
    assert result.to_pylist() == [
        None if doc is None else doc.to_dict(fields)["tokens"] for doc in tagger.tag_many(texts)
    ]


def test_a_column_of_strings_needs_no_import_of_arrows_functions():
    program = """
import sys, pyarrow as pa, wordclass
buffers = [pa.py_buffer(each) for each in (b"\\1", bytes(12), b"")]
wordclass.load().tag_arrow(pa.Array.from_buffers(pa.string(), 2, buffers))
assert not {"pyarrow.compute", "pandas"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", program], check=True)
