"""Where to end a turn: each hex has a price, which is its danger and the way still to go from it."""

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
from game.model.board import BRIGHT, Light
from game.model.ruleset import BLOCKED, NO_COVER
from game.model.token import Token, Weapon
from game.rules.light import board_light, carried_lamps, light_at

_TARGETS = 3  # enemies weighed
_TRIED = 3  # hexes tried for one enemy, among those of equal price and cost
_SHORTLIST = 2  # hexes from which the attack is worked out in full

Opening = tuple[Token, Duel, int]  # an enemy, and the hexes from which to attack it
_Hope = tuple[float, float, Hex, Token]  # a score, and the price of the hex from which to attack that enemy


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

    def avoid_nothing(self) -> None:
        """For a token that has found its shot, and so seeks no way round."""
        self._avoided = 0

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
            scores = self._by_the_way_to_go(cells, pull)
        if cells & self.outlook.peril:
            damage = max(kind.damage for kind, _ in self.outlook.perils)
            scores = add_scores(scores, [(weights.PERIL * damage, self.outlook.peril)])
        if wary and self.outlook.last_seen:
            scores = self.threats.add_to(scores, cells)
        return sorted(scores, key=itemgetter(0))

    def _by_the_way_to_go(self, cells: int, pull: float) -> Scores:
        length = self.slope.length
        bonus = weights.ON_OBJECTIVE if self.mission.haste and self.mission.route_end is None else 0
        return [(pull * (steps - length) - (0 if steps else bonus), part) for steps, part in self.slope.by_steps(cells)]

    def cheapest(self, ways: Reach, prices: Scores) -> Hex:
        least, among = prices[0][0] + 1e-9, 0
        for price, cells in prices:
            if price > least:
                break
            among |= cells
        return next(self.outlook.nearest(ways, among))


def openings_of(outlook: Outlook, weapon: Weapon, ways: Reach) -> list[Opening]:
    """Those of the nearest enemies that a move could bring under attack."""
    me, openings = outlook.me, []
    for enemy in outlook.nearest_enemies[:_TARGETS]:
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
    hopes: list[_Hope] = []
    for enemy, duel, stances in openings:
        # Whatever the light, no hex is tried whose price is more than a clear shot could make up for.
        at_best = duel.hit * max(duel.chances)[NO_COVER]
        for place, (price, cells) in enumerate(prices):
            if at_best - price <= to_beat:
                break
            if cells & stances:
                hopes += _hopes(outlook, ways, prices[place:], (enemy, duel, stances), to_beat)
                break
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
    if not outlook.has_lamp_lit or board_light(fight.board, fight.rules)[grid.index(enemy.at)] == BRIGHT:
        return outlook.light_on(enemy)
    radius = max([0, *[max(glow.bright, glow.dim) for glow in carried_lamps((outlook.me,))]])
    # From out of the lamp's reach, one hex is as good as another.
    near = stances & outlook.lines.disc(enemy.at, radius) or stances & -stances
    nearest = min(hexes_in(grid, near), key=lambda cell: grid.distance(cell, enemy.at))
    return light_at(outlook.with_me_at(nearest), enemy.at)


def _hopes(outlook: Outlook, ways: Reach, prices: Scores, opening: Opening, to_beat: float) -> list[_Hope]:
    """Ever better hexes for attacking one enemy, tried from the cheapest on."""
    enemy, duel, stances = opening
    chances, hopes = duel.chances[_best_light(outlook, enemy, stances)], []
    clear = duel.hit * chances[NO_COVER]
    for price, cells in prices:
        if clear - price <= to_beat:
            break
        for cell in outlook.nearest(ways, both, _TRIED) if (both := cells & stances) else ():
            cover = outlook.cover(outlook.me, cell, enemy.at) if duel.heeds_cover else NO_COVER
            if cover is not BLOCKED and (worth := duel.hit * chances[cover]) and worth - price > to_beat:
                hopes.append((worth - price + outlook.whim(cell), price, cell, enemy))
                to_beat = worth - price
                if clear - price <= to_beat:
                    break
    return hopes


def has_clear_shot(outlook: Outlook) -> bool:
    """Whether getting nearer would gain nothing: a quick `Prospect.good`, for a token that has already attacked."""
    me, weapon = outlook.me, outlook.me.weapon
    if weapon is None or not outlook.enemies:
        return True
    for enemy in outlook.enemies:
        duel, cover = Duel(me, weapon, enemy, outlook.rules), outlook.cover(me, me.at, enemy.at)
        if cover is not BLOCKED and outlook.grid.distance(me.at, enemy.at) <= duel.reach:
            light = outlook.light_on(enemy)
            if is_good(outlook, duel.chances[light][cover], cover, light):
                return True
    return False
