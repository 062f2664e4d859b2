"""Straightening the background picture by a click in each corner."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from PIL import Image
from pygame import Rect

from game.draw import shapes
from game.draw.camera import Pixel
from game.draw.hex_count import counted_block
from game.draw.palette import ACCENT, GOLD, INK
from game.draw.pen import surface_of
from game.draw.straightening import STAGGERS, Block, clockwise, straight_hexes, straight_sheet
from game.draw.table.projection import corners_are_sound, homography, mapped
from game.editing.backdrop import laid_under
from game.editing.transform import is_blank
from game.files.pictures import picture_size
from game.grid.hexes import Hex, Orientation
from game.model import limits
from game.model.board import Board
from game.rules.decks import with_backdrop
from game.ui.dialogs.previews import resized
from game.ui.editor.bench import Bench
from game.ui.kit import Dialog, Ui, theme
from game.words import tr

_PREVIEW_SIDE = 2000
_GRIP = 14  # how near a corner a press takes it
_LENS, _LENS_ZOOM = 132, 4
_MOST_DOTS = 6000


class StraightenDialog(Dialog):
    size = (1300, 860)

    def __init__(self, bench: Bench, image: Image.Image, on_fitted: Callable[[], object]) -> None:
        """`on_fitted` is called once the picture lies on the map's hexes."""
        self.bench, self._on_fitted = bench, on_fitted
        # With nothing drawn on it, the map can take the picture's size and orientation.
        self._free = is_blank(bench.scenario) and not bench.board.decks
        self._held: int | None = None
        self._show(image)

    def _show(self, image: Image.Image) -> None:
        self.image, self._small = image, image.reduce(math.ceil(max(image.size) / _PREVIEW_SIDE))
        self._surface = surface_of(self._small)
        self.points: list[Pixel] = []  # as shares of the picture's width and height
        self.block = Block(max(2, self.bench.grid.columns), max(2, self.bench.grid.rows), self.bench.grid.orientation)
        self.by_hexes = self._corrected = False

    def title(self) -> str:
        return tr("straighten.title")

    @property
    def _sound(self) -> bool:
        if len(self.points) < 4:
            return False
        a, b, c, d = clockwise(self.points)
        return corners_are_sound((a, b, c, d))

    def _corners(self, size: tuple[int, int]) -> list[Pixel]:
        return [(x * size[0], y * size[1]) for x, y in clockwise(self.points)]

    def draw(self, ui: Ui, rect: Rect) -> None:
        side = ui.cut_right(rect, 300, 18)
        place = self._surface.get_rect().fit(rect)
        self._follow(ui, place)
        left = 4 - len(self.points)
        state = tr("straighten.clicks_left", count=left) if left else "" if self._sound else tr("straighten.unsound")
        if self.footer(ui, side, tr("straighten.apply"), state):
            self._apply()
        row = ui.cut_bottom(side, theme.ROW)
        text = tr("straighten.pivot")
        button = ui.cut_right(row, ui.button_width(text, "rotate_right"))
        if ui.button("straighten.turn", button, text, "rotate_right", tip=tr("straighten.turn")):
            self._show(self.image.transpose(Image.Transpose.ROTATE_270))
        if ui.button("straighten.again", row, tr("editor.start_again"), "undo"):
            self._show(self.image)
        ui.cut_paragraph(side, tr("straighten.how"), 13, theme.MUTED)
        ui.cut_paragraph(
            side, state or tr("straighten.check" if self.by_hexes else "straighten.sheet_kept"), 14, theme.TEXT
        )
        if self._sound:
            self._options(ui, side)
        if ui.painting:
            self._paint(ui, place)

    def _follow(self, ui: Ui, place: Rect) -> None:
        touch = ui.touch("straighten.picture", place, cursor=pygame.SYSTEM_CURSOR_CROSSHAIR)
        x, y = (min(max((ui.mouse[k] + 0.5 - place[k]) / place.size[k], 0), 1) for k in (0, 1))
        if touch.pressed:
            gaps = [math.hypot((x - a) * place.w, (y - b) * place.h) for a, b in self.points]
            if len(gaps) < 4 and min(gaps, default=math.inf) > ui.px(_GRIP):
                self._held, self.points = len(gaps), [*self.points, (x, y)]
            else:
                self._held = gaps.index(min(gaps))
        if self._held is not None:
            self.points[self._held] = x, y
            if touch.released or not (touch.pressed or touch.held):
                self._held = None
                self._count()

    def _count(self) -> None:
        if self._sound and not self._corrected:
            ways: tuple[Orientation, ...] = ("pointy", "flat") if self._free else (self.bench.grid.orientation,)
            found = counted_block(self._small, self._corners(self._small.size), ways)
            self.block, self.by_hexes = found or self.block, found is not None

    def _options(self, ui: Ui, area: Rect) -> None:
        before, block = (self.block, self.by_hexes), self.block
        kinds = [("hexes", tr("straighten.hexes")), ("sheet", tr("straighten.sheet"))]
        kind = ui.segmented(
            "straighten.kind", ui.cut_top(area, theme.ROW), "hexes" if self.by_hexes else "sheet", kinds
        )
        self.by_hexes = kind == "hexes"
        if self.by_hexes:
            row = ui.form_row(area, tr("import.option_columns"))
            columns = ui.stepper("straighten.columns", row, block.columns, 2, limits.COLUMNS.most - 1)
            row = ui.form_row(area, tr("straighten.rows"))
            block = block._replace(
                columns=columns, rows=ui.stepper("straighten.rows", row, block.rows, 2, limits.ROWS.most - 1)
            )
            if self._free:
                ways: list[tuple[Orientation, str]] = [("pointy", tr("menu.pointy")), ("flat", tr("menu.flat"))]
                way = ui.segmented("straighten.way", ui.cut_top(area, theme.ROW), block.orientation, ways)
                block = block._replace(orientation=way)
            if any(block.shifts) and ui.button(
                "straighten.stagger", ui.cut_top(area, theme.ROW), tr("straighten.stagger")
            ):
                block = block._replace(stagger=(block.stagger + 1) % len(STAGGERS))
        self.block = block
        self._corrected |= before != (block, self.by_hexes)

    def _paint(self, ui: Ui, place: Rect) -> None:
        ui.surface.blit(resized(self._surface, place.size), place)
        points = [(place.x + x * place.w, place.y + y * place.h) for x, y in self.points]
        if self._sound:
            around = clockwise(points)
            shapes.polyline(ui.surface, GOLD, [*around, around[0]], ui.px(1.5))
            if self.by_hexes and self.block.columns * self.block.rows <= _MOST_DOTS:
                matrix = homography(self.block.corners(), around)
                for centre in map(partial(mapped, matrix), self.block.centres()):
                    if place.collidepoint(centre):
                        shapes.disc(ui.surface, INK, centre, ui.px(2.8))
                        shapes.disc(ui.surface, ACCENT, centre, ui.px(1.7))
        for point in points:
            shapes.ring(ui.surface, INK, point, ui.px(9), ui.px(4))
            shapes.ring(ui.surface, GOLD, point, ui.px(9), ui.px(2))
        if place.collidepoint(ui.mouse) and (len(points) < 4 or self._held is not None):
            self._paint_lens(ui, place)

    def _paint_lens(self, ui: Ui, place: Rect) -> None:
        """Enlarges what is under the mouse, on the side of the picture's middle."""
        lens = Rect(0, 0, ui.px(_LENS), ui.px(_LENS))
        across, down = ((1 if ui.mouse[k] < place.center[k] else -1) * lens.w * 3 // 4 for k in (0, 1))
        lens.center = ui.mouse[0] + across, ui.mouse[1] + down
        scale = self._small.width / place.w
        x, y = ((ui.mouse[k] + 0.5 - place[k]) * scale for k in (0, 1))
        reach = lens.w / 2 / _LENS_ZOOM * scale
        box = x - reach, y - reach, x + reach, y + reach
        ui.box(lens.inflate(4, 4), INK, GOLD, 0)
        ui.surface.blit(
            surface_of(self._small.transform(lens.size, Image.Transform.EXTENT, box, Image.Resampling.BILINEAR)), lens
        )
        shapes.ring(ui.surface, INK, lens.center, ui.px(7), ui.px(4))
        shapes.ring(ui.surface, GOLD, lens.center, ui.px(7), ui.px(2))

    def _apply(self) -> None:
        bench = self.bench

        def done(board: Board) -> None:
            self.close()
            bench.commit_reframed(bench.on(board))
            bench.app.toast(tr("straighten.done"), "good")
            if self.by_hexes:
                self._on_fitted()

        bench.app.work(partial(self._straightened, bench.board, bench.deck), done, title=tr("straighten.working"))

    def _straightened(self, board: Board, deck: int) -> Board:
        corners, block = self._corners(self.image.size), self.block
        if not self.by_hexes:
            picture = straight_sheet(self.image, corners)
            return laid_under(board, picture, picture_size(picture), deck)
        grid = block.grid() if self._free else board.grid
        first = Hex(block.first.column, block.first.row + grid.band(deck)[0])
        return with_backdrop(replace(board, grid=grid), straight_hexes(self.image, corners, block, grid, first), deck)
