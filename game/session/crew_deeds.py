"""What is offered on a vehicle with seats, and on the hexes onto which a rider can get out."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.engine.commands import BailOut, ChangeSeat, Embark, UseGear
from game.engine.crews import seat_name
from game.grid.hexes import Hex, Point
from game.model.message import Name, msg
from game.model.token import Token
from game.rules.crews import body_of, free_seats, ways_out
from game.session.deeds import Deed
from game.session.intent import Options


def offers(options: Options, actor: Token, cell: Hex, point: Point | None) -> Iterator[Deed]:
    there = options.fight.token_at(cell)
    if not actor.seat:
        if there is not None and there.seats and not there.out:
            yield from _boarding(options, actor, there)
        return
    vehicle = body_of(options.fight, actor)
    if there is vehicle:
        yield from _seats(options, actor, vehicle)
        yield from _ways_out(options, actor, vehicle)
        yield from _lamps(options, vehicle)
    elif cell in ways_out(options.fight, vehicle) and (there is None or there.out):
        yield replace(_bail_out(options, actor, cell), id="bail_out", label=msg("crew.get_out_here"), group=None)


def _boarding(options: Options, actor: Token, vehicle: Token) -> Iterator[Deed]:
    """One line for the driver's seat and one for a gunner's, or a single one that says why there is none."""
    cells, is_ours = vehicle.hexes(options.fight.board.grid), vehicle.side == actor.side
    free = free_seats(options.fight.tokens, vehicle) if is_ours or options.fight.looks_empty(vehicle) else []
    if not free:
        label = msg("crew.board")
        yield Deed("board", label, options.attempt(Embark(vehicle.id, actor=actor.id), cells, label), "board")
    for seat in free[:2] if free[:1] == [1] else free[:1]:
        label = msg("crew.board_seat" if is_ours else "crew.seize_seat", seat=seat_name(vehicle, seat))
        intent = options.attempt(Embark(vehicle.id, seat, actor=actor.id), cells, label)
        yield Deed(f"board.{seat}", label, intent, "board", verb=msg("crew.board"))


def _seats(options: Options, actor: Token, vehicle: Token) -> Iterator[Deed]:
    verb = msg("crew.change_seat")
    sitting = {rider.seat: rider for rider in options.fight.riders(vehicle)}
    for seat in range(1, vehicle.seats + 1):
        if seat != actor.seat:
            label = msg("crew.take_seat", seat=seat_name(vehicle, seat))
            if seat in sitting:
                label = msg("crew.swap_seats", name=sitting[seat].mention, seat=seat_name(vehicle, seat))
            intent = options.attempt(ChangeSeat(seat, actor=actor.id), (vehicle.at,), label, may_walk=False)
            yield Deed(f"seat.{seat}", label, intent, "swap", verb if vehicle.seats > 3 else None, verb)


def _ways_out(options: Options, actor: Token, vehicle: Token) -> Iterator[Deed]:
    deeds = [_bail_out(options, actor, cell) for cell in ways_out(options.fight, vehicle)]
    if possible := [deed for deed in deeds if deed.intent.refusal is None or deed.intent.refusal.forcible]:
        yield from possible
    else:
        yield replace(_bail_out(options, actor, vehicle.at), label=msg("crew.get_out"), group=None)


def _bail_out(options: Options, actor: Token, cell: Hex) -> Deed:
    label = msg("crew.get_out_onto", hex=cell.name)
    intent = options.attempt(BailOut(cell, actor=actor.id), (cell,), label, may_walk=False)
    return Deed(f"bail_out.{cell.name}", label, intent, "bail_out", msg("crew.get_out"))


def _lamps(options: Options, vehicle: Token) -> Iterator[Deed]:
    for place, gear in enumerate(vehicle.gear):
        if gear.is_lamp:
            label = msg("actions.lamp_off" if gear.on else "actions.lamp_on", gear=Name(gear.name))
            intent = options.attempt(UseGear(place, actor=vehicle.id), (vehicle.at,), label, may_walk=False)
            yield Deed(f"lamp.{place}", label, intent, "lamp")
