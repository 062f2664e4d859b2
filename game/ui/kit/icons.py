"""Line icons: strokes on a 24 by 24 grid, in SVG's path syntax, rendered at the size asked."""

import io
from collections.abc import Mapping
from functools import lru_cache

import pygame

from game.ui.kit.theme import Colour


def circle(x: float, y: float, radius: float) -> str:
    arc = f"A{radius} {radius} 0 1 0"
    return f" M{x - radius} {y}{arc} {x + radius} {y}{arc} {x - radius} {y}Z "


def _dot(x: float, y: float) -> str:
    return circle(x, y, 0.4)


_HEXAGON = "M12 2.5L20.2 7.25V16.75L12 21.5L3.8 16.75V7.25Z"
_EYE = "M2 12C5 7 8 5.5 12 5.5S19 7 22 12C19 17 16 18.5 12 18.5S5 17 2 12Z" + circle(12, 12, 2.8)
_LENS = circle(10.5, 10.5, 6.5) + "M15.5 15.5L21 21"
_TRAY = "M4 15V20H20V15"
_PADLOCK = "M5.5 11H18.5V20.5H5.5Z M12 14.5V17"

_PATHS = {
    "scales": "M12 4V20 M8 20H16 M5 7H19 M5 7L2 14H8Z M19 7L16 14H22Z",
    "pin": "M9 3.5H15 M10 3.5V10L6.5 14.5H17.5L14 10V3.5 M12 14.5V21",
    "add": "M12 5V19 M5 12H19",
    "remove": "M5 12H19",
    "close": "M6 6L18 18 M18 6L6 18",
    "check": "M5 12.5L10 17.5L19.5 7",
    "menu": "M4 6.5H20 M4 12H20 M4 17.5H20",
    "more": circle(5, 12, 0.8) + circle(12, 12, 0.8) + circle(19, 12, 0.8),
    "left": "M15 5.5L8.5 12L15 18.5",
    "right": "M9 5.5L15.5 12L9 18.5",
    "up": "M5.5 15L12 8.5L18.5 15",
    "down": "M5.5 9L12 15.5L18.5 9",
    "undo": "M8.5 4.5L4 9L8.5 13.5 M4 9H14.5A5.25 5.25 0 0 1 14.5 19.5H9",
    "redo": "M15.5 4.5L20 9L15.5 13.5 M20 9H9.5A5.25 5.25 0 0 0 9.5 19.5H15",
    "play": "M7 4.5L19.5 12L7 19.5Z",
    "pause": "M8.5 5V19 M15.5 5V19",
    "stop": "M6 6H18V18H6Z",
    "edit": "M4 20L5 15.5L16.5 4L20 7.5L8.5 19Z M14 6.5L17.5 10",
    "copy": "M9 9H20V20H9Z M5.5 15H4V4H15V5.5",
    "paste": "M8.5 5H5V21H19V5H15.5 M8.5 3H15.5V7H8.5Z",
    "delete": "M4 6.5H20 M9 6.5V3.5H15V6.5 M6 6.5L7 20.5H17L18 6.5 M10.2 10.5V16.5 M13.8 10.5V16.5",
    "save": "M4 4H16.5L20 7.5V20H4Z M8 4V8.5H14.5 M8 20V13.5H16V20",
    "folder": "M3 5H9.5L11.5 8H21V19H3Z",
    "file": "M5.5 3H14L18.5 7.5V21H5.5Z M13.5 3V8H18.5",
    "picture": "M3 4.5H21V19.5H3Z M3 17L9 11L14 16L16.5 13.5L21 18" + circle(16, 9, 1),
    "import": _TRAY + " M12 3.5V15 M7.5 10.5L12 15L16.5 10.5",
    "export": _TRAY + " M12 15V3.5 M7.5 8L12 3.5L16.5 8",
    "settings": "M3.5 7H12.5 M17.5 7H20.5 M3.5 17H6.5 M11.5 17H20.5" + circle(15, 7, 2.5) + circle(9, 17, 2.5),
    "help": circle(12, 12, 9.5) + "M9 9.5C9 6 15 6 15 9.5C15 11.7 12 11.7 12 13.7" + _dot(12, 17),
    "warning": "M12 3.5L22 20.5H2Z M12 10V14" + _dot(12, 17.3),
    "info": circle(12, 12, 9.5) + "M12 11V16.5" + _dot(12, 7.6),
    "search": _LENS,
    "home": "M3 11.5L12 3.5L21 11.5 M5.5 10V20.5H10V15H14V20.5H18.5V10",
    "eye": _EYE,
    "eye_off": _EYE + "M4 3.5L20 20.5",
    "lock": _PADLOCK + " M8 11V7.5A4 4 0 0 1 16 7.5V11",
    "unlock": _PADLOCK + " M8 11V7A4 4 0 0 1 15.7 5.5",
    "user": circle(12, 7.5, 4) + "M4.5 21C4.5 12.5 19.5 12.5 19.5 21",
    "users": circle(9, 8, 3.5) + "M2.5 20C2.5 12.5 15.5 12.5 15.5 20 M16 4.7C19.5 5.7 19.5 10.3 16 11.3"
    " M18.3 14.8C20.5 15.8 21.5 17.5 21.5 20",
    "target": circle(12, 12, 7.5) + "M12 2V7.5 M12 16.5V22 M2 12H7.5 M16.5 12H22" + _dot(12, 12),
    "sword": "M8 13.5L17 3.5H20.5V7L10.5 16 M5.5 11.5L12.5 18.5 M8.8 15.2L3.8 20.2",
    "shield": "M12 3L19.5 5.5V12C19.5 16.5 16 19.5 12 21C8 19.5 4.5 16.5 4.5 12V5.5Z",
    "heart": "M12 20C2 13.5 2 6.5 6.5 5C9 4.3 11 5.7 12 7.5C13 5.7 15 4.3 17.5 5C22 6.5 22 13.5 12 20Z",
    "dice": "M4 4H20V20H4Z" + _dot(8.3, 8.3) + _dot(12, 12) + _dot(15.7, 15.7) + _dot(8.3, 15.7) + _dot(15.7, 8.3),
    "door": "M6.5 20.5V3.5H17.5V20.5 M3.5 20.5H20.5" + _dot(14, 12.5),
    "lamp": "M9 17C9 14 5.8 13.3 5.8 9.2A6.2 6.2 0 0 1 18.2 9.2C18.2 13.3 15 14 15 17Z M10 21H14",
    "map": "M3 6.5L9 4L15 6.5L21 4V17.5L15 20L9 17.5L3 20Z M9 4V17.5 M15 6.5V20",
    "grid": _HEXAGON,
    "fit": "M4 9V4H9 M15 4H20V9 M20 15V20H15 M9 20H4V15",
    "zoom_in": _LENS + " M10.5 8V13 M8 10.5H13",
    "zoom_out": _LENS + " M8 10.5H13",
    "ruler": "M2.5 16.5L16.5 2.5L21.5 7.5L7.5 21.5Z M6.5 12.5L8.5 14.5 M9.5 9.5L11.5 11.5 M12.5 6.5L14.5 8.5",
    "screen": "M3 4.5H21V16.5H3Z M12 16.5V20.5 M8 20.5H16",
    "flag": "M5.5 21V4H19L16 8.5L19 13H5.5",
    "clock": circle(12, 12, 9.5) + "M12 6.5V12L15.5 14.5",
    "refresh": "M20 12A8 8 0 1 1 17.5 6.2L20 8.5 M20 3.5V8.5H15",
    "language": circle(12, 12, 9.5) + "M2.5 12H21.5 M12 2.5C6.5 8 6.5 16 12 21.5C17.5 16 17.5 8 12 2.5",
    "chart": "M4 3.5V20H20.5 M9 16V12 M13.5 16V6.5 M18 16V9.5",
    "move": "M12 3V21 M3 12H21 M9.3 5.5L12 3L14.7 5.5 M9.3 18.5L12 21L14.7 18.5 M5.5 9.3L3 12L5.5 14.7"
    " M18.5 9.3L21 12L18.5 14.7",
    "box": _HEXAGON + " M3.8 7.25L12 12L20.2 7.25 M12 12V21.5",
}


def add_icons(paths: Mapping[str, str]) -> None:
    """Teach the kit more icons. A name keeps its first drawing, so that no screen changes another's."""
    for name, path in paths.items():
        _PATHS.setdefault(name, path)


@lru_cache(maxsize=1024)
def icon_surface(name: str, size: int, colour: Colour) -> pygame.Surface:
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" viewBox="0 0 24 24">'
        f'<path d="{_PATHS[name]}" fill="none" stroke="rgb({colour[0]},{colour[1]},{colour[2]})" stroke-width="2"'
        ' stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    icon = pygame.image.load(io.BytesIO(picture.encode()), "icon.svg")
    # In the byte order that SDL blits fastest.
    return pygame.image.frombytes(pygame.image.tobytes(icon, "BGRA"), icon.size, "BGRA")
