"""A small copy of the projector's picture, whose four corners are dragged or nudged."""

import pygame
from pygame import Rect

from game.draw import shapes
from game.draw.camera import Size
from game.draw.palette import faded
from game.draw.table.projection import corners_are_sound
from game.model.table import Corner, Corners
from game.ui.kit import Ui, theme

_NUDGES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_BIG_NUDGE = 10
_HANDLE = 28


class CornerPad:
    def __init__(self) -> None:
        self.chosen = 0
        self.refused = False  # the last move would have crossed the corners
        self._grip = (0.0, 0.0)

    def draw(self, ui: Ui, rect: Rect, corners: Corners, picture: Size) -> Corners:
        room = ui.inset(rect, _HANDLE / 2)
        screen = Rect((0, 0), picture).fit(room)
        ui.box(screen, theme.SUNKEN, theme.FAINT, 0)
        points = [(screen.x + x * screen.w, screen.y + y * screen.h) for x, y in corners]
        if ui.painting:
            shapes.polygon(ui.surface, faded(theme.ACCENT, 46), points)
            shapes.polyline(ui.surface, theme.DANGER if self.refused else theme.ACCENT, [*points, points[0]], ui.px(2))
        for place, point in enumerate(points):
            corners = self._handle(ui, screen, corners, place, point)
        return self._read_keys(ui, corners, picture)

    def _handle(self, ui: Ui, screen: Rect, corners: Corners, place: int, point: Corner) -> Corners:
        knob = Rect(0, 0, ui.px(_HANDLE), ui.px(_HANDLE))
        knob.center = round(point[0]), round(point[1])
        touch = ui.touch(f"calibrate.corner.{place + 1}", knob, cursor=pygame.SYSTEM_CURSOR_SIZEALL)
        if touch.pressed:
            self.chosen, self._grip = place, (ui.mouse[0] - point[0], ui.mouse[1] - point[1])
        ui.box(knob, theme.WARNING if place == self.chosen else theme.TEXT, theme.BACKGROUND, _HANDLE / 2)
        ui.label(knob, str(place + 1), colour=theme.BACKGROUND, bold=True, align="center")
        if not (touch.held and ui.happened(pygame.MOUSEMOTION)):
            return corners
        x, y = ui.mouse[0] - self._grip[0] - screen.x, ui.mouse[1] - self._grip[1] - screen.y
        return self._moved(corners, (x / screen.w, y / screen.h))

    def _read_keys(self, ui: Ui, corners: Corners, picture: Size) -> Corners:
        for place in range(len(corners)):
            if ui.key(str(place + 1)):
                self.chosen = place
        x, y = corners[self.chosen]
        for name, (dx, dy) in _NUDGES.items():
            if pixels := _BIG_NUDGE if ui.key(f"shift+{name}") else int(ui.key(name)):
                return self._moved(corners, (x + dx * pixels / picture[0], y + dy * pixels / picture[1]))
        return corners

    def _moved(self, corners: Corners, to: Corner) -> Corners:
        x, y = (round(min(max(share, 0.0), 1.0), 6) for share in to)
        a, b, c, d = ((x, y) if place == self.chosen else corner for place, corner in enumerate(corners))
        self.refused = not corners_are_sound((a, b, c, d))
        return corners if self.refused else (a, b, c, d)
