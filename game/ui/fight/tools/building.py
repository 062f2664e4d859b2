"""The tools that change the board in the middle of play."""

from functools import partial
from itertools import pairwise

from pygame import Rect

from game.draw.palette import DANGER, SECRET
from game.draw.swatches import Swatch, terrain_swatch
from game.editing.openings import opening_at
from game.editing.painting import stroke
from game.editing.snapping import Snap, snap, squared
from game.editing.walls import WallStyle
from game.engine.commands import AddWall, Command, RemoveWall, SetTerrain
from game.grid.hexes import Hex, Point
from game.model.board import Wall
from game.model.fight import Fight
from game.space.geometry import Segment, segments_near
from game.space.layout import layout_of
from game.ui.fight.desk import Desk
from game.ui.fight.tools import bar
from game.ui.fight.tools.base import RulingTool
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import tag_beside, trace_lattice, trace_lost_hexes, trace_segments, trace_snap
from game.ui.mapview.widgets import wall_swatches
from game.words import capitalised, named, tr

_SNAP_REACH = 10  # design units
_WALL_GRIP = 0.25  # where neighbouring centres are 1 apart


def wall_near(fight: Fight, point: Point | None) -> tuple[Wall, Segment] | None:
    near = segments_near(fight.board.grid, fight.board.walls, point, _WALL_GRIP) if point else []
    return near[0] if near else None


def removal_of(wall: Wall, segment: Segment, breach: Segment | None = None) -> RemoveWall:
    return RemoveWall(wall.id, list(pairwise(wall.points)).index(segment), breach)


def breach_in(
    fight: Fight, wall: Wall, segment: Segment, point: Point, dragged_to: Point | None = None
) -> Segment | None:
    """A gap that can be walked through. None if the whole segment goes: a door's does, and a short wall's."""
    if any(kind.opens and kind.name == wall.kind for kind in fight.rules.walls):
        return None
    ends = opening_at(fight.board, fight.rules, segment, point, dragged_to).ends
    return None if ends == segment else ends


def terrain_name(fight: Fight, cell: Hex | None) -> str | None:
    kind = layout_of(fight.board, fight.rules).terrain_at(cell) if cell else None
    return kind.name if kind else None


class Builder(RulingTool):
    """A wall, by a drag or by a click at each end."""

    drags = True

    def __init__(self, desk: Desk, kind: str | None = None) -> None:
        super().__init__(desk)
        self.style = WallStyle(kind or self.play.fight.rules.walls[0].name)
        self.start: Point | None = None

    def hint(self) -> str:
        return tr("rulings.hint_wall_end" if self.start else "rulings.hint_wall")

    def options(self, ui: Ui, area: Rect) -> None:
        choose = partial(setattr, self, "style")
        bar.palette(ui, area, "gm.wall", self.style, wall_swatches(self.play.fight.rules), choose)

    def _snap(self, ui: Ui, point: Point) -> Snap:
        board, reach = self.play.fight.board, ui.px(_SNAP_REACH) / self.desk.pane.camera.spacing
        spot = squared(board.grid, self.start, point) if ui.shift and self.start else point
        return snap(board, spot, reach, "free" if ui.ctrl else "grid", start=self.start)

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.point is None:
            return
        if pointer.pressed and self.start is None:
            self.start = self._snap(ui, pointer.point).point
        elif pointer.released and self.start and (end := self._snap(ui, pointer.point).point) != self.start:
            start, self.start = self.start, None
            self.play.submit(AddWall(self.style.kind, (start, end)))

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        point = pointer.point
        if point is None:
            return
        end = self._snap(ui, point)
        trace_lattice(marks, point)
        if self.start:
            trace_segments(marks, [(self.start, end.point)], SECRET)
            trace_lost_hexes(marks, [(self.start, end.point)])
            trace_snap(marks, Snap(self.start, "grid"))
        trace_snap(marks, end)


class Brush(RulingTool):
    """Paints hexes. A whole stroke is one ruling."""

    drags = True
    size = 1

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.stroke: set[Hex] = set()
        self._last: Point | None = None

    def ruling(self, hexes: frozenset[Hex]) -> Command | None:
        """None if it would change nothing."""
        raise NotImplementedError

    def hint(self) -> str:
        return tr("rulings.hint_terrain")

    def _under(self, start: Point | None, end: Point | None) -> set[Hex]:
        return stroke(self.play.fight.board.grid, start or end, end, self.size - 1) if end else set()

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.start_point is None:
            self.stroke, self._last = set(), None
        else:
            self.stroke |= self._under(self._last or pointer.start_point, pointer.point)
            self._last = pointer.point
        if pointer.released:
            hexes, self.stroke, self._last = frozenset(self.stroke), set(), None
            if hexes and (command := self.ruling(hexes)):
                self.play.submit(command)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        hexes = self.stroke | self._under(None, pointer.point)
        marks.fill(hexes, SECRET, 90)
        marks.outline(hexes, SECRET)


class Filler(Brush):
    """Terrain."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        kinds = [kind.name for kind in self.play.fight.rules.terrain]
        self.kind = "crate" if "crate" in kinds else next(iter(kinds), "")

    def options(self, ui: Ui, area: Rect) -> None:
        rules = self.play.fight.rules
        swatches = [
            Swatch(kind.name, kind.name, capitalised(named(kind.name)), partial(terrain_swatch, rules, kind.name))
            for kind in rules.terrain
        ]
        if swatches:
            bar.palette(ui, area, "gm.terrain", self.kind, swatches, partial(setattr, self, "kind"))

    def ruling(self, hexes: frozenset[Hex]) -> Command | None:
        changed = frozenset(cell for cell in hexes if terrain_name(self.play.fight, cell) != self.kind)
        return SetTerrain(changed, self.kind) if changed else None


class Wrecker(RulingTool):
    """Breaches the wall under the mouse, as far as a drag goes, or else takes away the terrain."""

    drags = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._grip: Point | None = None

    def hint(self) -> str:
        return tr("rulings.hint_erase")

    def _cut(self, ui: Ui) -> tuple[Wall, Segment, Segment | None] | None:
        fight, point = self.play.fight, self.desk.pointer.point
        start = self._grip or point
        if start is None or point is None or not (found := wall_near(fight, start)):
            return None
        return *found, None if ui.shift else breach_in(fight, *found, start, point)

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.pressed:
            self._grip = pointer.point
        if pointer.released and self._grip:
            if cut := self._cut(ui):
                self.play.submit(removal_of(*cut))
            elif pointer.hex and terrain_name(self.play.fight, pointer.hex):
                self.play.submit(SetTerrain(frozenset({pointer.hex}), None))
        if pointer.released or pointer.start_point is None:
            self._grip = None

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        cell, point = pointer.hex, pointer.point
        if point and (cut := self._cut(ui)):
            wall, segment, breach = cut
            trace_segments(marks, [breach or segment], DANGER)
            text = tr("rulings.breach" if breach else "rulings.take_away", what=named(wall.kind))
            tag_beside(marks, point, text, DANGER)
        elif point and cell and (kind := terrain_name(self.play.fight, cell)):
            marks.fill({cell}, DANGER, 90)
            marks.outline({cell}, DANGER)
            tag_beside(marks, point, tr("rulings.take_away", what=named(kind)), DANGER)
