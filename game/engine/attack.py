"""Whether an attack is allowed, and what it would do."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from game.engine.answers import Refusal
from game.engine.budget import refuse_action, refuse_actor
from game.engine.commands import NO_OVERRIDES, Attack, Overrides
from game.engine.controls import performer, refuse_target
from game.grid.hexes import Hex
from game.knowledge.sight import knows
from game.model.event import Aim, Outcome
from game.model.fight import Fight
from game.model.message import Name, msg
from game.model.token import Token, Weapon
from game.rules.attack import BODY_PARTS, AttackPlan, aims_for, attack_allows_move, can_aim, name_obstacle, plan_attack
from game.rules.blast import blast_area, blast_victims, thrown_from
from game.rules.hands import can_be_moved, forecast_shove, shoves, weapon_for
from game.rules.hazards import unknown_hazard
from game.rules.knockback import Knock, blow_of, forecast
from game.rules.odds import odds_of
from game.rules.things import Dent, Prop, armour_of, blasted_props, dent_of, prop_of
from game.space.layout import layout_of
from game.space.recent import keeps_last

_OTHER_DECK = Refusal(msg("decks.out_of_reach"), forcible=False)


class Preview(Struct, frozen=True):
    plan: AttackPlan
    refusal: Refusal | None
    odds: Mapping[Outcome, Fraction]
    knocks: tuple[Knock, ...]  # what a hit would do to each victim
    reached: tuple[Hex, ...]  # by a blast
    dents: tuple[Dent, ...] = ()  # what a hit would do to each thing that has FV


def preview(fight: Fight, command: Attack) -> Preview | Refusal:
    """An attack's odds and effects, even if the rules forbid it. A refusal alone if the command means nothing."""
    actor = fight.find(command.actor)
    if actor is None:
        return Refusal(msg("refusal.no_token"), forcible=False)
    doer = refuse_target(fight, command) or performer(fight, actor, command)
    plan = doer if isinstance(doer, Refusal) else plan_for(fight, doer, command)
    if isinstance(plan, Refusal):
        return plan
    weapon, rules = plan.weapon, fight.rules
    knocks: list[Knock] = []
    reached: tuple[Hex, ...] = ()
    blows = [(plan.prop, plan.armour)] if plan.prop and plan.prop.full else []
    if weapon.explosive:
        reached = blast_area(layout_of(fight.board, rules), plan.aimed_at, weapon.blast or 0)
        blows = [(prop, armour_of(prop, rules)) for prop in blasted_props(fight, reached) if not weapon.harmless]
        for victim in () if weapon.harmless else blast_victims(fight, plan.aimed_at, weapon.blast or 0):
            source = thrown_from(victim, plan.aimed_at, plan.attacker, plan.origin)
            knocks.append(forecast(fight, victim, blow_of(weapon, source, victim.armour, rules), weapon.damage))
    elif plan.target is not None and shoves(weapon):
        knocks.append(forecast_shove(fight, plan.target, plan.origin))
    elif plan.target is not None and not plan.disarms:
        knocks.append(forecast(fight, plan.target, plan.blow(rules), weapon.damage))
    dents = tuple(dent_of(prop, armour, weapon.damage) for prop, armour in blows)
    return Preview(plan, refuse_plan(fight, plan), odds_of(plan.stakes, rules), tuple(knocks), reached, dents)


@keeps_last
def plan_for(fight: Fight, actor: Token, command: Attack) -> AttackPlan | Refusal:
    weapon = weapon_for(actor, command.bare, fight.rules)
    if weapon is None:
        return Refusal(msg("refusal.unarmed", name=actor.mention), forcible=False)
    if weapon.leaves and not fight.rules.hazard_kind(weapon.leaves):
        return Refusal(unknown_hazard(weapon, fight.rules), forcible=False)
    if command.thing is not None:
        return _plan_on_thing(fight, actor, weapon, command, prop_of(fight, command.thing))
    target: Token | Hex | None = fight.find(command.target)
    if isinstance(target, Token) and command.from_side_view and not knows(fight, actor.side, target):
        target = None
    if weapon.explosive and command.target is None and command.at is not None:
        target = command.at
        if not layout_of(fight.board, fight.rules).holds_blast(target):
            return Refusal(msg("refusal.no_blast_there"), forcible=False)
    if target is None:
        return Refusal(msg("refusal.no_target"), forcible=False)
    if not fight.board.grid.same_deck(actor.at, target.at if isinstance(target, Token) else target):
        return _OTHER_DECK
    if command.target == actor.id and not weapon.explosive:
        return Refusal(msg("refusal.oneself"), forcible=False)
    if command.bare and command.aim:
        return Refusal(msg("refusal.not_single_shot", weapon=Name(weapon.name)), forcible=False)
    if command.bare == "shove" and not isinstance(target, Token):
        return Refusal(msg("hands.only_tokens"), forcible=False)
    if command.bare == "shove" and isinstance(target, Token) and not can_be_moved(target):
        return Refusal(msg("hands.too_heavy", name=target.mention), forcible=False)
    if command.aim is not None and weapon.explosive:
        return Refusal(msg("refusal.aimed_explosive"), forcible=False)
    return plan_attack(fight, actor, weapon, target, command.aim, command.overrides.modifiers)


