"""All that is known about an attack before its dice are rolled."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexes import Grid, Hex, reading_order
from game.grid.lines import hexes_on_line
from game.model.board import DARK, DIM, Light
from game.model.event import Aim, Modifier
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.ruleset import BLOCKED, Cover, Ruleset
from game.model.token import Token, Weapon
from game.rules.cover import Body, Trace, far_half, trace
from game.rules.hazards import haze_of
from game.rules.knockback import Blow, blow_of
from game.rules.light import light_at
from game.rules.modifiers import TargetNumber, light_modifier, target_number
from game.rules.odds import Stakes
from game.rules.things import Prop
from game.space.layout import Layout, layout_of
from game.space.room import is_walled_off

Bar = Literal["range", "line"]
Mark = Token | Prop  # what a shot or a blow can be for

AIMS: tuple[Aim, ...] = get_args(Aim)
BODY_PARTS: tuple[Aim, ...] = ("arm", "leg", "head")
_CLEAR = Trace(Cover.NONE, False, None, False)
_body = lru_cache(maxsize=4096)(Body)


class AttackLine(Struct, frozen=True, gc=False):
    """One way to bring an attack to bear. With a large token there are several."""

    origin: Hex
    aimed_at: Hex
    distance: int
    trace: Trace
    light: Light
    bar: Bar | None  # why the rules refuse it


class AttackPlan(Struct, frozen=True, gc=False):
    attacker: Token
    weapon: Weapon
    target: Token | None
    line: AttackLine
    aim: Aim | None
    roll: TargetNumber
    steel_armour: int
    bonus: int
    allies: tuple[Token, ...]  # those at risk, the nearest first
    prop: Prop | None = None  # in place of a target

    @property
    def mark(self) -> Mark | None:
        return self.target or self.prop

    @property
    def origin(self) -> Hex:
        return self.line.origin

    @property
    def aimed_at(self) -> Hex:
        return self.line.aimed_at

    @property
    def trace(self) -> Trace:
        return self.line.trace

    @property
    def ally(self) -> Token | None:
        return self.allies[0] if self.allies else None

    @property
    def armour(self) -> int:
        return self.steel_armour + (self.mark.armour if self.mark else 0)

    @property
    def disarms(self) -> bool:
        return self.prop is None and self.aim in ("weapon", "object")

    @property
    def stakes(self) -> Stakes:
        traits = self.weapon.traits
        shot = not self.weapon.melee
        return Stakes(self.roll.total, shot, shot and "thrown" not in traits, "antique" in traits, bool(self.allies))

    def blow(self, rules: Ruleset) -> Blow:
        """What a hit does to the target."""
        return blow_of(self.weapon, self.origin, self.armour, rules, self.bonus)


def can_aim(weapon: Weapon) -> bool:
    return "single-shot" in weapon.traits and not (weapon.melee or weapon.explosive)


def attack_allows_move(weapon: Weapon, aim: Aim | None, rules: Ruleset) -> bool:
    table = rules.with_move
    return table.aimed_shot if aim else table.melee if weapon.melee else table.shot


def aims_for(weapon: Weapon, target: Token) -> tuple[Aim, ...]:
    if not can_aim(weapon):
        return ()
    barred: list[Aim] = list(BODY_PARTS) if target.kind == "vehicle" else []
    if target.weapon is None or "natural" in target.weapon.traits:
        barred.append("weapon")
    return tuple(aim for aim in AIMS if aim not in barred)


def bodies_of(grid: Grid, rules: Ruleset, tokens: Iterable[Token], but: Collection[int | None] = ()) -> dict[Hex, Body]:
    """The cover that these tokens give, by hex. Those whose ids are in `but` are left out."""
    table = rules.bodies
    bodies = {}
    for token in tokens:
        if not token.on_board or token.hidden or token.id in but:
            continue
        if token.kind == "vehicle":
            body = _body(token.id, table.vehicle_cover, table.vehicle_is_steel)
        else:
            body = _body(token.id, table.prone_cover if token.prone else table.character_cover, False)
        bodies[token.at] = body
        if token.large:
            bodies.update(dict.fromkeys(grid.around(token.at), body))
    return bodies


def cover_modifier(cover: Cover, rules: Ruleset) -> int:
    """What cover adds to the target number. A shot forced without a line of fire counts as hindered."""
    if not cover:
        return 0
    return rules.modifiers.partial_cover if cover == Cover.PARTIAL else rules.modifiers.hindering_cover


def aim_modifier(aim: Aim, rules: Ruleset) -> int:
    return int(getattr(rules.modifiers, f"aim_{aim}"))


def repair_rounds(token: Token, rules: Ruleset) -> int:
    return max(0, rules.attacks.repair_rounds - token.tir)


def plan_attack(
    fight: Fight,
    attacker: Token,
    weapon: Weapon,
    target: Mark | Hex,
    aim: Aim | None = None,
    extra: tuple[Modifier, ...] = (),
) -> AttackPlan:
    """Work out an attack. The attacker need not stand where the fight has it: bots try out other hexes."""
    rules = fight.rules
    victim = target if isinstance(target, Token) else None
    prop = target if victim is None and isinstance(target, Prop) else None
    shot_at = (victim or prop) if weapon.direct else None
    line = best_line(fight, attacker, weapon, target)
    mark = shot_at or prop
    steel_armour = _steel_armour(weapon, mark, line, rules) if mark and (prop or line.trace.steel) else 0
    allies = _allies_at_risk(fight, attacker, shot_at, line) if shot_at else ()
    situation = _situation(fight, weapon, victim, line, aim) + extra
    roll = target_number(attacker, weapon.skill, line.light, rules, situation)
    bonus = _bonus(aim, rules) if aim else 0
    return AttackPlan(attacker, weapon, victim, line, aim, roll, steel_armour, bonus, allies, prop)


def with_aim(fight: Fight, plan: AttackPlan, aim: Aim) -> AttackPlan:
    """What `plan_attack` gives for the same shot aimed, without tracing its line again."""
    situation = _situation(fight, plan.weapon, plan.target, plan.line, aim)
    roll = target_number(plan.attacker, plan.roll.skill, plan.line.light, fight.rules, situation)
    return replace(plan, aim=aim, roll=roll, bonus=_bonus(aim, fight.rules))


def _bonus(aim: Aim, rules: Ruleset) -> int:
    return rules.attacks.head_damage if aim == "head" else 0


def best_line(fight: Fight, attacker: Token, weapon: Weapon, target: Mark | Hex) -> AttackLine:
    layout = layout_of(fight.board, fight.rules)
    if isinstance(target, Token) and not (target.large or attacker.large):
        return _line(fight, layout, attacker, weapon, attacker.at, target.at, target if weapon.direct else None)
    grid, shot_at = layout.grid, target if weapon.direct and not isinstance(target, Hex) else None
    ends = (target,) if isinstance(target, Hex) else target.hexes(grid)
    if weapon.melee and isinstance(target, Prop) and not target.fills(grid):
        return _blow_at_a_wall(fight, attacker, target.at)
    if len(ends) == 1 and not attacker.large:
        return _line(fight, layout, attacker, weapon, attacker.at, ends[0], shot_at)
    pairs = [(origin, end) for end in ends for origin in attacker.hexes(grid)]
    if weapon.melee:
        pairs = [pair for pair in pairs if grid.distance(*pair) <= 1] or pairs
    lines = [_line(fight, layout, attacker, weapon, origin, end, shot_at) for origin, end in pairs]
    return _best_of(fight, attacker, weapon, shot_at, lines)


def _blow_at_a_wall(fight: Fight, attacker: Token, before: Hex) -> AttackLine:
    """It is struck from the hex before it, and from no farther."""
    grid = fight.board.grid
    distance, origin = min((grid.distance(cell, before), cell) for cell in attacker.hexes(grid))
    return AttackLine(origin, before, distance, _CLEAR, light_at(fight, before), "range" if distance else None)


def _best_of(
    fight: Fight, attacker: Token, weapon: Weapon, shot_at: Mark | None, lines: list[AttackLine]
) -> AttackLine:
    """The attacker's pick: best target number, then least Armure or a blast on the centre, then no ally at risk."""
    rules = fight.rules

    def drawbacks(line: AttackLine) -> tuple[bool, bool, int, int, bool]:
        cover = 0 if weapon.explosive else cover_modifier(line.trace.cover, rules)
        modifiers = cover + light_modifier(attacker, line.light, rules)
        armour = _steel_armour(weapon, shot_at, line, rules) if shot_at else 0
        off_centre = weapon.explosive and line.aimed_at != lines[0].aimed_at
        return line.bar is not None, line.bar == "range", -modifiers, armour, off_centre

    ranks = [drawbacks(line) for line in lines]
    least = min(ranks)
    equals = [line for line, rank in zip(lines, ranks, strict=True) if rank == least]
    equals.sort(key=lambda line: line.distance)
    if shot_at is None or equals[0].bar is not None:
        return equals[0]
    return next((line for line in equals if not _allies_at_risk(fight, attacker, shot_at, line)), equals[0])


