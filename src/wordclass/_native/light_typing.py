"""The names of ``typing`` that the modules on the way to a first tag use.

Importing ``typing``, and with it ``re`` and ``enum``, would be a sixth of a short process. So type
checkers get the real names, and Python gets stand-ins that behave alike. A module that has a
``NamedTuple`` needs ``from __future__ import annotations``.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from typing import Any, Literal, NamedTuple, Protocol, TypedDict, cast, overload
else:
    from collections import namedtuple

    Any = Protocol = object

    class Literal:
        def __class_getitem__(cls, values):
            return type(values[0] if isinstance(values, tuple) else values)

    class _Named(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            fields = body["__annotations__"]
            defaults = [body.pop(field) for field in fields if field in body]
            made = namedtuple(name, fields, defaults=defaults)
            for key, value in body.items():
                setattr(made, key, value)
            return made

    class NamedTuple(metaclass=_Named):
        pass

    class TypedDict(dict):
        def __init_subclass__(cls, total=True):
            pass

        def __new__(cls, **items):
            return items

    def cast(kind, value):
        return value

    def overload(function):
        return function


__all__ = [
    "TYPE_CHECKING",
    "Any",
    "Literal",
    "NamedTuple",
    "Protocol",
    "TypedDict",
    "cast",
    "overload",
]
