"""A `reach` objective that asks for several tokens: each leaves the board as it gets there."""

from game.engine.initiative import take_off_board
from game.engine.rounds import objective_side
from game.engine.run import Run
from game.model.fight import Fight
from game.model.message import msg


def has_exit(fight: Fight) -> bool:
    return fight.objective.kind == "reach" and fight.objective.count != 1


def let_out(run: Run) -> None:
    """Those of the objective's side who stand on its hexes leave the board."""
    fight = run.fight
    side, zone, grid = objective_side(fight), fight.objective.hexes, fight.board.grid
    for token in fight.manned:
        if token.side == side and not zone.isdisjoint(token.hexes(grid)):
            leaving = (token, *fight.riders(token))
            for each in leaving:
                run.tell("note", msg("event.escapes", name=each.mention), each.id, by_gm=False)
            take_off_board(run, {each.id for each in leaving})
            run.update(escaped=(*run.fight.escaped, *leaving))


def count_escaped(fight: Fight) -> int:
    """A vehicle with seats counts for its riders."""
    return sum(not token.seats for token in fight.escaped)


def enough_escaped(fight: Fight) -> bool:
    """The fallen do not count toward "all", but somebody must have got out."""
    count, side = fight.objective.count, objective_side(fight)
    if isinstance(count, int):
        return count_escaped(fight) >= count
    return bool(fight.escaped) and all(token.side != side for token in fight.fighters)
