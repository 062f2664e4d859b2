"""Sight and cover from the hex under the mouse, while a key is held."""

from functools import lru_cache

import numpy as np
from pygame import Rect

from game.draw import palette
from game.draw.text import draw_text
from game.grid.hexes import Hex
from game.model.board import Board
from game.model.ruleset import Cover, Ruleset
from game.rules.cover_sweep import cover_from
from game.rules.hazards import haze_of
from game.space.layout import layout_of
from game.ui.editor.bench import Bench
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.plugin import Plugin
from game.words import named, signed, tr

KEY = "v"
_TINTS = {
    Cover.NONE: (palette.ACCENT, 70),
    Cover.PARTIAL: (palette.GOLD, 120),
    Cover.HINDERING: (palette.DANGER, 130),
    Cover.BLOCKED: (palette.SPACE, 165),
}
_SMALLEST_NUMBERED = 22  # pixels between centres


def hexes_by_cover(board: Board, rules: Ruleset, source: Hex) -> dict[Cover, list[Hex]]:
    layout = layout_of(board, rules)
    covers = cover_from(layout, source, haze_of(board, rules))
    places = {cover: np.flatnonzero((covers == cover) & layout.floor).tolist() for cover in Cover}
    return {cover: [board.grid.at_index(place) for place in found] for cover, found in places.items()}


class SightOverlay(Plugin):
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self._hexes_by_cover = lru_cache(maxsize=1)(hexes_by_cover)
        self.pinned = False
        self.shown = False
        self.source: Hex | None = None

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        text = tr("editor.sight")
        place = ui.cut_right(rect, ui.button_width(text, "eye"))
        if ui.button("editor.sight", place, text, "eye", selected=self.shown, tip=tr("editor.sight_tip")):
            self.pinned = not self.pinned

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        if self.pinned and (pointer.released or ui.key("escape")):
            self.pinned = False
            return True
        self.shown = self.pinned or ui.held(KEY)
        self.source = pointer.hex if self.shown else None
        return self.shown

    def paint_under(self, marks: Marks) -> None:
        if self.source is None:
            return
        camera = marks.camera
        for cover, hexes in self._hexes_by_cover(self.bench.board, self.bench.rules, self.source).items():
            marks.fill(hexes, *_TINTS[cover])
            if (number := self._number(cover)) and camera.spacing >= _SMALLEST_NUMBERED:
                size = round(camera.spacing * 0.36)
                for cell in filter(camera.shows, hexes):
                    at = camera.centre(cell)
                    draw_text(marks.surface, number, at, size, anchor="center", bold=True, outline=palette.INK)
        marks.ring(self.source, palette.WHITE, 0.4)
        marks.dot(camera.centre(self.source), palette.WHITE)

    def panel(self, ui: Ui, rect: Rect) -> None:
        if not self.shown:
            return
        texts = {cover: f"{named(cover.word)} {self._number(cover)}".strip() for cover in Cover}
        widths = {cover: ui.units(ui.text_width(text, theme.SMALL)) + 34 for cover, text in texts.items()}
        legend = ui.cut_left(ui.cut_bottom(rect, 34), sum(widths.values()) + 12)
        ui.box(legend, radius=6)
        legend = ui.inset(legend, 10, 0)
        for cover, text in texts.items():
            entry = ui.cut_left(legend, widths[cover], 0)
            ui.box(ui.centred(ui.cut_left(entry, 14, 6), 14, 14), _TINTS[cover][0], theme.BORDER, 3)
            ui.label(entry, text, theme.SMALL)

    def controls(self) -> list[tuple[str, str]]:
        return [(KEY, tr("editor.sight_help"))]

    def _number(self, cover: Cover) -> str:
        modifiers = self.bench.rules.modifiers
        value = {Cover.PARTIAL: modifiers.partial_cover, Cover.HINDERING: modifiers.hindering_cover}.get(cover)
        return signed(value) if value else ""
