cdef extern from *:
    const bint _runs_avx2 "WORDCLASS_AVX2"  # setup.py defines it
