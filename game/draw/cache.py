"""Caches of surfaces, bounded by the memory that they hold.

Drawing happens on several threads, so a cache in a module holds only what follows from its key and is never changed:
a sprite, a table, a text's width. Whatever is drawn on, or follows a fight, belongs to one thread's painter.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Generic, ParamSpec, TypeVar

from pygame import Surface

MEGABYTE = 1 << 20
_ENTRY_BYTES = 512  # so that a flood of tiny surfaces is bounded too

Kept = TypeVar("Kept")
Arguments = ParamSpec("Arguments")


def bytes_of(surface: Surface) -> int:
    return 4 * surface.get_width() * surface.get_height() + _ENTRY_BYTES


class BoundedCache(Generic[Kept]):
    """Forgets what was used longest ago once its entries weigh more than `limit`."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.weight = 0
        self._entries: OrderedDict[Hashable, tuple[Kept, int]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> Kept | None:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: Hashable, value: Kept, weight: int) -> None:
        with self._lock:
            if (old := self._entries.pop(key, None)) is not None:
                self.weight -= old[1]
            self._entries[key] = value, weight
            self.weight += weight
            while self.weight > self.limit and len(self._entries) > 1:
                self.weight -= self._entries.popitem(last=False)[1][1]


_sprites: BoundedCache[Surface] = BoundedCache(14 * MEGABYTE)


def cached_surface(make: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
    """Remember a function's surfaces by its arguments. Callers must not draw on what they get."""

    @wraps(make)
    def remembered(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Surface:
        key = make, args, tuple(kwargs.items())
        surface = _sprites.get(key)
        if surface is None:
            surface = make(*args, **kwargs)
            _sprites.put(key, surface, bytes_of(surface))
        return surface

    return remembered
