"""What the bots have worked out about one board's lines of fire."""

from game.grid.arrays import distances_from, to_bits
from game.grid.hexes import Hex
from game.grid.memo import Memo
from game.model.ruleset import Cover
from game.rules.cover_sweep import WallCover, wall_cover_from, whole_cover
from game.rules.hazards import Spread
from game.space.change import Change
from game.space.layout import Space

COVERS = (Cover.NONE, Cover.PARTIAL, Cover.HINDERING)
_BITS_KEPT = 200_000_000
_RAYS_KEPT = 200_000


class Lines:
    def __init__(self, space: Space) -> None:
        self._open = space.layout(space.structure.door_ids)
        self._grid = space.structure.grid
        self._covers: Memo[tuple[Hex, Spread], list[tuple[Cover, int]]] = Memo(_BITS_KEPT)
        self._walls: Memo[Hex, WallCover] = Memo(_RAYS_KEPT)
        self._discs: Memo[tuple[Hex, int], int] = Memo(_BITS_KEPT)
        self._dug_in: Memo[Hex, bool] = Memo(100_000)
        self.lunges: Memo[tuple[object, ...], int] = Memo(_BITS_KEPT // 10)

    def passed_on(self, space: Space, change: Change) -> "Lines":
        heir = Lines(space)
        heir._discs = self._discs
        if not change.walls:
            heir._walls = self._walls
        return heir

    def disc(self, centre: Hex, radius: int) -> int:
        return self._discs.get((centre, radius)) or self._discs.keep(
            (centre, radius), to_bits(distances_from(self._grid, centre) <= radius), self._grid.size + 2000
        )

    def covers(self, source: Hex, haze: Spread) -> list[tuple[Cover, int]]:
        """With every door open, so that it is worked out once for a hex, whatever the doors do."""
        if (parts := self._covers.get((source, haze))) is None:
            if (walls := self._walls.get(source)) is None:
                walls = wall_cover_from(self._open, source)
                self._walls.keep(source, walls, 30 + len(walls.targets))
            cover = whole_cover(self._open, walls, haze)
            parts = [(each, to_bits(cover == each)) for each in COVERS]
            self._covers.keep((source, haze), parts, 3 * self._grid.size + 4000)
        return parts

    def is_dug_in(self, at: Hex) -> bool:
        """Whether hindering cover that can be shot over, and that only a way round can beat, lies beside the hex."""
        if (known := self._dug_in.get(at)) is None:
            around = self._grid.neighbours(at)
            walls = [met.kind for cell in around for met in self._open.crossings(at, cell) if not met.kind.blocks_sight]
            ground = [kind for cell in around if (kind := self._open.terrain_at(cell)) and not kind.edges]
            covers = [kind.cover for kind in walls] + [kind.cover for kind in ground]
            known = self._dug_in.keep(at, Cover.HINDERING in covers)
        return known
