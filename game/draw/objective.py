"""Words for how an objective stands, shared by the fight's screen and the table."""

from game.engine.exits import count_escaped, has_exit
from game.engine.rounds import objective_side
from game.model.fight import Fight
from game.words import tr


def exit_tally(fight: Fight) -> str:
    """How many have got out, of how many must. Empty if the objective is not an exit."""
    if not has_exit(fight):
        return ""
    out, count, side = count_escaped(fight), fight.objective.count, objective_side(fight)
    needed = count if isinstance(count, int) else out + sum(token.side == side for token in fight.fighters)
    return tr("orders.tally", out=out, needed=needed)
