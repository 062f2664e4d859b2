"""The displays, and a window on one of them."""

from contextlib import suppress
from typing import NamedTuple

import pygame

from game.draw.camera import Size
from game.model.message import HexfireError, msg
from game.ui.shell.display import window_icon
from game.words import tr

_LEAST_SIZE = (320, 240)


class Display(NamedTuple):
    number: int  # from 0, as SDL counts them
    size: Size

    @property
    def key(self) -> str:
        """SDL gives no lasting name, so a display is known by its place and its size."""
        return f"{self.number + 1}:{self.size[0]}x{self.size[1]}"

    @property
    def middle(self) -> tuple[int, int]:
        """SDL reads the display's number from the low bits of a "centred" position."""
        return pygame.WINDOWPOS_CENTERED | self.number, pygame.WINDOWPOS_CENTERED | self.number


def displays() -> list[Display]:
    sizes = pygame.display.get_desktop_sizes()
    return [Display(number, size) for number, size in enumerate(sizes) if min(size) > 0] or [Display(0, (1920, 1080))]


def open_window(display: Display, full_screen: bool) -> pygame.Window:
    width, height = display.size
    size = display.size if full_screen else (max(_LEAST_SIZE[0], width * 2 // 3), max(_LEAST_SIZE[1], height * 2 // 3))
    try:
        window = pygame.Window(
            tr("table.window_title"),
            size,
            display.middle,
            fullscreen_desktop=full_screen,
            resizable=not full_screen,
            allow_high_dpi=True,
        )
        window.minimum_size = _LEAST_SIZE
        window.set_icon(window_icon())
        window.get_surface()
    except pygame.error as error:
        raise HexfireError(msg("table.no_window", cause=str(error))) from error
    return window


def covers(window: pygame.Window, other: pygame.Window) -> bool:
    return pygame.Rect(window.position, window.size).collidepoint(pygame.Rect(other.position, other.size).center)


def send_to(window: pygame.Window, display: Display) -> None:
    with suppress(pygame.error):  # Wayland places windows by itself
        window.restore()
        window.size = min(window.size[0], display.size[0]), min(window.size[1], display.size[1])
        window.position = display.middle
