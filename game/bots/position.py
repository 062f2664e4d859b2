"""Where to end a turn: each hex has a price, which is its danger and the way still to go from it."""

from collections.abc import Iterator
from operator import itemgetter

from game.bots import weights
from game.bots.attacks import NO_ATTACK, Prospect, best_attack, is_good
from game.bots.duels import Duel
from game.bots.missions import ANYWHERE, Mission
from game.bots.navigation import Slope
from game.bots.outlook import Outlook
from game.bots.threats import Scores, Threats, add_scores, in_line
from game.bots.worth import NEAR_MISS
from game.grid.hexes import Hex
from game.grid.hexset import hexes_in
from game.knowledge.reach import Reach
from game.model.board import Light
from game.model.ruleset import Cover
from game.model.token import Token, Weapon
from game.rules.light import board_light, light_at

_TARGETS = 3  # enemies weighed
_TRIED = 3  # hexes tried for one enemy, among those of equal price and cost
_SHORTLIST = 2  # hexes from which the attack is worked out in full

Opening = tuple[Token, Duel, int]  # an enemy, and the hexes from which to attack it


class Ground:
    """The hexes round the active token, as its mission prices them."""

    def __init__(self, outlook: Outlook, mission: Mission, threats: Threats) -> None:
        self.outlook, self.mission, self.threats = outlook, mission, threats
        self._slope: Slope | None = None
        self._avoided: int | None = None

    @property
    def avoided(self) -> int:
        """Where the way counts as longer, so that a covered one may be shorter. A route is kept to."""
        if self._avoided is None:
            free = self.mission.errand in ("advance", "help", "objective") and not self.outlook.me.hidden
            self._avoided = self.threats.killing_ground if free else 0
        return self._avoided

    @property
    def slope(self) -> Slope:
        self._slope = self._slope or self.outlook.slope_to(self.mission.goal, self.avoided, weights.DETOUR)
        return self._slope

    def stops(self, ways: Reach) -> int:
        """Where it may end a move, its own hex included."""
        leash, here = self.mission.leash, self.outlook.here
        if leash == ANYWHERE:
            return ways.stops.bits | here
        stops = ways.stops.bits & leash
        if stops and ways.flood.walked & ~leash:
            # The shortest way between two hexes of an area may leave it.
            bits = self.outlook.bits
            stops = bits(
                [cell for cell in hexes_in(self.outlook.grid, stops) if not bits(ways.waypoints(cell)) & ~leash]
            )
        return stops | here

    def prices(self, cells: int, pull: float, wary: bool = True) -> Scores:
        """The cheapest first. `pull` is the worth of a step toward the goal."""
        scores: Scores = [(0.0, cells)]
        if pull and self.mission.goal:
            slope = self.slope
            bonus = weights.ON_OBJECTIVE if self.mission.haste and self.mission.route_end is None else 0
            steps = [
                (pull * (number - slope.length) - bonus * (number == 0), both)
                for number, ring in enumerate(slope.rings)
                if (both := ring & cells)
            ]
            behind = cells ^ sum(both for _, both in steps)
            scores = [*steps, (pull * (len(slope.rings) - slope.length), behind)] if behind else steps
        if cells & self.outlook.peril:
            damage = max(kind.damage for kind, _ in self.outlook.perils)
            scores = add_scores(scores, [(weights.PERIL * damage, self.outlook.peril)])
        if wary and self.outlook.last_seen:
            scores = self.threats.add_to(scores)
        return sorted(scores, key=itemgetter(0))

    def cheapest(self, ways: Reach, prices: Scores) -> Hex:
        least = prices[0][0] + 1e-9
        return next(self.outlook.nearest(ways, sum(cells for price, cells in prices if price <= least)))


