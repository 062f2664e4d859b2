"""Treating oneself or a friend, when that is worth more than an attack."""

from game.bots.position import Ground
from game.bots.worth import healing_worth
from game.engine.commands import Command, Move, UseGear
from game.engine.resolve import check

_WASTED = 0.75  # of a kit's mean: a lighter wound is not worth the kit


def heal(ground: Ground, to_beat: float = 0.0) -> Command | None:
    """The treatment that is worth most, or the walk to its patient."""
    outlook, best = ground.outlook, None
    me = outlook.me
    for place, gear in enumerate(me.gear):
        for friend in outlook.friends if gear.heals else ():
            wounds = 0 if friend.seats else friend.full_force_vitale - friend.force_vitale
            if gear.heals is None or wounds < _WASTED * gear.heals.mean:
                continue
            worth = healing_worth(gear.heals, friend)
            if worth > to_beat and (command := _treat(ground, UseGear(place, friend.id, actor=me.id))):
                best, to_beat = command, worth
    return best


def _treat(ground: Ground, treatment: UseGear) -> Command | None:
    outlook = ground.outlook
    if check(outlook.fight, treatment) is None:
        return treatment
    if not (outlook.fresh and outlook.rules.with_move.equipment) or ground.mission.haste:
        return None
    ways, patient = outlook.ways(), outlook.fight.find(treatment.target)
    assert patient is not None
    beside = ground.stops(ways) & ~outlook.here & outlook.network().beside(outlook.bits((patient.at,)))
    if not beside:
        return None
    cell = ground.cheapest(ways, ground.prices(beside, 0))
    return Move(cell, actor=outlook.me.id) if check(outlook.with_me_at(cell), treatment) is None else None
