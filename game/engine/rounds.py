"""Passing the turn, ending rounds, and ending the fight."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from game.engine.answers import Refusal
from game.engine.commands import EndTurn
from game.engine.hazards import harm_at_turns_end, lose_vitality, thin_out
from game.engine.initiative import roll_order, to_play
from game.engine.run import Run
from game.knowledge.fog.tokens import is_shown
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
    return {token.side for token in fight.fighters}


def note_shown_turn(run: Run) -> None:
    """Keep the last turn that the players saw, which they are shown for as long as unknown tokens play."""
    fight = run.fight
    turn = (fight.round, fight.turn.token) if fight.turn else None
    if turn and turn != fight.shown_turn and is_shown(fight, fight.token(turn[1])):
        run.fight = replace(fight, shown_turn=turn)


def close_turn(run: Run) -> None:
    turn = run.fight.turn
    if turn is not None and (active := run.fight.find(turn.token)) is not None:
        note_shown_turn(run)
        run.fight = replace(run.fight, turn=None)
        wear_off(run, active, turn.new_conditions)


def wear_off(run: Run, token: Token, new: frozenset[str] = frozenset()) -> None:
    """One of its turns has passed: it suffers what it stands in, and all its conditions but the `new` ones count."""
    harm_at_turns_end(run, token)
    if not token.conditions:
        return
    for condition in token.conditions:
        if condition.damage and condition.name not in new:
            lose_vitality(run, token.id, condition.damage, msg("roll.text", text=condition.name))
    aged = [
        each if each.rounds is None or each.name in new else replace(each, rounds=each.rounds - 1)
        for each in token.conditions
    ]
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
        run.fight = replace(run.fight, waiting=run.fight.waiting[1:])
        if token is not None and token.fights:
            give_turn(run, token)
            return


def stop_watching(run: Run, tokens: Iterable[Token]) -> None:
    for token in tokens:
        if token.watching:
            run.change(token.id, watching=False)


def give_turn(run: Run, token: Token) -> None:
    if token.watching:
        stop_watching(run, (token,))
    run.fight = replace(run.fight, turn=Turn(token.id), harmed=frozenset())
    run.tell("turn", msg("event.turn", name=token.mention), token.id, by_gm=False)


def _next_round(run: Run) -> None:
    for step in _AT_A_ROUNDS_END if run.fight.round else ():
        if result := step(run):
            finish(run, result)
            return
    number = run.fight.round + 1
    run.update(round=number)
    run.tell("round", msg("event.round", number=number), amount=number, by_gm=False)
    if number == 1 or run.fight.rules.rolls.initiative_every_round:
        roll_order(run)
    run.update(waiting=to_play(run.fight, [entry.token for entry in run.fight.order]))


def _count_held_round(run: Run) -> Result | None:
    fight = run.fight
    if fight.objective.kind != "hold":
        return None
    side = objective_side(fight)
    run.update(held_rounds=fight.held_rounds + 1 if sides_in_zone(fight) == {side} else 0)
    held, needed = run.fight.held_rounds, fight.objective.rounds
    if held:
        run.tell("note", msg("event.holds", side=Name(side), held=held, needed=needed), by_gm=False)
    return Result(side, "objective") if held >= max(1, needed) else None


def _call_time(run: Run) -> Result | None:
    fight = run.fight
    if not fight.fighters:
        return Result(None, "nobody_left")
    if fight.round_limit is not None and fight.round >= fight.round_limit:
        return Result(fight.round_limit_winner or None, "round_limit")
    return None


# What happens as a round ends, in this order. The first result ends the fight.
_AT_A_ROUNDS_END: tuple[Callable[[Run], Result | None], ...] = (_count_held_round, _call_time, thin_out)


def objective_side(fight: Fight) -> str:
    return fight.objective.side or fight.players


def sides_in_zone(fight: Fight) -> set[str]:
    zone, grid = fight.objective.hexes, fight.board.grid
    return {token.side for token in fight.manned if not zone.isdisjoint(token.hexes(grid))}


def finish(run: Run, result: Result) -> None:
    stop_watching(run, run.fight.tokens)
    run.update(phase="over", result=result, turn=None, waiting=(), standing_by=frozenset(), harmed=frozenset())
    reason = "on_time" if result.reason == "round_limit" and result.winner else result.reason
    message = msg(f"event.result_{reason}", side=Name(result.winner or ""), rounds=run.fight.round)
    run.tell("result", message, by_gm=False)


def leave_rounds(run: Run) -> None:
    """Back to exploring, with nothing left of the fight's order or of its alerts."""
    stop_watching(run, run.fight.tokens)
    run.update(phase="exploring", round=0, order=(), waiting=(), turn=None, shown_turn=None, held_rounds=0, result=None)
    run.update(alerted=frozenset(), standing_by=frozenset(), surprise="", together=frozenset(), to_the_end=False)
    run.update(harmed=frozenset())
