"""What follows every command: alerts, arrivals in the order, the end of the fight, the next turn."""

from game.engine.alerts import settle_alerts
from game.engine.budget import is_turn_spent
from game.engine.crews import settle_crews
from game.engine.exits import enough_escaped, has_exit, let_out
from game.engine.hazards import harm_the_moved
from game.engine.initiative import enlist_arrivals
from game.engine.rounds import (
    close_turn,
    finish,
    leave_rounds,
    note_shown_turn,
    objective_side,
    open_turn,
    sides_in_zone,
    sides_left,
)
from game.engine.run import Run
from game.model.fight import Fight, Result
from game.model.message import msg


def carry_on(run: Run, before: Fight) -> None:
    settle_crews(run, before)
    # A vehicle that burns out may spill its crew into the fire.
    while run.fight.board.hazards and harm_the_moved(run, before):
        settle_crews(run, before)
    if run.fight.harmed and run.fight.phase != "fighting":
        run.update(harmed=frozenset())
    settle_alerts(run, before)
    if run.fight.phase == "fighting":
        _in_fight(run, before)
    elif run.fight.phase == "exploring" and has_exit(run.fight) and not run.by_gm:
        # A fight may die down with half of the party out, and the rest must still be able to follow.
        let_out(run)
        if enough_escaped(run.fight) and not enough_escaped(before):
            finish(run, Result(objective_side(run.fight), "objective"))


def _in_fight(run: Run, before: Fight) -> None:
    if run.by_gm or run.fight.tokens is not before.tokens:
        if has_exit(run.fight):
            let_out(run)
        if result := _decided(before, run.fight):
            finish(run, result)
            return
    if run.fight.round and (run.by_gm or run.fight.standing_by != before.standing_by):
        enlist_arrivals(run)
    if run.fight.round and run.fight.standing_by and _has_died_down(before, run.fight):
        leave_rounds(run)
        run.tell("note", msg("event.lull"), by_gm=False)
        return
    if is_turn_spent(run.fight):
        ending = run.fight
        close_turn(run)
        if run.fight.tokens is not ending.tokens and _fallen(run.fight) != _fallen(ending):
            carry_on(run, ending)  # It fell as its turn ended, which may end the fight.
            return
        open_turn(run)
    note_shown_turn(run)


def _fallen(fight: Fight) -> int:
    return sum(token.out for token in fight.tokens)


def _decided(before: Fight, fight: Fight) -> Result | None:
    """A fight that starts with one side goes on: the game master may have others on the way."""
    if fight.objective.kind != "reach" and _is_contested(fight):
        return None
    left, side = sides_left(fight), objective_side(fight)
    if has_exit(fight) and enough_escaped(fight) and not enough_escaped(before):
        return Result(side, "objective")
    if not left:
        return Result(side, "last_side") if fight.escaped else Result(None, "nobody_left")
    if len(left) == 1 and len(sides_left(before)) > 1:
        return Result(left.pop(), "last_side")
    if fight.objective.kind == "reach" and side in sides_in_zone(fight):
        return Result(side, "objective")
    return None


def _is_contested(fight: Fight) -> bool:
    """Whether two sides are left. It is asked after most commands, and sides are mostly listed one after another."""
    for first in fight.tokens:
        if first.fights:
            for last in reversed(fight.tokens):
                if last.side != first.side and last.fights:
                    return True
            break
    return False


def _has_died_down(before: Fight, fight: Fight) -> bool:
    """Whether the order has just lost its last enemy. One that had none goes on: the rounds may be a countdown."""
    sides = len(_sides_in_order(fight))
    if fight.to_the_end:
        return not sides and fight.round_limit is None  # with a limit, the empty rounds run out by themselves
    return not sides or sides == 1 < len(_sides_in_order(before))


def _sides_in_order(fight: Fight) -> set[str]:
    return {token.side for token in fight.fighters if token.id not in fight.standing_by}
