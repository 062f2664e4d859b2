"""A deck in line and hatching, and the legend of what it holds."""

import io
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial

from reportlab.lib.utils import ImageReader

from game.draw.looks import Look, terrain_look, wall_look
from game.draw.palette import Colour, mix
from game.draw.pixels import decoded
from game.files.exporters.floor import Floor, edges_of, outline_of
from game.files.exporters.paper import symbols
from game.files.exporters.paper.pen import BLUE, GREEN, GREY, INK, PALE, RED, VIOLET, WHITE, Pen, wrapped
from game.files.exporters.paper.tiling import Box, Spot, box_of, spot_of
from game.files.exporters.paper.tracing import tracing_of
from game.grid.hexes import CORNERS, Hex, Point
from game.model.board import Backdrop, Light
from game.rules.hazards import by_kind
from game.rules.light import board_light
from game.words import capitalised, named, tr

Legend = dict[str, Callable[[], None]]  # each draws its sample at the origin

_SAMPLE_WALL = ((-0.5, 0.0), (0.5, 0.0))
_UNDER_WALLS, _WITHOUT_WALLS = 70, 170  # the darkest ink of a traced picture, of 255
_MOST_LINES = 6


class Drawing:
    """`small` is for a whole deck on one page: coarser hatching, and no names in the hexes."""

    def __init__(self, pen: Pen, floor: Floor, *, small: bool, backdrop: bool) -> None:
        self.pen, self.floor, self.small, self.with_backdrop = pen, floor, small, backdrop
        self.box = box_of(floor)
        self.legend: Legend = {}
        self._stamped: set[Hex] = set()
        self._hexagon = [self.spot(corner) for corner in CORNERS[floor.grid.orientation]]

    def spot(self, point: Point) -> Spot:
        return spot_of(self.floor.grid, point)

    def centre(self, cell: Hex) -> Spot:
        return self.spot(self.floor.grid.centre(cell))

    def draw(self) -> None:
        floor, pen = self.floor, self.pen
        if self.with_backdrop and (backdrop := floor.board.backdrop_on(floor.deck)):
            self._backdrop(backdrop)
        self._light()
        for kind, hexes in floor.terrain.items():
            self._terrain(kind, hexes)
        pen.lines(self._lines(edges_of(floor.grid, floor.hexes)), GREY, 0.014)
        self._fittings()
        if not self.small:
            # In the middle, where no wall runs.
            for cell in sorted(floor.hexes - self._stamped - {label.at for label in floor.board.labels}):
                x, y = self.centre(cell)
                pen.write((x, y - 0.03), cell.name, 0.085, mix(GREY, WHITE, 0.2), align="centre")
        self._walls()
        self._words()

    def _lines(self, lines: Iterable[Iterable[Point]]) -> list[list[Spot]]:
        return [[*map(self.spot, line)] for line in lines]

    def _hexagons(self, hexes: Iterable[Hex]) -> list[list[Spot]]:
        return self._lines(map(self.floor.grid.corners, sorted(hexes)))

    def _backdrop(self, backdrop: Backdrop) -> None:
        if backdrop.picture.absent or (image := decoded(backdrop.picture, 10**6 if self.small else 10**7)) is None:
            return
        (left, top), (right, bottom) = self.spot(backdrop.top_left), self.spot(backdrop.bottom_right)
        # Until walls are drawn over it, the picture is all that shows them.
        darkest = _UNDER_WALLS if any(self.floor.segments()) else _WITHOUT_WALLS
        file = io.BytesIO()
        tracing_of(image, (right - left, top - bottom), darkest).save(file, "JPEG", quality=88)
        with self.pen.inside(self._hexagons(self.floor.hexes)):
            self.pen.canvas.drawImage(
                ImageReader(io.BytesIO(file.getvalue())), left, bottom, right - left, top - bottom
            )

    def _light(self) -> None:
        floor = self.floor
        levels = board_light(floor.board, floor.rules)
        for light in reversed(Light):
            if hexes := [cell for cell in floor.hexes if levels[floor.grid.index(cell)] == light]:
                self._explain(named(light.word), partial(self._light_sample, light))
                if light is not Light.BRIGHT:
                    with self.pen.inside(self._hexagons(hexes)):
                        symbols.hatch(self.pen, light, self.box, 0.28 if self.small else 0.16)

    def _light_sample(self, light: Light) -> None:
        if light is not Light.BRIGHT:
            with self.pen.inside([self._hexagon]):
                symbols.hatch(self.pen, light, Box(-0.6, -0.6, 1.2, 1.2), 0.28)
        self.pen.shapes([self._hexagon], GREY, 0.02)

    def _terrain(self, kind: str, hexes: set[Hex]) -> None:
        look = terrain_look(self.floor.rules.terrain_kind(kind), self.floor.rules)
        if look.form == "solid":
            fill = mix(look.tint, WHITE, 0.8) if look.tint else PALE
            self.pen.shapes(self._hexagons(hexes), None, 0, fill)
            self._explain(named(kind), partial(self.pen.shapes, [self._hexagon], INK, 0.075, fill))
        elif look.form != "void":
            self._stamp(named(kind), hexes, partial(symbols.terrain, self.pen, look))

    def _fittings(self) -> None:
        floor, pen = self.floor, self.pen
        for kind, hexes in by_kind(floor.board.hazards, floor.rules.hazards):
            self.ring(hexes, symbols.HAZARD_INKS[kind.look])
            self._stamp(named(kind.name), hexes, partial(symbols.hazard, pen, kind.look))
        if (objective := floor.scenario.objective).kind != "eliminate":
            inner = [[(x * 0.8, y * 0.8) for x, y in self._hexagon]]
            self._stamp(tr(f"editor.goal_{objective.kind}"), objective.hexes, partial(pen.shapes, inner, GREEN, 0.035))
        for lamp in floor.board.lamps:
            name = tr("export.lamp" if lamp.on else "export.lamp_off")
            self._stamp(name, (lamp.at,), partial(symbols.lamp, pen, lamp.on))
        for lift in floor.board.lifts:
            self._stamp(named(lift.kind), lift.hexes, partial(symbols.landing, pen, lift.kind))

    def ring(self, hexes: Iterable[Hex], ink: Colour) -> None:
        if here := [cell for cell in hexes if cell in self.floor]:
            self.pen.lines(self._lines(outline_of(self.floor.grid, here)), ink, 0.028, (0.05, 0.07))

    def _stamp(self, name: str, hexes: Collection[Hex], symbol: Callable[[], None]) -> None:
        for cell in sorted(cell for cell in hexes if cell in self.floor):
            self._explain(name, symbol)
            self._stamped.add(cell)
            with self.pen.at(self.centre(cell)):
                symbol()

    def _explain(self, name: str, sample: Callable[[], None]) -> None:
        self.legend.setdefault(capitalised(name), sample)

    def _walls(self) -> None:
        floor, pen = self.floor, self.pen
        plain: dict[tuple[str, Look], list[list[Spot]]] = defaultdict(list)
        doors = []
        for wall, ends in floor.segments():
            look = wall_look(floor.rules.wall_kind(wall.kind))
            if look.form == "door":
                doors.append((wall, look, [*map(self.spot, ends)]))
            else:
                plain[wall.kind, look].append([*map(self.spot, ends)])
        # Steel last, as it frames the windows.
        for (kind, look), segments in sorted(plain.items(), key=lambda each: each[0][1].form == "steel"):
            symbols.walls(pen, look, segments)
            self._explain(named(kind), partial(symbols.walls, pen, look, [_SAMPLE_WALL]))
        for wall, look, spots in doors:
            states = {"open": wall.id in floor.board.open_doors, "locked": wall.locked, "secret": wall.secret}
            symbols.door(pen, look, spots, *states.values())
            name = " ".join((named(wall.kind), *(tr(f"export.door_{state}") for state in states if states[state])))
            self._explain(name, partial(symbols.door, pen, look, _SAMPLE_WALL, *states.values()))

    def _words(self) -> None:
        floor = self.floor
        for lift in floor.board.lifts:
            for cell in (cell for cell in lift.hexes if cell in floor):
                (x, y), others = self.centre(cell), " · ".join(other.name for other in lift.hexes if other != cell)
                spot, size = ((x, y - 0.52), 0.26) if self.small else ((x, y - 0.37), 0.12)
                self.pen.write(spot, others, size, RED if lift.locked else BLUE, bold=True, align="centre", halo=True)
        for label in floor.board.labels:
            text = named(label.text)
            if label.at not in floor or (label.secret and self.small):
                continue
            if label.secret:
                self._paint(label.at, text, 0.13, VIOLET)
            elif len(text) <= 22:
                self._paint(label.at, text.upper(), 0.36 if self.small else 0.26, GREY)
            else:
                self._paint(label.at, text, 0.26 if self.small else 0.17, GREY)

    def _paint(self, cell: Hex, text: str, size: float, ink: Colour) -> None:
        (x, y), lines = self.centre(cell), wrapped(text, size, size * 14, True)
        lines = lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], lines[_MOST_LINES - 1] + "…"]
        for number, line in enumerate(lines):
            spot = x, y + size * (1.2 * ((len(lines) - 1) / 2 - number) - 0.36)
            self.pen.write(spot, line, size, ink, bold=True, align="centre", room=size * 16, halo=True)
