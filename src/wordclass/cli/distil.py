"""``wordclass distil``: train a model on a treebank and on text that a transformer tags."""

from __future__ import annotations

import argparse

from wordclass.cli.arguments import Files
from wordclass.cli.paths import check_writable, protect
from wordclass.cli.progress import ProgressBar, say
from wordclass.cli.train import report_epoch
from wordclass.distil.pipeline import LEARNING_RATE, TEACHER_EPOCHS, distil
from wordclass.distil.work import WorkFolder
from wordclass.training.options import CHOICES

EXAMPLES = """\
  wordclass distil train.conllu --text news.txt --teacher FacebookAI/xlm-roberta-base -o my.wcm
  wordclass distil train.txt --text a.txt.gz b.txt.gz --teacher ./encoder --work kept -o my.wcm

After an interruption, the same command resumes where it stopped."""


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
    add("--seed", type=int, default=0, metavar="N", help="the random seed (default: 0)")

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
        help="the peak learning rate (default: %(default)s)",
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
    options = vars(arguments)
    output, work = options.pop("output"), options.pop("work")
    protect([arguments.treebank, *arguments.texts, arguments.dev], [output])
    check_writable(output)
    folder = work or f"{output}.work"
    with ProgressBar() as on_progress:
        distil(**options, work=folder, on_progress=on_progress, on_epoch=report_epoch).save(output)
    if not work:
        WorkFolder(folder).remove()
    say(f"wrote {output}")
    return 0
