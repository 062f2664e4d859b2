"""Choosing a background picture, and fitting it to the grid."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from PIL import Image
from pygame import Rect

from game.draw import shapes
from game.draw.palette import ACCENT, GOLD, INK
from game.draw.pixels import decoded
from game.editing.backdrop import Pin, fitted, hexes_under, laid_under, misfit, next_pin, slid_picture
from game.editing.transform import reframed
from game.files.converting import PICTURE_SUFFIXES
from game.files.pictures import picture_size
from game.grid.hexes import Grid, Hex, Point
from game.model.board import Backdrop, Light
from game.model.message import HexfireError, msg
from game.model.picture import Picture
from game.model.scenario import Scenario
from game.rules.decks import with_backdrop, with_own_light
from game.space.geometry import along
from game.ui.dialogs.chooser import FileChooser
from game.ui.dialogs.pages import take_picture
from game.ui.editor.bench import Bench
from game.ui.editor.picture_sizes import SizesDialog
from game.ui.editor.straighten import StraightenDialog
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import trace_box
from game.ui.mapview.widgets import remark, section
from game.words import say, tr

_SMALLEST_DOTTED = 9  # pixels between centres
_CROOKED = 0.2  # hexes: more than a careless click would miss by


class PictureTool(EditorTool):
    id, icon, key = "picture", "picture", "i"
    _pins: tuple[Pin, ...] = ()
    _pinned: Backdrop | None = None

    def __init__(self, bench: Bench, on_fitted: Callable[[], object]) -> None:
        super().__init__(bench)
        self._on_fitted = on_fitted

    @property
    def pins(self) -> list[Pin]:
        """They hold only while the picture is where they put it."""
        return list(self._pins) if self.bench.backdrop == self._pinned else []

    def hint(self) -> str:
        if self.bench.backdrop is None:
            return tr("editor.hint_no_picture")
        return tr(f"editor.hint_pin_{min(len(self.pins), 2)}")

    def lay(self, path: Path) -> None:
        take_picture(self.bench.app, path, self._lay_under)

    def _lay_under(self, picture: Picture) -> None:
        self.bench.commit(self.bench.on(laid_under(self.bench.board, picture, picture_size(picture), self.bench.deck)))

    def options(self, ui: Ui, area: Rect) -> None:
        app, backdrop = self.bench.app, self.bench.backdrop
        row = ui.cut_top(area, theme.ROW)
        if backdrop and ui.button(
            "picture.remove", ui.cut_right(row, 32, 4), icon="delete", tip=tr("editor.no_picture")
        ):
            self.bench.commit(self._with(None))
        if ui.button("picture.choose", row, tr("editor.choose_picture"), "folder"):
            app.open(FileChooser(app, tr("editor.background"), self.lay, suffixes=PICTURE_SUFFIXES))
        if backdrop is None:
            remark(ui, area, tr("editor.picture_is"))
            return
        why_not = tr("files.absent_picture", name=backdrop.picture.name) if backdrop.picture.absent else ""
        if ui.button(
            "picture.straighten", ui.cut_top(area, theme.ROW), tr("straighten.button"), "grid", why_not=why_not
        ):
            app.work(partial(decoded, backdrop.picture), self._straighten, title=tr("straighten.title"))
        self._steps(ui, area)
        section(ui, area, tr("editor.or_else"))
        if ui.button("picture.sizes", ui.cut_top(area, theme.ROW), tr("editor.type_sizes"), "ruler", why_not=why_not):
            app.open(SizesDialog(self.bench, backdrop))
        if self.bench.board.decks:
            return
        section(ui, area, tr("editor.then"))
        if ui.button("picture.frame", ui.cut_top(area, theme.ROW), tr("editor.frame_picture"), "fit"):
            self._frame(backdrop)

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        backdrop, start, point = self.bench.backdrop, pointer.start_point, pointer.point
        if backdrop is None or start is None or point is None or not (pointer.dragging or pointer.released):
            return None
        return self._with(slid_picture(backdrop, (point[0] - start[0], point[1] - start[1])))

    def as_shown(self, scenario: Scenario) -> Scenario:
        """Void and darkness would hide the hex centres that are to be clicked."""
        board = scenario.board
        bare = with_own_light(replace(board, terrain=(), zones=()), Light.BRIGHT)
        return replace(scenario, board=bare) if self.bench.backdrop else scenario

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        backdrop = self.bench.backdrop
        if pointer.clicked and pointer.point is not None and backdrop is not None:
            self._pin(ui, backdrop, pointer.point)
        else:
            super().follow(ui, pointer)

    def cancel(self) -> bool:
        begun, self._pins = bool(self.pins), ()
        return begun

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        backdrop, camera = self.bench.backdrop, marks.camera
        if backdrop is None:
            return
        if pointer.point is not None:
            ui.cursor = pygame.SYSTEM_CURSOR_CROSSHAIR
        if camera.spacing >= _SMALLEST_DOTTED:
            columns, rows = camera.window()
            for cell in (Hex(column, row) for row in rows for column in columns):
                shapes.disc(marks.surface, INK, camera.centre(cell), 2.8 * marks.scale)
                shapes.disc(marks.surface, ACCENT, camera.centre(cell), 1.7 * marks.scale)
        if not pointer.dragging:
            trace_box(marks, backdrop.top_left, backdrop.bottom_right)
            for number, pin in enumerate(self.pins, 1):
                diagonal = backdrop.top_left, backdrop.bottom_right
                x, y = camera.pixel((along(diagonal, pin.place[0])[0], along(diagonal, pin.place[1])[1]))
                marks.dot((x, y), GOLD)
                marks.tag((x, y), str(number), GOLD, "above", clear=8 * marks.scale)

    def _straighten(self, image: Image.Image | None) -> None:
        if image is None:
            raise HexfireError(msg("files.damaged_picture"))
        self.bench.app.open(StraightenDialog(self.bench, image, self._on_fitted))

    def _steps(self, ui: Ui, area: Rect) -> None:
        section(ui, area, tr("editor.fit_by_clicks"))
        for step in range(3):
            now, words = step == min(len(self.pins), 2), area.copy()
            ui.keycap(ui.cut_top(ui.cut_left(words, 18, 6), 18), str(step + 1), theme.ACCENT if now else theme.FAINT)
            height = ui.paragraph(words, tr(f"editor.hint_pin_{step}"), theme.SMALL, theme.TEXT if now else theme.MUTED)
            ui.cut_top(area, ui.units(height), 6)
        if self.pins and ui.button("picture.again", ui.cut_top(area, theme.ROW), tr("editor.start_again"), "refresh"):
            self.cancel()

    def _with(self, backdrop: Backdrop | None) -> Scenario:
        return self.bench.on(with_backdrop(self.bench.board, backdrop, self.bench.deck))

    def _pin(self, ui: Ui, backdrop: Backdrop, point: Point) -> None:
        bench, grid = self.bench, self.bench.board.grid
        pins = [*self.pins, next_pin(grid, backdrop, self.pins, point)]
        try:
            fit = fitted(grid, backdrop, pins)
        except HexfireError as error:
            ui.toast(tr("editor.hint_pin_1") if len(pins) == 2 else say(error.message), "warning")
            return
        bench.commit(self._with(fit))
        if bench.backdrop == fit:
            self._pins, self._pinned = tuple(pins), fit
            if len(pins) > 3 and misfit(grid, fit, pins) > _CROOKED:
                ui.toast(tr("straighten.crooked"), "warning")
            if len(pins) == 2:
                # The picture has just changed size: zoom against that, so that it seems to stay put.
                before, after = (b.bottom_right[0] - b.top_left[0] for b in (backdrop, fit))
                bench.pane.zoom(before / after, bench.pane.camera.centre(pins[0].cell))

    def _frame(self, backdrop: Backdrop) -> None:
        old = self.bench.board.grid
        first, last = hexes_under(old, backdrop)
        grid = Grid(last.column - first.column + 1, last.row - first.row + 1, old.orientation)
        # The pins come along: a picture that has outgrown the map shows its far hexes only now.
        pins = [Pin(place, Hex(cell.column - first.column, cell.row - first.row)) for place, cell in self.pins]
        self.bench.commit_reframed(reframed(self.bench.scenario, first, grid))
        if self.bench.board.grid == grid:
            self._pins, self._pinned = tuple(pins), self.bench.backdrop
