"""Whether this build has kernels for AVX2 and this processor can run them."""

from cython.cimports.wordclass._native.processor import _runs_avx2

RUNS_AVX2: bool = _runs_avx2 != 0
