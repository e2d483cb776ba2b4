"""``wordclass train``: train a model on tagged corpora."""

from __future__ import annotations

import argparse

import wordclass
from wordclass.cli.arguments import Files
from wordclass.cli.paths import check_writable, protect
from wordclass.cli.progress import ProgressBar, say
from wordclass.errors import UsageError
from wordclass.files import write_text
from wordclass.readers.corpus import as_corpus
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
        help="CoNLL-U, VRT, word/tag or word_tag lines, a word and its tag a line, anything that "
        "`tag` writes, or Chinese words without tags",
    )
    add("-o", "--output", required=True, metavar="MODEL", help="the model file to write")
    add(
        "--algorithm",
        choices=CHOICES["algorithm"],
        default="perceptron",
        help="default: perceptron",
    )
    add("--dev", metavar="FILE", help="a held-out corpus to score each epoch on; the best is kept")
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
        help="auto also learns word and sentence boundaries (the default for the perceptron)",
    )
    add(
        "--morphology",
        choices=CHOICES["morphology"],
        help="auto, the default, also learns any lemmas and features that the corpora have",
    )
    add("--encoding", metavar="NAME", help="the corpora's encoding (default: UTF-8)")
    add("--seed", type=int, metavar="N", help="the same corpora and seed give the same model")

    add = parser.add_argument_group("perceptron").add_argument
    add("--epochs", type=int, metavar="N", help="passes over the corpora")
    add("--base", metavar="MODEL", help="fine-tune this model, bundled or from a file")
    add("--max-weights", type=int, metavar="N", help="keep only the N largest weights")
    add("--features", choices=CHOICES["features"], help="default: full")
    add(
        "--labelled",
        action=Files,
        default=[],
        metavar="FILE",
        help="model-labelled text, given less weight than the corpora",
    )

    add = parser.add_argument_group("hmm").add_argument
    add("--order", type=int, choices=CHOICES["order"], help="trigrams (default) or bigrams of tags")
    add("--smoothing", choices=CHOICES["smoothing"], help="default: interpolated")


def run(arguments: argparse.Namespace) -> int:
    options = vars(arguments)
    output, page = options.pop("output"), options.pop("html")
    outputs = [output] if page is None else [output, page]
    if page is not None and arguments.dev is None:
        raise UsageError("--html draws the accuracy on a dev corpus; name one with --dev")
    protect([*arguments.corpora, *arguments.labelled, arguments.dev, arguments.base], outputs)
    for path in outputs:
        check_writable(path)
    if page is not None:
        # Training and the report share one reading of it, which is all that a pipe allows.
        compounds = arguments.compounds or "split"
        options["dev"] = as_corpus(arguments.dev, encoding=arguments.encoding, compounds=compounds)

    has_epochs = arguments.algorithm == "perceptron"
    on_epoch = report_epoch if has_epochs else _report_accuracy
    with ProgressBar() as on_progress:
        tagger = wordclass.train(
            **options, on_progress=on_progress, on_epoch=on_epoch, on_summary=say
        )
    if page is not None:
        from wordclass.analysis.display.pages import report_page

        curve = tagger._engine.model(0).card["learning_curve"] if has_epochs else ()
        report = wordclass.evaluate(tagger, options["dev"])
        write_text(page, report_page([report], learning_curve=curve))
    # Last, so that a run that fails leaves the old model.
    tagger.save(output)
    say(f"wrote {output}")
    return 0


def report_epoch(epoch: int, dev_accuracy: float | None) -> None:
    if dev_accuracy is not None:
        say(f"epoch {epoch}: dev accuracy {dev_accuracy:.2%}")


def _report_accuracy(epoch: int, dev_accuracy: float | None) -> None:
    if dev_accuracy is not None:
        say(f"dev accuracy {dev_accuracy:.2%}")
