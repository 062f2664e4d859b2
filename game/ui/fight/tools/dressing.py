"""The tools and menus by which the game master lays hazards, lamps, light zones and notes in the middle of play."""

from functools import partial

from pygame import Rect

from game.draw.palette import GOLD, faded
from game.draw.swatches import Swatch, light_swatch
from game.engine.commands import AddLabel, AddLamp, AddZone, Command, RemoveFitting, SetHazard
from game.files.text import excerpt
from game.grid.hexes import Hex
from game.model import limits
from game.model.board import Light
from game.model.limits import Bounds
from game.rules.hazards import painted
from game.ui.fight.desk import Desk
from game.ui.fight.tools import bar
from game.ui.fight.tools.base import RulingTool, ruling_item
from game.ui.fight.tools.building import Brush
from game.ui.fight.tools.forms import NoteForm
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.hazards import hazard_swatches, what_it_does
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.widgets import light_options
from game.words import capitalised, named, tr

Items = list[MenuItem | None]

_BRUSHES = Bounds(1, 6)


def _size_pieces(ui: Ui, brush: Brush) -> list[bar.Piece]:
    resize = partial(setattr, brush, "size")
    return [bar.words(ui, tr("editor.brush_size")), bar.stepper(ui, "gm.brush", brush.size, _BRUSHES, resize)]


class HazardBrush(Brush):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.kind: str | None = None
        self.rounds, self.endless = 1, True
        self.choose(next((kind.name for kind in self.play.fight.rules.hazards), None))

    def choose(self, name: str | None) -> None:
        """It lasts as long as a grenade's would, until the game master says otherwise."""
        if name != self.kind and (kind := self.play.fight.rules.hazard_kind(name or "")):
            self.rounds, self.endless = kind.rounds or self.rounds, not kind.rounds
        self.kind = name

    def hint(self) -> str:
        kind = self.play.fight.rules.hazard_kind(self.kind or "")
        return f"{tr('rulings.hint_terrain')} {what_it_does(kind) if kind else ''}".strip()

    def options(self, ui: Ui, area: Rect) -> None:
        fight = self.play.fight
        bar.palette(ui, area, "gm.hazard", self.kind, hazard_swatches(fight.rules), self.choose)
        pieces = _size_pieces(ui, self)
        if self.kind:
            endless = partial(setattr, self, "endless")
            pieces.append(bar.toggle(ui, "gm.hazard_endless", tr("rulings.until_cleared"), self.endless, endless))
        if self.kind and not self.endless:
            rounds = bar.stepper(ui, "gm.hazard_rounds", self.rounds, limits.ROUNDS, partial(setattr, self, "rounds"))
            pieces += bar.words(ui, tr("hazards.rounds")), rounds
        if not self.kind and fight.board.hazards:
            pieces.append(bar.button(ui, "gm.hazard_clear_all", tr("hazards.clear_all"), self._clear_all, "eraser"))
        bar.draw_bar(ui, area, pieces)

    def _clear_all(self) -> None:
        hexes = frozenset(cell for patch in self.play.fight.board.hazards for cell in patch.hexes)
        self.play.submit(SetHazard(hexes, None))

    def ruling(self, hexes: frozenset[Hex]) -> Command | None:
        board, rounds = self.play.fight.board, None if self.endless or not self.kind else self.rounds
        return None if painted(board, hexes, self.kind, rounds) == board else SetHazard(hexes, self.kind, rounds)


class ZoneBrush(Brush):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.light = Light.BRIGHT if self.play.fight.board.light_on(desk.pane.deck) == Light.DARK else Light.DARK
        self.size = 2

    def options(self, ui: Ui, area: Rect) -> None:
        swatches = [Swatch(light.word, light, text, partial(light_swatch, light)) for light, text in light_options()]
        bar.palette(ui, area, "gm.new_zone", self.light, swatches, partial(setattr, self, "light"))
        bar.draw_bar(ui, area, _size_pieces(ui, self))

    def ruling(self, hexes: frozenset[Hex]) -> Command:
        return AddZone(hexes, self.light)


class Lamplighter(RulingTool):
    once = True
    bright, dim = 1, 3

    def hint(self) -> str:
        return tr("hazards.hint_lamp")

    def options(self, ui: Ui, area: Rect) -> None:
        pieces = []
        for name in ("bright", "dim"):
            change = partial(setattr, self, name)
            radius = bar.stepper(ui, f"gm.new_lamp.{name}", getattr(self, name), limits.LAMP_RADIUS, change)
            pieces += [bar.words(ui, tr(f"cast.{name}_within")), radius]
        bar.draw_bar(ui, area, pieces)

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.clicked and pointer.hex:
            self.finish(AddLamp(pointer.hex, self.bright, self.dim))

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        for radius, alpha in ((self.dim, 90), (self.bright, 220)):
            marks.outline(marks.camera.grid.within(pointer.hex, radius) if pointer.hex else (), faded(GOLD, alpha), 0.5)


def new_lights(desk: Desk) -> Items:
    return [
        MenuItem("gm.new_lamp", tr("hazards.add_lamp"), lambda: desk.use(Lamplighter(desk)), "lamp"),
        MenuItem("gm.new_zone", tr("hazards.add_zone"), lambda: desk.use(ZoneBrush(desk)), "shade"),
    ]


def dressing_of(desk: Desk, cell: Hex) -> Items:
    """The lines of a hex's menu: what can be laid on it, and what can be taken off it."""
    play, board = desk.play, desk.play.fight.board
    here = frozenset({cell})

    def write() -> None:
        desk.app.open(NoteForm(cell, lambda text, secret: play.submit(AddLabel(cell, text, secret))))

    laid: Items = [
        ruling_item(play, f"gm.lay.{kind.name}", capitalised(named(kind.name)), command)
        for kind in play.fight.rules.hazards
        if (command := SetHazard(here, kind.name, kind.rounds or None))
    ]
    lamp = AddLamp(cell, Lamplighter.bright, Lamplighter.dim)
    laid += [
        None,
        ruling_item(play, "gm.lay.new_lamp", tr("hazards.a_lamp"), lamp, "lamp"),
        MenuItem("gm.lay.new_zone", tr("hazards.a_zone"), lambda: desk.use(ZoneBrush(desk)), "shade"),
        MenuItem("gm.lay.new_note", tr("hazards.a_note"), write, "lettering"),
    ]
    removals: list[tuple[str, str, Command]] = [
        ("lamp", tr("hazards.remove_lamp"), RemoveFitting("lamps", each.id)) for each in board.lamps if each.at == cell
    ]
    zones = [zone for zone in board.zones if cell in zone.hexes]
    removals += [("zone", tr("hazards.remove_zone"), RemoveFitting("zones", zone.id)) for zone in zones[-1:]]
    for label in (label for label in board.labels if label.at == cell):
        text = tr("hazards.remove_text", text=excerpt(named(label.text), 24))
        removals.append((f"note.{label.id}", text, RemoveFitting("labels", label.id)))
    if any(cell in patch.hexes for patch in board.hazards):
        removals.append(("hazard", tr("hazards.clear_here"), SetHazard(here, None)))
    items: Items = [MenuItem("gm.lay", tr("hazards.lay"), icon="add", items=laid)]
    if removals:
        lines = [ruling_item(play, f"gm.unlay.{id}", text, command) for id, text, command in removals]
        items.append(MenuItem("gm.unlay", tr("hazards.unlay"), icon="eraser", items=lines))
    return items
