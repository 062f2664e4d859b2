"""What the enemy could do to the active token on each hex, by its next turn."""

from functools import lru_cache
from typing import TypeVar

import numpy as np

from game.bots import weights
from game.bots.duels import Duel
from game.bots.outlook import Outlook
from game.bots.worth import blow_worth, usual_harm
from game.grid.arrays import to_bits
from game.grid.hexes import Hex
from game.grid.hexset import hexes_in
from game.model.board import BRIGHT, DARK, DIM, Light
from game.model.ruleset import NO_COVER, Cover
from game.model.token import Token, Weapon
from game.rules.hazards import haze_of
from game.rules.light import board_light, carried_lamps
from game.rules.movement import move_points

# Sets of hexes, each with the score that all its hexes share.
Scores = list[tuple[float, int]]
_Friend = tuple[int, Token, Light]  # with its hex, and the light there
T = TypeVar("T")

_NEAREST = 3  # enemies weighed
_UPON = 5  # hexes from an enemy within which a friend is at grips with it
_FELLING = 0.75  # of a token's FV
_BLOWS_TO_HIT = 3  # rounds that a brawler takes to catch a token and hit it
_ALL_EXPOSED = [(NO_COVER, -1)]


def unlit(outlook: Outlook) -> int:
    """The hexes that are dark but for carried lamps."""
    return dict(_by_light(board_light(outlook.fight.board, outlook.rules), DARK)).get(DARK, 0)


def in_line(outlook: Outlook, at: Hex, reach: int) -> int:
    """The hexes that see this one from near enough."""
    return outlook.lines.disc(at, reach) & outlook.layout.visible_bits(at)


def within_lunge(outlook: Outlook, foe: Token, weapon: Weapon, victim: Token) -> int:
    """The hexes on which it could attack the victim after a move. A large one comes only where it has room."""
    lines, steps = outlook.lines, 1 if foe.prone else move_points(foe, outlook.rules)
    network = outlook.network(foe.large)
    span = (1 if weapon.melee else weapon.range) + foe.large + victim.large
    key = network, foe.at, steps, span, None if weapon.melee else outlook.layout.open_doors
    if (zone := lines.lunges.get(key)) is None:
        zone = network.within(1 << outlook.grid.index(foe.at), steps)
        if weapon.melee:
            zone = outlook.network().within(zone, span)
        else:
            views, visible = 0, outlook.layout.visible_bits
            for cell in hexes_in(outlook.grid, zone):
                views |= visible(cell)
            zone = views & lines.disc(foe.at, span + steps)
        lines.lunges.keep(key, zone, outlook.grid.size + 2000)
    return zone


def add_scores(scores: Scores, more: Scores) -> Scores:
    """`more` need not cover every hex, but must not hold one twice."""
    added, covered = [], 0
    for _, others in more:
        covered |= others
    for score, cells in scores:
        if left := cells & covered:
            cells ^= left
            for extra, others in more:
                if both := left & others:
                    added.append((score + extra, both))
                    if both == left:
                        break
                    left ^= both
            if not cells:
                continue
        added.append((score, cells))
    return added


class Threat:
    """One enemy's next attack."""

    def __init__(self, outlook: Outlook, foe: Token, weapon: Weapon) -> None:
        self.foe, self.weapon = foe, weapon
        self.duel = Duel(foe, weapon, outlook.me, outlook.rules)
        # Where it can attack with nothing to lose by it: a shooter that moves first cannot take cover afterwards.
        self.sure = (
            within_lunge(outlook, foe, weapon, outlook.me)
            if weapon.melee
            else in_line(outlook, foe.at, self.duel.reach)
        )


