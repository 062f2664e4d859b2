"""Starting SDL's video, and the main window."""

import os
import sys

import pygame

from game.draw.palette import ACCENT, INK, PANEL_LIGHT, WARNING
from game.draw.pen import Pen
from game.model.message import HexfireError, msg
from game.system import is_mac, is_windows
from game.ui.kit.measures import DESIGN_SIZE

_HINTS = {
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # the first click in a window that lacks the focus counts
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",  # the table stays up while the game master works on the laptop
    "SDL_QUIT_ON_LAST_WINDOW_CLOSE": "0",  # closing asks first, and only once
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # Windows gives real pixels on every display, whatever its scaling
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",  # else a Mac's way to ask for a menu would attack
    "SDL_TRACKPAD_IS_TOUCH_ONLY": "1",  # a Mac then reports the fingers too, and so a pinch
    "SDL_APP_NAME": "Hexfire",
}
# What SDL falls back on when it finds no display: a window there would never be seen.
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_WITHOUT_WAYLAND = "x11,kmsdrm"
_LEAST_SIZE = (960, 540)
_BARS = 2 * 56  # pixels that a centred window must leave, for its title bar above and the taskbar below
_REPEAT_AFTER, _REPEAT_EVERY = 400, 35  # milliseconds, for a key that is held down


def start_video() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise HexfireError(msg("app.not_pygame_ce"))
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    # Importing pygame has set the first to the script's name.
    os.environ.update(SDL_VIDEO_X11_WMCLASS="hexfire", SDL_VIDEO_WAYLAND_WMCLASS="hexfire")
    if sys.platform == "linux" and not os.environ.get("WAYLAND_DISPLAY"):
        # X11 copies a window's pixels by itself, and far faster than software OpenGL does.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if not os.environ.get("XDG_RUNTIME_DIR"):
            # Wayland cannot work then, and says so on standard error if it is tried.
            os.environ.setdefault("SDL_VIDEODRIVER", _WITHOUT_WAYLAND)
    try:
        pygame.display.init()
    except pygame.error as error:
        cause = msg("app.no_screen_found") if os.environ.get("SDL_VIDEODRIVER") == _WITHOUT_WAYLAND else str(error)
        raise HexfireError(msg("app.no_display", cause=cause)) from error
    driver = pygame.display.get_driver()
    if driver in _INVISIBLE_DRIVERS and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()
        raise HexfireError(msg("app.no_display", cause=msg("app.no_screen_found")))
    pygame.key.set_repeat(_REPEAT_AFTER, _REPEAT_EVERY)


def open_main_window(size: tuple[int, int] | None = None) -> pygame.Window:
    size, maximized = (size, False) if size else first_size(next(iter(pygame.display.get_desktop_sizes()), DESIGN_SIZE))
    try:
        window = pygame.Window("Hexfire", size, resizable=True, maximized=maximized, allow_high_dpi=True)
        window.minimum_size = min(_LEAST_SIZE[0], window.size[0]), min(_LEAST_SIZE[1], window.size[1])
        window.set_icon(window_icon())
        window.get_surface()
    except pygame.error as error:
        raise HexfireError(msg("app.no_display", cause=str(error))) from error
    pygame.key.start_text_input()
    return window


def first_size(desktop: tuple[int, int]) -> tuple[tuple[int, int], bool]:
    """And whether to maximise: on a small display, only the system knows how much room its bars leave."""
    width, height = (min(whole, max(least, whole * 5 // 6)) for whole, least in zip(desktop, DESIGN_SIZE, strict=True))
    room = desktop[1] - _BARS
    # On Linux the window manager keeps a window clear of the bars, and without one there are none.
    return (width, min(height, room) if is_windows() or is_mac() else height), height > room


def pixel_ratio(window: pygame.Window) -> float:
    """Pixels of the window's surface for each unit of its size and mouse events: 2 on a Retina display."""
    return window.get_surface().width / max(1, window.size[0])


def window_icon(size: int = 128) -> pygame.Surface:
    """A gunsight in a hex."""
    pen = Pen(size, size / 2)
    hexagon = [pygame.Vector2(0, -1).rotate(60 * corner) for corner in range(6)]
    for radius, colour in ((0.99, ACCENT), (0.87, INK), (0.76, PANEL_LIGHT)):
        pen.polygon(colour, [(radius * x, radius * y) for x, y in hexagon])
    pen.ring(WARNING, (0, 0), 0.38, 0.09)
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        pen.line(WARNING, [(0.24 * x, 0.24 * y), (0.54 * x, 0.54 * y)], 0.09)
    pen.disc(WARNING, (0, 0), 0.08)
    return pen.surface()
