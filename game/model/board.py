"""The board: walls, terrain, light, and what is written on it."""

from enum import IntEnum
from typing import Literal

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


DARK, DIM, BRIGHT = Light  # for hot code: a member is slow to get from its class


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


class Deck(Struct, frozen=True, forbid_unknown_fields=True):
    """Its light and picture stand in for the board's. Where it lies is in `Grid.decks`."""

    name: str
    light: Light = Light.BRIGHT
    backdrop: Backdrop | None = None


LiftKind = Literal["lift", "ladder", "stairs"]


class Lift(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Each of its hexes, the landings, is one step from the others. The kinds differ only in looks."""

    id: int
    hexes: tuple[Hex, ...]
    kind: LiftKind = "lift"
    locked: bool = False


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
    decks: tuple[Deck, ...] = ()  # one for each of `grid.decks`, from the top of the ship down
    lifts: tuple[Lift, ...] = ()

    def light_on(self, deck: int) -> Light:
        return self.decks[deck].light if self.decks else self.light

    def backdrop_on(self, deck: int) -> Backdrop | None:
        return self.decks[deck].backdrop if self.decks else self.backdrop

    @property
    def backdrops(self) -> tuple[Backdrop, ...]:
        return tuple(filter(None, (self.backdrop, *(deck.backdrop for deck in self.decks))))

    def lift_at(self, cell: Hex | None) -> Lift | None:
        return next((lift for lift in self.lifts if cell in lift.hexes), None)

    def wall(self, wall_id: int) -> Wall | None:
        return next((wall for wall in self.walls if wall.id == wall_id), None)