def _line(
    fight: Fight, layout: Layout, attacker: Token, weapon: Weapon, a: Hex, b: Hex, shot_at: Mark | None
) -> AttackLine:
    """Tokens give cover only to the target of a direct shot, `shot_at`."""
    distance = layout.grid.distance(a, b)
    bar: Bar | None
    if weapon.melee:
        traced = _CLEAR
        bar = "range" if distance > 1 else "line" if is_walled_off(layout, a, b) else None
    else:
        behind = far_half(layout.grid, a, b)
        screens = shot_at and [
            each for each in fight.tokens if (each.at in behind or each.large) and each is not shot_at
        ]
        bodies = bodies_of(layout.grid, fight.rules, screens, (attacker.id, shot_at.id)) if shot_at and screens else {}
        haze = haze_of(fight.board, fight.rules, attacker) if fight.board.hazards else ()
        traced = trace(layout, a, b, bodies, "vehicle" in weapon.traits, haze) if a != b else _CLEAR
        bar = "line" if traced.cover is BLOCKED else "range" if distance > weapon.range else None
    return AttackLine(a, b, distance, traced, light_at(fight, b), bar)


def _situation(
    fight: Fight,
    weapon: Weapon,
    target: Token | None,
    line: AttackLine,
    aim: Aim | None,
) -> tuple[Modifier, ...]:
    rules, found = fight.rules, []
    if line.trace.cover and not weapon.explosive:
        found.append(Modifier(name_obstacle(fight, line.trace), cover_modifier(line.trace.cover, rules)))
    if aim is not None:
        found.append(Modifier(msg("roll.aimed", part=Name(aim)), aim_modifier(aim, rules)))
    if target is not None and target.prone and rules.modifiers.prone_target and not weapon.explosive:
        found.append(Modifier(msg("roll.prone_target"), rules.modifiers.prone_target))
    return tuple(found)


