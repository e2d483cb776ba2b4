cdef struct Thousands:  # a number's digits but the last three
    unsigned long long value
    unsigned char[24] digits
    Py_ssize_t size

cdef unsigned char* write_number(unsigned char* out, unsigned long long value) noexcept nogil
cdef unsigned char* write_rising(
    unsigned char* out, unsigned long long value, Thousands* last
) noexcept nogil
cdef unsigned char* write_probability(unsigned char* out, double value) noexcept nogil
