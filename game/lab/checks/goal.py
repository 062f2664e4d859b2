"""An objective that cannot be met, and a winner on time that cannot win."""

from collections.abc import Iterator

from game.engine.rounds import objective_side
from game.grid.hexes import Hex, reading_order
from game.lab.checks.walkers import Walkers
from game.lab.floor import regions_holding
from game.model.fight import Fight
from game.model.message import Message, Name, msg
from game.model.problem import Problem
from game.model.token import Token
from game.rules.movement import move_points


def objective_problems(fight: Fight, every: Walkers, unaided: Walkers, by_force: Walkers) -> Iterator[Problem]:
    """`every` passes all doors, `unaided` only those that a token may open, and `by_force` those that it may break."""
    objective, side = fight.objective, objective_side(fight)
    zone = tuple(sorted(objective.hexes, key=reading_order))
    own = [token for token in fight.fighters if token.side == side]
    count = objective.count if objective.kind == "reach" else 1
    needed = 1 if count == "all" else count
    able = [token for token in own if every.can_reach(token, objective.hexes)]
    unable = [token for token in own if token not in able]
    if not regions_holding(every.regions, zone):
        yield Problem("objective", "error", msg("check.objective_no_floor"), zone)
    elif not own:
        yield Problem("objective", "error", msg("check.objective_no_side"), zone)
    elif not any(every.is_joined(token, zone) for token in own):
        yield Problem("objective", "error", msg("check.objective_cut_off", side=Name(side), hex=zone[0].name), zone)
    elif not able:
        yield Problem("objective", "error", _why_not(fight, every, unable, zone), zone)
    elif len(able) < needed:
        message = msg("check.objective_count", count=needed, able=len(able), side=Name(side))
        if unable:
            message = msg("lab.sentences", parts=(message, _why_not(fight, every, unable, zone)))
        yield Problem("objective", "error", message, zone)
    else:
        free = sum(unaided.can_reach(token, objective.hexes) for token in able)
        if free < (enough := len(able) if count == "all" else needed):
            breaks_in = sum(by_force.can_reach(token, objective.hexes) for token in able) >= enough
            message = msg(
                "check.breach_objective" if breaks_in else "check.locked_objective", side=Name(side), hex=zone[0].name
            )
            yield Problem("locked-out", "warning", message, zone)
        # A turret is not meant to get there, unless everyone must.
        if left := [token for token in unable if count == "all" or (token.large and move_points(token, fight.rules))]:
            parts = (_why_not(fight, every, left, zone), *[msg("check.left_behind")] * (count == "all"))
            cells = (*(token.at for token in left), *zone)
            yield Problem("left-behind", "warning", msg("lab.sentences", parts=parts), cells)


def _why_not(fight: Fight, every: Walkers, tokens: list[Token], zone: tuple[Hex, ...]) -> Message:
    causes: dict[str, list[Name]] = {}
    for token in tokens:
        cause = "rooted" if not move_points(token, fight.rules) else "large" if every.is_joined(token, zone) else "shut"
        causes.setdefault(cause, []).append(token.mention)
    parts = (msg(f"check.objective_{cause}", names=tuple(names), hex=zone[0].name) for cause, names in causes.items())
    return msg("lab.sentences", parts=tuple(parts))


def time_problems(fight: Fight) -> Iterator[Problem]:
    winner = fight.round_limit_winner
    if winner and all(token.side != winner for token in fight.fighters):
        yield Problem("round-limit", "error", msg("check.winner_no_side", side=Name(winner)))
    elif winner and fight.round_limit is None:
        message = msg("check.winner_no_limit", side=Name(winner), limit=fight.rules.battles.round_limit)
        yield Problem("round-limit", "warning", message)
