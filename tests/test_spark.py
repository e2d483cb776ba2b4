"""Runs on real executors, in processes of their own. Without Java it is skipped, except in CI."""

import os
import sys

import pyarrow as pa
import pyspark
import pytest
import toys
from pyspark.sql import SparkSession
from pyspark.sql.functions import udf

import wordclass
from wordclass.integrations import jieba, nltk, spark

TEXTS = ["We fish in the well-known river.", None, "", "👍 蓝鲸云盘在上海市人民政府。"] * 6


@pytest.fixture(scope="module")
def session(tmp_path_factory, java):
    folder = tmp_path_factory.mktemp("spark")
    environment = {
        "PYSPARK_PYTHON": sys.executable,
        "SPARK_HOME": pyspark.__path__[0],
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_WORKER_DIR": str(folder),
    }
    with pytest.MonkeyPatch.context() as patch:
        for name, value in environment.items():
            patch.setenv(name, value)
        builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(
            map={
                "spark.driver.host": "127.0.0.1",
                "spark.driver.bindAddress": "127.0.0.1",
                "spark.ui.enabled": "false",
                "spark.sql.execution.arrow.maxRecordsPerBatch": "3",
                "spark.sql.warehouse.dir": str(folder / "warehouse"),
            }
        )
        with builder.getOrCreate() as started:
            yield started


@pytest.fixture(scope="module")
def frame(session):
    rows = session.sparkContext.parallelize(list(enumerate(TEXTS)), 6)
    return session.createDataFrame(rows, "id int, text string")


def test_executors_give_what_one_process_gives(frame, tmp_path):
    model, words = tmp_path / "toy.wcm", tmp_path / "words.txt"
    toys.english().save(model)
    words.write_text("river\tplace\n")
    tokenizer = jieba.Tokenizer()
    tokenizer.add_word("蓝鲸云盘", tag="nz")
    taggers = [wordclass.load(), nltk.tagger(), tokenizer.tagger()]
    columns = [spark.tag("text"), *(spark.tag(frame.text, tagger) for tagger in taggers[1:])]
    taggers.append(toys.english().with_dictionary(words))
    columns.append(spark.tag("text", model=model, dictionary=words))
    model.unlink()
    words.unlink()

    table = frame.select(*columns).toArrow()

    expected = [tagger.tag_arrow(pa.array(TEXTS)).to_pylist() for tagger in taggers]
    assert [column.to_pylist() for column in table.columns] == expected


def test_a_column_may_hold_markup(session):
    frame = session.createDataFrame([("<p>C&#97;ts <i>no</i></p>",)], "page string")
    tokens = spark.tag("page", fields=["form", "end"], markup="html", skip=["i"])
    assert frame.select(tokens).toArrow()[0].to_pylist() == [[{"form": "Cats", "end": 11}]]


def test_a_worker_opens_a_tagger_once_for_all_its_tasks(frame):
    tagged = frame.select(spark.tag("text", toys.english("hmm")).alias("tokens"))

    @udf("struct<process: int, opened: int, reused: int>", useArrow=True)
    def look(tokens):
        from wordclass.integrations.spark import _unpack

        return os.getpid(), _unpack.cache_info().misses, _unpack.cache_info().hits

    rows = [row[0] for row in tagged.select(look("tokens")).collect()]

    opened = {row.process: row.opened for row in rows}
    assert os.getpid() not in opened
    assert all(row.opened == opened[row.process] > 0 for row in rows)
    assert max(row.reused for row in rows) > 0


def test_executors_give_lemmas_and_features(frame):
    fields = ["lemma", "feats"]
    (column,) = frame.select(spark.tag("text", fields=fields)).toArrow().columns

    assert column.to_pylist() == wordclass.load().tag_arrow(TEXTS, fields=fields).to_pylist()
    assert column[0][0].as_py()["lemma"] == "we"
