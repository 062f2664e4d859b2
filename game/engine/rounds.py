"""Passing the turn, ending rounds, and ending the fight."""

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.budget import is_turn_spent
from game.engine.commands import EndTurn
from game.engine.initiative import enlist_arrivals, roll_order
from game.engine.run import Run
from game.model.fight import Fight, Result, Turn
from game.model.message import Name, msg
from game.model.token import Token


def check_end_turn(fight: Fight, actor: Token, command: EndTurn) -> Refusal | None:
    if fight.turn is None:
        return Refusal(msg("refusal.no_fight"), forcible=False)
    if fight.turn.token != actor.id:
        return Refusal(msg("refusal.not_your_turn", name=actor.mention), forcible=False)
    return None


def end_turn(run: Run, actor: Token, command: EndTurn) -> None:
    close_turn(run)


def sides_left(fight: Fight) -> set[str]:
    return {token.side for token in fight.tokens if token.force_vitale > 0}


def carry_on(run: Run, before: Fight) -> None:
    """After any command in a fight: end it if it is decided, else see that somebody has the turn."""
    if result := _decided(before, run.fight):
        _finish(run, result)
        return
    if run.by_gm and run.fight.round:
        enlist_arrivals(run)
    if is_turn_spent(run.fight):
        close_turn(run)
        open_turn(run)


def close_turn(run: Run) -> None:
    active = run.fight.active
    run.update(turn=None)
    if active is not None:
        wear_off(run, active)


def wear_off(run: Run, token: Token) -> None:
    """Count one of its turns off each of its conditions."""
    if not token.conditions:
        return
    aged = [each if each.rounds is None else replace(each, rounds=each.rounds - 1) for each in token.conditions]
    run.change(token.id, conditions=tuple(each for each in aged if each.rounds is None or each.rounds > 0))
    for condition in aged:
        if condition.rounds is not None and condition.rounds <= 0:
            run.tell(
                "note", msg("event.wears_off", name=token.mention, condition=condition.name), token.id, by_gm=False
            )


def open_turn(run: Run) -> None:
    while run.fight.phase == "fighting":
        if not run.fight.waiting:
            _next_round(run)
            continue
        token = run.fight.find(run.fight.waiting[0])
        run.update(waiting=run.fight.waiting[1:])
        if token is not None and not token.out:
            give_turn(run, token)
            return


def give_turn(run: Run, token: Token) -> None:
    run.update(turn=Turn(token.id))
    run.tell("turn", msg("event.turn", name=token.mention), token.id, by_gm=False)


def _next_round(run: Run) -> None:
    if run.fight.round and (result := _close_round(run)):
        _finish(run, result)
        return
    number = run.fight.round + 1
    run.update(round=number)
    run.tell("round", msg("event.round", number=number), amount=number, by_gm=False)
    if number == 1 or run.fight.rules.rolls.initiative_every_round:
        roll_order(run)
    run.update(waiting=tuple(entry.token for entry in run.fight.order))


def _close_round(run: Run) -> Result | None:
    fight = run.fight
    if fight.objective.kind == "hold":
        side = objective_side(fight)
        run.update(held_rounds=fight.held_rounds + 1 if _sides_in_zone(fight) == {side} else 0)
        held, needed = run.fight.held_rounds, fight.objective.rounds
        if held:
            run.tell("note", msg("event.holds", side=Name(side), held=held, needed=needed), by_gm=False)
        if held >= max(1, needed):
            return Result(side, "objective")
    if not sides_left(fight):
        return Result(None, "nobody_left")
    return Result(None, "round_limit") if fight.round_limit is not None and fight.round >= fight.round_limit else None


def objective_side(fight: Fight) -> str:
    return fight.objective.side or fight.players


def _sides_in_zone(fight: Fight) -> set[str]:
    zone, grid = fight.objective.hexes, fight.board.grid
    return {token.side for token in fight.tokens if not token.out and not zone.isdisjoint(token.hexes(grid))}


def _decided(before: Fight, fight: Fight) -> Result | None:
    """A fight that starts with one side goes on: the game master may have others on the way."""
    left = sides_left(fight)
    if not left:
        return Result(None, "nobody_left")
    if len(left) == 1 and len(sides_left(before)) > 1:
        return Result(left.pop(), "last_side")
    if fight.objective.kind == "reach" and objective_side(fight) in _sides_in_zone(fight):
        return Result(objective_side(fight), "objective")
    return None


def _finish(run: Run, result: Result) -> None:
    run.update(phase="over", result=result, turn=None, waiting=())
    message = msg(f"event.result_{result.reason}", side=Name(result.winner or ""), rounds=run.fight.round)
    run.tell("result", message, by_gm=False)
