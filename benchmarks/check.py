"""Measures the manual's accuracy figures again, and fails if any is worse than the manual says.

python -m benchmarks.check DATA [--quick] [--cases FILE]
"""

import argparse
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import wordclass
from benchmarks.figures import SENTENCES, TABLES, TOPICS, Measurements
from benchmarks.manual import claims_in, read_pages

ROOT = Path(__file__).parent.parent


def check(claims, faults, measurements, quick=False):
    """Print a line for each figure, and return the exit status."""
    counts = Counter()
    for claim in claims:
        if quick and claim.measure.slow:
            counts["skipped"] += 1
            continue
        try:
            value = claim.measure.take(measurements)
        except (OSError, ImportError, wordclass.WordclassError) as error:
            verdict, found = "FAILED", f"but {error}"
        else:
            verdict, found = claim.verdict(value), f"measured {claim.shown(value)}"
        counts[verdict] += 1
        place = f"{claim.page}: {claim.measure.title}"
        print(f"{verdict:6}  {place}: stated {claim.figure}, {found}", flush=True)
    for fault in faults:
        print(f"FAILED  {fault}; see benchmarks/figures.py")
        counts["FAILED"] += 1
    print(", ".join(f"{verdict}: {count}" for verdict, count in counts.items()))
    if counts["better"]:
        print("Put the better figures in the manual, so that they are guarded too.")
    return int(counts["WORSE"] + counts["FAILED"] > 0)


def main():
    parser = argparse.ArgumentParser(
        "python -m benchmarks.check", description=__doc__.splitlines()[0]
    )
    add = parser.add_argument
    add("data", type=Path, help="the folder of corpora")
    add("--quick", action="store_true", help="only the bundled models: train on no treebank")
    add("--cases", type=Path, help="the hard cases (default: cases.jsonl beside the folder)")
    arguments = parser.parse_args()
    cases = arguments.cases or arguments.data.absolute().parent / "cases.jsonl"
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")
    if not cases.is_file():
        parser.error(f"there is no file {cases}; name the hard cases with --cases")
    # What the corpora hold is not under test.
    warnings.simplefilter("ignore", wordclass.DataWarning)

    claims, faults = claims_in(read_pages(ROOT), TABLES, SENTENCES)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        measurements = Measurements(arguments.data, cases, scratch)
        for topic in sorted(measurements.cases.keys() ^ set(TOPICS)):
            faults.append(f"the topic {topic!r} is in only one of the manual and {cases}")
        return check(claims, faults, measurements, arguments.quick)


if __name__ == "__main__":
    sys.exit(main())
