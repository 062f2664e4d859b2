"""The board on a surface, from square chunks that are redrawn only when what they hold changes."""

import math
import time
from collections.abc import Callable, Iterator

import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.draw.cache import MEGABYTE, BoundedCache, bytes_of
from game.draw.camera import Camera
from game.draw.chunks import CHUNK, Chunk, Repaint
from game.draw.damage import draw_cracks
from game.draw.decks import deck_area, kept_to_deck
from game.draw.fog import UNEXPLORED_COLOUR
from game.draw.markings import draw_markings
from game.draw.scene import Patch, Scene, source_of
from game.draw.sketch import sketch_ground
from game.knowledge.view import View

_LEAST_CACHE = 16 * MEGABYTE
_SCREENS_CACHED = 3  # screens' worth of chunks, so that panning back paints nothing
# How long a hurried frame goes on drawing chunks.
_PANNING_SECONDS = 0.005
_RESTING_SECONDS = 0.02
_CHANGE_SECONDS = 0.05  # for its ground, before the walls: a change should appear all at once, so it gets longer
_FRAMES_AHEAD = 10  # of a pan: time for a row of chunks, at one a frame
_BLUR = 8  # how much coarser the stand-in for a missing chunk is

Place = tuple[int, int]


def _places(camera: Camera) -> list[Place]:
    """The chunks that show, the middle ones first."""
    (x, y), (width, height) = camera.pixel((0, 0)), camera.size
    columns = range(math.floor(-x / CHUNK), math.ceil((width - x) / CHUNK))
    rows = range(math.floor(-y / CHUNK), math.ceil((height - y) / CHUNK))
    middle = (width / 2 - x) / CHUNK - 0.5, (height / 2 - y) / CHUNK - 0.5
    return sorted(((column, row) for row in rows for column in columns), key=lambda place: math.dist(place, middle))


def _corner(camera: Camera, place: Place) -> Place:
    return round(camera.origin[0]) + place[0] * CHUNK, round(camera.origin[1]) + place[1] * CHUNK


def _patch(scene: Scene, camera: Camera, place: Place) -> Patch:
    return scene.patch(Camera(camera.grid, (CHUNK, CHUNK), camera.spacing, (-place[0] * CHUNK, -place[1] * CHUNK)))


