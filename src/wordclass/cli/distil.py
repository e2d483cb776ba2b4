"""``wordclass distil``: train a model with the help of a transformer and plain text."""

from __future__ import annotations

import argparse

from wordclass.cli.arguments import Files
from wordclass.cli.distilling import distil_to_file
from wordclass.cli.progress import ProgressBar, say
from wordclass.cli.train import report_epoch
from wordclass.distil.pipeline import LEARNING_RATE, TEACHER_EPOCHS
from wordclass.training.options import CHOICES

EXAMPLES = """\
  wordclass distil train.conllu --text news.txt --teacher FacebookAI/xlm-roberta-base -o my.wcm
  wordclass distil train.txt --text a.txt.gz b.txt.gz --teacher ./encoder --work kept -o my.wcm

After an interruption, the same command goes on where it stopped."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("treebank", metavar="TREEBANK", help="a tagged corpus in any format that `train` reads")
    add(
        "--text",
        dest="texts",
        required=True,
        action=Files,
        metavar="FILE",
        help="plain text for the teacher to label",
    )
    add("--teacher", required=True, metavar="NAME", help="a Hugging Face encoder's name or folder")
    add("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    add(
        "--work",
        metavar="FOLDER",
        help="keep the tuned teacher and its labels here (default: MODEL.work, removed at the end)",
    )
    add("--encoding", metavar="NAME", help="the encoding of all the files (default: UTF-8)")
    add("--seed", type=int, default=0, metavar="N", help="for the teacher and the model")

    add = parser.add_argument_group("teacher").add_argument
    add(
        "--teacher-epochs",
        type=int,
        default=TEACHER_EPOCHS,
        metavar="N",
        help="passes over the treebank (default: %(default)s)",
    )
    add(
        "--learning-rate",
        type=float,
        default=LEARNING_RATE,
        metavar="RATE",
        help="at its peak (default: %(default)s)",
    )
    add(
        "--device",
        default="auto",
        metavar="NAME",
        help="cpu, cuda, cuda:1, mps and so on (default: auto, a GPU if there is one)",
    )

    add = parser.add_argument_group("model").add_argument
    add("--dev", metavar="FILE", help="score each epoch on this corpus, and keep the best")
    add("--epochs", type=int, metavar="N", help="passes over the labelled text")
    add("--tags", choices=CHOICES["tags"], help="CoNLL-U columns to learn (default: both)")


def run(arguments: argparse.Namespace) -> int:
    with ProgressBar() as on_progress:
        distil_to_file(**vars(arguments), on_progress=on_progress, on_epoch=report_epoch)
    say(f"wrote {arguments.output}")
    return 0
