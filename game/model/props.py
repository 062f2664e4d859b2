"""What the game master shows besides the fight: handouts, and drawings on the map."""

from typing import Literal

from msgspec import Struct

from game.grid.hexes import Point
from game.model.picture import Picture
from game.model.table import Edge

Figure = Literal["line", "arrow", "circle"]


class Handout(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture, a few lines, or both. Its name is for the game master's list, and is never shown."""

    name: str = ""
    text: str = ""
    picture: Picture | None = None

    @property
    def is_blank(self) -> bool:
        return not self.text.strip() and (self.picture is None or self.picture.absent)


class Drawing(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """A line goes through all its points. An arrow runs from the first to the last, as does a circle's radius."""

    figure: Figure
    points: tuple[Point, ...]


class Props(Struct, frozen=True, forbid_unknown_fields=True):
    """Apart from the fight, so that undo leaves them alone and a drawing never comes between a roll and its retry."""

    handouts: tuple[Handout, ...] | None = None  # None: the map's, as they were prepared
    shown: Handout | None = None
    facing: Edge = "bottom"
    drawings: tuple[Drawing, ...] = ()


NO_PROPS = Props()
