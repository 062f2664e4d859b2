"""How the projector hangs and who sits where. Kept in the settings, never in a fight."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.grid.hexes import Hex
from game.model.token import Token

Corner = tuple[float, float]
Corners = tuple[Corner, Corner, Corner, Corner]
Edge = Literal["bottom", "left", "top", "right"]

EDGES: tuple[Edge, ...] = ("bottom", "left", "top", "right")
WHOLE_PICTURE: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
INCH_MM = 25.4
LEAST_SIDE_MM, MOST_SIDE_MM = 100, 10_000
LEAST_HEX_MM, MOST_HEX_MM = 5, 200
MOST_LIFT = 100

_Length = Annotated[float, Meta(ge=LEAST_SIDE_MM, le=MOST_SIDE_MM)]


class Calibration(Struct, frozen=True):
    """`corners` bound a true rectangle on the table, clockwise from the top left, in shares of the display's size."""

    width_mm: _Length = 1200.0
    height_mm: _Length | None = None  # None: the display's pixels are square on the table
    hex_mm: Annotated[float, Meta(ge=LEAST_HEX_MM, le=MOST_HEX_MM)] = INCH_MM  # from flat side to flat side
    corners: Corners = WHOLE_PICTURE
    quarter_turns: Annotated[int, Meta(ge=0, le=3)] = 0  # clockwise
    mirrored: bool = False
    lift: Annotated[int, Meta(ge=0, le=MOST_LIFT)] = 0  # brightens the dark tones


class TableSettings(Struct, frozen=True):
    display: int | None = None  # None: the last one
    calibrations: dict[str, Calibration] = {}  # by display, as "2:1920x1080"
    miniatures: bool = True  # for the tokens that the three fields below leave undecided
    players_only: bool = False  # whether `miniatures` stops at the players' side
    side_miniatures: dict[str, bool] = {}  # by side's name
    token_miniatures: dict[str, bool] = {}  # by token's name; it overrules the side's
    seats: dict[str, Edge] = {}  # by character's name: the edge of the table where their player sits
    no_card: tuple[str, ...] = ()  # the names of the party's tokens that nobody at the table plays
    real_dice: bool | None = None  # whether the players roll their own; None: not asked yet
    frames: dict[str, Hex] = {}  # by map's name: the hex in the middle of the table

    def side_has_miniatures(self, side: str, players: str) -> bool:
        return self.side_miniatures.get(side, self.miniatures and (side == players or not self.players_only))

    def has_miniature(self, token: Token, players: str) -> bool:
        return self.token_miniatures.get(token.name, self.side_has_miniatures(token.side, players))
