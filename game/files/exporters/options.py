"""What an export is asked."""

from typing import Literal

from msgspec import Struct

from game.model.limits import Bounds
from game.model.table import INCH_MM

Format = Literal["pdf", "png", "uvtt", "zip"]
Paper = Literal["a4", "a3", "letter"]

FORMATS: dict[str, Format] = {
    ".pdf": "pdf",
    ".png": "png",
    ".dd2vtt": "uvtt",
    ".uvtt": "uvtt",
    ".df2vtt": "uvtt",
    ".zip": "zip",
}
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "a3": (297, 420), "letter": (215.9, 279.4)}  # mm
HEX_PIXELS = Bounds(20, 400)


class ExportOptions(Struct, frozen=True):
    secrets: bool = False
    deck: int | None = None  # None: all of them
    paper: Paper = "a4"
    hex_mm: float = INCH_MM  # from flat side to flat side
    backdrop: bool = True  # whether paper shows the map's picture
    plan: bool = False  # the game master's, which always has the secrets
    party: bool = False
    hex_pixels: int = 100
