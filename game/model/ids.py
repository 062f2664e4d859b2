"""Stable ids for walls, lamps, zones, labels and tokens."""

from collections.abc import Iterable
from typing import Protocol


class HasId(Protocol):
    @property
    def id(self) -> int: ...


def next_id(things: Iterable[HasId]) -> int:
    return max((thing.id for thing in things), default=0) + 1
