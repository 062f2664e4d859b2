"""Playing from a vehicle's seat, and boarding one when it pays.

A rider is asked nothing new: the bot is shown the vehicle as an ordinary token, and its answer is fitted to the seat.
"""

from collections.abc import Callable

from msgspec.structs import replace

from game.bots import weights
from game.bots.attacks import best_attack, is_ready
from game.bots.outlook import Outlook
from game.bots.travel import move_to
from game.bots.worth import usual_harm
from game.engine import commands as c
from game.engine.controls import DRIVING, GUNNERY
from game.engine.resolve import check
from game.knowledge.briefing import Briefing
from game.model.fight import Turn
from game.model.token import Token, with_orders_of
from game.rules.crews import DRIVERS_SEAT, at_controls, body_of, can_ride, drives, free_seats, is_gunners_seat, ways_out
from game.rules.movement import may_run

Think = Callable[[Briefing], c.Command]


def from_a_seat(briefing: Briefing, think: Think) -> c.Command:
    """For the rider whose turn it is."""
    return _Rider(briefing, think).command()


class _Rider:
    def __init__(self, briefing: Briefing, think: Think) -> None:
        fight = briefing.fight
        assert fight.turn is not None
        self.briefing, self.think, self.fight, self.turn = briefing, think, fight, fight.turn
        self.me = briefing.me
        self.vehicle = body_of(fight, self.me)
        self.crew = fight.riders(self.vehicle)
        self.fresh = not (self.turn.points or self.turn.acted)
        # Whose orders it follows, and so under whose name its duty is noted.
        self.bound = self.me if self.me.orders else self.vehicle

    def command(self) -> c.Command:
        me, vehicle = self.me, self.vehicle
        gunners = [rider for rider in self.crew if is_gunners_seat(vehicle, rider.seat)]
        if self.fresh and vehicle.weapon is None and self._has_a_shot_on_foot() and (way_out := self._bail_out()):
            return way_out
        wish = self._wish(max(gunners, key=lambda rider: rider.tir, default=me) if drives(me) else me, drives(me))
        assert isinstance(wish, c.Action)
        if not drives(me) and drives(self.crew[0]) and wish.duty and not wish.duty.sprung:
            wish = replace(wish, duty=None)  # where they are going is the driver's to say
        if not isinstance(wish, c.EndTurn) and check(self.fight, wish) is None:
            return wish
        other = self._other_seat(wish, bool(gunners)) if self.fresh else None
        return other or c.EndTurn(actor=wish.actor, duty=wish.duty)

    def _other_seat(self, wish: c.Action, has_gunner: bool) -> c.Command | None:
        """When this one has nothing to do: the seat that has, or else the way out of a vehicle that is stuck."""
        me = self.me
        if isinstance(wish, GUNNERY):
            return None if has_gunner or not self.vehicle.weapons else c.ChangeSeat(DRIVERS_SEAT + 1, actor=me.id)
        if not drives(me):
            if drives(self.crew[0]):
                return None
            if isinstance(self._wish(me, driving=True), DRIVING):
                return c.ChangeSeat(DRIVERS_SEAT, actor=me.id)
        must_go_on = self.briefing.attacking and self.bound.orders in (None, "advance")
        holds_the_zone = not self.fight.objective.hexes.isdisjoint(self.vehicle.hexes(self.fight.board.grid))
        return self._bail_out() if must_go_on and not holds_the_zone else None

    def _wish(self, gunner: Token, driving: bool) -> c.Command:
        wish = self.think(as_vehicle(self.briefing, gunner, self.bound, driving))
        assert isinstance(wish, c.Action)
        return replace(wish, actor=self.bound.id)

    def _has_a_shot_on_foot(self) -> bool:
        weapon, outlook = self.me.weapon, Outlook(self.briefing)
        return weapon is not None and best_attack(outlook, weapon, self.me.at).attack is not None

    def _bail_out(self) -> c.BailOut | None:
        ways = (c.BailOut(cell, actor=self.me.id) for cell in ways_out(self.fight, self.vehicle))
        return next((way for way in ways if check(self.fight, way) is None), None)


def as_vehicle(briefing: Briefing, gunner: Token, bound: Token, driving: bool) -> Briefing:
    """The briefing with the gunner's vehicle as a token that acts by itself, and has the turn."""
    fight = briefing.fight
    vehicle = body_of(fight, gunner)
    manned = with_orders_of(at_controls(fight, gunner), bound)
    passive = tuple(gear for gear in manned.gear if gear.traits and not (gear.heals or gear.is_lamp))
    me = replace(manned, seats=0, seat=0, gear=passive, move=vehicle.move if driving else 0)
    alone = replace(
        fight,
        tokens=tuple([me if token.id == me.id else token for token in fight.tokens if token.aboard != me.id]),
        turn=replace(fight.turn or Turn(me.id), token=me.id),
        duties={**fight.duties, me.id: fight.duties[bound.id]} if bound.id in fight.duties else fight.duties,
        alerted=fight.alerted | {me.id} if gunner.id in fight.alerted else fight.alerted,
    )
    friends = [me if token.id == me.id else token for token in briefing.sight.friends]
    return replace(briefing, fight=alone, me=me, sight=replace(briefing.sight, friends=friends))


def boarding(outlook: Outlook, briefing: Briefing) -> c.Command | None:
    """Into a vehicle of its side within a run, or the way to it, if its weapon is worth the turns that this takes."""
    me = outlook.me
    if me.orders not in (None, "advance") or me.hidden or me.prone or outlook.turn.acted:
        return None
    for vehicle in outlook.friends:
        if vehicle.seats and me.id not in outlook.recollection.rode and (seat := _seat_for(outlook, briefing, vehicle)):
            embark = c.Embark(vehicle.id, seat, actor=me.id)
            if check(outlook.fight, embark) is None:
                return embark
            ways = outlook.ways(may_run(me, outlook.turn))
            beside = ways.stops.bits & outlook.bits(ways_out(outlook.fight, vehicle))
            if beside and outlook.fresh:
                return move_to(outlook, ways, next(outlook.nearest(ways, beside)))
    return None


def _seat_for(outlook: Outlook, briefing: Briefing, vehicle: Token) -> int | None:
    """A gunner's, unless the vehicle must come to the enemy and has nobody to drive it."""
    me, free = outlook.me, free_seats(outlook.fight.tokens, vehicle)
    if not free or not can_ride(me) or not is_ready(vehicle.weapon):
        return None
    if usual_harm(replace(vehicle, tir=me.tir, combat=me.combat)) < weights.BOARDING * usual_harm(me):
        return None
    guns = [seat for seat in free if is_gunners_seat(vehicle, seat)]
    if briefing.attacking and free[0] == DRIVERS_SEAT:
        return DRIVERS_SEAT
    return guns[0] if guns else None
