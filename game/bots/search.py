"""Where to look for an enemy whose whereabouts are unknown."""

from itertools import groupby, islice

from game.bots.outlook import Outlook
from game.grid.hexes import Hex
from game.model.dice import scramble
from game.model.duty import duty_of

CLOSE = 12  # steps from where an enemy is expected, within which a shooter keeps its action in hand
GATHERING_ROUNDS = 12  # for which a sweep keeps to the middle of the map
_RETURNING_ROUNDS = 18  # the same before any meeting: two sides that have passed each other must come back to it
_SWEEP_DEPTH = 4  # rings of unexplored hexes that are looked for at a time
_SLIPPED = 7  # steps within which an enemy that was lost from sight is looked for
_PATROL_ROUNDS = 6  # between two waypoints, once all has been seen
_COMBING_ROUNDS = 2  # and between two of each token's own, once all has been seen twice


def unexplored(outlook: Outlook) -> int:
    return outlook.region & ~outlook.memory.explored_hexes(outlook.grid).bits


def sweeping_goal(outlook: Outlook, gathering_rounds: int = GATHERING_ROUNDS) -> int:
    """Outward from the middle at first, where the sides are likeliest to meet; then whatever is nearest."""
    region, left, number = outlook.region, unexplored(outlook), outlook.fight.round
    if not left:
        return _any_hex(region, outlook.salt + number // _PATROL_ROUNDS)
    if number >= gathering_rounds:
        return left
    network = outlook.network()
    spread, _ = network.spread_past(network.middle_of(region), 0)
    wider_and_wider = (both for both, _ in groupby(cells & left for cells in spread) if both)
    return max(islice(wider_and_wider, _SWEEP_DEPTH), default=0)


def hunting_goal(outlook: Outlook) -> int:
    """Near where an enemy slipped away; else across the map, together; else two sweeps, and then anywhere."""
    recalled, left = outlook.recollection, unexplored(outlook)
    if nearby := on_the_scent(outlook):
        return nearby
    if not recalled.sheets:
        for landmark in _landmarks(outlook):
            if not landmark & ~left:
                return landmark
    if left:
        return sweeping_goal(outlook, GATHERING_ROUNDS if recalled.sheets else _RETURNING_ROUNDS)
    # What is left may be hidden, and shows itself only to someone who comes near.
    luck = hash((outlook.salt, outlook.me.id, outlook.fight.round // _COMBING_ROUNDS))
    return outlook.region & ~recalled.cleared or _any_hex(outlook.region, luck)


def _any_hex(region: int, luck: int) -> int:
    onward = region >> (start := scramble(luck) % region.bit_length())
    return (onward & -onward) << start


def on_the_scent(outlook: Outlook) -> int:
    """The hexes near the last known enemy that nobody has looked at since."""
    recalled = outlook.recollection
    return recalled.scent and outlook.network().within(recalled.scent, _SLIPPED) & outlook.region & ~recalled.cleared


def is_scouting(outlook: Outlook) -> bool:
    """Whether it has come far enough to meet an enemy who set out when it did, and has not yet searched in vain."""
    (middle, far_side), left = _landmarks(outlook), unexplored(outlook)
    return not far_side & ~left and bool(middle & ~left or outlook.slope_to(middle).length <= CLOSE)


def _landmarks(outlook: Outlook) -> tuple[int, int]:
    """The middle of the map, then its far side from where the first of the side began: all make for the same ones."""
    network, region = outlook.network(), outlook.region
    first = next(token for token in outlook.fight.tokens if token.side == outlook.me.side)
    start = duty_of(first, outlook.fight.duties).post
    opposite = Hex(outlook.grid.columns - 1 - start.column, outlook.grid.rows - 1 - start.row)
    return network.middle_of(region), network.nearest_to(region, opposite)
