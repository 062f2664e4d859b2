"""Painting hexes by brush, block or fill: terrain, light, and the objective's zone."""

from functools import partial
from typing import Literal

from msgspec.structs import replace
from pygame import Rect

from game.draw.palette import DANGER, WHITE
from game.draw.swatches import Swatch, light_swatch, terrain_swatch
from game.editing.hull import outside, space_around
from game.editing.painting import block, flood, stroke, with_light
from game.editing.things import sides_of
from game.grid.hexes import Hex, Point
from game.model import limits
from game.model.board import Board, Light
from game.model.scenario import Objective, Scenario
from game.rules.board_edits import with_terrain
from game.rules.hazards import painted
from game.space.geometry import hex_at
from game.ui.editor.bench import Bench
from game.ui.editor.goal_form import goal_form
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui, theme
from game.ui.mapview.hazards import hazard_swatches, what_it_does
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.widgets import light_options, palette, remark, section
from game.words import capitalised, named, tr

Way = Literal["brush", "block", "fill"]

_WAY_KEYS: dict[Way, str] = {"brush": "b", "block": "k", "fill": "f"}
_LARGEST_BRUSH = 6
_MOST_FILLED_ON_HOVER = 5_000  # hexes of the map


class _Painting(EditorTool):
    way: Way = "brush"
    stops_at_terrain = False

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.size = 1
        self._stroke: set[Hex] = set()
        self._last: Point | None = None
        self._filled: tuple[Board, Hex, frozenset[Hex]] | None = None

    def painted(self, hexes: frozenset[Hex], erasing: bool) -> Scenario:
        raise NotImplementedError

    def hint(self) -> str:
        return tr(f"editor.hint_{self.way}")

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.start_point is None or pointer.point is None:
            self.cancel()
        elif self.way == "brush":
            self._stroke |= stroke(
                self.bench.board.grid, self._last or pointer.start_point, pointer.point, self.size - 1
            )
            self._last = pointer.point
        super().follow(ui, pointer)

    def cancel(self) -> bool:
        self._stroke, self._last = set(), None
        return False

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        hexes = self._taken(pointer) if pointer.start_point is not None else None
        return self.painted(hexes, ui.shift) if hexes else None

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        grid, colour = self.bench.board.grid, DANGER if ui.shift else WHITE
        if pointer.point is None:
            return
        if self.way == "brush":
            hexes = frozenset(stroke(grid, pointer.point, pointer.point, self.size - 1))
        elif self.way == "fill" and grid.size > _MOST_FILLED_ON_HOVER:
            hexes = frozenset([pointer.hex] if pointer.hex else [])
        else:
            hexes = self._taken(pointer)
        if pointer.start_point is None:
            marks.fill(hexes, colour, 40)
        marks.outline(hexes, colour, 0.7)

    def _taken(self, pointer: Pointer) -> frozenset[Hex]:
        grid = self.bench.board.grid
        if pointer.point is None or self.way == "brush":
            return frozenset(self._stroke)
        first = hex_at(grid, pointer.start_point or pointer.point)
        if self.way == "block":
            return frozenset(block(grid, first, hex_at(grid, pointer.point)))
        board = self.bench.board
        if self._filled is None or self._filled[0] is not board or self._filled[1] != first:
            self._filled = (
                board,
                first,
                frozenset(flood(board, self.bench.rules, first, same_terrain=self.stops_at_terrain)),
            )
        return self._filled[2]

    def _ways(self, ui: Ui, area: Rect) -> None:
        icons = {"brush": "edit", "block": "stop", "fill": "bucket"}
        for (way, key), place in zip(_WAY_KEYS.items(), ui.columns(ui.cut_top(area, 48), 3, 4), strict=True):
            text, chosen = tr(f"editor.way_{way}"), way == self.way
            if ui.button(f"paint.{way}", place, text, icons[way], key, selected=chosen, stacked=True):
                self.way = way
        if self.way == "brush":
            self.size = ui.stepper(
                "paint.size", ui.form_row(area, tr("editor.brush_size"), 130), self.size, 1, _LARGEST_BRUSH
            )


