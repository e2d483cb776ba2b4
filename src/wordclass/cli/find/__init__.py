"""``wordclass find``: a concordance or a frequency list of a pattern's matches."""

from __future__ import annotations

import argparse
from functools import partial

from wordclass.cli.arguments import load_tagger, typed_text
from wordclass.cli.find.results import FORMATS, Results
from wordclass.cli.find.search import Search
from wordclass.cli.paths import check_writable
from wordclass.cli.progress import ProgressBar
from wordclass.cli.tag import add_input_arguments, is_on_screen
from wordclass.cli.tag.job import tag_inputs
from wordclass.cli.tag.plan import Options
from wordclass.errors import UsageError
from wordclass.query.pattern import Pattern

EXAMPLES = """\
  wordclass find 'ADJ+ [lemma="man"]' -i novels
  wordclass find '[lemma="be"] ADV{0,2} [tag="VBN"]' -i paper.xml -o passives.tsv
  wordclass find 'ADJ+ NOUN' -i reviews.csv --column body --count lemma
  wordclass find NOUN -i news.txt --count form --html nouns.html

patterns:
  NOUN  VBN  "the"  "the"%c  []         a tag, a word, in any case, any token
  [lemma="be|get" & !(tag="VB.")]       fields, as regular expressions; also | and !=
  ?  *  +  {m,n}  ( | )                 repeats and alternatives, within a sentence"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("pattern", type=typed_text, metavar="PATTERN", help="in CQL; see below").required = False
    add("--count", metavar="FIELD", help="count the matches by form, lemma, tag, upos or feats")
    add("--context", type=int, metavar="N", help="the columns of context on each side")
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--to", dest="output_format", choices=FORMATS, help="default: by -o's suffix, else text")
    add("--fields", metavar="NAME,...", help="more of each match's fields, for tsv and jsonl")
    add("--html", dest="page", metavar="FILE", help="also write a page, with bars for counts")
    add_input_arguments(parser.add_argument_group("inputs and model, as for `tag`"))


def run(arguments: argparse.Namespace) -> int:
    given = vars(arguments).copy()
    source, count, context = (given.pop(name) for name in ("pattern", "count", "context"))
    options = Options(**given)
    if source is None:
        if len(options.inputs) > 1:
            raise UsageError(f"-i took {options.inputs[-1]!r} as a file; put PATTERN before -i")
        raise UsageError("PATTERN is required")
    pattern, results = Pattern(source), Results(options, count, context)
    if options.page is not None:
        check_writable(options.page)
    search = partial(Search, pattern, results, options)
    with ProgressBar(in_bytes=True, hidden=is_on_screen(options) and not count) as on_progress:
        tag_inputs(options, partial(load_tagger, arguments), on_progress, search)
    return 0
