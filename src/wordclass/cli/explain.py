"""``wordclass explain``: why each word of a text gets its tag."""

from __future__ import annotations

import argparse

from wordclass.analysis.display import terminal
from wordclass.analysis.explanation import reasons
from wordclass.cli.arguments import add_dictionary_options, load_tagger, typed_text
from wordclass.cli.paths import protect
from wordclass.cli.reports import add_report_options, print_json
from wordclass.errors import UsageError
from wordclass.files import write_text

EXAMPLES = """\
  wordclass explain "Time flies like an arrow."
  wordclass explain "南京市长江大桥" --html why.html
  wordclass explain "we can fish ." --from tokens --model my.wcm --json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", type=typed_text, metavar="TEXT")
    parser.add_argument("--model", default="auto", metavar="NAME|PATH", help="default: auto")
    parser.add_argument(
        "--from",
        dest="layout",
        choices=["text", "tokens"],
        default="text",
        help="raw text (the default), or one pre-tokenized sentence, split at spaces",
    )
    add_dictionary_options(parser)
    parser.add_argument("--all", action="store_true", help="list every candidate and feature")
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> int:
    protect([arguments.model, *arguments.dictionaries], [arguments.html])
    if arguments.keep_hyphens and arguments.layout == "tokens":
        raise UsageError("--keep-hyphens is for raw text, not for words that are cut already")
    tagger = load_tagger(arguments)
    text = arguments.text
    explanation = tagger.explain(text.split() if arguments.layout == "tokens" else text)
    if arguments.html is not None:
        write_text(arguments.html, explanation.to_html())
    if arguments.json:
        print_json(explanation.to_dict())
    else:
        terminal.show(reasons.explanation_blocks(explanation._contents, everything=arguments.all))
    return 0
