"""The averaged perceptron: feature templates, learner and decoders."""

import os

from wordclass._native.processor import RUNS_AVX2

if RUNS_AVX2:
    # The same modules, compiled with wider vectors, are found first.
    __path__.insert(0, os.path.join(__path__[0], "avx2"))  # noqa: PTH118
