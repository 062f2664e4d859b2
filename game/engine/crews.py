"""Boarding a vehicle, changing seats and bailing out; and putting down the riders that a vehicle cannot hold."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.budget import refuse_action, spend_action
from game.engine.commands import BailOut, ChangeSeat, Embark
from game.engine.duties import forget_duty
from game.engine.harm import reveal
from game.engine.run import Run
from game.grid.hexes import Hex
from game.knowledge.sight import knows
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.token import Token
from game.rules.crews import (
    DRIVERS_SEAT,
    body_of,
    can_ride,
    free_seats,
    on_foot,
    seated,
    taken_by,
    ways_out,
    with_crews_settled,
)
from game.rules.placing import can_touch, occupants


def seat_name(vehicle: Token, seat: int) -> Message:
    if vehicle.seats == 1:
        return msg("crew.seat_only")
    if seat == DRIVERS_SEAT:
        return msg("crew.seat_driver")
    return msg("crew.seat_gunner") if vehicle.seats == 2 else msg("crew.seat_gunner_n", number=seat - 1)


def check_embark(fight: Fight, actor: Token, command: Embark) -> Refusal | None:
    vehicle = fight.find(command.vehicle)
    if vehicle is None or not vehicle.seats:
        return Refusal(msg("crew.no_seats"), forcible=False)
    if vehicle.out:
        return Refusal(msg("refusal.out", name=vehicle.mention), forcible=False)
    if not can_ride(actor):
        return Refusal(msg("crew.cannot_ride", name=actor.mention), forcible=False)
    is_ours = vehicle.side == actor.side
    if not is_ours and not fight.looks_empty(vehicle):
        return Refusal(msg("crew.held", name=vehicle.mention), forcible=False)
    seats = free_seats(fight.tokens if is_ours else (), vehicle)
    if not seats:
        return Refusal(msg("crew.full", name=vehicle.mention), forcible=False)
    if command.seat is not None and command.seat not in seats:
        return Refusal(msg("crew.seat_not_free"), forcible=False)
    if not can_touch(fight, actor, vehicle.hexes(fight.board.grid)):
        return Refusal(msg("crew.too_far", name=actor.mention, other=vehicle.mention))
    return refuse_action(fight, actor, fight.rules.with_move.embark)


def embark(run: Run, actor: Token, command: Embark) -> None:
    """Riders who were hiding in another side's vehicle are found, and the action is not spent."""
    vehicle = run.fight.token(command.vehicle)
    if vehicle.side != actor.side and (hiding := run.fight.riders(vehicle)):
        for rider in hiding:
            reveal(run, rider.id)
        run.tell("note", msg("crew.finds_crew", name=actor.mention, other=vehicle.mention), actor.id)
        return
    spend_action(run, actor, run.fight.rules.with_move.embark)
    seat = command.seat or free_seats(run.fight.tokens, vehicle)[0]
    run.put(taken_by(vehicle, actor.side))
    run.put(seated(actor, vehicle, seat))
    key = "crew.boards" if vehicle.side == actor.side else "crew.seizes"
    message = msg(key, name=actor.mention, other=vehicle.mention, seat=seat_name(vehicle, seat))
    run.tell("note", message, actor.id, other=vehicle.id)


def check_change_seat(fight: Fight, actor: Token, command: ChangeSeat) -> Refusal | None:
    if not actor.seat:
        return Refusal(msg("crew.on_foot", name=actor.mention), forcible=False)
    if command.seat == actor.seat or not 1 <= command.seat <= body_of(fight, actor).seats:
        return Refusal(msg("crew.no_other_seat"), forcible=False)
    return refuse_action(fight, actor, fight.rules.with_move.change_seat)


def change_seat(run: Run, actor: Token, command: ChangeSeat) -> None:
    """Whoever sat there takes the seat that is left."""
    vehicle = body_of(run.fight, actor)
    spend_action(run, actor, run.fight.rules.with_move.change_seat)
    others = [rider for rider in run.fight.riders(vehicle) if rider.seat == command.seat]
    for rider, seat in ((actor, command.seat), *((other, actor.seat) for other in others)):
        run.change(rider.id, seat=seat)
    for rider, seat in ((actor, command.seat), *((other, actor.seat) for other in others)):
        run.tell("note", msg("crew.changes_seat", name=rider.mention, seat=seat_name(vehicle, seat)), rider.id)


def check_bail_out(fight: Fight, actor: Token, command: BailOut) -> Refusal | None:
    if not actor.seat:
        return Refusal(msg("crew.on_foot", name=actor.mention), forcible=False)
    vehicle = body_of(fight, actor)
    if command.to not in ways_out(fight, vehicle):
        return Refusal(msg("crew.no_way_out", name=vehicle.mention), forcible=False)
    if (other := _standing_on(fight, command.to)) and knows(fight, actor.side, other):
        return Refusal(msg("refusal.taken", name=other.mention), forcible=False)
    return refuse_action(fight, actor, fight.rules.with_move.bail_out)


def _standing_on(fight: Fight, cell: Hex) -> Token | None:
    return occupants(fight.board.grid, fight.on_board).get(cell)


def bail_out(run: Run, actor: Token, command: BailOut) -> None:
    vehicle = body_of(run.fight, actor)
    if other := _standing_on(run.fight, command.to):
        reveal(run, other.id, actor.side)
        run.tell("note", msg("event.meets", name=actor.mention, other=other.mention), actor.id, other=other.id)
        return
    spend_action(run, actor, run.fight.rules.with_move.bail_out)
    run.put(replace(on_foot(actor), at=command.to))
    message = msg("crew.bails_out", name=actor.mention, other=vehicle.mention, hex=command.to.name)
    run.tell("note", message, actor.id, other=vehicle.id)


def settle_crews(run: Run, before: Fight) -> None:
    """After anything that may have wrecked, moved, changed or removed a vehicle or a rider."""
    fight = run.fight
    if fight.tokens is before.tokens or not (riders := [token for token in fight.tokens if token.seat]):
        return
    run.fight = with_crews_settled(fight, before.tokens)
    for was in riders:
        rider, vehicle = run.fight.token(was.id), fight.find(was.aboard)
        if rider.seat:
            continue
        forget_duty(run, rider.id)
        if vehicle is not None and vehicle.out:
            message = msg("crew.spilled", name=rider.mention, other=vehicle.mention, hex=rider.at.name)
            run.tell("prone", message, rider.id, hexes=(rider.at,), by_gm=False)
        else:
            run.tell("note", msg("crew.put_down", name=rider.mention, hex=rider.at.name), rider.id)
    for vehicle in run.fight.tokens:
        if vehicle.side != fight.token(vehicle.id).side:
            run.rule(msg("gm.edits", name=vehicle.mention, changes=(msg("gm.side", side=Name(vehicle.side)),)))
