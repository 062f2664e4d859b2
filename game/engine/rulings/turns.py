"""Starting and stopping a fight, alerting tokens, and changing the order."""

from game.engine.alerts import alert, enemies_seen, with_groups
from game.engine.answers import Refusal
from game.engine.commands import DelayTurn, GiveTurn, Reorder, SetAlert, SkipTurn, StartFight, StopFight
from game.engine.enrolment import enrolled
from game.engine.initiative import leave_order
from game.engine.rounds import close_turn, give_turn, leave_rounds, wear_off
from game.engine.rulings.tokens import refuse_unknown
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import Name, msg


def limit_after(fight: Fight, command: StartFight) -> int | None:
    return fight.round_limit if command.round_limit is None else command.round_limit or None


def check_start(fight: Fight, command: StartFight) -> Refusal | None:
    if fight.phase == "fighting":
        return Refusal(msg("refusal.fighting"), forcible=False)
    if not fight.fighters:
        return Refusal(msg("refusal.nobody"), forcible=False)
    if (chosen := command.add | command.leave_out) and (refusal := refuse_unknown(fight, chosen)):
        return refusal
    sides = {fight.token(token).side for token in enrolled(fight, command)}
    # A battle in which all wait is still fought, to its round limit.
    if not sides and not (command.everyone and limit_after(fight, command)):
        return Refusal(msg("refusal.nobody_enrolled"), forcible=False)
    if command.surprise and command.surprise not in sides:
        return Refusal(msg("refusal.no_surprise", side=Name(command.surprise)), forcible=False)
    return None


def start_fight(run: Run, command: StartFight) -> None:
    fight = run.fight
    ids = enrolled(fight, command)
    seeing = with_groups(fight, {token for token, _ in enemies_seen(fight, fight.manned)})
    leave_rounds(run)
    run.update(
        phase="fighting",
        alerted=(fight.alerted | seeing) & ids,
        standing_by=frozenset(token.id for token in fight.fighters) - ids,
        surprise=command.surprise,
        together=command.together - {""},
        to_the_end=command.everyone,
        round_limit=(limit := limit_after(fight, command)),
    )
    run.tell("note", msg("gm.starts"))
    if limit != fight.round_limit:
        run.tell("note", msg("gm.round_limit", rounds=limit) if limit else msg("gm.no_round_limit"))
    if command.surprise:
        run.tell("note", msg("gm.surprise", side=Name(command.surprise)), secret=command.surprise != fight.players)


def check_stop(fight: Fight, command: StopFight) -> Refusal | None:
    return Refusal(msg("refusal.no_fight"), forcible=False) if fight.phase == "exploring" else None


def stop_fight(run: Run, command: StopFight) -> None:
    leave_rounds(run)
    run.tell("note", msg("gm.stops"))


def check_alert(fight: Fight, command: SetAlert) -> Refusal | None:
    return refuse_unknown(fight, command.tokens)


def set_alert(run: Run, command: SetAlert) -> None:
    fight = run.fight
    ids = with_groups(fight, command.tokens)
    names = tuple(token.mention for token in fight.tokens if token.id in ids)
    run.rule(msg("gm.alerts" if command.alerted else "gm.stands_down", names=names))
    if command.alerted:
        alert(run, ids)
        return
    run.update(alerted=fight.alerted - ids)
    if fight.phase == "fighting":
        leave_order(run, ids)
        run.update(standing_by=fight.standing_by | {each for each in ids if not fight.token(each).seats})


def _refuse_outside_order(fight: Fight, token_id: int | None) -> Refusal | None:
    if fight.turn is None:
        return Refusal(msg("refusal.no_fight"), forcible=False)
    if token_id is not None and all(entry.token != token_id for entry in fight.order):
        return Refusal(msg("refusal.not_in_order"), forcible=False)
    return None


def check_reorder(fight: Fight, command: Reorder) -> Refusal | None:
    return _refuse_outside_order(fight, command.token)


def reorder(run: Run, command: Reorder) -> None:
    """Move a token in the order. It neither gains nor loses a turn this round."""
    order = [entry for entry in run.fight.order if entry.token != command.token]
    position = min(max(command.position, 0), len(order))
    order.insert(position, next(entry for entry in run.fight.order if entry.token == command.token))
    run.update(order=tuple(order), waiting=tuple(entry.token for entry in order if entry.token in run.fight.waiting))
    run.rule(msg("gm.reorders", name=run.fight.token(command.token).mention, place=position + 1), command.token)


def _still_to_play(fight: Fight) -> list[int]:
    return [token_id for token_id in fight.waiting if not fight.token(token_id).out]


def check_delay(fight: Fight, command: DelayTurn) -> Refusal | None:
    if refusal := _refuse_outside_order(fight, command.after):
        return refusal
    assert fight.turn is not None
    if fight.turn.acted or fight.turn.points:
        return Refusal(msg("refusal.turn_begun"), forcible=False)
    later = _still_to_play(fight)
    if not later or (command.after is not None and command.after not in later):
        return Refusal(msg("refusal.nobody_later"), forcible=False)
    return None


def delay_turn(run: Run, command: DelayTurn) -> None:
    fight, active = run.fight, run.fight.active
    assert active is not None
    after = fight.token(_still_to_play(fight)[0] if command.after is None else command.after)
    order = [entry for entry in fight.order if entry.token != active.id]
    place = [entry.token for entry in order].index(after.id) + 1
    order.insert(place, next(entry for entry in fight.order if entry.token == active.id))
    waiting = tuple(entry.token for entry in order if entry.token in (*fight.waiting, active.id))
    run.update(order=tuple(order), waiting=waiting, turn=None)
    run.rule(msg("gm.delays", name=active.mention, other=after.mention), active.id)


def check_skip(fight: Fight, command: SkipTurn) -> Refusal | None:
    if refusal := _refuse_outside_order(fight, command.token):
        return refusal
    assert fight.turn is not None
    if command.token is not None and command.token not in (fight.turn.token, *fight.waiting):
        return Refusal(msg("refusal.has_played", name=fight.token(command.token).mention), forcible=False)
    return None


def skip_turn(run: Run, command: SkipTurn) -> None:
    assert run.fight.turn is not None
    token = run.fight.token(run.fight.turn.token if command.token is None else command.token)
    run.rule(msg("gm.skips", name=token.mention), token.id)
    if token.id == run.fight.turn.token:
        close_turn(run)
    else:
        run.update(waiting=tuple(each for each in run.fight.waiting if each != token.id))
        wear_off(run, token)


def check_give(fight: Fight, command: GiveTurn) -> Refusal | None:
    if refusal := _refuse_outside_order(fight, command.token):
        return refusal
    token = fight.token(command.token)
    return Refusal(msg("refusal.out", name=token.mention), forcible=False) if token.out else None


def hand_turn(run: Run, command: GiveTurn) -> None:
    """Let a token play now. The one that had the turn plays next, unless it had begun."""
    turn, token = run.fight.turn, run.fight.token(command.token)
    assert turn is not None
    waiting = tuple(each for each in run.fight.waiting if each != token.id)
    if turn.token != token.id and not (turn.acted or turn.points):
        waiting = (turn.token, *waiting)
    elif turn.token != token.id:
        close_turn(run)
    run.update(waiting=waiting)
    run.rule(msg("gm.gives_turn", name=token.mention), token.id)
    give_turn(run, token)