def openings_of(outlook: Outlook, weapon: Weapon, ways: Reach) -> list[Opening]:
    """Those of the nearest enemies that a move could bring under attack."""
    me, openings = outlook.me, []
    for enemy in outlook.nearest_first(outlook.enemies)[:_TARGETS]:
        duel = Duel(me, weapon, enemy, outlook.rules)
        stances = ways.stops.bits & in_line(outlook, enemy.at, duel.reach)
        # From outside its own blast if it can, and better still from beyond that of a near miss.
        for margin in (0, NEAR_MISS) if weapon.blast is not None else ():
            stances = stances & ~in_line(outlook, enemy.at, (weapon.blast or 0) + margin + me.large) or stances
        if stances:
            openings.append((enemy, duel, stances))
    return openings


def better_ground(
    outlook: Outlook, weapon: Weapon, ways: Reach, openings: list[Opening], prices: Scores, to_beat: float
) -> tuple[float, Prospect, Hex | None]:
    """A hex to attack from, if the attack's worth less the hex's price is more than `to_beat`; and that score."""
    hopes: list[tuple[float, float, Hex, Token]] = []
    for enemy, duel, stances in openings:
        # Whatever the light, no hex is tried whose price is more than a clear shot could make up for.
        at_best = duel.hit * max(duel.chances)[Cover.NONE]
        if priced := [
            (price, both) for price, cells in prices if at_best - price > to_beat and (both := cells & stances)
        ]:
            lit = _best_light(outlook, enemy, stances)
            worths = [duel.hit * chance for chance in duel.chances[lit]] + [0.0]
            hopes += _hopes(outlook, ways, priced, enemy, duel, worths, to_beat)
    best: tuple[Prospect, Hex | None] = NO_ATTACK, None
    for hope, price, cell, enemy in sorted(hopes, key=itemgetter(0), reverse=True)[:_SHORTLIST]:
        if hope > to_beat:
            choice = best_attack(outlook, weapon, cell, only=enemy)
            if choice.attack and choice.worth - price > to_beat:
                best, to_beat = (choice, cell), choice.worth - price
    return to_beat, *best


def _best_light(outlook: Outlook, enemy: Token, stances: int) -> Light:
    """On the enemy. If the token has a lamp lit, it is taken to come as near as it can."""
    fight, grid = outlook.fight, outlook.grid
    if outlook.has_lamp_lit and board_light(fight.board, fight.rules)[grid.index(enemy.at)] != Light.BRIGHT:
        fight = outlook.with_me_at(min(hexes_in(grid, stances), key=lambda cell: grid.distance(cell, enemy.at)))
    return light_at(fight, enemy.at)


def _hopes(
    outlook: Outlook, ways: Reach, prices: Scores, enemy: Token, duel: Duel, worths: list[float], to_beat: float
) -> Iterator[tuple[float, float, Hex, Token]]:
    """Ever better hexes for attacking one enemy, tried from the cheapest on: each with its score and its price."""
    clear = worths[Cover.NONE]
    for price, cells in prices:
        if clear - price <= to_beat:
            return
        for cell in outlook.nearest(ways, cells, _TRIED):
            worth = worths[outlook.cover(outlook.me, cell, enemy.at)] if duel.heeds_cover else clear
            if worth and worth - price > to_beat:
                yield worth - price + outlook.whim(cell), price, cell, enemy
                to_beat = worth - price
                if clear - price <= to_beat:
                    return


def has_clear_shot(outlook: Outlook) -> bool:
    """Whether getting nearer would gain nothing: a quick `Prospect.good`, for a token that has already attacked."""
    me, weapon = outlook.me, outlook.me.weapon
    if weapon is None or not outlook.enemies:
        return True
    for enemy in outlook.enemies:
        duel, cover = Duel(me, weapon, enemy, outlook.rules), outlook.cover(me, me.at, enemy.at)
        if cover != Cover.BLOCKED and outlook.grid.distance(me.at, enemy.at) <= duel.reach:
            light = light_at(outlook.fight, enemy.at)
            if is_good(outlook, duel.chances[light][cover], cover, light):
                return True
    return False
