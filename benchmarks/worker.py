"""Makes one run on its own cores, and prints the figures as JSON. ``measuring`` starts it."""

import json
import os
import sys

from benchmarks.cache import Cache
from benchmarks.runs import RUNS


def main(name, with_accuracy, *cache_arguments):
    run, cache = RUNS[name], Cache(*cache_arguments)
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < run.cores:
        sys.exit(f"it needs {run.cores} cores, but may use only {len(cores)}")
    os.sched_setaffinity(0, cores[-run.cores :])
    figures = run.measure(cache, with_accuracy == "1")
    print(json.dumps({**figures, "fresh": not cache.made_anything}))


if __name__ == "__main__":
    main(*sys.argv[1:])
