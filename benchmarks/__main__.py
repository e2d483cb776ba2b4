"""Times wordclass beside its peers, and prints Markdown tables.

python -m benchmarks DATA [--jobs english hmm] [--page docs/benchmarks.md] [--plot FILE.svg]
"""

import argparse
import sys
from pathlib import Path

from benchmarks import plot, report
from benchmarks.cache import SMALLER_WORDS, Cache
from benchmarks.jobs import JOBS, by_table
from benchmarks.measuring import RunFailed, measure
from benchmarks.runs import RUNS


def measure_all(names, cache, rounds, clock):
    """Every run once in each round, so that a slow spell of the machine hits all alike."""
    results = report.Results(clock, {})
    for number in range(1, rounds + 1):
        for name in names:
            if number == 1 or (name in results.rounds and not RUNS[name].once):
                print(f"round {number} of {rounds}: {name}", file=sys.stderr)
                try:
                    results.add(name, measure(name, cache, with_accuracy=number == 1))
                except RunFailed as error:
                    print(error, file=sys.stderr)
    return results


def main():
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__.splitlines()[0])
    Cache.add_arguments(parser)
    add = parser.add_argument
    add("--jobs", nargs="+", choices=JOBS, default=JOBS, metavar="JOB", help=", ".join(JOBS))
    add("--rounds", type=int, default=3, help="(default: %(default)s)")
    add("--clock", choices=["wall", "cpu"], default="wall", help="cpu suits a busy machine")
    add("--page", type=Path, help="put each table between its markers in this page")
    add("--plot", type=Path, help="draw speed against accuracy in this SVG file")
    arguments = parser.parse_args()
    cache = Cache.from_arguments(parser, arguments)
    tables = by_table(arguments.jobs)
    if arguments.page:
        for table in tables:
            report.marked_parts(arguments.page, table)

    failures = 0
    for table, jobs in tables.items():
        words = min(cache.words, SMALLER_WORDS) if table == "smaller" else cache.words
        sized = Cache(cache.data, cache.folder, words, cache.split)
        names = [name for name in RUNS if any(name in (job.run, job.rival) for job in jobs)]
        results = measure_all(names, sized, arguments.rounds, arguments.clock)
        failures += len(names) - len(results.rounds)
        markdown = report.speed_report(jobs, results, sized, arguments.rounds, table)
        print(markdown)
        if arguments.page:
            report.splice(arguments.page, table, markdown)
        if arguments.plot and table == "speed":
            plot.draw(results, arguments.plot)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
