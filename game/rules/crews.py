"""Vehicles with seats: who sits where, and what a vehicle is in the hands of one of its riders."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from game.grid.hexes import Hex, reading_order
from game.model.fight import Fight
from game.model.scenario import Scenario
from game.model.token import Token, Weapon
from game.rules.placing import can_touch, nearest_free
from game.space.layout import layout_of
from game.space.room import fits

DRIVERS_SEAT = 1


def can_ride(token: Token) -> bool:
    return token.kind == "character" and not (token.large or token.seats or token.out)


def drives(rider: Token) -> bool:
    return rider.seat == DRIVERS_SEAT


def is_gunners_seat(vehicle: Token, seat: int) -> bool:
    return seat > DRIVERS_SEAT or vehicle.seats == 1


def free_seats(tokens: Iterable[Token], vehicle: Token) -> list[int]:
    taken = {token.seat for token in tokens if token.aboard == vehicle.id}
    return [seat for seat in range(1, vehicle.seats + 1) if seat not in taken]


def seated(token: Token, vehicle: Token, seat: int) -> Token:
    return replace(token, aboard=vehicle.id, seat=seat, at=vehicle.at, prone=False, spotted_by=frozenset())


def on_foot(token: Token) -> Token:
    return replace(token, aboard=None, seat=0) if token.seat or token.aboard is not None else token


def body_of(fight: Fight, token: Token) -> Token:
    """What stands for it on the board: a rider's vehicle, else itself."""
    return fight.find(token.aboard) or token if token.seat else token


def weapon_at_hand(fight: Fight, token: Token) -> Weapon | None:
    """A rider's own weapons are of no use aboard."""
    return body_of(fight, token).weapon


def at_controls(fight: Fight, token: Token) -> Token:
    """A rider's vehicle, with that rider's skills, gear and seat: the usual rules then apply to it as to any token.

    Anyone else, and such a vehicle, is given back unchanged.
    """
    vehicle = body_of(fight, token)
    if vehicle is token:
        return token
    return replace(
        vehicle,
        seat=token.seat,
        watching=token.watching,
        habilite=token.habilite,
        tir=token.tir,
        combat=token.combat,
        skills=token.skills,
        gear=(*token.gear, *vehicle.gear),
        marks=vehicle.marks | (token.marks & {"arm"}),
        conditions=(*token.conditions, *vehicle.conditions),
        move=vehicle.move if drives(token) else 0,
    )


def rider_for(fight: Fight, vehicle: Token, firing: bool) -> Token | None:
    """Who acts when the vehicle itself is told to: the rider whose turn it is, else the first in a seat for it."""
    riders = fight.riders(vehicle)
    if vehicle.seat:
        return next((rider for rider in riders if rider.seat == vehicle.seat), None)
    return min(
        riders,
        key=lambda rider: (not fight.has_turn(rider), firing and not is_gunners_seat(vehicle, rider.seat)),
        default=None,
    )


def ways_out(fight: Fight, vehicle: Token) -> list[Hex]:
    """The hexes next to it that have floor and no wall between, whoever stands there."""
    layout = layout_of(fight.board, fight.rules)
    own = vehicle.hexes(layout.grid)
    around = {cell for each in own for cell in layout.grid.neighbours(each)}.difference(own)
    walker = replace(vehicle, large=False)
    return sorted(
        (cell for cell in around if fits(layout, walker, cell) and can_touch(fight, vehicle, (cell,))),
        key=reading_order,
    )


def put_aboard(tokens: Sequence[Token], token: Token, vehicle: Token | None) -> Token | None:
    """The token in the first free seat, if this is a vehicle that could take it: one of its side, or an empty one."""
    if vehicle is None or vehicle.out or not vehicle.seats or not can_ride(token):
        return None
    others = [other for other in tokens if other.aboard == vehicle.id and other.id != token.id]
    seats = free_seats(others, vehicle)
    if not seats or any(other.side != token.side for other in others):
        return None
    return seated(token, vehicle, token.seat if token.aboard == vehicle.id and token.seat in seats else seats[0])


def units_of(scenario: Scenario) -> list[Token]:
    """What counts as one fighter on a map: a vehicle stands for its riders, and an empty one for nobody."""
    crewed = {token.aboard for token in scenario.tokens}
    return [token for token in scenario.tokens if token.on_board and (not token.seats or token.id in crewed)]


def with_new_ids(token: Token, ids: Mapping[int, int]) -> Token:
    """For copies and renumbering. A rider whose vehicle has no new id is left on foot."""
    token = replace(token, id=ids[token.id])
    vehicle = None if token.aboard is None else ids.get(token.aboard)
    return on_foot(token) if vehicle is None else replace(token, aboard=vehicle)


def with_crews_settled(fight: Fight, before: Sequence[Token] = ()) -> Fight:
    """Each rider on its vehicle's hex and in a seat of its own, or else put down on the nearest free hex.

    A vehicle goes over to the side of its riders, unless it is the vehicle whose side has changed since `before`.
    """
    for rider in sorted((token for token in fight.tokens if token.seat), key=lambda token: token.seat):
        vehicle = fight.find(rider.aboard)
        if vehicle is not None and vehicle.side != rider.side and _goes_over(fight, vehicle, before):
            fight = _with(fight, vehicle := taken_by(vehicle, rider.side))
        fight = _with(fight, _in_its_seat(fight, rider, vehicle) or _put_down(fight, rider, vehicle))
    return fight


def taken_by(vehicle: Token, side: str) -> Token:
    """It keeps nothing of the side that it leaves."""
    if vehicle.side == side:
        return vehicle
    blank = replace(vehicle, group="", orders=None, area=frozenset(), route=(), spotted_by=frozenset())
    return replace(blank, side=side)


def _goes_over(fight: Fight, vehicle: Token, before: Sequence[Token]) -> bool:
    was_given = any(token.id == vehicle.id and token.side != vehicle.side for token in before)
    return vehicle.seats > 0 and not was_given and all(each.side != vehicle.side for each in fight.riders(vehicle))


def _in_its_seat(fight: Fight, rider: Token, vehicle: Token | None) -> Token | None:
    if vehicle is None or vehicle.side != rider.side:
        return None
    friends = [token for token in fight.tokens if token.side == rider.side]
    placed = put_aboard(friends, rider, vehicle)
    return rider if placed == rider else placed


def _put_down(fight: Fight, rider: Token, vehicle: Token | None) -> Token:
    """With no room anywhere on the map, it is out."""
    token = replace(on_foot(rider), prone=rider.out or (vehicle is not None and vehicle.out))
    at = nearest_free(fight, token, rider.at if vehicle is None else vehicle.at)
    return replace(token, force_vitale=0) if at is None else replace(token, at=at)


def _with(fight: Fight, token: Token) -> Fight:
    if fight.token(token.id) is token:
        return fight
    return replace(fight, tokens=fight.tokens_with(token))
