"""What stands on a hex: tokens, lamps, labels and notes."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from game.grid.hexes import Grid, Hex
from game.model.board import Label, Lamp
from game.model.ids import next_id
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.numbering import numbered

Thing = Token | Lamp | Label
_Kind = TypeVar("_Kind", bound=Thing)


def things_of(scenario: Scenario) -> tuple[Thing, ...]:
    return (*scenario.tokens, *scenario.board.lamps, *scenario.board.labels)


def things_at(scenario: Scenario, cell: Hex) -> list[Thing]:
    """The things on a hex, the topmost first. A rider is reached through its vehicle."""
    grid = scenario.board.grid
    things = (thing for thing in things_of(scenario) if not (isinstance(thing, Token) and thing.seat))
    return [thing for thing in things if cell in hexes_under(grid, [thing])]


def hexes_under(grid: Grid, things: Iterable[Thing]) -> set[Hex]:
    return {cell for thing in things for cell in (thing.hexes(grid) if isinstance(thing, Token) else (thing.at,))}


def added(scenario: Scenario, thing: Thing) -> tuple[Scenario, Thing]:
    """Add a thing to the map, with an id of its own and, if it is a token, a name that no other has."""
    thing = replace(thing, id=next_id(other for other in things_of(scenario) if type(other) is type(thing)))
    if isinstance(thing, Token):
        thing = replace(thing, name=numbered(thing.name, {token.name for token in scenario.tokens}))
    return with_thing(scenario, thing), thing


def with_thing(scenario: Scenario, thing: Thing) -> Scenario:
    """The map with this thing in place of the one that has its id, or else added at the end."""
    board = scenario.board
    if isinstance(thing, Token):
        tokens = tuple(replace(each, at=thing.at) if each.aboard == thing.id else each for each in scenario.tokens)
        return replace(scenario, tokens=_put(tokens, thing))
    if isinstance(thing, Lamp):
        return replace(scenario, board=replace(board, lamps=_put(board.lamps, thing)))
    return replace(scenario, board=replace(board, labels=_put(board.labels, thing)))


def with_only(scenario: Scenario, things: list[Thing]) -> Scenario:
    """The map with these things on it and no others."""
    lamps = tuple(thing for thing in things if isinstance(thing, Lamp))
    labels = tuple(thing for thing in things if isinstance(thing, Label))
    tokens = tuple(thing for thing in things if isinstance(thing, Token))
    return replace(scenario, tokens=tokens, board=replace(scenario.board, lamps=lamps, labels=labels))


def sides_of(scenario: Scenario) -> list[str]:
    """The map's sides in order of arrival."""
    return list(dict.fromkeys(token.side for token in scenario.tokens))


def with_colours(scenario: Scenario, order: tuple[str, ...]) -> Scenario:
    """The map with each of its sides at its place in `order`, which holds them all. It stores no more than it must."""
    needed = order[: max((order.index(side) + 1 for side in sides_of(scenario)), default=0)]
    if scenario.colour_order[: len(needed)] == needed:
        return scenario
    plain = replace(scenario, colours=())
    return plain if plain.colour_order[: len(needed)] == needed else replace(scenario, colours=needed)


def _put(things: tuple[_Kind, ...], thing: _Kind) -> tuple[_Kind, ...]:
    if all(other.id != thing.id for other in things):
        return (*things, thing)
    return tuple(thing if other.id == thing.id else other for other in things)
