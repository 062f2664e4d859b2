"""Where each token can get to, at its own size."""

from collections.abc import Collection
from functools import cached_property

from game.bots.navigation import Network
from game.grid.hexes import Hex
from game.grid.hexset import bits_of
from game.lab.floor import regions_holding, regions_of
from game.model.ruleset import Ruleset
from game.model.token import Token
from game.rules.movement import move_points
from game.space.layout import Layout
from game.space.room import fits


class Walkers:
    """With the doors as the layout has them. Nothing is worked out for large tokens until one is asked about."""

    def __init__(self, layout: Layout, rules: Ruleset) -> None:
        self.layout, self.rules = layout, rules

    @cached_property
    def regions(self) -> dict[Hex, int]:
        return regions_of(self.layout)

    @cached_property
    def _large(self) -> Network:
        return Network(self.layout, large=True)

    def is_joined(self, token: Token, cells: Collection[Hex]) -> bool:
        """Whether a token of one hex could walk from its place to one of these."""
        return self.regions.get(token.at) in regions_holding(self.regions, cells)

    def can_reach(self, token: Token, cells: Collection[Hex]) -> bool:
        """Whether it can come to fill one of these hexes."""
        grid = self.layout.grid
        if not move_points(token, self.rules):
            return any(cell in cells for cell in token.hexes(grid))
        if not token.large or not fits(self.layout, token, token.at):  # one that is misplaced has its own finding
            return self.is_joined(token, cells)
        centres = (near for cell in cells if cell in grid for near in (cell, *grid.neighbours(cell)))
        return bool(self._large.region(token.at) & bits_of(grid, centres))
