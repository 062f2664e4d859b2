"""Carrying out an attack."""

from functools import lru_cache

from msgspec.structs import replace

from game.engine.alerts import alert, make_noise
from game.engine.answers import Question, Refusal
from game.engine.attack import plan_for
from game.engine.budget import spend_action
from game.engine.commands import Attack, Overrides
from game.engine.equipment import drop, set_weapon
from game.engine.harm import explode, reveal, shove, strike
from game.engine.hazards import leave_hazard
from game.engine.rolls import roll_against, tell_roll
from game.engine.run import Halt, Run
from game.engine.wrecking import batter, smash
from game.knowledge.sight import knows
from game.model.message import Message, Name, msg
from game.model.token import Token, Weapon
from game.rules.attack import AttackPlan, allies_in_the_way, attack_allows_move, repair_rounds
from game.rules.blast import blast_area, drift_path
from game.rules.hands import shoves
from game.rules.knockback import Blow, blow_of
from game.rules.odds import Reading
from game.rules.things import Prop
from game.space.layout import layout_of


def attack(run: Run, actor: Token, command: Attack) -> None:
    plan = plan_for(run.fight, actor, command)
    assert isinstance(plan, AttackPlan)
    screen = run.fight.find(plan.trace.obstacle.token) if plan.trace.obstacle else None
    if screen is not None and not knows(run.fight, actor.side, screen):
        reveal(run, screen.id, actor.side)
        if command.from_side_view:
            run.tell("note", msg("event.held_fire", name=actor.mention, other=screen.mention), actor.id)
            return
    reveal(run, actor.id)
    if actor.watching:
        run.change(actor.id, watching=False)
    spend_action(run, actor, attack_allows_move(plan.weapon, plan.aim, run.fight.rules))
    target_id = plan.target.id if plan.target and not plan.weapon.explosive else None
    number = plan.roll.total
    run.tell("attack", _announce(plan), actor.id, other=target_id, hexes=(plan.origin, plan.aimed_at), amount=number)
    _raise_alarm(run, plan)
    reading = roll_against(run, actor, plan.stakes, command.overrides.outcome, _ally_foreseen(run, plan, command))
    ally = _ally_hit(run, plan, command.overrides) if reading.outcome == "ally_hit" else None
    struck = ally.id if ally else target_id if reading.outcome == "hit" else None
    verdict = msg("roll.ally_hit", name=ally.mention) if ally else msg("roll.thing", name=Name(reading.outcome))
    tell_roll(run, actor, reading, number, verdict, struck)
    _use_up(run, plan)
    if reading.outcome == "jam":
        _jam(run, plan)
    elif reading.outcome == "explode":
        _burst(run, plan)
    elif ally is not None:
        blow = blow_of(plan.weapon, plan.origin, ally.armour, run.fight.rules)
        strike(run, ally.id, blow, *run.roll(actor, "damage", plan.weapon.damage))
    elif plan.weapon.explosive:
        _land(run, plan, reading)
    elif reading.outcome == "hit" and plan.target is not None:
        _hit(run, plan, plan.target)
    elif reading.outcome == "hit" and plan.prop is not None:
        _hit_thing(run, plan, plan.prop)


def _announce(plan: AttackPlan) -> Message:
    name, weapon, total = plan.attacker.mention, Name(plan.weapon.name), plan.roll.sum
    if plan.weapon.explosive or plan.mark is None:
        return msg("event.lobs", name=name, weapon=weapon, hex=plan.aimed_at.name, sum=total)
    if plan.target and shoves(plan.weapon):
        return msg("hands.shoves", name=name, target=plan.target.mention, sum=total)
    key = "event.strikes" if plan.weapon.melee else "event.shoots"
    target = plan.mark.name if isinstance(plan.mark, Prop) else plan.mark.mention
    return msg(key, name=name, weapon=weapon, target=target, sum=total)


def _raise_alarm(run: Run, plan: AttackPlan) -> None:
    """A blow or a throw makes no noise."""
    if plan.target is not None:
        alert(run, (plan.target.id,))
    if not plan.weapon.melee and "thrown" not in plan.weapon.traits:
        make_noise(run, plan.origin)


def _ally_foreseen(run: Run, plan: AttackPlan, command: Attack) -> int | None:
    """Whom `_ally_hit` would give, unless it would ask."""
    if (chosen := run.fight.find(command.overrides.ally)) is not None and chosen.on_board:
        return chosen.id
    return None if plan.ally is None or (command.overrides.ask_ally and len(plan.allies) > 1) else plan.ally.id


