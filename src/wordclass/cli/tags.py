"""``wordclass tags``: what a tag means, with examples."""

from __future__ import annotations

import argparse

import wordclass
from wordclass.analysis import glossary
from wordclass.analysis.display import terminal

EXAMPLES = """\
  wordclass tags VBZ
  wordclass tags vn
  wordclass tags -- -LRB-
  wordclass tags --model zh"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tag", nargs="?", metavar="TAG", help="default: every tag")
    parser.add_argument(
        "--model",
        metavar="NAME|PATH",
        help="only this model's tags (default: the Penn, PKU and Universal tag sets)",
    )


def run(arguments: argparse.Namespace) -> int:
    tagger = None if arguments.model is None else wordclass.load(arguments.model)
    terminal.show(glossary.glossary(arguments.tag, tagger))
    return 0
