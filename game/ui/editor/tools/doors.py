"""Cutting doors, windows and gaps into walls."""

from functools import lru_cache, partial

from pygame import Rect

from game.draw.palette import ACCENT, GOOD, WARNING
from game.draw.swatches import Swatch, light_swatch, wall_swatch
from game.editing.openings import Opening, opening_at, with_opening
from game.editing.walls import WallStyle
from game.model.board import Light
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.space.geometry import segments_near
from game.ui.editor.bench import Bench
from game.ui.editor.tools.base import EditorTool
from game.ui.kit import Ui, theme
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.traces import tag_beside, trace_handle
from game.ui.mapview.widgets import palette, section
from game.words import capitalised, named, tr

_LEAST_REACH = 0.5  # hexes


def _swatches(rules: Ruleset) -> list[Swatch[WallStyle | None]]:
    swatches: list[Swatch[WallStyle | None]] = []
    for kind in rules.walls:
        name, text, picture = kind.name, capitalised(named(kind.name)), partial(wall_swatch, rules, kind.name)
        if kind.opens or not kind.blocks_sight:
            swatches.append(Swatch(name, WallStyle(name), text, picture))
        if kind.opens:
            locked, secret = tr("editor.locked_kind", kind=text), tr("editor.secret_kind", kind=text)
            swatches.append(
                Swatch(f"locked-{name}", WallStyle(name, locked=True), locked, partial(picture, locked=True))
            )
            swatches.append(
                Swatch(f"secret-{name}", WallStyle(name, secret=True), secret, partial(picture, secret=True))
            )
    return [*swatches, Swatch("gap", None, tr("editor.gap"), partial(light_swatch, Light.BRIGHT))]


class DoorTool(EditorTool):
    id, icon, key = "door", "door", "d"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._opening_at = lru_cache(maxsize=1)(opening_at)
        self.style = _swatches(bench.rules)[0].value
        self.starts_open = False

    def options(self, ui: Ui, area: Rect) -> None:
        section(ui, area, tr("editor.opening"))
        self.style = palette(ui, area, self.id, self.style, _swatches(self.bench.rules))
        if self._may_be_open:
            row = ui.cut_top(area, theme.ROW)
            self.starts_open = ui.toggle("door.open", row, tr("editor.starts_open"), self.starts_open)

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        if (opening := self._opening(ui, pointer)) is None:
            return None
        style = self.style and self.style._replace(open=self.starts_open and self._may_be_open)
        return self.bench.on(with_opening(self.bench.board, opening, style))

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.clicked and self._opening(ui, pointer) is None:
            ui.toast(tr("editor.click_a_wall"))
        super().follow(ui, pointer)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if (opening := self._opening(ui, pointer)) is None:
            return
        for end in opening.ends:
            trace_handle(marks, end, ACCENT)
        kind = self.style and self.bench.rules.wall_kind(self.style.kind)
        if kind is None or kind.opens or not kind.blocks_walking:
            marks.outline({cell for step in opening.steps for cell in step}, GOOD, 0.6)
            if not opening.steps:
                tag_beside(marks, opening.ends[1], tr("editor.leads_nowhere"), WARNING)

    @property
    def _may_be_open(self) -> bool:
        style = self.style
        return style is not None and self.bench.rules.wall_kind(style.kind).opens and style == WallStyle(style.kind)

    def _opening(self, ui: Ui, pointer: Pointer) -> Opening | None:
        board, rules, spot = self.bench.board, self.bench.rules, pointer.start_point or pointer.point
        if spot is None:
            return None
        near = segments_near(board.grid, board.walls, spot, max(_LEAST_REACH, self.bench.reach(ui)))
        if not near:
            return None
        wall, segment = near[0]
        opening = self._opening_at(board, rules, segment, spot, pointer.point)
        # A door that is there is changed whole, however wide.
        return opening._replace(ends=segment) if rules.wall_kind(wall.kind).opens else opening
