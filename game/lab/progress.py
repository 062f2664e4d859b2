"""Telling how far slow work has got."""

from collections.abc import Callable

Progress = Callable[[float], None]  # told the share done, often; it may raise to stop the work


def part_of(progress: Progress, done: int, parts: int) -> Progress:
    return lambda share: progress((done + share) / parts)