def name_obstacle(fight: Fight, traced: Trace) -> Message:
    obstacle = traced.obstacle
    if obstacle is None:
        return msg("roll.thing", name=Name(traced.cover.word))
    if obstacle.token is not None:
        return msg("roll.behind", name=fight.token(obstacle.token).mention)
    if traced.pierced:
        return msg("roll.pierced")
    return msg("roll.corner") if obstacle.what == "corner" else msg("roll.thing", name=Name(obstacle.kind))


def _steel_armour(weapon: Weapon, target: Mark, line: AttackLine, rules: Ruleset) -> int:
    """Given once, to a thing that is steel or is behind some."""
    if isinstance(target, Prop) and target.steel:
        return rules.attacks.steel_armour
    is_vehicle = isinstance(target, Token) and target.kind == "vehicle"
    counts = line.trace.steel and (is_vehicle or "vehicle" in weapon.traits or rules.switches.steel_armour_for_all)
    return rules.attacks.steel_armour if counts else 0


def _allies_at_risk(fight: Fight, shooter: Token, target: Mark, line: AttackLine) -> tuple[Token, ...]:
    risky = line.light == DIM or (line.light == DARK and fight.rules.switches.ally_hit_in_darkness)
    return allies_in_the_way(fight, shooter, target, line) if risky and not shooter.sees_in_the_dark else ()


def allies_in_the_way(fight: Fight, shooter: Token, target: Mark, line: AttackLine) -> tuple[Token, ...]:
    """The allies whom a shot may hit if the light is poor, the nearest first."""
    grid, found = fight.board.grid, []
    exposed = _on_line_or_beside(grid, line.origin, line.aimed_at, target.hexes(grid))
    for ally in fight.tokens:
        if ally.side != shooter.side or not (ally.at in exposed or ally.large):
            continue
        cells, sees = ally.hexes(grid), layout_of(fight.board, fight.rules).sees
        if ally.id in (shooter.id, target.id) or ally.hidden or not ally.on_board or exposed.isdisjoint(cells):
            continue
        if seen := [
            (grid.distance(line.origin, cell), reading_order(cell)) for cell in cells if sees(line.origin, cell)
        ]:
            found.append((min(seen), ally.id))
    return tuple([fight.token(ally_id) for _, ally_id in sorted(found)]) if found else ()


@lru_cache(maxsize=64)
def _on_line_or_beside(grid: Grid, a: Hex, b: Hex, filled: tuple[Hex, ...]) -> frozenset[Hex]:
    return hexes_on_line(grid, a, b).union((b,), *map(grid.around, filled))
