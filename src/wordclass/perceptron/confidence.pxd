cdef enum:
    LEAD_STEPS = 64  # the last is for a winner that no other tag competed with
    FREQUENCIES = 16
    PURITIES = 12
    # Where each table of terms starts. The first is the lead's.
    FREQUENCY_TERMS = LEAD_STEPS
    PURITY_TERMS = FREQUENCY_TERMS + FREQUENCIES
    LABEL_TERMS = PURITY_TERMS + 2 * PURITIES
    ODDS_STEPS = 512

cdef struct ConfidenceFeatures:  # of one decision; each is an index into the terms
    unsigned int lead, frequency, purity, label

cdef class Confidence:
    cdef object _array
    cdef short* _terms
    cdef float _probabilities[ODDS_STEPS]

cdef inline int odds_step(Confidence confidence, ConfidenceFeatures features) noexcept nogil:
    cdef short* terms = confidence._terms
    cdef int step = terms[features.lead] + terms[features.label]
    step += terms[features.frequency] + terms[features.purity]
    return min(max(ODDS_STEPS // 2 + step, 0), ODDS_STEPS - 1)

cdef inline float probability(Confidence confidence, unsigned int step) noexcept nogil:
    return confidence._probabilities[step % ODDS_STEPS]
