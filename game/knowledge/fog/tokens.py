"""Which tokens a side is shown, and which of them only as a shape."""

from typing import NamedTuple

from msgspec.structs import replace

from game.grid.hexes import Hex
from game.grid.hexset import HexSet
from game.knowledge.sight import knows, sight_of
from game.model.board import Light
from game.model.fight import Fight
from game.model.fog import Fog
from game.model.token import Token
from game.rules.light import light_of
from game.space.layout import layout_of


class Shown(NamedTuple):
    """The tokens and hexes that a side is shown: those that it `knows`, as the fog's switch and brush amend that."""

    tokens: tuple[Token, ...]
    ids: frozenset[int]
    shapes: frozenset[int]
    light: bytes  # without the lamps that unknown tokens carry
    fog: Fog
    sight: HexSet
    fight: Fight
    side: str
    aliases: dict[int, str]  # filled when `names.aliases` is first asked

    def includes(self, token_id: int | None) -> bool:
        return token_id in self.ids

    def after(self, moment: Fight) -> "Shown":
        """What the players are shown at a later moment. It is reused if only dice or turns have changed."""
        was = self.fight
        same = moment.tokens is was.tokens and moment.board is was.board and moment.ground is was.ground
        if same and moment.fog is was.fog and moment.rules is was.rules and moment.players == was.players:
            return self._replace(fight=moment)
        return shown_to(moment, moment.players)

    def shows(self, cell: Hex) -> bool:
        """Whether what happens on this hex is seen."""
        grid = self.fight.board.grid
        if not self.fog.enabled:
            return True
        if cell not in grid or cell in self.fog.covered:
            return False
        return cell in self.fog.revealed or cell in self.sight


def fog_of(fight: Fight, side: str) -> Fog:
    """The fog that a side is under. Only the players' can be painted or switched off, and remembers the board."""
    return fight.fog if side == fight.players else Fog()


def shown_to(fight: Fight, side: str) -> Shown:
    fog = fog_of(fight, side)
    sight = sight_of(fight, side).hexes if fog.enabled else HexSet(fight.board.grid)
    tokens = tuple(token for token in fight.tokens if _shown(fight, side, token, fog, sight))
    light = light_of(replace(fight, tokens=tokens))
    shapes = _shapes(fight, side, tokens, light) if fog.enabled else frozenset()
    return Shown(tokens, frozenset(token.id for token in tokens), shapes, light, fog, sight, fight, side, {})


def is_shown(fight: Fight, token: Token) -> bool:
    """Whether the players are shown this token."""
    return _shown(fight, fight.players, token, fight.fog)


def _shown(fight: Fight, side: str, token: Token, fog: Fog, sight: HexSet | None = None) -> bool:
    if token.side == side:
        return True
    if token.hidden or token.seat:
        return False
    if not fog.enabled:
        return True
    hexes = token.hexes(fight.board.grid)
    if fog.covered.issuperset(hexes):
        return False
    return not fog.revealed.isdisjoint(hexes) or knows(fight, side, token, sight)


def _shapes(fight: Fight, side: str, tokens: tuple[Token, ...], light: bytes) -> frozenset[int]:
    grid = fight.board.grid
    geared = (token for token in tokens if token.side == side and token.sees_in_the_dark and not token.out)
    sight = layout_of(fight.board, fight.rules).visible_to([token for token in geared if not fight.is_empty(token)])

    def made_out(token: Token) -> bool:
        cells = (cell for cell in token.hexes(grid) if cell in grid)
        return token.side == side or any(light[grid.index(cell)] != Light.DARK or cell in sight for cell in cells)

    return frozenset(token.id for token in tokens if not made_out(token))
