"""Distance and cover between any two hexes."""

from itertools import pairwise

from game.draw.palette import GOLD
from game.grid.hexes import Hex
from game.rules.attack import bodies_of
from game.rules.cover import Trace, trace
from game.rules.hazards import haze_of
from game.space.layout import layout_of
from game.ui.fight.desk import Desk
from game.ui.fight.overlays import paint_line
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool
from game.words import named, tr


class Ruler(Tool):
    """Click two hexes, or drag from one to the other. With Shift, a hex is a waypoint and the measure goes on."""

    drags = True

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.stops: list[Hex] = []  # the start, then the waypoints
        self.end: Hex | None = None
        self.fixed = True

    @property
    def legs(self) -> list[tuple[Hex, Hex]]:
        return [(a, b) for a, b in pairwise([*self.stops, self.end] if self.end else []) if a != b]

    def hint(self) -> str:
        return tr("handouts.ruler_more", reading=self.reading()) if self.legs else tr("handouts.ruler_hint")

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if len(self.stops) > 1 and ui.key("backspace"):
            self.stops.pop()
        if pointer.hex is None:
            return
        if pointer.pressed and self.fixed:
            self.stops = [*self.stops, self.end] if ui.shift and self.end else [pointer.hex]
            self.fixed = False
        if not self.fixed:
            self.end = pointer.hex
            if (pointer.released or pointer.clicked) and self.legs:
                self.fixed = not ui.shift
                if ui.shift and self.end != self.stops[-1]:
                    self.stops.append(self.end)

    def _lengths(self) -> list[int]:
        return [self.desk.grid.distance(*leg) for leg in self.legs]

    def reading(self) -> str:
        legs, lengths = self.legs, self._lengths()
        start, end = legs[0][0].name, legs[-1][1].name
        if len(legs) > 1:
            return tr(
                "handouts.ruler_legs", start=start, end=end, legs=" + ".join(map(str, lengths)), total=sum(lengths)
            )
        cover = named(self._trace(*legs[0]).cover.word)
        return tr("play.ruler_reading", start=start, end=end, distance=lengths[0], cover=cover)

    def _trace(self, start: Hex, end: Hex) -> Trace:
        fight = self.desk.play.view.fight
        grid = fight.board.grid
        between = (token for token in fight.tokens if {start, end}.isdisjoint(token.hexes(grid)))
        bodies, haze = bodies_of(grid, fight.rules, between), haze_of(fight.board, fight.rules, fight.token_at(start))
        return trace(layout_of(fight.board, fight.rules), start, end, bodies, haze=haze)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        legs, lengths = self.legs, self._lengths()
        for cell in {*self.stops, *(end for _, end in legs)}:
            marks.outline({cell}, GOLD)
        if len(legs) == 1:
            marks.tag_above(legs[0][1], self.reading())
            paint_line(marks, self.desk.play.view, *legs[0], self._trace(*legs[0]))
        elif legs:
            marks.tag_above(legs[-1][1], tr("handouts.ruler_total", total=sum(lengths)))
            for leg, length in zip(legs, lengths, strict=True):
                a, b = map(marks.camera.centre, leg)
                marks.line(a, b, GOLD)
                marks.tag(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2), str(length), GOLD)
