"""Tags a Spark column, as an Arrow UDF that carries its own model and dictionary."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from wordclass.dictionary.index import EntryTag
from wordclass.errors import UsageError
from wordclass.files import FilePath
from wordclass.integrations.arrow import tokens_type
from wordclass.markup.reading import chosen_markup
from wordclass.tagger import Tagger, load

try:
    import pyarrow as pa
    from pyspark.sql import Column
    from pyspark.sql.functions import arrow_udf  # type: ignore[attr-defined, unused-ignore]
    from pyspark.sql.pandas.types import from_arrow_type
except ImportError as error:
    raise UsageError("Spark needs PySpark 4.1 or later: pip install 'wordclass[spark]'") from error

__all__ = ["tag"]


def tag(
    column: Column | str,
    model: Tagger | FilePath = "auto",
    dictionary: FilePath | Mapping[str, EntryTag] | None = None,
    *,
    fields: Iterable[str] | None = None,
    markup: str | None = None,
    skip: Iterable[str] | None = None,
) -> Column:
    """What ``tag_arrow`` gives for a column of strings: ``array<struct<text, tag, upos, ...>>``.

    Paths are read here, on the driver. Executors need wordclass installed, and no shared disk.
    """
    tagger = model if isinstance(model, Tagger) else load(model)
    if dictionary is not None:
        tagger = tagger.with_dictionary(dictionary)
    if markup is not None or skip is not None:
        markup, skip = chosen_markup(markup, skip)
    # Spark unpickles a function for every task, so the tagger goes as bytes, to be opened once.
    packed, kind = pickle.dumps(tagger), tokens_type(fields)
    names = [field.name for field in kind.value_type]

    def wordclass(batches: Iterator[pa.Array]) -> Iterator[pa.Array]:
        opened = _unpack(packed)
        for strings in batches:
            # Spark runs a worker on each core already.
            yield from opened.tag_arrow(
                pa.chunked_array([strings]), threads=1, fields=names, markup=markup, skip=skip
            ).chunks

    tagged: Column = arrow_udf(wordclass, from_arrow_type(kind))(column)
    return tagged


@lru_cache(maxsize=4)
def _unpack(packed: bytes) -> Tagger:
    tagger: Tagger = pickle.loads(packed)
    return tagger
