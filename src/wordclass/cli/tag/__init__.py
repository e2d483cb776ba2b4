"""``wordclass tag``: tag text, files, folders or a column of a table."""

from __future__ import annotations

import argparse
import sys
from functools import partial

from wordclass.cli.arguments import Files, add_dictionary_options, load_tagger, typed_text
from wordclass.cli.progress import ProgressBar
from wordclass.cli.tag.job import tag_inputs
from wordclass.cli.tag.plan import LAYOUTS, STANDARD, TABLES, Options
from wordclass.fields import FIELDS
from wordclass.markup import MARKUPS
from wordclass.writers.formats import FORMATS

EXAMPLES = """\
  wordclass tag "Time flies like an arrow."
  wordclass tag -i novel.txt.gz -o novel.conllu
  wordclass tag -i novel.xml --skip note -o novel.vrt
  wordclass tag -i letters --glob "*.txt" -o tagged --to tsv
  wordclass tag -i news.txt --encoding gb18030 --model zh --dictionary terms.txt
  wordclass tag -i reviews.csv --column body -o tagged.csv
  cut -f 2 tweets.tsv | wordclass tag --from lines --to jsonl"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="a file or a folder (default: standard output)")
    add(
        "--to",
        dest="output_format",
        choices=FORMATS,
        metavar="FORMAT",
        help=f"{', '.join(FORMATS)} (default: by the suffix of -o, else slash)",
    )
    add(
        "--fields",
        metavar="NAME,...",
        help=f"the fields to write, in order, of {', '.join(FIELDS)}",
    )


def add_input_arguments(parser: argparse._ActionsContainer) -> None:
    """Those that say what is read, and how it is tagged."""
    add = parser.add_argument
    # With nargs="?", argparse would find it only straight after a pattern.
    add(
        "text",
        type=typed_text,
        metavar="[TEXT]",
        help="with neither TEXT nor -i, standard input is read",
    ).required = False
    add(
        "-i",
        "--input",
        dest="inputs",
        action=Files,
        default=[],
        metavar="FILE",
        help="files or folders; .gz, .bz2 and .xz are decompressed",
    )
    add(
        "--from",
        dest="input_format",
        choices=[*LAYOUTS, *TABLES],
        metavar="FORMAT",
        help=f"{', '.join(LAYOUTS)}, or with --column {', '.join(TABLES)} "
        "(default: by suffix, else text)",
    )
    add(
        "--model", default="auto", metavar="NAME|PATH", help="auto (default), en, zh, zh-ud, a file"
    )
    add(
        "--column",
        dest="columns",
        action="append",
        default=[],
        type=typed_text,
        metavar="NAME",
        help="tag this column of a table, and keep the others; may be repeated",
    )
    add(
        "--markup",
        choices=MARKUPS,
        metavar="FORMAT",
        help=f"what the cells of --column hold: {', '.join(MARKUPS)} (default: plain text)",
    )
    add(
        "--skip",
        action="append",
        default=[],
        metavar="ELEMENT",
        help="leave this element of marked-up text untagged; may be repeated",
    )
    add(
        "--quoting",
        choices=["csv", "none"],
        help="whether quotes enclose a table's cells or are just text, if its rows do not show",
    )
    add(
        "--glob",
        dest="patterns",
        action="append",
        default=[],
        metavar="PATTERN",
        help="take only the files in a folder that match; may be repeated",
    )
    add("--encoding", metavar="NAME", help="the encoding of the inputs (default: UTF-8)")
    add_dictionary_options(parser)
    add("--threads", type=int, metavar="N", help="default: one for each core, up to 8")


def is_on_screen(options: Options) -> bool:
    return options.output in (None, STANDARD) and bool(sys.stdout and sys.stdout.isatty())


def run(arguments: argparse.Namespace) -> int:
    options = Options(**vars(arguments))
    # A bar would garble results on the same screen.
    with ProgressBar(in_bytes=True, hidden=is_on_screen(options)) as on_progress:
        tag_inputs(options, partial(load_tagger, arguments), on_progress)
    return 0
