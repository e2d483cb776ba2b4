"""Raw memory for kernels, which take plain pointers so that they can run without the GIL."""

import mmap

import cython
from cython.cimports.cpython.buffer import PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.libc.stdlib import free, realloc

_HUGE_PAGE = 2 << 20
_SLACK = cython.declare(cython.size_t, 32)


def address_of(array: object) -> cython.p_void:
    """Where a contiguous array's bytes are. The caller keeps the array alive and unresized."""
    view = cython.declare(Py_buffer)  # type: ignore[name-defined]  # noqa: F821
    PyObject_GetBuffer(array, cython.address(view), PyBUF_C_CONTIGUOUS)
    data: cython.p_void = view.buf
    PyBuffer_Release(cython.address(view))
    return data


def zeroed(size: int) -> mmap.mmap:
    """Zeroed, page-aligned memory that costs nothing until it is touched."""
    # One huge page costs less than touching a third of it in small ones.
    if size >= _HUGE_PAGE // 3:
        size += -size % _HUGE_PAGE
    # ACCESS_COPY keeps the pages private, so that a forked process does not share them.
    memory = mmap.mmap(-1, max(size, 1), access=mmap.ACCESS_COPY)
    # Huge pages spare a randomly read table most of its address translations.
    _advise(memory, "MADV_HUGEPAGE")
    return memory


def mapped_file_of(array: memoryview) -> mmap.mmap | None:
    """The read-only mapping of a file that the array lies in, if it does."""
    owner = array.obj
    return owner if isinstance(owner, mmap.mmap) and memoryview(owner).readonly else None


def release_pages(file: mmap.mmap) -> None:
    """Stop a mapped file's pages counting as resident. Any that are read again come back."""
    _advise(file, "MADV_DONTNEED")


def _advise(memory: mmap.mmap, advice: str) -> None:
    try:  # noqa: SIM105 (contextlib would slow the start)
        memory.madvise(getattr(mmap, advice))
    except (AttributeError, OSError):
        pass


class Buffer:
    """Memory that grows on demand and keeps its contents.

    A few bytes past its end can be read, so a short word can be taken in with one fixed-size read.
    """

    data: cython.p_void
    capacity: cython.size_t

    def __dealloc__(self) -> None:
        free(self.data)

    def reserve(self, size: cython.size_t) -> cython.p_void:
        """Make room for ``size`` bytes and return their address, which may have moved."""
        if size >= self.capacity:
            capacity: cython.size_t = max(size + 256, 2 * self.capacity)
            data: cython.p_void = realloc(self.data, capacity + _SLACK)
            if data == cython.NULL:
                with cython.gil:
                    raise MemoryError
            self.data, self.capacity = data, capacity
        return self.data
