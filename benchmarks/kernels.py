"""States each kernel's cycles, instructions and misses for a word. Needs perf and Valgrind.

python -m benchmarks.kernels DATA [--runs en-raw zh-raw] [--page docs/benchmarks.md]

Virtual machines seldom have hardware counters. So cycles are sampled time by the clock rate, and
the counts come from Callgrind's simulation of the caches and the branch predictor.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks import report
from benchmarks.cache import Cache
from benchmarks.measuring import RunFailed, measure
from benchmarks.runs import RUNS

HEADER = ["Cycles", "Instructions", "L1 misses", "L2 misses", "Mispredicted branches"]
EVENTS = [["Ir"], ["D1mr", "D1mw"], ["DLmr", "DLmw"], ["Bcm", "Bim"]]
SAMPLE_NANOSECONDS = 100_000
SMALLEST_SHARE = 0.02


def sampled_cycles(name, cache, folder):
    samples = str(folder / "samples")
    record = f"perf record -q -N -e cpu-clock -c {SAMPLE_NANOSECONDS} -k CLOCK_MONOTONIC -o"
    figures = measure(name, cache, under=[*record.split(), samples])
    window = f"{figures['start']:.6f},{figures['start'] + figures['wall']:.6f}"
    script = ["perf", "script", "-i", samples, "--time", window, "-F", "ip,dso"]
    lines = subprocess.run(script, capture_output=True, text=True, check=True).stdout.splitlines()
    each = SAMPLE_NANOSECONDS * float(report.cpu_fact("cpu MHz")) / 1000 / figures["amount"]
    counts = Counter(_part(line.partition("(")[2].rstrip(")")) for line in lines)
    return {part: count * each for part, count in counts.most_common()}


def simulated_events(name, cache, folder):
    level_2 = Path("/sys/devices/system/cpu/cpu0/cache/index2")
    size, ways, line = (
        (level_2 / fact).read_text().strip()
        for fact in ("size", "ways_of_associativity", "coherency_line_size")
    )
    callgrind = [
        *("valgrind", "-q", "--tool=callgrind", "--cache-sim=yes", "--branch-sim=yes"),
        f"--LL={1024 * int(size.rstrip('K'))},{ways},{line}",
        # The timer calls getrusage just before the work and just after, so the last dump is that.
        "--dump-before=getrusage",
        "--compress-strings=no",
        f"--callgrind-out-file={folder / 'counts'}",
    ]
    amount = measure(name, cache, under=callgrind)["amount"]
    dump = max(folder.glob("counts.*"), key=lambda path: int(path.suffix[1:]))
    return {
        part: [sum(counts[event] for event in events) / amount for events in EVENTS]
        for part, counts in own_costs(dump.read_text().splitlines()).items()
    }


def own_costs(lines):
    """From Callgrind's format, each part's counts without those of the functions that it calls."""
    costs, previous = defaultdict(Counter), ""
    for line in lines:
        if line.startswith("events:"):
            events = line.split()[1:]
        elif line.startswith("ob="):
            counts = costs[_part(line[3:])]
        elif re.match(r"[\d+*-]", line) and not previous.startswith("calls="):
            counts.update(dict(zip(events, map(int, line.split()[1:]), strict=False)))
        previous = line
    return costs


def kernel_table(name, cache, slice_cache):
    with tempfile.TemporaryDirectory() as folder:
        cycles = sampled_cycles(name, cache, Path(folder))
        # The inputs are made at full speed first.
        measure(name, slice_cache)
        events = simulated_events(name, slice_cache, Path(folder))
    nothing = [0] * len(EVENTS)
    parts = {part: [cycles.get(part, 0), *events.get(part, nothing)] for part in cycles | events}
    total = list(map(sum, zip(*parts.values(), strict=True)))
    rows = {part: row for part, row in parts.items() if row[0] >= SMALLEST_SHARE * total[0]}
    return report.table(
        [RUNS[name].title, *HEADER],
        [
            [part, *(f"{n:.0f}" for n in row[:2]), *(f"{n:.2f}" for n in row[2:])]
            for part, row in (rows | {"In all": total}).items()
        ],
    )


def _part(library):
    if kernel := re.search(r".*/wordclass/([\w/]+)\.cpython", library):
        return f"`{kernel[1].replace('/', '.')}`"
    if "kernel" in library:
        return "The operating system"
    return "Python" if Path(library).name.startswith(("python", "libpython")) else "Libraries"


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks.kernels", description=__doc__.splitlines()[0]
    )
    Cache.add_arguments(parser)
    add, runs = parser.add_argument, ["en-raw", "hmm-upos", "zh-raw"]
    add("--runs", nargs="+", choices=RUNS, default=runs, metavar="RUN", help="see runs.py")
    add("--simulated", type=int, default=250_000, help="words for Callgrind (default: %(default)s)")
    add("--page", type=Path, help="put the tables between this page's <!-- kernels --> markers")
    arguments = parser.parse_args()
    cache = Cache.from_arguments(parser, arguments)
    if arguments.page:
        report.marked_parts(arguments.page, "kernels")
    if missing := [tool for tool in ("perf", "valgrind") if not shutil.which(tool)]:
        parser.error(f"install {' and '.join(missing)} first")

    simulated = min(arguments.simulated, cache.words)
    slice_cache = Cache(cache.data, cache.folder, simulated, cache.split)
    try:
        tables = [kernel_table(name, cache, slice_cache) for name in arguments.runs]
    except RunFailed as error:
        raise SystemExit(error) from None
    note = (
        f"For each word, on {report.machine()}. Cycles at {float(report.cpu_fact('cpu MHz')):.0f} "
        f"MHz over {cache.words:,} words; the rest simulated over the first {simulated:,}.\n"
    )
    markdown = "\n".join([*tables, note])
    print(markdown, end="")
    if arguments.page:
        report.splice(arguments.page, "kernels", markdown)


if __name__ == "__main__":
    main()
