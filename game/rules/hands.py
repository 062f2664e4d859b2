"""Bare hands as weapons, so that a punch and a shove follow the rules of melee."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from game.grid.hexes import Hex
from game.model.dice import Amount
from game.model.event import Bare
from game.model.fight import Fight
from game.model.message import Message, msg
from game.model.ruleset import Ruleset
from game.model.token import Gear, Token, Weapon
from game.rules.decks import is_ride
from game.rules.knockback import Knock, hazards_met, throw_cost, throw_path
from game.rules.placing import occupants
from game.space.layout import layout_of

_BARE = frozenset({"melee", "natural"})
_SHOVE = "shove"  # a trait that no file can give


@lru_cache(maxsize=8)
def bare_weapon(bare: Bare, rules: Ruleset) -> Weapon:
    if bare == "shove":
        return Weapon("bare hands", Amount(), traits=_BARE | {_SHOVE}, knockback=rules.hands.shove_hexes)
    return Weapon("bare hands", rules.hands.unarmed_damage, traits=_BARE)


def weapon_for(attacker: Token, bare: Bare | None, rules: Ruleset) -> Weapon | None:
    return bare_weapon(bare, rules) if bare else attacker.weapon


def shoves(weapon: Weapon) -> bool:
    return _SHOVE in weapon.traits


def can_be_moved(token: Token) -> bool:
    """By hand: shoved or dragged."""
    return token.kind == "character" and not token.large


def forecast_shove(fight: Fight, victim: Token, source: Hex) -> Knock:
    throw = throw_path(fight, victim, source, fight.rules.hands.shove_hexes)
    out = throw_cost(throw, fight.rules) >= victim.force_vitale
    return Knock(victim.id, 0, 0, Fraction(0), Fraction(1), throw, Fraction(out))


def shove_effects(knock: Knock, rules: Ruleset) -> Iterator[Message]:
    """What a shove costs is the ruleset's, and so no secret."""
    throw = knock.throw
    if throw and throw.path:
        yield msg("hands.pushed_to", hex=throw.path[-1].name, cost=-len(throw.path) * rules.knockback.cost_per_hex)
    if throw and throw.collision:
        yield msg("play.strikes", what=throw.collision.what, damage=-throw.collision.damage)
    yield from hazards_met(throw)


def belongings(token: Token) -> dict[int, Weapon | Gear]:
    """What can change hands, by its place among the weapons and then the gear."""
    carried: tuple[Weapon | Gear, ...] = (*token.weapons, *token.gear)
    return {place: item for place, item in enumerate(carried) if "natural" not in item.traits}


def place_of(token: Token, name: str) -> int | None:
    return next((place for place, item in belongings(token).items() if item.name == name), None)


def without_item(token: Token, place: int) -> Token:
    weapons, gear, held = token.weapons, token.gear, token.in_hand
    if place >= len(weapons):
        place -= len(weapons)
        return replace(token, gear=gear[:place] + gear[place + 1 :])
    held = None if held is None or held == place else held - (held > place)
    return replace(token, weapons=weapons[:place] + weapons[place + 1 :], in_hand=held)


def with_item(token: Token, item: Weapon | Gear, in_hand: bool) -> Token:
    if isinstance(item, Gear):
        return replace(token, gear=(*token.gear, item))
    return replace(token, weapons=(*token.weapons, item), in_hand=len(token.weapons) if in_hand else token.in_hand)


def dragging_points(points: int, rules: Ruleset) -> int:
    return -(-points // rules.hands.drag_divisor)


def dragged_along(fight: Fight, walker: Token, body: Token, path: tuple[Hex, ...]) -> tuple[Hex, ...]:
    """The body's own path, to one hex behind the walker. One that is not out stops short of another token."""
    grid = fight.board.grid
    others = () if body.out else (token for token in fight.on_board if token.id not in (walker.id, body.id))
    taken = {*walker.hexes(grid, path[-1]), *occupants(grid, others)}
    trail = [body.at, *path[body.at == path[0] :]]
    while len(trail) > 1 and trail[-1] in taken:
        trail.pop()
    if len(path) > 1 and is_ride(grid, *path[-2:]):
        # It steps out of the lift with the walker, if there is room.
        steps = layout_of(fight.board, fight.rules).steps(path[-1])
        trail += [cell for cell, _ in steps if cell not in taken and not is_ride(grid, path[-1], cell)][:1]
    return (body.at,) if trail[-1] == body.at else tuple(trail)
