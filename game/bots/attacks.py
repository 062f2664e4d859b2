"""The best attack that the active token can make from one hex."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import inf
from operator import itemgetter

from msgspec import Struct

from game.bots.duels import Duel
from game.bots.outlook import Outlook
from game.bots.worth import attack_worth
from game.engine.commands import Attack
from game.grid.hexes import Hex
from game.model.board import BRIGHT, Light
from game.model.event import Aim, Bare
from game.model.ruleset import BLOCKED, Cover, Ruleset
from game.model.token import Token, Weapon
from game.rules.attack import AIMS, aim_modifier, aims_for, plan_attack, with_aim
from game.rules.hands import bare_weapon

GOOD_CHANCE = 0.5  # to hit
_BLAST_SPOTS = 2


class Prospect(Struct, frozen=True):
    """An attack, and what it is worth."""

    worth: float
    attack: Attack | None = None
    good: bool = False  # whether it is as likely to hit as getting nearer could make it


NO_ATTACK = Prospect(0.0)


def is_ready(weapon: Weapon | None) -> bool:
    return weapon is not None and weapon.ready


def best_attack(
    outlook: Outlook, weapon: Weapon, at: Hex, may_aim: bool = False, only: Token | None = None
) -> Prospect:
    targets = _targets(outlook, weapon, at, [only] if only else outlook.enemies)
    if not targets:
        return NO_ATTACK
    fight = outlook.with_me_at(at)
    me = fight.token(outlook.me.id)
    most, best = 0.0, None
    for promise, target in _ranked(outlook, weapon, at, targets):
        if promise <= most:
            break
        plan = plan_attack(fight, me, weapon, target)
        if plan.line.bar is not None:
            continue
        (worth, chance), aim = attack_worth(outlook, plan), None
        if may_aim and isinstance(target, Token) and (parts := _aims_within(plan.roll.total, outlook.rules)):
            aims = aims_for(weapon, target)
            for part in parts:
                if part in aims and (aimed := attack_worth(outlook, with_aim(fight, plan, part))[0]) > worth:
                    worth, aim = aimed, part
        if worth > 0 and (worth := worth + outlook.whim(plan.line.aimed_at)) > most:
            most, best = worth, (target, aim, chance, plan.line)
    if best is None:
        return NO_ATTACK
    target, aim, chance, line = best
    token, spot = (target.id, None) if isinstance(target, Token) else (None, target)
    bare: Bare | None = "strike" if weapon.melee and weapon == bare_weapon("strike", outlook.rules) else None
    attack = Attack(token, spot, aim, from_side_view=True, bare=bare, actor=me.id)
    return Prospect(most, attack, is_good(outlook, chance, line.trace.cover, line.light))


def _ranked(
    outlook: Outlook, weapon: Weapon, at: Hex, targets: Sequence[Token | Hex]
) -> list[tuple[float, Token | Hex]]:
    """Each with the most that a plain shot at it could be worth, the best first: bodies and friends only lessen it."""
    me, ranked = outlook.me, []
    is_plain = len(targets) > 1 and at == me.at and _needs_sight(me, weapon)
    for target in targets:
        promise = inf
        if is_plain and isinstance(target, Token) and not target.large:
            duel, cover = Duel(me, weapon, target, outlook.rules), outlook.cover(me, at, target.at)
            chance = 0.0 if cover is BLOCKED else duel.chances[outlook.light_on(target)][cover]
            promise = duel.hit * chance + outlook.whim(target.at)
        ranked.append((promise, target))
    return sorted(ranked, key=itemgetter(0), reverse=True) if is_plain else ranked


def is_good(outlook: Outlook, chance: float, cover: Cover, light: Light) -> bool:
    return chance >= GOOD_CHANCE or not (cover or (outlook.has_lamp_lit and light != BRIGHT))


@lru_cache(maxsize=64)
def _aims_within(number: int, rules: Ruleset) -> list[Aim]:
    """The head whenever it can be hit; anything else only for a marksman with a number to spare."""
    return [aim for aim in AIMS if number + aim_modifier(aim, rules) >= (1 if aim == "head" else 4)]


def _needs_sight(me: Token, weapon: Weapon) -> bool:
    """Whether its attack goes by the one line between two centres, and any wall stops it."""
    return weapon.direct and not (me.large or "vehicle" in weapon.traits)


def _targets(outlook: Outlook, weapon: Weapon, at: Hex, enemies: list[Token]) -> Sequence[Token | Hex]:
    grid, me, near = outlook.grid, outlook.me, []
    sight = outlook.layout.visible_bits(at) if _needs_sight(me, weapon) else -1
    span = (1 if weapon.melee else weapon.range) + me.large
    for enemy in enemies:
        if sight & enemy.bits(grid) and grid.distance(at, enemy.at) <= span + enemy.large:
            near.append(enemy)
    return _blast_spots(outlook, near, weapon.blast or 0, at) if weapon.explosive else near


def _blast_spots(outlook: Outlook, enemies: list[Token], radius: int, thrower: Hex) -> list[Hex]:
    """The few hexes on or beside an enemy that have the most enemies and the fewest friends around them."""
    if not enemies:
        return []
    grid, disc, sight = outlook.grid, outlook.lines.disc, outlook.layout.visible_bits(thrower)
    friends = outlook.bits([thrower if friend is outlook.me else friend.at for friend in outlook.friends])
    foes, promise = outlook.bits([enemy.at for enemy in outlook.enemies]), {}
    for enemy in enemies:
        alone = (disc(enemy.at, radius + 1) & (foes | friends)).bit_count() <= 1
        for spot in (enemy.at,) if alone else (enemy.at, *grid.around(enemy.at)):
            if sight & outlook.bits((spot,)):
                caught = (foes & (blast := disc(spot, radius))).bit_count() - 2 * (friends & blast).bit_count()
                promise[spot] = caught + (spot == enemy.at) / 2 + outlook.whim(spot)
    spots = filter(outlook.layout.holds_blast, sorted(promise, key=promise.__getitem__)[::-1])
    return [*islice(spots, _BLAST_SPOTS)][::-1]
