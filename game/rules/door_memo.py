"""A cache for answers that depend on a few doors, so that every other door can open without spoiling them."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from game.grid.memo import Memo

V = TypeVar("V")


class DoorMemo(Generic[V]):
    def __init__(self, budget: int) -> None:
        self._doors: Memo[Hashable, frozenset[int]] = Memo(budget)
        self._answers: Memo[Hashable, V] = Memo(budget)
        self._doorless: Memo[Hashable, V] = Memo(budget)

    def get(self, key: Hashable, open_doors: frozenset[int]) -> V | None:
        answer = self._doorless.get(key)
        if answer is None and (doors := self._doors.get(key)):
            return self._answers.get((key, doors, doors & open_doors))
        return answer

    def keep(self, key: Hashable, open_doors: frozenset[int], doors: frozenset[int], answer: V, weight: int = 1) -> V:
        """`doors` are all those that could change the answer, whether they are open now or not.

        They may differ from one answer to the next, as when one door leads a walk on to another.
        """
        if not doors:
            return self._doorless.keep(key, answer, weight)
        self._doors.keep(key, doors, 1 + len(doors))
        return self._answers.keep((key, doors, doors & open_doors), answer, weight + len(doors))
