"""What a map file holds."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Hex
from game.model.board import Board
from game.model.problem import Problem, Waiver
from game.model.props import Handout
from game.model.token import Token

Difficulty = Literal["easy", "standard", "hard", "deadly", "even"]


class Objective(Struct, frozen=True, forbid_unknown_fields=True):
    """Another way for `side` to win: step into `hexes`, or be alone in them as `rounds` rounds in a row end."""

    kind: Literal["eliminate", "reach", "hold"] = "eliminate"
    side: str = ""
    hexes: frozenset[Hex] = frozenset()
    rounds: int = 1
    count: int | Literal["all"] = 1  # how many must reach the hexes; "all" is all who are still standing


class Scenario(Struct, frozen=True):
    name: str
    board: Board
    tokens: tuple[Token, ...] = ()
    players: str = ""  # "" stands for the first token's side
    description: str = ""
    objective: Objective = Objective()
    round_limit: int | None = None
    round_limit_winner: str = ""  # "" leaves a draw
    difficulty: Difficulty = "standard"  # what its author wants, for the verdict of a test
    colours: tuple[str, ...] = ()  # sides in the order of their colours, where that is not the order of their tokens
    pinned: frozenset[Hex] = frozenset()  # balancing leaves these hexes, and what is on them, alone
    waivers: tuple[Waiver, ...] = ()
    handouts: tuple[Handout, ...] = ()

    def ignores(self, problem: Problem) -> bool:
        return any(waiver.covers(problem) for waiver in self.waivers)

    @property
    def colour_order(self) -> tuple[str, ...]:
        """The sides as they take their colours. The players come first, as they do on the table."""
        sides = (self.players, *self.colours, *(token.side for token in self.tokens))
        return tuple(side for side in dict.fromkeys(sides) if side)
