"""The board: walls, terrain, light, and what is written on it."""

from enum import IntEnum

from msgspec import Struct

from game.grid.hexes import Grid, Hex, Point
from game.model.picture import Picture


class Light(IntEnum):
    DARK = 0
    DIM = 1
    BRIGHT = 2

    @property
    def word(self) -> str:
        return self.name.lower()


class Wall(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Each pair of points in turn is a segment. Only a kind that opens can be locked or secret."""

    id: int
    kind: str
    points: tuple[Point, ...]
    locked: bool = False
    secret: bool = False


class Terrain(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    kind: str
    hexes: frozenset[Hex]


class Hazard(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Smoke, fire or the like, until that many more rounds have ended, or until cleared if None."""

    kind: str
    hexes: frozenset[Hex]
    rounds: int | None = None


class Zone(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    id: int
    light: Light
    hexes: frozenset[Hex]
    name: str = ""


class Lamp(Struct, frozen=True, forbid_unknown_fields=True):
    id: int
    at: Hex
    bright: int
    dim: int
    on: bool = True


class Label(Struct, frozen=True, forbid_unknown_fields=True):
    """Words painted on the deck or, if `secret`, a note that only the game master sees."""

    id: int
    at: Hex
    text: str
    secret: bool = False


class Backdrop(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture under the map, stretched between two points."""

    picture: Picture
    top_left: Point
    bottom_right: Point


class Board(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Among terrain, and among zones, the last one that holds a hex wins. Ids are unique within each tuple."""

    grid: Grid
    light: Light = Light.BRIGHT
    walls: tuple[Wall, ...] = ()
    # Apart from the walls, so that opening a door leaves them, and all that is cached about them, untouched.
    open_doors: frozenset[int] = frozenset()
    terrain: tuple[Terrain, ...] = ()
    zones: tuple[Zone, ...] = ()
    lamps: tuple[Lamp, ...] = ()
    labels: tuple[Label, ...] = ()
    backdrop: Backdrop | None = None
    hazards: tuple[Hazard, ...] = ()  # apart from the terrain, for the same reason as the open doors

    def wall(self, wall_id: int) -> Wall | None:
        return next((wall for wall in self.walls if wall.id == wall_id), None)
