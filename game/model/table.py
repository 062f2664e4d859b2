"""How the projector hangs and who sits where. Kept in the settings, never in a fight."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.grid.hexes import Hex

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
    miniatures: bool = True
    seats: dict[str, Edge] = {}  # by character's name: the edge of the table where their player sits
    frames: dict[str, Hex] = {}  # by map's name: the hex in the middle of the table
