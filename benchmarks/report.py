"""The measurements as Markdown."""

import os
import platform
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

from benchmarks.runs import RUNS

PEERS = {
    "speed": ["rustling", "rjieba", "jieba", "nltk", "fastnltk", "python-crfsuite"],
    "smaller": ["rustling", "rjieba"],
    "lemmas": ["simplemma", "spacy", "en_core_web_sm", "ufal.udpipe"],
    "languages": ["ufal.udpipe"],
}
_FIRST_HEADINGS = {
    "speed": "Job",
    "smaller": "Smaller job",
    "lemmas": "Job with lemmas or features",
    "languages": "Trained language",
}
_SCORES = {"PKU": "word + tag", "jieba": "word + mapped tag"}


class Results(NamedTuple):
    """Each run's figures, round by round. A run that failed has none."""

    clock: str
    rounds: dict

    def add(self, name, figures):
        self.rounds.setdefault(name, []).append(figures)

    def for_job(self, job):
        """Threads save waiting, not work, so only the wall clock can compare them."""
        return self._replace(clock="wall") if RUNS[job.run].cores > 1 else self

    def rates(self, name):
        return [figures["amount"] / figures[self.clock] for figures in self.rounds[name]]

    def rate(self, name):
        return max(self.rates(name))

    def accuracy(self, name):
        return self.rounds[name][0].get("accuracy")

    def value(self, job):
        if job.measure == "x":
            return self.rate(job.run) / self.rate(job.rival)
        if job.measure == "ms":
            return 1000 / self.rate(job.run) - (1000 / self.rate(job.rival) if job.rival else 0)
        if job.measure == "s":
            return min(figures[self.clock] for figures in self.rounds[job.run])
        return max(figures["peak"] for figures in self.rounds[job.run]) / 1e6


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def speed_header(name):
    return [_FIRST_HEADINGS[name], "wordclass", "Against", "Its figures", "Measured"]


def speed_report(jobs, results, cache, rounds, name="speed"):
    header = speed_header(name)
    peers = ", ".join(filter(None, map(_installed, PEERS[name])))
    method = f"best of {rounds}, {'wall-clock' if results.clock == 'wall' else 'processor'} time"
    if name == "languages":  # which has texts of its own, and no accuracy
        method = method.capitalize()
    else:
        method = f"{cache.words:,} words, {method}; accuracy on the {cache.split} splits"
    rows = [_row(job, results.for_job(job)) for job in jobs]
    return f"{table(header, rows)}\n{machine()}; {peers}. {method}.\n"


def machine():
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (
        f"{cpu_fact('model name')} (family {cpu_fact('cpu family')}, model {cpu_fact('model')}), "
        f"{cores} cores, {platform.system()}, "
        f"{platform.python_implementation()} {platform.python_version()}"
    )


def cpu_fact(name):
    path = Path("/proc/cpuinfo")
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    facts = (line.partition(":") for line in lines)
    return next((value.strip() for key, _, value in facts if key.strip() == name), "unknown")


def marked_parts(path, name):
    """What stands before and after the place that a page keeps for the table of this name."""
    opening, closing = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, opened, rest = path.read_text(encoding="utf-8").partition(opening)
    _, closed, after = rest.partition(closing)
    if not (opened and closed):
        raise SystemExit(f"{path} needs the lines {opening.strip()} and {closing}")
    return before + opening, closing + after


def splice(path, name, markdown):
    before, after = marked_parts(path, name)
    path.write_text(f"{before}\n{markdown}\n{after}", encoding="utf-8")


def _row(job, results):
    rival = RUNS[job.rival].title if job.rival else ""
    if any(name not in results.rounds for name in filter(None, [job.run, job.rival])):
        return [job.title, "", rival, "", "not measured"]
    value = results.value(job)
    if job.measure == "x":
        rates = zip(results.rates(job.run), results.rates(job.rival), strict=False)
        ratios = [ours / theirs for ours, theirs in rates]
        spread = f" ({min(ratios):.2f}–{max(ratios):.2f})" if len(ratios) > 1 else ""
        measured = f"{value:.2f}x{spread}"
    else:
        measured = f"{value:.0f} {job.measure}{' more' if job.rival else ''}"
    return [
        job.title,
        _figures(job.run, results) if job.rival else "",
        rival,
        _figures(job.rival, results) if job.rival else "",
        measured,
    ]


def _figures(name, results):
    run, rate, accuracy = RUNS[name], results.rate(name), results.accuracy(name)
    if run.unit == "calls":
        text = f"{1e3 / rate:.0f} ms" if rate < 1e3 else f"{1e6 / rate:.1f} µs"
    elif run.unit == "bytes":
        amount = results.rounds[name][0]["amount"]
        text = f"{amount / 1e6:.0f} MB in {amount / rate:.1f} s"
    else:
        text = f"{rate / 1e6:.2f}M words/s" if rate >= 1e6 else f"{rate / 1e3:.0f}k words/s"
    if run.share < 1:
        text += f" on {run.share:.0%} of the text"
    if accuracy is not None:
        text += (
            f"; {_SCORES.get(run.scored, run.scored)}{' F1' * run.text.raw} {100 * accuracy:.2f}"
        )
    return text


def _installed(package):
    try:
        return f"{package} {version(package)}"
    except PackageNotFoundError:
        return None
