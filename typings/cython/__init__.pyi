"""What mypy needs to know about Cython's pure-Python mode: numbers, pointers and decorators."""

import builtins
from types import TracebackType
from typing import Any, Generic, TypeAlias, TypeVar, overload

_T = TypeVar("_T")

bint: TypeAlias = builtins.int
char: TypeAlias = builtins.int
schar: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
int: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
size_t: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
float: TypeAlias = builtins.float
double: TypeAlias = builtins.float
Py_UCS4: TypeAlias = str
void: TypeAlias = None

class pointer(Generic[_T]):
    def __getitem__(self, index: builtins.int) -> _T: ...
    def __setitem__(self, index: builtins.int, value: _T) -> None: ...
    def __add__(self, offset: builtins.int) -> pointer[_T]: ...
    @overload
    def __sub__(self, offset: builtins.int) -> pointer[_T]: ...
    @overload
    def __sub__(self, other: pointer[_T]) -> builtins.int: ...
    def __lt__(self, other: pointer[_T]) -> bool: ...
    def __getattr__(self, field: str) -> Any: ...
    def __setattr__(self, field: str, value: Any) -> None: ...

p_void: TypeAlias = pointer[Any]
p_char: TypeAlias = pointer[builtins.int]
p_const_char = bytes  # a literal
p_uchar: TypeAlias = pointer[builtins.int]
p_short: TypeAlias = pointer[builtins.int]
p_ushort: TypeAlias = pointer[builtins.int]
p_int: TypeAlias = pointer[builtins.int]
p_uint: TypeAlias = pointer[builtins.int]
p_longlong: TypeAlias = pointer[builtins.int]
p_ulonglong: TypeAlias = pointer[builtins.int]
p_Py_ssize_t: TypeAlias = pointer[builtins.int]
p_float: TypeAlias = pointer[builtins.float]
p_double: TypeAlias = pointer[builtins.float]
NULL: pointer[Any]

class _Directive:
    def __call__(self, target: _T, /) -> _T: ...
    def __enter__(self) -> None: ...
    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None: ...

ccall: _Directive
cclass: _Directive
cfunc: _Directive
final: _Directive
gil: _Directive
inline: _Directive
no_gc: _Directive
nogil: _Directive

def address(value: _T, /) -> pointer[_T]: ...
def cast(kind: type[_T], value: Any, /) -> _T: ...
def declare(kind: Any, value: Any = ..., /, *, visibility: str = ...) -> Any: ...
def exceptval(value: Any = ..., /, *, check: bool = ...) -> _Directive: ...
def freelist(size: builtins.int, /) -> _Directive: ...
def unlikely(condition: _T, /) -> _T: ...
def sizeof(kind: Any, /) -> builtins.int: ...
