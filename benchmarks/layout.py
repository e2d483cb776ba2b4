"""Resets a corpus's text in other layouts, and scores the output against the plain text's own.

python -m benchmarks.layout DATA [--errors LAYOUT]
"""

import argparse
import html
import random
import re
import textwrap
from difflib import SequenceMatcher
from functools import cache, partial
from pathlib import Path

import wordclass
from benchmarks.cache import corpus_path
from benchmarks.report import table
from wordclass.readers.corpus import as_corpus
from wordclass.training.corpus_text import text_paragraphs

HEADER = ["Layout", "Text", "F1"]
CORPORA = {"en_gum": "GUM `dev`", "zh_pd98": "People's Daily `dev`", "zh_gsdsimp": "GSDSimp `dev`"}
_LIGATURES = {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
_LONG_WORD = re.compile(r"[A-Za-z]{6,}")


def ligatures(text, rng):
    return re.sub("|".join(_LIGATURES), lambda found: _LIGATURES[found[0]], text)


def soft_hyphens(text, rng):
    return _LONG_WORD.sub(lambda word: "\N{SOFT HYPHEN}".join(textwrap.wrap(word[0], 3)), text)


def wrapped(text, rng, indent=""):
    width = rng.randint(60, 80)
    return textwrap.fill(
        text, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def hyphenated(text, rng):
    """A word that does not fit is broken at its own hyphen, or else wherever the line is full."""
    width, lines = rng.randint(50, 72), [""]
    for word in text.split():
        line = f"{lines[-1]} {word}".lstrip()
        if len(line) <= width or not lines[-1]:
            lines[-1] = line
            continue
        start = len(lines[-1]) + 1
        own = [found.end() for found in re.finditer(r"(?<=[a-z])-(?=[a-z])", line[:width])]
        cuts = range(width - 1, start + 1, -1)
        cut = next((i for i in cuts if re.fullmatch("[A-Za-z][a-z]{4}", line[i - 2 : i + 3])), 0)
        if own and own[-1] > start:
            lines[-1:] = line[: own[-1]], line[own[-1] :]
        elif cut and "/" not in word and "-" not in word:
            lines[-1:] = line[:cut] + "-", line[cut:]
        else:
            lines.append(word)
    return "\n".join(lines)


def wrapped_chinese(text, rng):
    width = rng.randint(24, 44)
    return "\n".join(text[i : i + width] for i in range(0, len(text), width))


def filled_chinese(text, rng):
    """Like most programs, this counts characters, though digits and Latin letters are narrow."""
    return textwrap.fill(text, rng.randint(20, 44))


def _emphasised(text, rng, escape, patterns, words):
    """Each match of ``words`` has a small chance of being put in one of the ``patterns``."""
    parts = list(map(escape, re.split(f"({words})", text)))
    for i in range(1, len(parts), 2):
        if rng.random() < 0.1:
            parts[i] = rng.choice(patterns).format(parts[i])
    return "".join(parts)


def as_html(text, rng):
    patterns = ["<em>{}</em>", '<a href="/a?b=1&amp;c">{}</a>', "{}<!-- a note -->"]
    inner = _emphasised(text, rng, html.escape, patterns, "[A-Za-z]{2,5}")
    return f"<html><head><title>A page</title></head><body>\n<p>{wrapped(inner, rng)}</p></body>"


def as_xml(text, rng):
    patterns = ["<hi>{}</hi>", '<pb n="7"/>{}', "<foreign>{}</foreign>"]
    inner = wrapped(_emphasised(text, rng, html.escape, patterns, "[A-Za-z]{2,5}"), rng, "      ")
    return f"<TEI><teiHeader>A title</teiHeader><text><body>\n<p>{inner}</p></body></text></TEI>"


def as_markdown(text, rng):
    escape = partial(re.sub, r"[\\`*_\[\]<>#&|~+=-]|(?<=\d)[.)]", r"\\\g<0>")
    patterns = ["*{}*", "**{}**", "[{}](https://example.org/a)"]
    return wrapped(_emphasised(text, rng, escape, patterns, r"(?<= )[A-Za-z]+(?= )"), rng)


# Each has its corpus, what resets a paragraph, and the markup that results.
LAYOUTS = {
    "Ligatures": ("en_gum", ligatures, None),
    "Soft hyphens": ("en_gum", soft_hyphens, None),
    "Wrapped": ("en_gum", wrapped, None),
    "Hanging indent": ("en_gum", partial(wrapped, indent="    "), None),
    "Hyphenated at line ends": ("en_gum", hyphenated, None),
    "Wrapped Chinese": ("zh_pd98", wrapped_chinese, None),
    "Chinese with ASCII, sliced": ("zh_gsdsimp", wrapped_chinese, None),
    "Chinese with ASCII, by `textwrap`": ("zh_gsdsimp", filled_chinese, None),
    "HTML": ("en_gum", as_html, "html"),
    "XML": ("en_gum", as_xml, "xml"),
    "Markdown": ("en_gum", as_markdown, "markdown"),
}


@cache
def _paragraphs(data, folder):
    return [each.text for each in text_paragraphs(as_corpus(corpus_path(data, folder, "dev")))]


def _rows(doc):
    return [(t.form, t.tag, i == 0) for part in doc.sentences for i, t in enumerate(part)]


def score(paragraphs, reset, markup=None, on_error=None):
    """F1 in percent, of each token's form and tag and whether it starts a sentence."""
    tagger, rng = wordclass.load(), random.Random(0)
    same = total = 0
    for text in paragraphs:
        source = reset(text, rng)
        plain, found = _rows(tagger.tag(text)), _rows(tagger.tag(source, markup=markup))
        total += len(plain) + len(found)
        if plain == found:
            same += len(plain)
            continue
        for kind, *places in SequenceMatcher(None, plain, found, autojunk=False).get_opcodes():
            same += (kind == "equal") * (places[1] - places[0])
            if kind != "equal" and on_error:
                on_error(source, plain[places[0] : places[1]], found[places[2] : places[3]])
    return 200 * same / total


def measure(data, name, on_error=None):
    folder, reset, markup = LAYOUTS[name]
    return score(_paragraphs(data, folder), reset, markup, on_error)


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks.layout", description=__doc__.splitlines()[0]
    )
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--errors", choices=LAYOUTS, help="list what one layout changes")
    arguments = parser.parse_args()
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")
    if arguments.errors:
        measure(arguments.data, arguments.errors, lambda _, *rows: print(*rows, sep=" -> "))
        return
    rows = [
        [name, CORPORA[folder], f"{measure(arguments.data, name):.2f}"]
        for name, (folder, _, _) in LAYOUTS.items()
    ]
    print(table(HEADER, rows))


if __name__ == "__main__":
    main()