class Threats:
    """Those of the nearest enemies, in sight or remembered."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self._each: list[Threat] | None = None

    @property
    def each(self) -> list[Threat]:
        if self._each is None:
            outlook, self._each = self.outlook, []
            for foe in outlook.foes[:_NEAREST]:
                if (weapon := foe.weapon) and weapon.ready:
                    self._each.append(Threat(outlook, foe, weapon))
        return self._each

    @property
    def under_fire(self) -> int:
        """The hexes that an enemy's shot can reach from where it stands."""
        cells = 0
        for threat in self.each:
            if not threat.weapon.melee and threat.duel.hit:
                cells |= threat.sure
        return cells

    @property
    def killing_ground(self) -> int:
        """The hexes under the fire of an enemy who is in cover, or outranges the token, and whom no friend is upon."""
        outlook, cells = self.outlook, 0
        lines, weapon = outlook.lines, outlook.me.weapon
        if weapon is None or not self.each:
            return 0
        mine = (1 if weapon.melee else weapon.range) + move_points(outlook.me, outlook.rules)
        friends = outlook.bits([friend.at for friend in outlook.friends])
        for threat in self.each:
            at = threat.foe.at
            if lines.disc(at, _UPON) & friends:
                return 0
            if not threat.weapon.melee and threat.duel.hit and (threat.duel.reach > mine or lines.is_dug_in(at)):
                cells |= threat.sure
        return cells

    @property
    def deadly(self) -> int:
        """Within the lunge of a brawler that would fell the whole side, a blow each, before it fell itself."""
        outlook, cells = self.outlook, 0
        for threat in self.each:
            foe, weapon = threat.foe, threat.weapon
            if weapon.melee and weapon.damage.mean - outlook.me.armour >= _FELLING * outlook.me.force_vitale:
                harm = sum(usual_harm(friend, foe.armour) for friend in outlook.friends)
                cells |= threat.sure if harm * len(outlook.friends) * _BLOWS_TO_HIT < foe.force_vitale else 0
        return cells

    def add_to(self, scores: Scores, cells: int) -> Scores:
        """Add the harm that the side would suffer for the token's standing on each hex. `cells` are all of them."""
        outlook = self.outlook
        board, lights = outlook.fight.board, _lights(outlook)
        lit_cells = [(light, both) for light, lit in lights if (both := cells & lit)]
        friends = None
        for threat in self.each:
            duel, exposed = threat.duel, cells & threat.sure
            later = 0
            if not threat.weapon.melee and exposed != cells:
                later = (cells ^ exposed) & within_lunge(outlook, threat.foe, threat.weapon, outlook.me)
            if not (exposed or later):
                continue
            haze = haze_of(board, outlook.rules, threat.foe) if board.hazards else ()
            covers = outlook.lines.covers(threat.foe.at, haze) if duel.heeds_cover else _ALL_EXPOSED
            if friends is None:
                friends = self._threatened_friends(lights)
            # An enemy attacks once: if it has a friend of ours to attack already, little is added.
            otherwise, dangers = self._on_friends(threat, covers, friends) if friends else 0.0, []
            for cover, covered in covers:
                if part := exposed & covered:
                    dangers += _dangers(duel, cover, part, lit_cells, otherwise, weights.CAUTION)
            if later:
                dangers += _dangers(duel, NO_COVER, later, lit_cells, otherwise, weights.CAUTION * weights.PEEK)
            scores = add_scores(scores, dangers)
        return scores

    def _on_friends(self, threat: Threat, covers: list[tuple[Cover, int]], friends: list[_Friend]) -> float:
        """The worth of the best attack that it has on another of the side."""
        worst, damage, rules = 0.0, threat.weapon.damage, self.outlook.rules
        for own, friend, light in friends:
            if threat.sure & own:
                harm = blow_worth(damage, friend, rules) * threat.duel.chances[light][_holding(covers, own)]
                if harm > worst:
                    worst = harm
        return worst

    def _threatened_friends(self, lights: list[tuple[Light, int]]) -> list[_Friend]:
        outlook, threatened, friends = self.outlook, 0, []
        for threat in self.each:
            threatened |= threat.sure
        for each in outlook.friends:
            if each is not outlook.me and not each.hidden and (own := threatened & 1 << outlook.grid.index(each.at)):
                friends.append((own, each, _holding(lights, own)))
        return friends


def _dangers(
    duel: Duel, cover: Cover, cells: int, lights: list[tuple[Light, int]], otherwise: float, weight: float
) -> Scores:
    dangers = []
    for light, lit in lights:
        if (both := cells & lit) and (harm := duel.hit * duel.chances[light][cover]):
            dangers.append((weight * (harm - weights.SHARED * (harm if harm < otherwise else otherwise)), both))
    return dangers


def _holding(parts: list[tuple[T, int]], own: int) -> T:
    """The first part that holds this hex, else the last."""
    for level, cells in parts:
        if cells & own:
            return level
    return parts[-1][0]


def _lights(outlook: Outlook) -> list[tuple[Light, int]]:
    """The light that the token would stand in: its own lamp goes with it."""
    least = DARK
    for glow in carried_lamps((outlook.me,)) if outlook.me.gear else ():
        least = max(least, BRIGHT if glow.bright >= 0 else DIM)
    return _by_light(board_light(outlook.fight.board, outlook.rules), least)


@lru_cache(maxsize=8)
def _by_light(light: bytes, least: Light) -> list[tuple[Light, int]]:
    levels = np.maximum(np.frombuffer(light, np.uint8), least)
    return [(level, bits) for level in Light if (bits := to_bits(levels == level))]
