"""``wordclass train``: train a model on tagged corpora."""

from __future__ import annotations

import argparse

from wordclass.cli.arguments import Files
from wordclass.cli.progress import ProgressBar, say
from wordclass.training.options import CHOICES

EXAMPLES = """\
  wordclass train train.conllu -o my.wcm
  wordclass train train.conllu --dev dev.conllu -o my.wcm --html curve.html
  wordclass train 199801.txt --encoding gb18030 --algorithm hmm -o hmm.wcm
  wordclass train corrected.tsv --base en -o tuned.wcm"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpora",
        action=Files,
        metavar="CORPUS",
        help="CoNLL-U, word/tag lines, a word and its tag a line, or anything that `tag` writes",
    )
    add("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    add(
        "--algorithm",
        choices=CHOICES["algorithm"],
        default="perceptron",
        help="default: perceptron",
    )
    add("--dev", metavar="FILE", help="score the model on this corpus; keep the best epoch")
    add("--html", metavar="FILE", help="write the report on --dev, with the learning curve")
    add("--tags", choices=CHOICES["tags"], help="CoNLL-U columns to learn (default: both)")
    add(
        "--compounds",
        choices=CHOICES["compounds"],
        help="whether [a/n b/n]nt is two words or one (default: split)",
    )
    add(
        "--segmenter",
        choices=CHOICES["segmenter"],
        help="auto also learns to cut raw text (default: auto for the perceptron, otherwise none)",
    )
    add("--encoding", metavar="NAME", help="the corpora's encoding (default: UTF-8)")
    add("--seed", type=int, metavar="N", help="the same corpora and seed give the same model")

    add = parser.add_argument_group("perceptron").add_argument
    add("--epochs", type=int, metavar="N", help="passes over the corpora")
    add("--base", metavar="MODEL", help="fine-tune this model, bundled or from a file")
    add("--max-weights", type=int, metavar="N", help="keep only the N largest, for a small model")
    add("--features", choices=CHOICES["features"], help="default: full")
    add(
        "--labelled",
        action=Files,
        default=[],
        metavar="FILE",
        help="model-labelled text, which counts for less than the corpora",
    )

    add = parser.add_argument_group("hmm").add_argument
    add("--order", type=int, choices=CHOICES["order"], help="trigrams (default) or bigrams of tags")
    add("--smoothing", choices=CHOICES["smoothing"], help="default: interpolated")


def run(arguments: argparse.Namespace) -> int:
    from wordclass.cli.training_job import train_to_file

    settings = vars(arguments)
    corpora, output, page = (settings.pop(name) for name in ("corpora", "output", "html"))
    on_epoch = report_epoch if settings["algorithm"] == "perceptron" else report_only_epoch
    with ProgressBar() as on_progress:
        train_to_file(corpora, output, page, settings, on_progress, on_epoch)
    say(f"wrote {output}")
    return 0


def report_epoch(epoch: int, dev_accuracy: float | None) -> None:
    if dev_accuracy is not None:
        say(f"epoch {epoch}: dev accuracy {dev_accuracy:.2%}")


def report_only_epoch(epoch: int, dev_accuracy: float | None) -> None:
    if dev_accuracy is not None:
        say(f"dev accuracy {dev_accuracy:.2%}")