class TerrainTool(_Painting):
    id, icon, key = "terrain", "box", "t"
    stops_at_terrain = True

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.kind: str | None = next((kind.name for kind in bench.rules.terrain if kind.cover), None)

    def options(self, ui: Ui, area: Rect) -> None:
        rules = self.bench.rules
        self._ways(ui, area)
        section(ui, area, tr("editor.terrain_kind"))
        swatches: list[Swatch[str | None]] = [
            Swatch(kind.name, kind.name, capitalised(named(kind.name)), partial(terrain_swatch, rules, kind.name))
            for kind in rules.terrain
        ]
        swatches.append(Swatch("floor", None, tr("editor.bare_floor"), partial(light_swatch, Light.BRIGHT)))
        self.kind = palette(ui, area, self.id, self.kind, swatches)
        row, tip = ui.cut_top(area, theme.ROW), tr("editor.void_outside_tip")
        if ui.button("terrain.outside", row, tr("editor.void_outside"), "bucket", tip=tip):
            self._void_outside(ui)

    def _void_outside(self, ui: Ui) -> None:
        bench = self.bench
        if len(outside(bench.board, bench.rules)) == bench.board.grid.size:
            ui.toast(tr("editor.nothing_enclosed"), "warning")
            return
        hexes, spared = space_around(bench.scenario, bench.rules)
        bench.commit(bench.on(with_terrain(bench.board, hexes, "void")))
        if spared is not None:
            ui.toast(tr("editor.hull_open", hex=spared.name), "warning")

    def painted(self, hexes: frozenset[Hex], erasing: bool) -> Scenario:
        return self.bench.on(with_terrain(self.bench.board, hexes, None if erasing else self.kind))


class HazardTool(_Painting):
    id, icon, key = "hazard", "flame", "u"
    rounds, endless = 3, True

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.kind: str | None = next((kind.name for kind in bench.rules.hazards), None)

    def options(self, ui: Ui, area: Rect) -> None:
        self._ways(ui, area)
        section(ui, area, tr("hazards.kind"))
        self.kind = palette(ui, area, self.id, self.kind, hazard_swatches(self.bench.rules))
        if kind := self.bench.rules.hazard_kind(self.kind or ""):
            row = ui.cut_top(area, theme.ROW)
            self.endless = ui.toggle("hazard_length.endless", row, tr("rulings.until_cleared"), self.endless)
            if not self.endless:
                row = ui.form_row(area, tr("hazards.rounds"), 130)
                self.rounds = ui.stepper("hazard_length.rounds", row, self.rounds, 1, limits.ROUNDS.most)
            remark(ui, area, what_it_does(kind))

    def painted(self, hexes: frozenset[Hex], erasing: bool) -> Scenario:
        kind, rounds = None if erasing else self.kind, None if self.endless else self.rounds
        return self.bench.on(painted(self.bench.board, hexes, kind, rounds))


class LightTool(_Painting):
    id, icon, key = "light", "shade", "z"
    way: Way = "fill"
    light: Light | None = Light.DARK

    def options(self, ui: Ui, area: Rect) -> None:
        own = self.bench.light
        self._ways(ui, area)
        section(ui, area, tr("editor.light_zone"))
        swatches: list[Swatch[Light | None]] = [
            Swatch(light.word, light, text, partial(light_swatch, light)) for light, text in light_options()
        ]
        swatches.append(Swatch("none", None, tr("editor.no_zone"), partial(light_swatch, own)))
        self.light = palette(ui, area, self.id, self.light, swatches)
        section(ui, area, tr("editor.light_elsewhere"))
        light = ui.dropdown("light.map", ui.cut_top(area, theme.ROW), own, light_options())
        if light != own:
            self.bench.commit_light(light)

    def painted(self, hexes: frozenset[Hex], erasing: bool) -> Scenario:
        return self.bench.on(
            with_light(self.bench.board, hexes, None if erasing else self.light, apart=self.way == "fill")
        )


class GoalTool(_Painting):
    id, icon, key = "goal", "flag", "o"

    def hint(self) -> str:
        return tr("editor.hint_goal")

    def options(self, ui: Ui, area: Rect) -> None:
        section(ui, area, tr("editor.victory"))
        changed = goal_form(ui, area, self.bench.scenario, 104)
        if changed != self.bench.scenario:
            same_kind = changed.objective.kind == self.bench.scenario.objective.kind
            self.bench.commit(changed, topic="goal" if same_kind else None)
        section(ui, area, tr("editor.goal_zone"))
        self._ways(ui, area)

    def painted(self, hexes: frozenset[Hex], erasing: bool) -> Scenario:
        scenario = self.bench.scenario
        goal = scenario.objective
        if goal.kind == "eliminate":
            if erasing:
                return scenario
            goal = Objective("reach", scenario.players or next(iter(sides_of(scenario)), ""))
        return replace(scenario, objective=replace(goal, hexes=goal.hexes - hexes if erasing else goal.hexes | hexes))
