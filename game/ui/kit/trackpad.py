"""A Mac's trackpad: two fingers slide the map, and a pinch zooms it.

SDL reports a slide as a wheel that turns by fractions of a notch, and a pinch only among the raw touches.
Both leave here as turns of the wheel, with a `slide` or a `pinch`.
"""

from collections.abc import Sequence

import pygame

_TOUCHES = (pygame.FINGERDOWN, pygame.FINGERUP, pygame.FINGERMOTION, pygame.MULTIGESTURE)
_SLIDE_LASTS = 0.3  # seconds after its last fraction, since a slide may come to a whole notch by chance
_UNITS_A_NOTCH = 10
_NOTCHES_ACROSS_THE_PAD = 20


class Trackpad:
    def __init__(self, window: pygame.Window) -> None:
        self._window = window
        self._sliding_until = 0.0

    def sift(self, events: Sequence[pygame.Event], now: float, dragging: bool) -> list[pygame.Event]:
        """Fingers also drift apart while they slide, and while the thumb holds the button: that is no pinch."""
        kept = []
        for event in events:
            if event.type == pygame.MOUSEWHEEL:
                kept.append(self._turn(event, now))
            elif event.type not in _TOUCHES:
                kept.append(event)
            elif getattr(event, "num_fingers", 0) == 2 and not dragging and now >= self._sliding_until:
                pinch = event.pinched * _NOTCHES_ACROSS_THE_PAD
                kept.append(pygame.Event(pygame.MOUSEWHEEL, window=self._window, x=0, y=0, pinch=pinch))
        return kept

    def _turn(self, event: pygame.Event, now: float) -> pygame.Event:
        if event.precise_x % 1 or event.precise_y % 1:
            self._sliding_until = now + _SLIDE_LASTS
        if now >= self._sliding_until:
            return event
        slide = -event.precise_x * _UNITS_A_NOTCH, event.precise_y * _UNITS_A_NOTCH
        return pygame.Event(event.type, event.dict | {"slide": slide})