def attack_on(prop: Prop, actor: Token, overrides: Overrides = NO_OVERRIDES) -> Attack:
    """The one attack that this thing takes."""
    return Attack(aim="object" if prop.small else None, thing=prop.thing, actor=actor.id, overrides=overrides)


def _plan_on_thing(
    fight: Fight, actor: Token, weapon: Weapon, command: Attack, prop: Prop | None
) -> AttackPlan | Refusal:
    """An explosive goes for the thing's hex, as it does for a token's."""
    if prop is None or command.target is not None:
        return Refusal(msg("things.not_there"), forcible=False)
    if not fight.board.grid.same_deck(actor.at, prop.at):
        return _OTHER_DECK
    if command.bare == "shove":
        return Refusal(msg("things.no_shove"), forcible=False)
    if not prop.yields:
        return Refusal(msg("things.unbreakable", thing=prop.name), forcible=False)
    if prop.small and weapon.explosive:
        return Refusal(msg("things.too_small_for_a_blast", thing=prop.name), forcible=False)
    if command.aim != ("object" if prop.small else None):
        return Refusal(
            msg("things.needs_aim" if prop.small else "things.needs_no_aim", thing=prop.name), forcible=False
        )
    if command.bare and command.aim:
        return Refusal(msg("refusal.not_single_shot", weapon=Name(weapon.name)), forcible=False)
    target = prop.at if weapon.explosive else prop
    return plan_attack(fight, actor, weapon, target, command.aim, command.overrides.modifiers)


def check_attack(fight: Fight, actor: Token, command: Attack) -> Refusal | None:
    plan = plan_for(fight, actor, command)
    return plan if isinstance(plan, Refusal) else refuse_plan(fight, plan)


def check_attacker(fight: Fight, command: Attack) -> Refusal | None:
    """Why it cannot attack at all, whatever the target."""
    actor = performer(fight, fight.token(command.actor), command)
    if isinstance(actor, Refusal):
        return actor
    return _refuse_attacker(fight, actor, weapon_for(actor, command.bare, fight.rules), command.aim)


def refuse_plan(fight: Fight, plan: AttackPlan) -> Refusal | None:
    return (
        _refuse_attacker(fight, plan.attacker, plan.weapon, plan.aim)
        or _refuse_target(plan)
        or _refuse_line(fight, plan)
    )


def _refuse_attacker(fight: Fight, actor: Token, weapon: Weapon | None, aim: Aim | None) -> Refusal | None:
    if weapon is None:
        return Refusal(msg("refusal.unarmed", name=actor.mention), forcible=False)
    if aim is not None and not can_aim(weapon):
        return Refusal(msg("refusal.not_single_shot", weapon=Name(weapon.name)))
    if refusal := refuse_actor(fight, actor) or refuse_action(
        fight, actor, attack_allows_move(weapon, aim, fight.rules)
    ):
        return refusal
    return check_weapon(weapon)


def check_weapon(weapon: Weapon) -> Refusal | None:
    if weapon.jammed_rounds:
        return Refusal(msg("refusal.jammed", weapon=Name(weapon.name), rounds=weapon.jammed_rounds))
    if weapon.empty:
        return Refusal(msg("refusal.empty", weapon=Name(weapon.name)))
    return None


def _refuse_target(plan: AttackPlan) -> Refusal | None:
    target = plan.target
    if target is None or plan.weapon.explosive:
        return None
    if target.out:
        return Refusal(msg("refusal.out", name=target.mention))
    if target.hidden and target.side != plan.attacker.side:
        return Refusal(msg("refusal.hidden", name=target.mention))
    if plan.aim is None or plan.aim in aims_for(plan.weapon, target):
        return None
    if plan.aim in BODY_PARTS:
        return Refusal(msg("refusal.vehicle_part"))
    return Refusal(msg("refusal.nothing_in_hand", name=target.mention))


def _refuse_line(fight: Fight, plan: AttackPlan) -> Refusal | None:
    line = plan.line
    if line.bar is None:
        return None
    if plan.weapon.melee:
        return Refusal(msg("refusal.not_adjacent" if line.bar == "range" else "refusal.wall_between"))
    if line.bar == "range":
        return Refusal(msg("refusal.out_of_range", distance=line.distance, range=plan.weapon.range))
    return Refusal(msg("refusal.no_line", obstacle=name_obstacle(fight, line.trace)))
