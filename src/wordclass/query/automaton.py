"""From a ``Group`` to the states of an automaton that prefers what a backtracking matcher would."""

from __future__ import annotations

from array import array
from functools import reduce
from graphlib import TopologicalSorter

from wordclass._native.light_typing import NamedTuple

__all__ = ["MOST_STATES", "Group", "states_of"]

MOST_STATES = 5000
# Three numbers make a state. A test goes on to the state that follows it, and moves one place.
# A fork takes the first of two states from which there is a match.
FORK = -1
_FAIL, _ACCEPT = 0, 1


class Group(NamedTuple):
    """Alternative sequences, repeated. A number is a test of one token or character."""

    options: list[list[Group | int]]
    least: int = 1
    most: int | None = 1


def states_of(group: Group) -> array[int]:
    """Forks come after their choices, and the start is last. ``OverflowError`` if it is too big."""
    builder = _Builder()
    start = builder.enter(group, _ACCEPT, _FAIL)  # a match is never empty
    choices: dict[int, tuple[int, ...]] = {_FAIL: (), _ACCEPT: ()}
    unseen = [start]
    for state in unseen:
        if state not in choices:
            test, *successors = builder.states[state]
            choices[state] = tuple(successors) if test == FORK else ()
            unseen += successors
    if len(choices) > MOST_STATES:
        raise OverflowError
    order = [state for state in TopologicalSorter(choices).static_order() if state > _ACCEPT]
    places = {state: place for place, state in enumerate([_FAIL, _ACCEPT, *order])}
    rows = [*(builder.states[state] for state in places), (FORK, start, start)]
    return array("i", [n for test, a, b in rows for n in (test, places[a], places[b])])


class _Builder:
    """Builds from the right. Each part goes on to ``after``, or to ``empty`` if it took nothing.

    Keeping those apart is what stops a repeat of nothing from going round for ever.
    """

    def __init__(self) -> None:
        self.states = [(FORK, _FAIL, _FAIL)] * 2
        self._made: dict[tuple[object, ...], int] = {}
        self._work = 0

    def enter(self, part: Group | int, after: int, empty: int) -> int:
        if isinstance(part, int):
            return self._state(part, after, after)
        if (key := ("group", id(part), after, empty)) not in self._made:
            self._made[key] = self._repeated(part, after, empty)
        return self._made[key]

    def _repeated(self, group: Group, after: int, empty: int) -> int:
        later, first = after, empty
        if group.most is None:
            later = self._made.setdefault(("loop", id(group), after), len(self.states))
            if later == len(self.states):
                self.states.append(self.states[_FAIL])
                self.states[later] = FORK, self._once(group, later, after), after
            first = self._fork(self._once(group, later, empty), empty)
        for _ in range((group.most or 0) - group.least):
            later, first = (
                self._fork(self._once(group, later, end), end) for end in (after, empty)
            )
        for _ in range(group.least):
            later, first = self._once(group, later, later), self._once(group, later, first)
        return first

    def _once(self, group: Group, after: int, empty: int) -> int:
        starts = []
        for option in group.options:
            self._work += 1 + len(option)
            if self._work > 40 * MOST_STATES:
                raise OverflowError
            later, first = after, empty
            for part in reversed(option):
                later, first = self.enter(part, later, later), self.enter(part, later, first)
            starts.append(first)
        return reduce(self._fork, starts)

    def _fork(self, first: int, second: int) -> int:
        return first if second in (first, _FAIL) else self._state(FORK, first, second)

    def _state(self, *state: int) -> int:
        number = self._made.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append((state[0], state[1], state[2]))
        return number
