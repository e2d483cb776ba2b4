"""Packs the words and frequencies of jieba's dictionary, for search mode and ``get_FREQ``.

python recipes/jieba_words.py DATA_FOLDER
"""

import argparse
import lzma
from pathlib import Path

from wordclass.files import open_text
from wordclass.integrations.jieba.compat import data_path


def write(name, lines, encoding, **context):
    """``context`` tells LZMA how wide a character is."""
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, **context}]
    data = "".join(f"{line}\n" for line in lines).encode(encoding)
    size = Path(data_path(name)).write_bytes(lzma.compress(data, filters=filters))
    print(f"{name}: {size:,} bytes")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of corpora")
    with open_text(parser.parse_args().data / "zh_lexicons" / "jieba_dict.txt.xz", None) as file:
        frequencies = dict(sorted({word: n for word, n, _ in map(str.split, file)}.items()))
    write("words.xz", frequencies, "utf-16-be", lc=3, lp=1, pb=1)
    write("frequencies.xz", frequencies.values(), "ascii", lc=4, pb=0)


if __name__ == "__main__":
    main()
