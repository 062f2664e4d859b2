"""What a blow does beyond its damage: knocking down, throwing, and what a thrown body strikes."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from game.grid.hexes import Grid, Hex
from game.model.dice import Amount
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.ruleset import HazardKind, Ruleset
from game.model.token import Token, Weapon
from game.rules.hazards import met_on_the_way
from game.rules.odds import spread_of
from game.rules.placing import occupants
from game.space.layout import Layout, layout_of
from game.space.room import walls_between, walls_within

Shock = Literal["none", "prone", "thrown"]


class Blow(Struct, frozen=True):
    """How an attack strikes one victim, all but the damage roll."""

    source: Hex | None  # what the victim is thrown away from; None if it cannot be thrown
    knockback: int
    devastating: bool
    armour: int
    bonus: int = 0

    def damage(self, rolled: int) -> int:
        return max(0, rolled + self.bonus - self.armour)


class Collision(Struct, frozen=True):
    at: Hex  # the hex not entered
    what: Message
    damage: int
    token: int | None = None


class Throw(Struct, frozen=True):
    path: tuple[Hex, ...]  # the hexes entered
    collision: Collision | None = None
    hazards: tuple[HazardKind, ...] = ()  # those on the path that would hurt


class Knock(Struct, frozen=True):
    """What a hit would do to one victim: its damage after Armure, and the chances that it is floored, thrown or out."""

    token: int
    least: int
    most: int
    prone: Fraction
    thrown: Fraction
    throw: Throw | None
    out: Fraction  # by the damage and all that the throw costs


def blow_of(weapon: Weapon, source: Hex | None, armour: int, rules: Ruleset, bonus: int = 0) -> Blow:
    explosive = weapon.explosive
    usual = rules.knockback.explosive_hexes if explosive else rules.knockback.hexes
    hexes = usual if weapon.knockback is None else weapon.knockback
    return Blow(source, hexes, explosive or "devastating" in weapon.traits, armour, bonus)


def shock_of(blow: Blow, damage: int, victim: Token, rules: Ruleset) -> Shock:
    """Whether a blow floors or throws its victim, given as it stood just before."""
    if damage <= 0 or victim.kind == "vehicle" or victim.seat:
        return "none"
    if rules.switches.knockdown_only_devastating and not blow.devastating:
        return "none"
    if 100 * damage > rules.knockback.thrown_percent * victim.force_vitale:
        return "thrown" if blow.knockback and blow.source not in (None, victim.at) else "prone"
    return "prone" if 100 * damage >= rules.knockback.prone_percent * victim.force_vitale else "none"


def forecast(fight: Fight, victim: Token, blow: Blow, amount: Amount) -> Knock:
    rules = fight.rules
    least, most = blow.damage(amount.least), blow.damage(amount.most)
    can_throw = shock_of(blow, most, victim, rules) == "thrown"
    throw = throw_path(fight, victim, blow.source, blow.knockback) if can_throw and blow.source else None
    prone = thrown = out = Fraction(0)
    for rolled, chance in spread_of(amount).items():
        loss = blow.damage(rolled)
        shock = shock_of(blow, loss, victim, rules)
        prone += chance * (shock != "none")
        if shock == "thrown" and throw:
            thrown += chance
            loss += throw_cost(throw, rules)
        out += chance * (loss >= victim.force_vitale)
    return Knock(victim.id, least, most, prone, thrown, throw, out)


def throw_cost(throw: Throw, rules: Ruleset) -> int:
    struck = throw.collision.damage if throw.collision else 0
    return len(throw.path) * rules.knockback.cost_per_hex + struck + sum(kind.damage for kind in throw.hazards)


def hazards_met(throw: Throw | None) -> list[Message]:
    kinds = throw.hazards if throw else ()
    return [msg("hazards.thrown_into", kind=Name(kind.name), cost=kind.damage) for kind in kinds]


def throw_path(fight: Fight, token: Token, source: Hex, hexes: int) -> Throw:
    layout = layout_of(fight.board, fight.rules)
    others = occupants(layout.grid, (other for other in fight.on_board if other.id != token.id))
    path: list[Hex] = []
    collision = None
    for step in range(1, hexes + 1 if source != token.at else 0):
        here = path[-1] if path else token.at
        choices = _landing_hexes(layout.grid, source, token.at, step)
        stops = [_collision(layout, fight.rules, others, token, here, cell) for cell in choices]
        if None not in stops:
            collision = stops[0]
            break
        path.append(choices[stops.index(None)])
    return Throw(tuple(path), collision, tuple(met_on_the_way(fight, token, path)) if fight.board.hazards else ())


def _landing_hexes(grid: Grid, source: Hex, target: Hex, step: int) -> list[Hex]:
    """Where a throw's next step lands: one hex or, on an edge, two, the clockwise one first."""
    (ax, ay), (tx, ty) = grid.centre(source), grid.centre(target)
    dx, dy, distance = tx - ax, ty - ay, grid.distance(source, target)
    cells = grid.holding(tx * distance + step * dx, ty * distance + step * dy, distance)
    return sorted(cells, key=lambda cell: dy * grid.centre(cell)[0] - dx * grid.centre(cell)[1])


def _collision(
    layout: Layout, rules: Ruleset, others: Mapping[Hex, Token], token: Token, here: Hex, there: Hex
) -> Collision | None:
    cells = token.hexes(layout.grid, there)
    walls = [*walls_between(layout, here, there), *(kind for cell in cells for kind in layout.walls_on_centre(cell))]
    if token.large:
        walls += walls_within(layout, there)
    if walls:
        worst = max(walls, key=lambda kind: kind.collision)
        return Collision(there, msg("roll.thing", name=Name(worst.name)), worst.collision)
    if any(cell not in layout.grid for cell in cells):
        return Collision(there, msg("roll.edge"), rules.knockback.edge_collision)
    if filled := [kind for cell in cells if (kind := layout.terrain_at(cell)) and not kind.standable]:
        hardest = max(filled, key=lambda kind: kind.collision)
        return Collision(there, msg("roll.thing", name=Name(hardest.name)), hardest.collision)
    if struck := [others[cell] for cell in cells if cell in others]:
        other = max(struck, key=lambda each: _hardness(each, rules))
        return Collision(there, msg("roll.thing", name=other.mention), _hardness(other, rules), other.id)
    return None


def _hardness(token: Token, rules: Ruleset) -> int:
    return rules.bodies.vehicle_collision if token.kind == "vehicle" else rules.bodies.character_collision