class BoardPainter:
    """Paints a board from chunks that it keeps between frames. Keep one for each pane or window."""

    def __init__(self) -> None:
        self.chunks_painted = 0
        # Each with the number of the last scene that it was found to match.
        self.cache: BoundedCache[tuple[Chunk, int]] = BoundedCache(_LEAST_CACHE)
        self._scene: Scene | None = None
        self._scene_number = 0
        self._audience: tuple[object, ...] = ()
        self._camera: Camera | None = None
        # The last whole picture, to stretch while the chunks of a new zoom are drawn.
        self._whole: tuple[Camera, dict[Place, Chunk]] | None = None
        self._still: Surface | None = None

    def draw(
        self,
        surface: Surface,
        view: View,
        camera: Camera,
        *,
        names: bool = False,
        hurry: bool = False,
        under_walls: Callable[[], None] | None = None,
    ) -> bool:
        """Fill the surface. `under_walls` is called when all is drawn but the walls, and must paint the view's fog.

        In a hurry, parts may be only sketched: the answer is then False, and the next call carries on.
        """
        camera = replace(camera, grid=view.fight.board.grid, size=surface.get_size())
        scene, layered = self._scene_for(view, names, under_walls is not None, camera.deck), under_walls is not None
        self.cache.limit = max(_LEAST_CACHE, _SCREENS_CACHED * (2 + layered) * bytes_of(surface) // 2)
        chunks, exact = self._gather(scene, camera, layered, hurry and self._whole is not None)
        if len(chunks) < len(_places(camera)):
            self._stand_in(surface, scene, camera)
        for place, chunk in chunks.items():
            # A chunk that is out of date may lie where the fog has lifted, and must then hide the frame before.
            if part := chunk.uncovered if exact else chunk.ground.get_rect():
                surface.blit(chunk.ground, part.move(_corner(camera, place)), part)
        if camera.deck is not None and layered and view.floor is not None:
            _black_out_other_decks(surface, camera)
        with kept_to_deck(surface, camera):
            draw_markings(surface, view, camera)
            if under_walls is not None:
                under_walls()
                _blit_walls(surface, camera, chunks)
            draw_cracks(surface, view, camera)
        if exact:
            self._whole, self._still = (camera, chunks), None
        self._camera = camera
        return exact

    def prepare(self, view: View, camera: Camera) -> Iterator[None]:
        """Paint the chunks ahead of time, one at each step, so that a `draw` with `under_walls` finds them ready."""
        scene = self._scene_for(view, names=False, layered=True, deck=camera.deck)
        for place in _places(camera):
            self._refreshed(scene, camera, place, self._kept(camera, place)[0], layered=True)
            yield

    def _scene_for(self, view: View, names: bool, layered: bool, deck: int | None) -> Scene:
        source = source_of(view, names, deck)
        if self._scene is None or self._scene.source != source:
            self._scene = Scene(source, self._scene)
            self._scene_number += 1
        # Not even for one frame may a picture meant for someone else, or of another map, stand in.
        if (audience := (view.side, layered, source.board.grid, deck)) != self._audience:
            self._audience, self._whole, self._still = audience, None, None
        return self._scene

    def _gather(self, scene: Scene, camera: Camera, layered: bool, hurry: bool) -> tuple[dict[Place, Chunk], bool]:
        """The chunks to show, and whether they are all there and up to date."""
        kept = {place: self._kept(camera, place) for place in _places(camera)}
        chunks, painted = {place: chunk for place, (chunk, _) in kept.items() if chunk}, self.chunks_painted
        stale = [place for place in chunks if kept[place][1] != self._scene_number]
        exact = self._update(scene, camera, chunks, stale, layered, hurry)
        # While the zoom keeps changing, whatever was drawn for it would be thrown away at once.
        zooming = self._camera is not None and self._camera.spacing != camera.spacing
        deadline = time.perf_counter() + (_RESTING_SECONDS if camera == self._camera else _PANNING_SECONDS)
        for place in [place for place in kept if place not in chunks]:
            if hurry and (zooming or (self.chunks_painted > painted and time.perf_counter() > deadline)):
                return chunks, False
            chunks[place] = self._refreshed(scene, camera, place, None, layered)
        if hurry and exact and self.chunks_painted == painted:
            self._look_ahead(scene, camera, layered)
        return chunks, exact

    def _update(
        self, scene: Scene, camera: Camera, chunks: dict[Place, Chunk], stale: list[Place], layered: bool, hurry: bool
    ) -> bool:
        """Bring these chunks up to date, if there is time.

        Each stage is done for all before the next: pixels push the other stages' code out of the processor's cache.
        """
        patches = {place: _patch(scene, camera, place) for place in stale}
        repaints = {place: Repaint(patch, chunks[place], layered) for place, patch in patches.items()}
        deadline, begun = time.perf_counter() + _CHANGE_SECONDS, []
        for place, repaint in repaints.items():
            if not (hurry and repaint.is_needed and time.perf_counter() > deadline):
                repaint.paint_ground()
                begun.append(place)
        for place in begun:
            chunks[place] = self._finished(camera, place, repaints[place])
        return len(begun) == len(stale)

    def _look_ahead(self, scene: Scene, camera: Camera, layered: bool) -> None:
        """While panning, draw one of the chunks that are about to show."""
        if self._camera is None or self._camera.spacing != camera.spacing or self._camera.origin == camera.origin:
            return
        dx, dy = (
            max(-CHUNK, min(CHUNK, _FRAMES_AHEAD * (now - was)))
            for now, was in zip(camera.origin, self._camera.origin, strict=True)
        )
        for place in _places(camera.panned(dx, dy)):
            if self._kept(camera, place)[0] is None:
                self._refreshed(scene, camera, place, None, layered)
                return

    def _kept(self, camera: Camera, place: Place) -> tuple[Chunk | None, int | None]:
        return self.cache.get((self._audience, camera.spacing, place)) or (None, None)

    def _refreshed(self, scene: Scene, camera: Camera, place: Place, old: Chunk | None, layered: bool) -> Chunk:
        repaint = Repaint(_patch(scene, camera, place), old, layered)
        repaint.paint_ground()
        return self._finished(camera, place, repaint)

    def _finished(self, camera: Camera, place: Place, repaint: Repaint) -> Chunk:
        chunk = repaint.finish()
        self.cache.put((self._audience, camera.spacing, place), (chunk, self._scene_number), chunk.weight)
        self.chunks_painted += repaint.is_needed
        return chunk

    def _stand_in(self, surface: Surface, scene: Scene, camera: Camera) -> None:
        """The last whole picture, stretched into place, and a coarse sketch where that does not reach."""
        assert self._whole is not None
        (before, chunks), screen = self._whole, surface.get_rect()
        if self._still is None:
            self._still = Surface(before.size, depth=32)
            self._still.fblits([(chunk.ground, _corner(before, place)) for place, chunk in chunks.items()])
            _blit_walls(self._still, before, chunks)
        ratio = camera.spacing / before.spacing
        x, y = (round(now) - round(was) * ratio for now, was in zip(camera.origin, before.origin, strict=True))
        wanted = Rect(-x / ratio - 1, -y / ratio - 1, screen.width / ratio + 3, screen.height / ratio + 3)
        part = wanted.clip(self._still.get_rect())
        target = Rect(x + part.left * ratio, y + part.top * ratio, part.width * ratio + 1, part.height * ratio + 1)
        if not target.contains(screen):
            size = screen.width // _BLUR + 1, screen.height // _BLUR + 1
            coarse = Camera(
                camera.grid, size, camera.spacing / _BLUR, (camera.origin[0] / _BLUR, camera.origin[1] / _BLUR)
            )
            sketch = sketch_ground(scene.patch(coarse))
            surface.blit(pygame.transform.scale_by(sketch, _BLUR), (0, 0))
        if part:
            surface.blit(pygame.transform.scale(self._still.subsurface(part), target.size), target)


def _black_out_other_decks(surface: Surface, camera: Camera) -> None:
    area, (width, height) = deck_area(camera), camera.size
    surface.fill(UNEXPLORED_COLOUR, (0, 0, width, area.top))
    surface.fill(UNEXPLORED_COLOUR, (0, area.bottom, width, height - area.bottom))


def _blit_walls(surface: Surface, camera: Camera, chunks: dict[Place, Chunk]) -> None:
    for place, chunk in chunks.items():
        if chunk.walls:
            x, y = _corner(camera, place)
            surface.fblits([(piece, (x + dx, y + dy)) for piece, dx, dy in chunk.walls])
