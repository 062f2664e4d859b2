"""A cache that cannot outgrow its budget."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

_GENERATIONS = 8  # of older caches that one may look back through


class Memo(dict[K, V]):
    """Read like any dict, at a dict's speed. When what it keeps would weigh more than its budget, it starts afresh."""

    __slots__ = ("_budget", "_older", "_weight")

    def __init__(self, budget: int) -> None:
        super().__init__()
        self._budget = budget
        self._weight = 0
        self._older: tuple[Memo[K, V], Callable[[K], bool]] | None = None

    def keep(self, key: K, value: V, weight: int = 1) -> V:
        self._weight += weight
        if self._weight > self._budget:
            self.clear()
            self._weight = weight
        self[key] = value
        return value

    def heir(self, holds: Callable[[K], bool]) -> "Memo[K, V]":
        """An empty cache that can `inherit` those of this one's answers that still hold."""
        heir: Memo[K, V] = Memo(self._budget)
        heir._older = self, holds
        forebear = self
        for _ in range(_GENERATIONS):
            if (older := forebear._older) is None:
                return heir
            forebear = older[0]
        forebear._older = None
        return heir

    def inherit(self, key: K) -> V | None:
        """To be asked when `get` finds nothing."""
        if (link := self._older) is None:
            return None
        older, holds = link
        if (value := older.get(key)) is None and (value := older.inherit(key)) is None:
            return None
        return self.keep(key, value, 1 + older._weight // (len(older) or 1)) if holds(key) else None
