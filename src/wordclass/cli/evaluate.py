"""``wordclass evaluate``: score models against a tagged corpus."""

from __future__ import annotations

import argparse

import wordclass
from wordclass.analysis.display import terminal
from wordclass.analysis.evaluation import compare, evaluate
from wordclass.analysis.evaluation.report import Comparison, Report
from wordclass.cli.paths import protect
from wordclass.cli.progress import ProgressBar
from wordclass.cli.reports import add_report_options, print_json
from wordclass.files import write_text
from wordclass.readers.corpus import as_corpus
from wordclass.training.options import CHOICES

EXAMPLES = """\
  wordclass evaluate test.conllu --model my.wcm
  wordclass evaluate test.conllu --model en --raw --html report.html
  wordclass evaluate test.conllu --model hmm.wcm --model perceptron.wcm"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", metavar="CORPUS", help="tagged text, in any format that `train` reads"
    )
    parser.add_argument(
        "--model",
        action="append",
        metavar="NAME|PATH",
        help="default: auto; repeat it to compare models",
    )
    parser.add_argument(
        "--raw", action="store_true", help="start from raw text, and score tokenization too"
    )
    parser.add_argument("--encoding", metavar="NAME", help="the corpus's encoding (default: UTF-8)")
    parser.add_argument(
        "--compounds",
        choices=CHOICES["compounds"],
        default="split",
        help="how to read [a/n b/n]nt, as for `train`",
    )
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> int:
    names = arguments.model or ["auto"]
    protect([arguments.corpus, *names], [arguments.html])
    taggers = {
        name if names.count(name) == 1 else f"{name} ({number})": wordclass.load(name)
        for number, name in enumerate(names, 1)
    }
    result: Report | Comparison
    with ProgressBar() as on_progress:
        corpus = as_corpus(
            arguments.corpus,
            encoding=arguments.encoding,
            compounds=arguments.compounds,
            on_progress=on_progress,
        )
        if len(taggers) == 1:
            result = evaluate(taggers[names[0]], corpus, raw=arguments.raw, on_progress=on_progress)
        else:
            result = compare(taggers, corpus, raw=arguments.raw, on_progress=on_progress)
    if arguments.html is not None:
        write_text(arguments.html, result.to_html())
    if arguments.json:
        print_json(result.to_dict())
    else:
        terminal.show(result._blocks())
    return 0
