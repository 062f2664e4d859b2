"""Keeping the garbage collector out of the way while a large map is read or gone over."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY = 100_000  # new objects


@contextmanager
def collector_paused() -> Iterator[None]:
    """What is made holds no cycles, yet the collector would go over it again and again as it grows."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            if gc.get_count()[0] > _MANY and not gc.get_freeze_count():
                # Straight to the oldest generation, or the next collection would go over it all after all.
                gc.freeze()
                gc.unfreeze()
            gc.enable()
