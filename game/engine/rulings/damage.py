"""Damage and blasts that come from no token."""

from game.engine.answers import Refusal
from game.engine.commands import DealDamage, SetOffBlast
from game.engine.harm import explode, strike
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Weapon
from game.rules.knockback import Blow
from game.space.layout import layout_of


def check_damage(fight: Fight, command: DealDamage) -> Refusal | None:
    token = fight.find(command.token)
    if token is None:
        return Refusal(msg("refusal.no_token"), forcible=False)
    return Refusal(msg("refusal.out", name=token.mention), forcible=False) if token.out else None


def deal_damage(run: Run, command: DealDamage) -> None:
    token = run.fight.token(command.token)
    knockback = run.fight.rules.knockback.hexes if command.knockback is None else command.knockback
    blow = Blow(command.source, knockback, True, 0 if command.ignore_armour else token.armour)
    run.rule(msg("gm.damages", name=token.mention, damage=str(command.damage)), token.id)
    strike(run, token.id, blow, *run.roll(None, "damage", command.damage))


def check_blast(fight: Fight, command: SetOffBlast) -> Refusal | None:
    holds = layout_of(fight.board, fight.rules).holds_blast(command.at)
    return None if holds else Refusal(msg("refusal.no_blast_there"), forcible=False)


def set_off_blast(run: Run, command: SetOffBlast) -> None:
    run.rule(msg("gm.blasts", hex=command.at.name, damage=str(command.damage), radius=command.radius))
    explode(run, command.at, Weapon("", command.damage, knockback=command.knockback, blast=command.radius))
