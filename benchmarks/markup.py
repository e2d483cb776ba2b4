"""Times marked-up files beside their prose alone, and measures the memory for a huge XML file.

    python -m benchmarks.markup DATA [--words N] [--gigabytes 1]

The text is the benchmarks' raw English, which does not repeat, set in each kind of markup. The
files in DATA/documents are timed too. Times are CPU times on one thread, the best of several.
"""

import argparse
import lzma
import os
import random
import subprocess
import sys
import tempfile
import textwrap
import time
from html import escape
from pathlib import Path

import pyarrow as pa

import wordclass
from benchmarks.cache import Cache
from benchmarks.measuring import best_times
from benchmarks.texts import Text
from wordclass.cli import main as command
from wordclass.markup import SUFFIXES
from wordclass.markup.reading import Markup

ROUNDS = 5
INLINE = {
    "xml": ['<hi rend="italic">{}</hi>', '<name ref="#n{n}">{}</name>', '<pb n="{n}"/>{}'],
    "html": ["<em>{}</em>", '<a href="/wiki/{n}">{}</a>', '<span class="note">{}</span>'],
    "markdown": ["*{}*", "[{}](/wiki/{n})", "`{}`"],
    "srt": ["<i>{}</i>"],
}


def marked(paragraph, kind, share, chance):
    """The paragraph with a ``share`` of its words in inline elements."""
    words = paragraph.split() if kind in ("markdown", "srt") else escape(paragraph, False).split()
    return [
        chance.choice(INLINE[kind]).format(word, n=chance.randrange(10**6))
        if word.isalpha() and chance.random() < share
        else word
        for word in words
    ]


def set_in(kind, paragraphs, share):
    """One document for each paragraph, and one for all."""
    chance, parts = random.Random(0), []
    for number, paragraph in enumerate(paragraphs, 1):
        words = marked(paragraph, kind, share, chance)
        lines = [" ".join(words[i : i + 7]) for i in range(0, len(words), 7)]
        if kind == "srt":
            cues = ["\n".join(lines[i : i + 2]) for i in range(0, len(lines), 2)]
            parts.append("".join(f"{number}\n00:00:01,000 --> 00:00:02,000\n{x}\n\n" for x in cues))
        elif kind == "markdown":
            parts.append(" ".join(words) + "\n\n")
        else:
            parts.append("<p>" + textwrap.indent("\n".join(lines), "    ").lstrip() + "</p>\n")
    whole = "".join(parts)
    return parts, f"<body>{whole}</body>" if kind in ("xml", "html") else whole


def speed_ratio(of_prose, of_source):
    prose, source = best_times([of_prose, of_source], ROUNDS, time.process_time)
    return f"{prose / source:.0%}"


def prose_of(source, kind):
    return Markup(kind).reader().read(source, "").prose


def ratios(kind, source, rows, folder):
    tagger, prose = wordclass.load(), prose_of(source, kind)
    files = folder / "prose.txt", folder / f"source.{kind}"
    for file, text in zip(files, (prose, source), strict=True):
        file.write_text(text, encoding="utf-8")

    def tag_file(file, format):
        line = ["tag", "-i", str(file), "-o", os.devnull, "--to", format, "--threads", "1"]

        def work():
            if status := command(line):
                sys.exit(status)

        return work

    yield speed_ratio(lambda: tagger.tag(prose), lambda: tagger.tag(source, markup=kind))
    for format in ("slash", "vrt"):
        yield speed_ratio(*[tag_file(file, format) for file in files])
    if rows:
        plain = [prose_of(row, kind) for row in rows]
        yield speed_ratio(
            lambda: list(tagger.tag_many(plain, 1)),
            lambda: list(tagger.tag_many(rows, 1, markup=kind)),
        )
        columns = pa.array(plain), pa.array(rows)
        yield speed_ratio(
            lambda: tagger.tag_arrow(columns[0], 1),
            lambda: tagger.tag_arrow(columns[1], 1, markup=kind),
        )
    else:
        yield from "––"


def peak_megabytes(body, gigabytes):
    """Of the command, while that much XML is piped through it into VRT."""
    line = [sys.executable, "-m", "wordclass", "tag", "--from", "xml", "--to", "vrt"]
    process = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    data = body.encode()
    with process.stdin as pipe:
        pipe.write(b"<corpus>")
        for _ in range(max(1, round(gigabytes * 1e9 / len(data)))):
            pipe.write(data)
        # The peak that `wait4` gives starts from this process's own size.
        status = Path(f"/proc/{process.pid}/status").read_text()
        pipe.write(b"</corpus>")
    if process.wait():
        raise SystemExit("the command failed")
    return int(status.partition("VmHWM:")[2].split()[0]) // 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    Cache.add_arguments(parser)
    parser.add_argument("--gigabytes", type=float, default=1, help="of XML; 0 leaves that out")
    arguments = parser.parse_args()
    cache = Cache.from_arguments(parser, arguments)
    paragraphs = list(Text("en", raw=True).read(cache, cache.words))
    print("| Source | `tag` | Command | Command, to VRT | `tag_many` | `tag_arrow` |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:

        def report(title, kind, source, rows=()):
            cells = " | ".join(ratios(kind, source, rows, Path(folder)))
            print(f"| {title} | {cells} |", flush=True)

        for kind, share in [*[(kind, 0.05) for kind in INLINE], ("html", 0.3)]:
            rows, source = set_in(kind, paragraphs, share)
            report(f"`{kind}`, {share:.0%} of words marked", kind, source, rows)
        for path in sorted((arguments.data / "documents").glob("*.xz")):
            if kind := SUFFIXES.get(Path(path.stem).suffix):
                report(f"`{path.stem}`", kind, lzma.decompress(path.read_bytes()).decode())
    if arguments.gigabytes:
        body = set_in("xml", paragraphs, 0.05)[1]
        for size in (arguments.gigabytes / 20, arguments.gigabytes):
            print(f"{size:g} GB of XML: {peak_megabytes(body, size)} MB at most", flush=True)


if __name__ == "__main__":
    main()
