"""The ground that a token holds when its orders name no area."""

from game.grid.hexes import Hex
from game.grid.hexset import HexSet
from game.model.fight import Fight
from game.model.token import Token
from game.rules.movement import move_points
from game.space.layout import layout_of
from game.space.stepping import Stepper, Walk


def ground_near(fight: Fight, token: Token, post: Hex) -> HexSet:
    """Within a move of the post, whoever stands in the way."""
    layout = layout_of(fight.board, fight.rules)
    walk = Walk(post, move_points(token, fight.rules), None, token.large)
    return HexSet(layout.grid, layout.space.part(Stepper).flood(layout, walk, 0).walked)
