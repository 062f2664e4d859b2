"""The values that a game may hold. A session takes in no others, and a save with any other is refused."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from game.engine.answers import Refusal
from game.engine.commands import AddWall, DealDamage, Mend, RemoveWall, SetOffBlast, StartFight
from game.grid.hexes import Grid, Hex, Point
from game.model import limits
from game.model.board import Backdrop, Board, Hazard, Lamp, Lift, Wall
from game.model.campaign import Campaign, Stock
from game.model.dice import Amount, Dice
from game.model.fight import Memory
from game.model.limits import Bounds
from game.model.message import Message, msg
from game.model.props import Drawing, Handout, Props
from game.model.thing import Damage, Thing
from game.model.token import Condition, Gear, Token, Weapon
from game.rules.decks import decks_are_sound

Tests = Mapping[type, Callable[[Any], bool]]

PAST_A_LIMIT = Refusal(msg("saves.past_a_limit"), forcible=False)

_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_LARGEST = 2**31
_FARTHEST = 2 * max(limits.COLUMNS.most, limits.ROWS.most)  # an event may name a hex past the map's edge


def _within(bounds: Bounds, *numbers: int | None) -> bool:
    return all(number is None or number in bounds for number in numbers)


def _points_fit(points: Iterable[Point]) -> bool:
    return all(abs(x) <= limits.COORDINATE and abs(y) <= limits.COORDINATE for x, y in points)


def _token_fits(token: Token) -> bool:
    # Ten times the limit of a file, as a token can pick things up.
    most = max(map(len, (token.weapons, token.gear, token.skills, token.conditions)))
    return (
        _within(limits.MOVE, token.move)
        and _within(limits.SEATS, token.seats, token.seat)
        and most <= 10 * limits.ITEMS
    )


def _backdrop_fits(backdrop: Backdrop) -> bool:
    (left, top), (right, bottom) = corners = backdrop.top_left, backdrop.bottom_right
    return left < right and top < bottom and _points_fit(corners)


def _props_fit(props: Props) -> bool:
    return len(props.handouts or ()) <= limits.HANDOUTS and len(props.drawings) <= limits.DRAWINGS


FITS: Tests = {
    Grid: lambda grid: grid.columns in limits.COLUMNS and grid.rows in limits.ROWS and decks_are_sound(grid),
    Board: lambda board: len(board.decks) == len(board.grid.decks) and len(board.lifts) <= limits.LIFTS,
    Lift: lambda lift: len(lift.hexes) == len(set(lift.hexes)) and len(lift.hexes) in limits.LANDINGS,
    Wall: lambda wall: len(wall.points) > 1 and _points_fit(wall.points),
    AddWall: lambda command: _points_fit(command.points),
    RemoveWall: lambda command: _points_fit(command.breach or ()),
    Thing: lambda thing: _points_fit((thing.point,)),
    Mend: lambda command: _points_fit((command.point,)),
    Damage: lambda damage: _points_fit((damage.point, *(damage.ends or ()))) and 0 < len(damage.hexes) <= 7,
    Backdrop: _backdrop_fits,
    Lamp: lambda lamp: _within(limits.LAMP_RADIUS, lamp.bright, lamp.dim),
    Hazard: lambda hazard: _within(limits.ROUNDS, hazard.rounds),
    Condition: lambda condition: condition.damage in limits.DAMAGE,
    Gear: lambda gear: _within(limits.LAMP_RADIUS, gear.bright, gear.dim),
    Amount: limits.amount_fits,
    Weapon: lambda weapon: _within(limits.BLAST, weapon.blast) and _within(limits.KNOCKBACK, weapon.knockback),
    SetOffBlast: lambda blast: _within(limits.BLAST, blast.radius) and _within(limits.KNOCKBACK, blast.knockback),
    DealDamage: lambda damage: _within(limits.KNOCKBACK, damage.knockback),
    StartFight: lambda start: not start.round_limit or start.round_limit in limits.ROUNDS,
    Token: _token_fits,
    Props: _props_fit,
    Campaign: lambda campaign: len(campaign.stores) <= limits.STOCKS,
    Stock: lambda stock: stock.quantity in limits.QUANTITY,
    Handout: lambda handout: len(handout.text) <= limits.HANDOUT_LENGTH,
    Drawing: lambda drawing: 0 < len(drawing.points) <= limits.DRAWING_POINTS and _points_fit(drawing.points),
    Message: lambda message: len(message.key) <= limits.NAME_LENGTH,
    Memory: lambda memory: len(memory.explored) <= limits.COLUMNS.most * limits.ROWS.most // 8 + 1,
}


def out_of_bounds(value: object, tests: Tests = FITS, depth: int = 0) -> str | None:
    """The name of the first part of it that is past a limit, if any is."""
    if isinstance(value, int | float):
        return None if abs(value) < _LARGEST else "number"
    if isinstance(value, str):
        return None if len(value) <= limits.TEXT_LENGTH and not _UNWRITABLE.search(value) else "text"
    if isinstance(value, Hex):
        return None if abs(value.column) <= _FARTHEST and abs(value.row) <= _FARTHEST else "hex"
    if isinstance(value, Struct | tuple | frozenset | dict):
        if depth >= 2 * limits.NESTING:
            return "nesting"
        if (fits := tests.get(type(value))) and not fits(value):
            return type(value).__name__
        for item in _contents(value):
            if part := out_of_bounds(item, tests, depth + 1):
                return part
    return None


def _contents(value: Struct | tuple[Any, ...] | frozenset[Any] | dict[Any, Any]) -> Iterable[object]:
    if isinstance(value, Dice):
        return (value.drawn,)  # Any number will do as a seed.
    if isinstance(value, Struct):
        return astuple(value)
    return value.items() if isinstance(value, dict) else value
