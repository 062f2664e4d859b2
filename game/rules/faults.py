"""What makes a map unplayable."""

from collections.abc import Iterator

from game.grid.hexes import Hex
from game.model.message import Message, Name, msg
from game.model.problem import Problem
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import Token
from game.space.layout import Layout, layout_of
from game.space.room import fits


def faults(scenario: Scenario, rules: Ruleset) -> list[Problem]:
    layout = layout_of(scenario.board, rules)
    misplaced = [
        Problem("token-in-wall", "error", reason, (token.at,))
        for token in scenario.tokens
        if not token.seat and (reason := why_no_room(layout, token, token.at))
    ]
    lamps = [
        Problem("lamp-in-wall", "error", msg("fault.lamp_on_wall", hex=lamp.at.name), (lamp.at,))
        for lamp in scenario.board.lamps
        if layout.walls_on_centre(lamp.at)
    ]
    return [*misplaced, *_overlaps(scenario), *lamps]


def why_no_room(layout: Layout, token: Token, at: Hex) -> Message | None:
    if fits(layout, token, at):
        return None
    if at not in layout.grid:
        return msg("fault.off_map", name=token.mention)
    if layout.walls_on_centre(at):
        return msg("fault.on_wall", name=token.mention, hex=at.name)
    terrain = layout.terrain_at(at)
    if terrain is not None and not terrain.standable:
        return msg("fault.in_terrain", name=token.mention, hex=at.name, terrain=Name(terrain.name))
    return msg("fault.too_large", name=token.mention, hex=at.name)


def _overlaps(scenario: Scenario) -> Iterator[Problem]:
    filled: dict[Hex, Token] = {}
    for token in scenario.tokens:
        cells = token.hexes(scenario.board.grid) if token.on_board else ()
        if shared := [cell for cell in cells if cell in filled]:
            other = filled[shared[0]]
            message = msg("fault.overlap", name=token.mention, other=other.mention, hex=shared[0].name)
            yield Problem("token-overlap", "error", message, tuple(shared))
        filled.update(dict.fromkeys(cells, token))
