"""A cache that cannot outgrow its budget."""

from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """Read like any dict, at a dict's speed. When what it keeps would weigh more than its budget, it starts afresh."""

    __slots__ = ("_budget", "_weight")

    def __init__(self, budget: int) -> None:
        super().__init__()
        self._budget = budget
        self._weight = 0

    def keep(self, key: K, value: V, weight: int = 1) -> V:
        self._weight += weight
        if self._weight > self._budget:
            self.clear()
            self._weight = weight
        self[key] = value
        return value
