"""What each seat of a vehicle allows, and in whose name a rider's action is then played."""

from msgspec.structs import replace

from game.engine import commands as c
from game.engine.answers import Refusal
from game.engine.harm import reveal
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token
from game.rules.crews import at_controls, body_of, drives, is_gunners_seat, rider_for

DRIVING = (c.Move, c.UseDoor)
GUNNERY = (c.Attack, c.Draw, c.Reload, c.Repair, c.Watch)
_PERSONAL = (c.EndTurn, c.UseSkill, c.UseGear, c.ChangeSeat, c.BailOut)


def commander(fight: Fight, actor: Token, command: c.Action) -> Token | None:
    """The actor itself, unless it is a vehicle with seats: then one of its riders, if it has any."""
    return rider_for(fight, actor, isinstance(command, GUNNERY)) if actor.seats else actor


def performer(fight: Fight, actor: Token, command: c.Action) -> Token | Refusal:
    """The token that the action's own rules are given. For driving and firing, that is the vehicle."""
    if not (actor.seat or actor.seats):
        return actor
    rider = commander(fight, actor, command)
    if rider is None:
        return Refusal(msg("refusal.out" if actor.out else "crew.empty", name=actor.mention), forcible=False)
    vehicle = body_of(fight, rider)
    if isinstance(command, c.UseGear) and actor.seats:
        return replace(vehicle, seat=rider.seat)  # its own lamps, from any seat
    if isinstance(command, _PERSONAL):
        return rider
    reason = _why_not(rider, vehicle, command)
    if reason is None:
        return at_controls(fight, rider)
    return Refusal(msg(reason, name=rider.mention, other=vehicle.mention), forcible=False)


def _why_not(rider: Token, vehicle: Token, command: c.Action) -> str | None:
    if isinstance(command, DRIVING) and not (isinstance(command, c.Move) and command.dragging is not None):
        return None if drives(rider) else "crew.not_driving"
    if isinstance(command, GUNNERY) and not (isinstance(command, c.Attack) and command.bare):
        return None if is_gunners_seat(vehicle, rider.seat) else "crew.not_gunner"
    return "crew.inside"


def refuse_target(fight: Fight, command: c.Action) -> Refusal | None:
    target = fight.find(command.target) if isinstance(command, c.Attack) else None
    if target is None or not target.seat:
        return None
    return Refusal(msg("crew.sheltered", name=target.mention, other=body_of(fight, target).mention), forcible=False)


def take_the_controls(run: Run, vehicle: Token, command: c.Action) -> None:
    """`vehicle` is a `performer`. Whoever fires from it, or drives it in plain sight, no longer hides."""
    rider = rider_for(run.fight, vehicle, firing=False)
    assert rider is not None
    if isinstance(command, c.Attack) or (isinstance(command, DRIVING) and not vehicle.hidden):
        reveal(run, rider.id)
    if isinstance(command, c.Attack):
        run.change(rider.id, watching=False)
        run.tell("note", msg("crew.mans_gun", name=rider.mention, other=vehicle.mention), rider.id)
