"""A map as it may be handed to anybody."""

from msgspec.structs import replace

from game.knowledge.fog.walls import apparent_walls, as_walls, disguise
from game.model.board import Board, Wall
from game.model.ruleset import Ruleset
from game.model.scenario import Objective, Scenario
from game.model.token import Token


def public_map(scenario: Scenario, rules: Ruleset) -> Scenario:
    """Built from a list of what may be told, so a new field of a map is secret until it has its line.

    The tokens in plain sight keep their figures, or the map could not be played.
    """
    hidden = {token.id for token in scenario.tokens if token.hidden}
    tokens = tuple(_without_orders(each) for each in scenario.tokens if hidden.isdisjoint((each.id, each.aboard)))
    unmet = {token.side for token in scenario.tokens} - {scenario.players, *(token.side for token in tokens)}
    return Scenario(
        scenario.name,
        _public_board(scenario.board, rules),
        tokens,
        scenario.players,
        scenario.description,
        Objective() if scenario.objective.side in unmet else scenario.objective,
        scenario.round_limit,
        "" if scenario.round_limit_winner in unmet else scenario.round_limit_winner,
        scenario.difficulty,
        tuple(side for side in scenario.colours if side not in unmet),
    )


def _without_orders(token: Token) -> Token:
    return replace(token, group="", orders=None, area=frozenset(), route=(), spotted_by=frozenset())


def _public_board(board: Board, rules: Ruleset) -> Board:
    return replace(
        board,
        walls=_public_walls(board, rules),
        zones=tuple(replace(zone, name="") for zone in board.zones),
        labels=tuple(label for label in board.labels if not label.secret),
    )


def _public_walls(board: Board, rules: Ruleset) -> tuple[Wall, ...]:
    """A shut secret door melts into the walls on its line, so that not even their ends give it away."""
    shut = {wall.id for wall in board.walls if wall.secret} - board.open_doors
    walls = [Wall(wall.id, wall.kind, wall.points) for wall in board.walls if wall.id not in shut]
    if not shut:
        return tuple(walls)
    plain, last = disguise(rules), max(wall.id for wall in board.walls)
    melted = (wall for wall in as_walls(apparent_walls(board, rules)[0]) if wall.kind == plain)
    others = (wall for wall in walls if wall.kind != plain)
    return (*others, *(replace(wall, id=number) for number, wall in enumerate(melted, last + 1)))
