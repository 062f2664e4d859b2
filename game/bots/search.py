"""Where to look for an enemy whose whereabouts are unknown."""

from itertools import islice

from game.bots.outlook import Outlook
from game.model.dice import scramble

GATHERING_ROUNDS = 12  # for which a side with no enemy in mind keeps to the middle of the map
_SWEEP_DEPTH = 4  # rings of unexplored hexes that are looked for at a time
_PATROL_ROUNDS = 6  # between two waypoints, once all has been seen


def unexplored(outlook: Outlook) -> int:
    return outlook.region & ~outlook.memory.explored_hexes(outlook.grid).bits


def search_goal(outlook: Outlook) -> int:
    """Outward from the middle at first, where the sides are likeliest to meet; then whatever is nearest."""
    region, left, number = outlook.region, unexplored(outlook), outlook.fight.round
    if not left:
        onward = region >> (start := scramble(outlook.salt + number // _PATROL_ROUNDS) % region.bit_length())
        return (onward & -onward) << start
    if number >= GATHERING_ROUNDS:
        return left
    network = outlook.network()
    rings, _ = network.rings_past(network.middle_of(region), 0)
    return sum(islice((both for ring in rings if (both := ring & left)), _SWEEP_DEPTH))
