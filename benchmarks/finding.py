"""Times finding patterns, beside tagging the same fields and beside spaCy's Matcher.

    python -m benchmarks.finding DATA [--repeats 5] [--threads 1]

The command is timed whole, with its start. Each figure is the best of the repeats, in CPU time
for one thread and otherwise by the clock.
"""

import argparse
import csv
import subprocess
import sys
import time
from functools import partial

import wordclass
from benchmarks.cache import Cache
from benchmarks.measuring import best_times, cpu_seconds
from benchmarks.texts import Text

SPACY_WORDS = 50_000
PHRASE = "ADJ+ NOUN"
PASSIVE = '[lemma="be"] ADV{0,2} [tag="VBN"]'
# The input, the pattern, the options of find, and the fields that tag writes in its place.
COMMANDS = [
    ("en", PHRASE, "", "form,upos"),
    ("en", "NOUN", "", "form,upos"),
    ("en", "NOUN", "--to tsv", "form,upos"),
    ("en", "NOUN", "--count lemma", "lemma,upos"),
    ("en", PASSIVE, "", "form,lemma,tag,upos"),
    ("csv", PHRASE, "--count lemma", "lemma,upos"),
    ("zh", '[tag="n|vn"]{2,4}', "", "form,tag"),
    ("zh", "n", "--count form", "form,tag"),
]
IN_SPACY = {
    PHRASE: [{"POS": "ADJ", "OP": "+"}, {"POS": "NOUN"}],
    PASSIVE: [{"LEMMA": "be"}, {"POS": "ADV", "OP": "{0,2}"}, {"TAG": "VBN"}],
}
COLUMNS = {PHRASE: ["upos"], PASSIVE: ["lemmas", "tags", "upos"]}


def inputs(cache):
    def write_table(path):
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = enumerate(Text("en", raw=True).read(cache, cache.words))
            csv.writer(file).writerows([("id", "body"), *rows])

    texts = {name: ["-i", Text(name, raw=True).path(cache, cache.words)] for name in ("en", "zh")}
    table = cache.file(f"texts/en-{cache.words}.csv", write_table)
    return {**texts, "csv": ["-i", table, "--column", "body"]}


def time_commands(cache, repeats, threads):
    def command(*arguments):
        line = [sys.executable, "-m", "wordclass", *arguments, "--threads", str(threads)]
        return partial(subprocess.run, line, check=True, stdout=subprocess.DEVNULL)

    given = inputs(cache)
    for name, pattern, options, fields in COMMANDS:
        find = command("find", pattern, *options.split(), *given[name])
        tag = command("tag", "--fields", fields, *given[name])
        ours, tagging = best_times(
            [find, tag], repeats, time.perf_counter if threads > 1 else cpu_seconds
        )
        print_row(f"{name}: find '{pattern}' {options}", cache.words / ours, tagging / ours)


def time_python(cache, repeats):
    tagger, paragraphs = wordclass.load("en"), list(Text("en", raw=True).read(cache, cache.words))

    def find(pattern):
        return sum(len(doc.find(pattern)) for doc in tagger.tag_many(paragraphs, threads=1))

    def tag(columns):
        docs = tagger.tag_many(paragraphs, threads=1)
        return sum(len(getattr(doc, column)) for doc in docs for column in columns)

    for pattern, columns in COLUMNS.items():
        ours, tagging = best_times([partial(find, pattern), partial(tag, columns)], repeats)
        print_row(f"doc.find('{pattern}')", cache.words / ours, tagging / ours)


def time_spacy(cache):
    import spacy
    from spacy.matcher import Matcher

    words = min(cache.words, SPACY_WORDS)
    paragraphs = list(Text("en", raw=True).read(cache, words))

    def find(nlp, matcher):
        return sum(len(matcher(doc)) for doc in nlp.pipe(paragraphs))

    for pattern, tokens in IN_SPACY.items():
        unused = ["parser", "ner", *["lemmatizer"] * ("lemma" not in pattern)]
        nlp = spacy.load("en_core_web_sm", exclude=unused)
        matcher = Matcher(nlp.vocab)
        matcher.add("pattern", [tokens], greedy="LONGEST")
        [seconds] = best_times([partial(find, nlp, matcher)], 2)
        print_row(f"spaCy's Matcher, '{pattern}'", words / seconds)


def print_row(title, speed, share=None):
    beside = "" if share is None else f"  {share:.2f}x of tagging"
    print(f"{title:<56}{speed:>12,.0f} words a second{beside}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    Cache.add_arguments(parser)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--threads", type=int, default=1, help="for the command")
    parser.add_argument("--no-peer", action="store_true", help="leave out spaCy")
    arguments = parser.parse_args()
    cache = Cache.from_arguments(parser, arguments)
    time_commands(cache, arguments.repeats, arguments.threads)
    time_python(cache, arguments.repeats)
    if not arguments.no_peer:
        time_spacy(cache)


if __name__ == "__main__":
    main()
