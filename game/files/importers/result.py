"""What an import is asked, and what it gives back."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from game.files.pictures import picture_size
from game.grid.hexes import Orientation
from game.model.board import Light
from game.model.message import Message, Name, msg
from game.model.scenario import Scenario

Format = Literal["uvtt", "tiled", "picture", "zip"]
OpenPortals = Literal["auto", "open", "closed", "window"]

LEAST_SCALE, MOST_SCALE = 0.25, 8.0


class ImportOptions(Struct, frozen=True):
    hexes_per_square: float = 1.0  # Universal VTT
    orientation: Orientation = "pointy"  # a Tiled map has its own
    columns: int = 30  # of a plain picture's first grid
    light: Light | None = None  # None: what the file says
    name: str = ""  # "": the file's name
    open_portals: OpenPortals = "auto"  # a window in the outer hull, and an open door elsewhere
    empty_is_floor: bool = False  # Tiled cells without a tile; otherwise they are void
    page: int = 1  # of a PDF or a TIFF


class Imported(Struct, frozen=True):
    scenario: Scenario
    format: Format
    taken: tuple[Message, ...]
    left_out: tuple[Message, ...]
    advice: tuple[Message, ...]
    outside: tuple[str, ...] = ()  # the real paths of the pictures taken from outside the source's folder
    pages: int = 1


class Report:
    """Filled in along the way. What was taken is counted at the end, from the map itself."""

    def __init__(self) -> None:
        self.changes: list[Message] = []
        self.left_out: list[Message] = []
        self.advice: list[Message] = []
        self.outside: list[str] = []
        self.pages = 1

    def changed(self, key: str, count: int) -> None:
        if count:
            self.changes.append(msg(key, count=count))

    def dropped(self, key: str, count: int) -> None:
        if count:
            self.left_out.append(msg(key, count=count))

    def finish(self, scenario: Scenario, source: Format) -> Imported:
        taken = (*_contents(scenario), *self.changes)
        return Imported(
            scenario, source, taken, tuple(self.left_out), tuple(self.advice), tuple(self.outside), self.pages
        )


def _contents(scenario: Scenario) -> Iterator[Message]:
    board, grid = scenario.board, scenario.board.grid
    key = "import.pointy_grid" if grid.orientation == "pointy" else "import.flat_grid"
    yield msg(key, columns=grid.columns, rows=grid.rows, light=Name(board.light.word))
    for backdrop in board.backdrops:
        width, height = picture_size(backdrop.picture)
        yield msg("import.picture_taken", width=width, height=height)
    for kind, count in Counter(wall.kind for wall in board.walls).items():
        yield msg("import.walls", kind=Name(kind), count=count)
    kinds = {cell: terrain.kind for terrain in board.terrain for cell in terrain.hexes}
    for kind, count in Counter(kinds.values()).items():
        yield msg("import.terrain", kind=Name(kind), count=count)
    counts = {
        "import.zones": len(board.zones),
        "import.lamps": len(board.lamps),
        "import.labels": len(board.labels),
        "import.tokens": len(scenario.tokens),
        "export.handouts": len(scenario.handouts),
    }
    yield from (msg(key, count=count) for key, count in counts.items() if count)
