"""Using a medikit, and switching a carried lamp."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.budget import refuse_action, spend_action
from game.engine.commands import UseGear
from game.engine.initiative import enlist_arrivals
from game.engine.making_room import settle
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import Name, msg
from game.model.token import Token
from game.rules.placing import can_touch


def check_gear(fight: Fight, actor: Token, command: UseGear) -> Refusal | None:
    if not 0 <= command.gear < len(actor.gear):
        return Refusal(msg("refusal.no_gear", name=actor.mention), forcible=False)
    gear = actor.gear[command.gear]
    if gear.heals is None and not gear.is_lamp:
        return Refusal(msg("refusal.passive_gear", gear=Name(gear.name)), forcible=False)
    patient = actor if command.target is None else fight.find(command.target)
    if patient is None:
        return Refusal(msg("refusal.no_token"), forcible=False)
    spent = refuse_action(fight, actor, fight.rules.with_move.equipment)
    return spent or (None if gear.heals is None else _refuse_patient(fight, actor, patient))


def _refuse_patient(fight: Fight, actor: Token, patient: Token) -> Refusal | None:
    if patient.out:
        return Refusal(msg("refusal.beyond_help", name=patient.mention))
    if not can_touch(fight, actor, patient.hexes(fight.board.grid)):
        return Refusal(msg("refusal.out_of_touch", name=patient.mention))
    if patient.force_vitale >= patient.full_force_vitale:
        return Refusal(msg("refusal.unhurt", name=patient.mention))
    return None


def use_gear(run: Run, actor: Token, command: UseGear) -> None:
    spend_action(run, actor, run.fight.rules.with_move.equipment)
    gear = actor.gear[command.gear]
    before, after = actor.gear[: command.gear], actor.gear[command.gear + 1 :]
    if gear.heals is None:
        run.change(actor.id, gear=(*before, replace(gear, on=not gear.on), *after))
        key = "event.lamp_off" if gear.on else "event.lamp_on"
        run.tell("note", msg(key, name=actor.mention, gear=Name(gear.name)), actor.id)
        return
    rolled, dice = run.roll(actor, "healing", gear.heals)
    run.change(actor.id, gear=before + after)
    patient = run.fight.token(actor.id if command.target is None else command.target)
    gain = max(0, min(rolled, patient.full_force_vitale - patient.force_vitale))
    left = run.change(patient.id, force_vitale=patient.force_vitale + gain).force_vitale
    message = msg(
        "event.heals", name=actor.mention, gear=Name(gear.name), patient=patient.mention, roll=rolled, gain=gain
    )
    run.tell("heal", message, patient.id, other=actor.id, amount=gain, left=left, dice=dice, hexes=(patient.at,))
    if patient.out and left:
        _bring_back(run, run.fight.token(patient.id))


def _bring_back(run: Run, token: Token) -> None:
    """Give a token revived by forced healing a free hex and a place in the order: it may have lost both."""
    settle(run, token)
    if run.fight.phase == "fighting":
        enlist_arrivals(run)
