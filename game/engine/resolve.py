"""The one way into the game: a command is checked, then carried out on a copy of the state."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec.structs import replace

from game.engine import commands as c
from game.engine import crews, doors, equipment, firing, gear, handing, posture, rounds, skills, walking, watching
from game.engine.aftermath import carry_on
from game.engine.answers import Question, Refusal, Resolution
from game.engine.attack import check_attack
from game.engine.budget import as_if_its_turn, refuse_actor
from game.engine.controls import commander, performer, refuse_target, take_the_controls
from game.engine.duties import take_up_duty
from game.engine.rulings import board, damage, dice, dressing, mending, players, tokens, turns
from game.engine.run import Halt, Run
from game.knowledge.fog.explored import remember
from game.knowledge.sight import changes_sight, with_memories
from game.model.fight import Fight
from game.model.message import msg
from game.model.token import Token

_ACTIONS: dict[type, tuple[Callable[[Fight, Token, Any], Refusal | None], Callable[[Run, Token, Any], None]]] = {
    c.Move: (walking.check_move, walking.move),
    c.UseDoor: (doors.check_door, doors.use_door),
    c.Attack: (check_attack, firing.attack),
    c.LieDown: (posture.check_posture, posture.change_posture),
    c.StandUp: (posture.check_posture, posture.change_posture),
    c.Draw: (equipment.check_draw, equipment.draw),
    c.Reload: (equipment.check_reload, equipment.reload),
    c.Repair: (equipment.check_repair, equipment.repair),
    c.PickUp: (equipment.check_pick_up, equipment.pick_up),
    c.Give: (handing.check_give, handing.give),
    c.Take: (handing.check_take, handing.take),
    c.Watch: (watching.check_watch, watching.watch),
    c.UseSkill: (skills.check_skill, skills.use_skill),
    c.UseGear: (gear.check_gear, gear.use_gear),
    c.Embark: (crews.check_embark, crews.embark),
    c.ChangeSeat: (crews.check_change_seat, crews.change_seat),
    c.BailOut: (crews.check_bail_out, crews.bail_out),
    c.EndTurn: (rounds.check_end_turn, rounds.end_turn),
}
_RULINGS: dict[type, tuple[Callable[[Fight, Any], Refusal | None], Callable[[Run, Any], None]]] = {
    c.StartFight: (turns.check_start, turns.start_fight),
    c.StopFight: (turns.check_stop, turns.stop_fight),
    c.SetAlert: (turns.check_alert, turns.set_alert),
    c.Reorder: (turns.check_reorder, turns.reorder),
    c.DelayTurn: (turns.check_delay, turns.delay_turn),
    c.SkipTurn: (turns.check_skip, turns.skip_turn),
    c.GiveTurn: (turns.check_give, turns.hand_turn),
    c.PlaceTokens: (tokens.check_place, tokens.place_tokens),
    c.EditTokens: (tokens.check_edit, tokens.edit_tokens),
    c.AddTokens: (tokens.check_add, tokens.add_tokens),
    c.RemoveTokens: (tokens.check_remove, tokens.remove_tokens),
    c.DealDamage: (damage.check_damage, damage.deal_damage),
    c.SetOffBlast: (damage.check_blast, damage.set_off_blast),
    c.RollDice: (dice.check_dice, dice.roll_dice),
    c.RollInSecret: (dice.check_secret_roll, dice.roll_in_secret),
    c.SetDoor: (board.check_set_door, board.set_door),
    c.LockLift: (board.check_lock_lift, board.lock_lift),
    c.AddWall: (board.check_add_wall, board.add_wall),
    c.RemoveWall: (board.check_remove_wall, board.remove_wall),
    c.SetTerrain: (board.check_terrain, board.set_terrain),
    c.Mend: (mending.check_mend, mending.mend),
    c.SwitchLamp: (board.check_lamp, board.switch_lamp),
    c.SetLight: (board.check_light, board.set_light),
    c.SetHazard: (dressing.check_hazard, dressing.set_hazard),
    c.AddLamp: (dressing.check_add_lamp, dressing.add_lamp),
    c.AddZone: (dressing.check_add_zone, dressing.add_zone),
    c.AddLabel: (dressing.check_add_label, dressing.add_label),
    c.RemoveFitting: (dressing.check_remove, dressing.remove_fitting),
    c.SetRules: (board.check_rules, board.set_rules),
    c.SetFog: (board.check_fog, board.set_fog),
    c.PaintFog: (board.check_fog, board.paint_fog),
    c.SetPlayers: (players.check_players, players.set_players),
}


def check(fight: Fight, command: c.Command) -> Refusal | None:
    """Why the command would be refused, if it would be."""
    refusal = _objection(fight, command)
    return None if _is_forced(command, refusal) else refusal


def _is_forced(command: c.Command, refusal: Refusal | None) -> bool:
    return refusal is not None and refusal.forcible and isinstance(command, c.Action) and command.overrides.force


def _objection(fight: Fight, command: c.Command) -> Refusal | None:
    """Each check names what cannot be forced before what can."""
    if not isinstance(command, c.Action):
        return _RULINGS[type(command)][0](fight, command)
    actor = fight.find(command.actor)
    if actor is None:
        return Refusal(msg("refusal.no_token"), forcible=False)
    if command.overrides.out_of_turn and fight.active not in (None, actor) and not isinstance(command, c.EndTurn):
        fight = as_if_its_turn(fight, commander(fight, actor, command) or actor)
    doer = refuse_target(fight, command) or performer(fight, actor, command)
    if isinstance(doer, Refusal):
        return doer
    refusal = _ACTIONS[type(command)][0](fight, doer, command)
    return refusal if refusal and not refusal.forcible else refuse_actor(fight, doer) or refusal


def resolve(
    fight: Fight,
    command: c.Command,
    answers: Sequence[int] = (),
    typed: Collection[str] = (),
    people: Collection[str] = (),
) -> Resolution | Question | Refusal:
    """A pure function of its arguments. The dice of the sides in `typed` are taken from `answers`, or asked for.

    So are the choices of the watchers of the sides in `people`. The others choose for themselves.
    """
    action = command if isinstance(command, c.Action) else None
    run = Run(fight, answers, typed, action is None, people)
    if action and action.duty and fight.find(action.actor):
        take_up_duty(run, action.actor, action.duty)  # first, so that the check and the action ask about one fight
    refusal = _objection(run.fight, command)
    if refusal is not None and not _is_forced(command, refusal):
        return refusal
    try:
        if action:
            _act(run, action, refusal)
        else:
            _RULINGS[type(command)][1](run, command)
        carry_on(run, fight)
    except Halt as halt:
        return halt.answer
    after = run.fight
    if run.by_gm:
        after = take_stock(after)
    elif after.fog.enabled or type(command) is c.Move or changes_sight(fight, after):
        after = _with_all_seen(after)
    return Resolution(after, tuple(run.events), tuple(run.moments))


def _act(run: Run, command: c.Action, overruled: Refusal | None) -> None:
    if command.overrides is not c.NO_OVERRIDES:
        _tell_overrides(run, command, overruled)
    doer = performer(run.fight, run.fight.token(command.actor), command)
    assert isinstance(doer, Token)
    if doer.seats:
        take_the_controls(run, doer, command)
    _ACTIONS[type(command)][1](run, doer, command)


def _tell_overrides(run: Run, command: c.Action, overruled: Refusal | None) -> None:
    if command.overrides.out_of_turn:
        run.rule(msg("gm.out_of_turn", name=run.fight.token(command.actor).mention), command.actor)
    if overruled is not None:
        run.rule(msg("gm.forces", reason=overruled.reason), command.actor)
    for modifier in command.overrides.modifiers:
        if isinstance(command, c.Attack | c.UseSkill):
            run.rule(msg("gm.modifies", reason=modifier.reason, value=modifier.value), command.actor)


def take_stock(fight: Fight) -> Fight:
    """Note any new side, and what each side now sees."""
    sides = tuple(dict.fromkeys([*fight.sides, *[token.side for token in fight.tokens]]))
    if sides != fight.sides:
        fight = replace(fight, sides=sides, players=fight.players or sides[0])
    return _with_all_seen(fight)


def _with_all_seen(fight: Fight) -> Fight:
    fight = with_memories(fight)
    return remember(fight) if fight.fog.enabled else fight
