"""A cache for answers that depend on a few doors, so that every other door can open without spoiling them."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from game.grid.memo import Memo

V = TypeVar("V")

_CASES_A_KEY = 16  # each is tried in turn, so more would slow every look-up
_NO_DOORS: frozenset[int] = frozenset()


class DoorMemo(Generic[V]):
    def __init__(self, budget: int) -> None:
        # For each key, the latest first: the doors that were open, those that were shut, and the answer.
        self._cases: Memo[Hashable, tuple[tuple[frozenset[int], frozenset[int], V], ...]] = Memo(budget)

    def heir(self, holds: Callable[[Any], bool]) -> "DoorMemo[V]":
        """For a board that has changed: it takes over the answers for the keys that still hold."""
        heir: DoorMemo[V] = DoorMemo(0)
        heir._cases = self._cases.heir(holds)
        return heir

    def get(self, key: Hashable, open_doors: frozenset[int]) -> V | None:
        for opened, shut, answer in self._cases.get(key) or self._cases.inherit(key) or ():
            if opened <= open_doors and shut.isdisjoint(open_doors):
                return answer
        return None

    def keep(self, key: Hashable, open_doors: frozenset[int], doors: frozenset[int], answer: V, weight: int = 1) -> V:
        """Keep an answer. `doors` are all those that could change the answer, whether they are open now or not.

        They may differ from one answer to the next, as when one door leads a walk on to another.
        """
        case = doors & open_doors or _NO_DOORS, doors - open_doors or _NO_DOORS, answer
        earlier = self._cases.get(key, ())[: _CASES_A_KEY - 1]
        self._cases.keep(key, (case, *earlier), weight + len(doors))
        return answer
