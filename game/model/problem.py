"""Something wrong, or doubtful, with a map."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Hex, Point
from game.model.message import Message

# They guard the players' secrets and the user's files, so a map cannot silence them.
_ALWAYS_TOLD = ("players-side", "outside-picture", "unchecked")


class Problem(Struct, frozen=True):
    """An error makes the map unplayable or unwinnable; the message also says what to do about it."""

    kind: str
    severity: Literal["error", "warning"]
    message: Message
    hexes: tuple[Hex, ...] = ()
    gap: tuple[Point, Point] | None = None  # a wall's loose end, and the point that it stops short of

    @property
    def may_be_ignored(self) -> bool:
        return self.severity == "warning" and self.kind not in _ALWAYS_TOLD


class Waiver(Struct, frozen=True):
    """The author's word that warnings of a kind are meant: those within `hexes` or, with none, all of them."""

    kind: str
    hexes: frozenset[Hex] = frozenset()

    def covers(self, problem: Problem) -> bool:
        within = not self.hexes or (bool(problem.hexes) and self.hexes.issuperset(problem.hexes))
        return problem.may_be_ignored and problem.kind == self.kind and within
