"""Tokens that start aboard a vehicle, as a map writes them."""

from collections.abc import Sequence

from game.files.formats.toml.layout import Pairs
from game.files.formats.toml.values import Table
from game.files.text import fold
from game.model.limits import Bounds
from game.model.message import msg
from game.model.token import Token
from game.rules.crews import can_ride, free_seats, seated

RIDER_KEYS = ("aboard", "seat")


def with_riders(tokens: Sequence[Token], tables: Sequence[Table]) -> tuple[Token, ...]:
    """Those who name a seat take it first; the others fill the free ones in turn."""
    placed = list(tokens)
    for number, table in sorted(enumerate(tables), key=lambda pair: "seat" not in pair[1]):
        if "aboard" in table:
            placed[number] = _rider(placed, placed[number], table)
        elif "seat" in table:
            table["seat"].refuse(msg("files.missing_key", key="aboard"))
    return tuple(placed)


def _rider(tokens: Sequence[Token], token: Token, table: Table) -> Token:
    aboard = table["aboard"]
    name = aboard.name()
    named = [each for each in tokens if each.name == name] or [each for each in tokens if fold(each.name) == fold(name)]
    vehicle = next((each for each in named if each.seats and not each.out), None)
    if vehicle is None:
        aboard.refuse(msg("crew.no_such_vehicle", name=name))
    if not can_ride(token):
        aboard.refuse(msg("crew.cannot_ride", name=token.name))
    if token.side != vehicle.side:
        aboard.refuse(msg("crew.other_side", name=token.name, other=vehicle.name))
    if "at" in table and token.at != vehicle.at:
        table["at"].refuse(msg("crew.elsewhere", name=token.name, other=vehicle.name, hex=vehicle.at.name))
    seats = free_seats(tokens, vehicle)
    if not seats:
        aboard.refuse(msg("crew.full", name=vehicle.name))
    seat = table["seat"].whole(Bounds(1, vehicle.seats)) if "seat" in table else seats[0]
    if seat not in seats:
        table["seat"].refuse(msg("crew.seat_not_free"))
    return seated(token, vehicle, seat)


def rider_pairs(token: Token, tokens: Sequence[Token]) -> Pairs:
    if not token.seat:
        return {}
    return {"at": None, "aboard": next(each.name for each in tokens if each.id == token.aboard), "seat": token.seat}
