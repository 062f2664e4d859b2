"""Keeps key repeat from piling up while a frame is slow.

pygame repeats a key on a timer, and only hears of its release when events are next read. So a tap that starts a
slow frame comes back as a run of presses, though the key was let go long before.
"""

from collections.abc import Sequence

import pygame

_Key = tuple[pygame.Window | None, int]


class RepeatFilter:
    def __init__(self) -> None:
        self._down: set[_Key] = set()

    def sift(self, events: Sequence[pygame.Event]) -> list[pygame.Event]:
        """One frame's events, with one repeat of a key that is still down, and none of a key that was let go."""
        kept: dict[int, pygame.Event] = {}
        repeats: dict[_Key, int] = {}  # the place of the one that is kept so far
        for place, event in enumerate(events):
            kept[place] = event
            if event.type == pygame.KEYDOWN:
                key = _key_of(event)
                if key in self._down and repeats.setdefault(key, place) != place:
                    del kept[place]
                self._down.add(key)
            elif event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
                for key in [_key_of(event)] if event.type == pygame.KEYUP else list(self._down):
                    self._down.discard(key)
                    if key in repeats:
                        del kept[repeats.pop(key)]
        return list(kept.values())


def _key_of(event: pygame.Event) -> _Key:
    return getattr(event, "window", None), event.key
