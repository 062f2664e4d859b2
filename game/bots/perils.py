"""Keeping out of fire and vacuum, and crossing them when there is no other way."""

from game.bots.outlook import Outlook
from game.bots.position import Ground
from game.bots.travel import move_to
from game.engine.commands import Attack, Command, Move, UseDoor
from game.rules.movement import may_run

_PATIENCE = 3  # rounds that a token will wait for a fire to die down
_MARGIN = 2  # times the damage, which its FV must exceed


def must_brave(ground: Ground) -> bool:
    """Whether only a way through a hazard leads nearer to the goal, and the token can afford it."""
    outlook, me = ground.outlook, ground.outlook.me
    run = may_run(me, outlook.turn)
    if ground.slope.nearer(outlook.ways(run).stops.bits) or not ground.slope.nearer(outlook.any_ways(run).stops.bits):
        return False
    if outlook.peril & outlook.here:
        return True
    near = outlook.any_ways(run).flood.walked
    patches = [
        (kind, patch)
        for kind, _ in outlook.perils
        for patch in outlook.fight.board.hazards
        if patch.kind == kind.name and outlook.bits(patch.hexes) & near
    ]
    brief = all(patch.rounds is not None and patch.rounds <= _PATIENCE for _, patch in patches)
    affordable = all(me.force_vitale > _MARGIN * kind.damage for kind, _ in patches)
    return affordable and (bool(ground.mission.haste) or not brief)


def way_out(outlook: Outlook, instead_of: Command | None) -> Command | None:
    """For a token that stands in a hazard: a move out of it, unless what it means to do still leaves it one."""
    keeps_its_move = isinstance(instead_of, Move | UseDoor) or (isinstance(instead_of, Attack) and not instead_of.aim)
    if keeps_its_move or outlook.braving or outlook.turn.steps or not outlook.peril & outlook.here:
        return None
    for run in (False, True) if may_run(outlook.me, outlook.turn) else (False,):
        ways = outlook.ways(run)
        if cell := next(outlook.nearest(ways, ways.stops.bits & ~outlook.peril), None):
            return move_to(outlook, ways, cell)
    return None