def _ally_hit(run: Run, plan: AttackPlan, overrides: Overrides) -> Token:
    if (chosen := run.fight.find(overrides.ally)) is not None and chosen.on_board:
        return chosen
    allies = plan.allies
    if not allies and plan.mark is not None:
        allies = allies_in_the_way(run.fight, plan.attacker, plan.mark, plan.line)
    if not allies:
        raise Halt(Refusal(msg("refusal.no_ally"), forcible=False))
    if not overrides.ask_ally or len(allies) == 1:
        return allies[0]
    prompt = msg("ask.ally", name=plan.attacker.mention)
    ally = run.fight.token(run.ask(Question("ally", prompt, plan.attacker.id, tuple(each.id for each in allies))))
    run.rule(msg("gm.chose_ally", name=ally.mention))
    return ally


def _use_up(run: Run, plan: AttackPlan) -> None:
    weapon = plan.weapon
    if "thrown" in weapon.traits:
        set_weapon(run, plan.attacker.id, None)
    elif weapon.magazine is not None:
        set_weapon(run, plan.attacker.id, _a_shot_later(weapon, weapon.magazine))


@lru_cache(maxsize=256)  # the same object again, with all that it has worked out about itself
def _a_shot_later(weapon: Weapon, magazine: int) -> Weapon:
    return replace(weapon, fired=min(magazine, weapon.fired + 1))


def _jam(run: Run, plan: AttackPlan) -> None:
    actor = run.fight.token(plan.attacker.id)
    if actor.weapon is not None:
        rounds = repair_rounds(plan.attacker, run.fight.rules)
        set_weapon(run, actor.id, replace(actor.weapon, jammed_rounds=rounds))
        key = "event.jammed" if rounds else "event.jam_cleared"
        run.tell("note", msg(key, name=actor.mention, weapon=Name(plan.weapon.name), rounds=rounds), actor.id)


def _burst(run: Run, plan: AttackPlan) -> None:
    actor, table = plan.attacker, run.fight.rules.attacks
    set_weapon(run, actor.id, None)
    message = msg("event.burst", name=actor.mention, weapon=Name(plan.weapon.name))
    run.tell("blast", message, actor.id, hexes=(plan.origin,))
    make_noise(run, plan.origin)
    strike(run, actor.id, Blow(plan.aimed_at, table.antique_knockback, True, actor.armour), table.antique_damage)


def _land(run: Run, plan: AttackPlan, reading: Reading) -> None:
    centre = plan.aimed_at
    if reading.outcome == "miss":
        hexes = max(run.fight.rules.attacks.least_drift, reading.face - plan.roll.total)
        face = run.die(plan.attacker, "drift")
        path = drift_path(layout_of(run.fight.board, run.fight.rules), centre, face, hexes)
        centre = path[-1]
        key = "event.drift" if len(path) > hexes else "event.drift_stopped"
        run.tell("drift", msg(key, die=face, hexes=len(path) - 1, hex=centre.name), hexes=path, dice=(face,))
    # Before the blast, which may break what would have held it in.
    area = blast_area(layout_of(run.fight.board, run.fight.rules), centre, plan.weapon.blast or 0)
    if not plan.weapon.harmless:
        explode(run, centre, plan.weapon, plan.attacker, plan.origin)
    if plan.weapon.leaves:
        leave_hazard(run, plan.weapon, area)


def _hit(run: Run, plan: AttackPlan, target: Token) -> None:
    if shoves(plan.weapon):
        shove(run, target, plan.origin)
        return
    if plan.disarms:
        drop(run, target.id, weapon=plan.aim == "weapon")
        return
    damage = strike(run, target.id, plan.blow(run.fight.rules), *run.roll(plan.attacker, "damage", plan.weapon.damage))
    if damage and plan.aim in ("arm", "leg") and plan.aim not in target.marks:
        run.change(target.id, marks=target.marks | {plan.aim})
        run.tell("note", msg("event.arm" if plan.aim == "arm" else "event.leg", name=target.mention), target.id)


def _hit_thing(run: Run, plan: AttackPlan, prop: Prop) -> None:
    if prop.small:
        smash(run, prop)
    else:
        batter(run, [(prop, plan.armour)], *run.roll(plan.attacker, "damage", plan.weapon.damage))
