# Saved models hold these hashes: changing one changes the model format.

cdef inline unsigned long long text_seed() noexcept nogil:
    return 0x243F6A8885A308D3ULL

cdef inline unsigned long long absorb(unsigned long long state, unsigned int value) noexcept nogil:
    """Take one more value into a running hash. Start from any seed; end with `scramble`."""
    state = (state ^ value) * 0x9E3779B97F4A7C15ULL
    return (state << 29) | (state >> 35)

cdef inline unsigned long long scramble(unsigned long long state) noexcept nogil:
    state = (state ^ (state >> 32)) * 0xD6E8FEB86659FD93ULL
    return state ^ (state >> 32)

cdef inline unsigned long long hash_text(const unsigned int* text, Py_ssize_t length) noexcept nogil:
    cdef unsigned long long state = text_seed()
    cdef Py_ssize_t i
    for i in range(length):
        state = absorb(state, text[i])
    return scramble(state)
