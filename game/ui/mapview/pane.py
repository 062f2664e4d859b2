"""A map in a rectangle of the window: panning, zooming, and what lies under the mouse."""

from dataclasses import dataclass

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.draw.camera import Camera, Pixel
from game.grid.hexes import Grid, Hex, Point
from game.ui.kit import Touch, Ui, theme
from game.words import tr

_ZOOM_STEP = 1.2  # for one notch of the wheel
_DRAG_FROM, _KEY_PAN, _MARGIN = 5, 60, 16  # design units: a click's slack, an arrow's pan, a fitted map's margin
_PAN_KEYS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}


@dataclass(frozen=True)
class Pointer:
    """The mouse over the map. `start_hex` and `start_point` are where the left button went down."""

    hex: Hex | None = None
    point: Point | None = None
    pressed: bool = False
    dragging: bool = False
    released: bool = False
    clicked: bool = False
    double: bool = False
    right_clicked: bool = False
    start_hex: Hex | None = None
    start_point: Point | None = None


@dataclass
class _Drag:
    button: int
    pans: bool
    start: tuple[int, int]
    last: tuple[int, int]
    start_hex: Hex | None
    start_point: Point
    moved: bool = False


class MapPane:
    def __init__(self, id: str = "map", one_deck: bool = False) -> None:
        self.id = id
        self._one_deck = one_deck
        self.deck = 0  # the one that shows, unless all do
        self.rect = Rect(0, 0, 1, 1)
        self.camera = Camera(Grid(1, 1), (1, 1), 1.0)
        self._fitted: Camera | None = self.camera  # while the camera is this one, it follows the pane's size
        self._margin = 0
        self._drag: _Drag | None = None

    def update(self, ui: Ui, rect: Rect, grid: Grid, left_pans: bool = True) -> Pointer:
        self._follow(ui, rect, grid)
        touch = ui.touch(self.id, self.rect, wheel=True)
        if touch.slide is not None and not ui.ctrl:
            self.pan(touch.slide[0] * ui.measures.scale, touch.slide[1] * ui.measures.scale)
        elif notches := touch.wheel + touch.pinch:
            self.zoom(_ZOOM_STEP ** max(-5, min(5, notches)), self._local(ui.mouse))
        self._read_keys(ui)
        drag = self._read_drag(ui, left_pans)
        if drag is not None and drag.pans and drag.moved:
            ui.cursor = pygame.SYSTEM_CURSOR_SIZEALL
            return Pointer()
        return self._pointer(ui, touch, drag)

    def _follow(self, ui: Ui, rect: Rect, grid: Grid) -> None:
        self.rect, self._margin = rect.clip(ui.surface.get_rect()), ui.px(_MARGIN)
        if not self.rect:
            self.rect = Rect(0, 0, 1, 1)
        if grid != self.camera.grid or (self.camera is self._fitted and self.camera.size != self.rect.size):
            self.deck = min(self.deck, max(0, len(grid.decks) - 1))
            self.camera = Camera(grid, self.rect.size, 1.0, deck=self.deck if self._one_deck and grid.decks else None)
            self.fit()
        elif self.camera.size != self.rect.size:
            self.camera = self.camera.resized(self.rect.size)

    def _read_keys(self, ui: Ui) -> None:
        for name, (dx, dy) in _PAN_KEYS.items():
            if ui.key(name):
                self.pan(dx * ui.px(_KEY_PAN), dy * ui.px(_KEY_PAN))
        if ui.key("+"):
            self.zoom(_ZOOM_STEP)
        elif ui.key("-"):
            self.zoom(1 / _ZOOM_STEP)
        elif ui.key("home"):
            self.fit()

    def _read_drag(self, ui: Ui, left_pans: bool) -> _Drag | None:
        if self._drag is not None and (not ui.listening or ui.grips.get(self._drag.button) != self.id):
            self._drag = None
        if (down := ui.happened(pygame.MOUSEBUTTONDOWN)) and ui.hot == self.id and self._drag is None:
            pans, point = left_pans or down.button != pygame.BUTTON_LEFT, self._point_under(ui.mouse)
            self._drag = _Drag(down.button, pans, ui.mouse, ui.mouse, self.hex_under(ui.mouse), point)
        drag = self._drag
        if drag is None:
            return None
        drag.moved = drag.moved or pygame.Vector2(drag.start).distance_to(ui.mouse) > ui.px(_DRAG_FROM)
        if drag.moved and drag.pans and drag.last != ui.mouse:
            self.pan(ui.mouse[0] - drag.last[0], ui.mouse[1] - drag.last[1])
            drag.last = ui.mouse
        ui.tracing = not drag.pans
        return drag

    def _pointer(self, ui: Ui, touch: Touch, drag: _Drag | None) -> Pointer:
        left = drag if drag is not None and drag.button == pygame.BUTTON_LEFT else None
        if not touch.hovered and left is None:
            return Pointer()
        still = left is not None and not left.moved
        return Pointer(
            self.hex_under(ui.mouse),
            self._point_under(ui.mouse),
            pressed=touch.pressed and left is not None,
            dragging=left is not None and left.moved and touch.held,
            released=touch.released and left is not None,
            clicked=touch.clicked and still,
            double=touch.double and still,
            right_clicked=touch.right_clicked,
            start_hex=left.start_hex if left else None,
            start_point=left.start_point if left else None,
        )

    def _local(self, pixel: Pixel) -> Pixel:
        return pixel[0] - self.rect.x, pixel[1] - self.rect.y

    def _point_under(self, pixel: Pixel) -> Point:
        """Never on a deck that does not show."""
        (x, y), (top, bottom) = self.camera.point_at(self._local(pixel)), self.camera.grid.heights(self.camera.deck)
        return x, min(max(y, top), bottom)

    def hex_under(self, pixel: Pixel) -> Hex | None:
        cell = self.camera.hex_at(self._local(pixel))
        shown = self.rect.collidepoint(pixel) and cell in self.camera.grid and self.camera.on_deck(cell)
        return cell if shown else None

    def to_screen(self, point: tuple[float, float]) -> Pixel:
        x, y = self.camera.pixel(point)
        return x + self.rect.x, y + self.rect.y

    def hex_centre(self, cell: Hex) -> Pixel:
        return self.to_screen(self.camera.grid.centre(cell))

    def fit(self) -> None:
        self.camera = self._fitted = Camera.fit(self.camera.grid, self.rect.size, self._margin, self.camera.deck)

    def show_deck(self, deck: int) -> None:
        """The same part of it, at the same zoom."""
        camera, self.deck = self.camera, deck
        if camera.deck not in (None, deck) and deck < len(camera.grid.decks):
            down = (camera.grid.bounds(deck)[1] - camera.grid.bounds(camera.deck)[1]) * camera.factors[1]
            self.camera = replace(camera, deck=deck).panned(0, -down).kept_in_sight()
            if camera is self._fitted:
                self.fit()

    def pan(self, dx: float, dy: float) -> None:
        self.camera = self.camera.panned(dx, dy).kept_in_sight()

    def zoom(self, factor: float, about: Pixel | None = None) -> None:
        self.camera = self.camera.zoomed(factor, about or (self.rect.w / 2, self.rect.h / 2)).kept_in_sight()

    def centre_on(self, cell: Hex) -> None:
        self.show_deck(self.camera.grid.deck_of(cell))
        self.camera = self.camera.centred_on(cell)

    def reveal(self, cell: Hex) -> None:
        """Bring a hex into sight, if it is not."""
        if self.camera is not self._fitted and not self.camera.shows(cell, self.camera.spacing / 2):
            self.centre_on(cell)

    def place_for_buttons(self, ui: Ui, area: Rect) -> Rect:
        return ui.cut_right(ui.cut_bottom(ui.inset(area, 10), 34), 98)

    def buttons(self, ui: Ui, strip: Rect | None = None) -> None:
        """Zoom and fit, by default in the lower right corner of the pane."""
        strip = strip or self.place_for_buttons(ui, self.rect)
        ui.panel(strip, theme.PANEL, theme.BORDER, 6)
        out, fit, closer = ui.columns(ui.inset(strip, 3), 3, 1)
        if ui.button(f"{self.id}.out", out, icon="zoom_out", style="flat", tip=tr("app.zoom_out")):
            self.zoom(1 / _ZOOM_STEP**2)
        if ui.button(f"{self.id}.fit", fit, icon="fit", style="flat", tip=tr("app.fit")):
            self.fit()
        if ui.button(f"{self.id}.in", closer, icon="zoom_in", style="flat", tip=tr("app.zoom_in")):
            self.zoom(_ZOOM_STEP**2)
