"""Where to stand in a firefight: the hex to attack from, and the hex to fall back on afterwards."""

from operator import itemgetter

from game.bots.attacks import NO_ATTACK, Choice, best_attack
from game.bots.ground import Duel, Scores, add_dangers, add_scores, in_line, nearest_enemies
from game.bots.outlook import Outlook
from game.grid.hexes import Hex
from game.grid.hexset import bits_of
from game.knowledge.reach import Reach, reach
from game.model.ruleset import Cover
from game.model.token import Token, Weapon
from game.rules.cover import trace
from game.rules.light import light_at

CAUTION = 0.4  # a point of danger against a point of harm done: the enemy has other targets too
_PULL = 0.5  # the worth of a step toward the objective
_IN_ZONE = 4.0  # and of standing on it
_TRIED = 3  # hexes tried for one enemy, among those of equal risk and cost
_SHORTLIST = 2  # hexes from which the attack is worked out in full


def _risks(outlook: Outlook, cells: int) -> Scores:
    """What it costs to end the turn on each hex, the least first: the danger, and the way still to go."""
    scores = add_dangers(outlook, [(0.0, cells)], CAUTION)
    if outlook.wants_zone:
        rings = outlook.route.rings
        pulls = [(_PULL * (steps - len(rings)) - _IN_ZONE * (steps == 0), ring) for steps, ring in enumerate(rings)]
        scores = add_scores(scores, pulls)
    return sorted(scores, key=itemgetter(0))


def safest_hex(outlook: Outlook) -> Hex:
    ways = reach(outlook.truth, outlook.me)
    risks = _risks(outlook, ways.stops.bits | bits_of(outlook.grid, (outlook.me.at,)))
    return next(outlook.nearest(ways, sum(cells for risk, cells in risks if risk == risks[0][0])))


def lookout(outlook: Outlook) -> Hex | None:
    """The nearest hex that sees where an enemy was last seen, so as to find it from afar and not by walking into it."""
    ways = reach(outlook.truth, outlook.me)
    views = 0
    for cell in outlook.memory.last_seen.values():
        views |= outlook.layout.visible_bits(cell)
    return next(outlook.nearest(ways, ways.stops.bits & views), None)


def better_ground(outlook: Outlook, weapon: Weapon, here: Choice) -> tuple[Choice, Hex | None]:
    """A hex to attack from, if going there beats attacking from here and then taking cover."""
    me = outlook.me
    scoots = here.attack is not None and here.attack.aim is None and not outlook.turn.points
    duels = []
    for enemy in nearest_enemies(outlook):
        duel, light = Duel(me, weapon, enemy, outlook.rules), light_at(outlook.fight, enemy.at)
        worths = [duel.hit * chance for chance in duel.chances[light]]
        if worths[Cover.NONE] > (here.worth if scoots else 0):
            duels.append((enemy, duel, [*worths, 0.0]))
    if not duels:
        return NO_ATTACK, None
    ways, own = reach(outlook.truth, me), bits_of(outlook.grid, (me.at,))
    stances = [ways.stops.bits & in_line(outlook, enemy, duel.reach) for enemy, duel, _ in duels]
    if not any(stances):
        return NO_ATTACK, None
    risks = _risks(outlook, ways.stops.bits | own)
    risk_here = next(risk for risk, cells in risks if scoots or cells & own)
    to_beat = here.worth - risk_here if here.attack else -float("inf")
    hopes = [
        hope
        for (enemy, duel, worths), cells in zip(duels, stances, strict=True)
        for hope in _hopes(outlook, ways, [(risk, each & cells) for risk, each in risks], enemy, duel, worths, to_beat)
    ]
    best: tuple[Choice, Hex | None] = NO_ATTACK, None
    for hope, risk, cell, enemy in sorted(hopes, key=itemgetter(0), reverse=True)[:_SHORTLIST]:
        if hope > to_beat:
            choice = best_attack(outlook, weapon, cell, only=enemy)
            if choice.attack and choice.worth - risk > to_beat:
                best, to_beat = (choice, cell), choice.worth - risk
    return best


def _hopes(
    outlook: Outlook, ways: Reach, risks: Scores, enemy: Token, duel: Duel, worths: list[float], to_beat: float
) -> list[tuple[float, float, Hex, Token]]:
    """Ever better hexes for attacking one enemy, tried from the safest on: each with its score and its risk."""
    hopes: list[tuple[float, float, Hex, Token]] = []
    for risk, cells in risks:
        for cell in outlook.nearest(ways, cells, _TRIED) if cells else ():
            if worths[Cover.NONE] - risk <= to_beat:
                return hopes
            worth = worths[trace(outlook.layout, cell, enemy.at).cover if duel.heeds_cover else Cover.NONE]
            if worth and worth - risk > to_beat:
                hopes.append((worth - risk + outlook.whim(cell), risk, cell, enemy))
                to_beat = worth - risk
    return hopes
