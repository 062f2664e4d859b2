"""Lifts that an enemy bars by standing on a landing."""

from game.bots.outlook import Outlook
from game.bots.travel import move_to
from game.engine.commands import Move


def make_way(outlook: Outlook) -> Move | None:
    """Off the landing, or two enemies would wait for ever at either end. Not with anybody there to fight."""
    if not (outlook.fresh and outlook.here & outlook.barred):
        return None
    if any(outlook.layout.sees(outlook.me.at, enemy.at) for enemy in outlook.enemies):
        return None
    ways = outlook.ways()
    cell = next(outlook.nearest(ways, ways.stops.bits), None)
    return cell and move_to(outlook, ways, cell)
