"""``wordclass info``: show a model's card."""

from __future__ import annotations

import argparse

from wordclass.cli.cards import card_lines, cards_of
from wordclass.cli.reports import print_json

EXAMPLES = """\
  wordclass info --model en
  wordclass info --model my.wcm --json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--model", default="auto", metavar="NAME|PATH", help="default: auto, which is en and zh"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    cards = cards_of(arguments.model)
    if arguments.json:
        print_json(cards[0] if len(cards) == 1 else {"models": cards})
    else:
        print("\n\n".join("\n".join(card_lines(card)) for card in cards))
    return 0
