"""Putting tokens down: where they would land, and the tool that waits for the hex."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.draw.palette import SECRET, faded
from game.draw.tokens import draw_ghost
from game.engine.answers import Resolution
from game.engine.commands import AddTokens, PlaceTokens
from game.grid.hexes import Grid, Hex
from game.knowledge.view import View
from game.model.token import Token
from game.space.geometry import hex_at
from game.ui.fight.desk import Desk
from game.ui.fight.tools import bar
from game.ui.fight.tools.base import Rehearsal, RulingTool
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.words import named, tr


def name_all(tokens: Sequence[Token]) -> str:
    return named(tokens[0].name) if len(tokens) == 1 else tr("rulings.tokens", count=len(tokens))


def shifted(grid: Grid, tokens: Sequence[Token], start: Hex, end: Hex) -> PlaceTokens:
    """The ruling that moves a group and keeps its shape.

    Adding columns and rows would not: every other line is offset.
    """
    (ax, ay), (bx, by) = grid.centre(start), grid.centre(end)
    centres = ((token.id, grid.centre(token.at)) for token in tokens)
    return PlaceTokens(tuple((id, hex_at(grid, (x + bx - ax, y + by - ay))) for id, (x, y) in centres))


def arrival(tokens: Sequence[Token], cell: Hex, hidden: bool) -> AddTokens:
    return AddTokens(tuple(replace(token, at=cell, hidden=hidden or token.hidden) for token in tokens))


def paint_landing(marks: Marks, view: View, rehearsal: Rehearsal, command: AddTokens | PlaceTokens) -> None:
    """A ghost of each token on the hex that it would really get."""
    result = rehearsal.of(view.fight, command)
    if not isinstance(result, Resolution):
        return
    before = {token.id: token.at for token in view.fight.tokens}
    landed = [token for token in result.fight.tokens if before.get(token.id) != token.at]
    landed = [token for token in landed if all(token.aboard != other.id for other in landed)]
    camera = marks.camera
    for token in landed:
        if token.id in before:
            marks.line(camera.centre(before[token.id]), camera.centre(token.at), faded(SECRET, 200), dashed=True)
    for token in landed:
        marks.outline(token.hexes(camera.grid), SECRET)
        draw_ghost(marks.surface, marks.labels, view, token, 0.75)
    if len(landed) == 1:
        marks.tag_above(landed[0].at, landed[0].at.name, SECRET)


class Placer(RulingTool):
    """Takes tokens that are on the map to the hex clicked, however far it is."""

    once = True

    def __init__(self, desk: Desk, tokens: Sequence[Token]) -> None:
        super().__init__(desk)
        self.tokens = tokens
        self._rehearsal = Rehearsal()

    def command(self, cell: Hex) -> AddTokens | PlaceTokens:
        return shifted(self.play.fight.board.grid, self.tokens, self.tokens[0].at, cell)

    def hint(self) -> str:
        return tr("rulings.hint_place", who=name_all(self.tokens))

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.clicked and pointer.hex:
            self.finish(self.command(pointer.hex))

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        if pointer.hex:
            paint_landing(marks, self.play.view, self._rehearsal, self.command(pointer.hex))


class Arrivals(Placer):
    """Puts tokens from the cast on the hex clicked."""

    hidden = False

    def command(self, cell: Hex) -> AddTokens:
        return arrival(self.tokens, cell, self.hidden)

    def options(self, ui: Ui, area: Rect) -> None:
        hide = partial(setattr, self, "hidden")
        hidden = bar.toggle(ui, "gm.arrive_hidden", tr("rulings.hidden"), self.hidden, hide)
        side = bar.words(ui, tr("rulings.for_side", side=named(self.tokens[0].side)))
        bar.draw_bar(ui, area, [bar.words(ui, name_all(self.tokens), strong=True), side, hidden])
