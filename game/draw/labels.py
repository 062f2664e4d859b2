"""All the words over one picture of a map, placed in one pass so that none covers a token or another.

Those that stay are laid out on the map itself, whatever part of it shows, so panning moves none until the picture's
edge or a plate reaches it. Those that follow the mouse are fitted in afterwards: they may hide one, but move none.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.draw import shapes
from game.draw.cache import cached_surface
from game.draw.camera import Camera, Pixel
from game.draw.nameplates import Nameplate, Note, plate_tag
from game.draw.palette import INK, TEXT, Colour, faded
from game.draw.placing import FACT, HINT, Box, Disc, Floor, Placed, Side, Tag
from game.draw.text import render_tag, wrap

_LEAST_UNIT = 26  # pixels: tags shrink no further, so neither do the steps between their spots
_BLOCK = 512  # pixels: the map is laid out by blocks, at least one beyond the picture
_PASSING_REACH = 7.5  # hexes
_LINE_WIDTHS = (34, 15)  # in heights of a letter


class Labels:
    """Say what is on the map and what to write, in any order, then `draw`. Pixels are the camera's."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.placed: list[Placed] = []  # once drawn; only the boxes are in the camera's pixels
        self.scenery: tuple[Box, ...] = ()  # on the map: what the labels that stay had better leave in sight
        self._origin = round(camera.origin[0]), round(camera.origin[1])
        self._unit = max(_LEAST_UNIT, camera.spacing)
        self._picture = Rect((0, 0), camera.size).move(-self._origin[0], -self._origin[1])
        left, top = ((edge // _BLOCK - 1) * _BLOCK for edge in self._picture.topleft)
        right, bottom = ((edge // _BLOCK + 2) * _BLOCK for edge in self._picture.bottomright)
        self._blocks = Rect(left, top, right - left, bottom - top)
        self._top, self._bottom = (y * camera.factors[1] for y in camera.grid.heights(camera.deck))
        self._tags: list[Tag] = []
        self._plates: dict[int, Nameplate] = {}
        self._radii: dict[tuple[int, int], float] = {}  # of the tokens, by place
        self._notes: dict[int, list[Note]] = defaultdict(list)
        self._discs: tuple[Disc, ...] = ()
        self._passing: tuple[Disc, ...] = ()
        self._boxes: list[Rect] = []
        self._spared: list[Rect] = []

    def disc(self, at: Pixel, radius: float = 0.0) -> Disc:
        """A place on the map, which a pan leaves as it is."""
        # Rounded twice, or a half would go up or down with the last bits of the sum.
        return Disc(round(round(at[0] - self._origin[0], 3)), round(round(at[1] - self._origin[1], 3)), radius)

    def is_near(self, x: int, y: int) -> bool:
        """Whether what lies at this place on the map has any bearing on the picture."""
        return self._blocks.collidepoint(x, y) and self._top <= y <= self._bottom

    def add(self, tag: Tag) -> None:
        self._tags.append(tag)

    def write(
        self,
        at: Pixel,
        text: str,
        colour: Colour = TEXT,
        size: float = 12,
        *,
        rank: int = FACT,
        side: Side = "on",
        clear: float = 0.0,
    ) -> None:
        """A few words about a spot, at least `clear` pixels from it. A long line is broken if that finds it room."""
        size = max(1, round(size))
        wordings = dict.fromkeys("\n".join(wrap(text, size, width * size, True)) for width in _LINE_WIDTHS)
        forms = tuple(render_tag(each, size, colour, border=faded(colour, 120)) for each in wordings)
        self.add(Tag(self.disc(at, clear), forms, text, rank, side, _PASSING_REACH if rank <= HINT else 1.8, colour))

    def name(self, token: int, plate: Nameplate) -> None:
        self._plates[token], self._radii[plate.about[:2]] = plate, plate.about.radius

    def note(self, token: int, text: str, colour: Colour = TEXT, first: bool = False) -> None:
        """A word on a token's nameplate. The first is the last to go when room is short."""
        notes = self._notes[token]
        notes.insert(0 if first else len(notes), Note(text, colour[:3]))

    def keep_off(self, discs: Iterable[Disc], passing: bool = False) -> None:
        """What no label may cover. A `passing` thing hides the labels in its way rather than move them."""
        if passing:
            self._passing += tuple(discs)
        else:
            self._discs += tuple(discs)

    def keep_off_line(self, points: Sequence[Pixel], width: float, passing: bool = False) -> None:
        self.keep_off(self._along(points, width), passing)

    def spare_line(self, points: Sequence[Pixel], width: float) -> None:
        """A line that the labels which follow the mouse avoid, if they can."""
        self._spared += [disc.box for disc in self._along(points, width, self._unit / 3)]

    def keep_clear(self, box: Rect) -> None:
        """A plate or a panel over the map."""
        self._boxes.append(self._on_map(box))

    def clearest(self, places: Sequence[Rect], passing: bool = True) -> int:
        """Which of these places a plate should take: the first that covers nothing, or else the least."""
        floor, covered = Floor(self._unit, self._discs + self._passing if passing else self._discs), []
        for box in map(self._on_map, places):
            tokens = sum(math.prod(box.clip(disc.box).size) for disc in floor.discs_under(box))
            # Another plate may hold a button, so it is never the lesser harm.
            covered.append((len(box.collidelistall(self._boxes)), tokens))
            if not any(covered[-1]):
                break
        return covered.index(min(covered))

    def draw(self, surface: Surface) -> None:
        (x, y), placed = self._origin, self._laid_out()
        self.placed = [Placed(tag, sprite, box.move(x, y), leader) for tag, sprite, box, leader in placed]
        weight = max(1.0, round(self._unit / 16) / 2)
        for tag, _, _, leader in placed:
            if leader and tag.leader:
                (ax, ay), (bx, by) = leader
                sprite, margin = _leader_sprite(bx - ax, by - ay, tag.leader, weight), _margin(weight)
                surface.blit(sprite, (x + min(ax, bx) - margin, y + min(ay, by) - margin))
        surface.fblits([(each.sprite, each.box.topleft) for each in self.placed])

    def _laid_out(self) -> list[Placed]:
        picture, tags = self._picture, self._all_tags()
        steady = tuple(tag for tag in tags if tag.rank > HINT and self.is_near(tag.about.x, tag.about.y))
        shown = self._in_the_picture(_on_the_map(steady, self._discs, self._unit, self.scenery))
        passing = [tag for tag in tags if tag.rank <= HINT and self._top <= tag.about.y <= self._bottom]
        if not (passing or self._passing):
            return shown
        floor = Floor(self._unit, self._discs + self._passing, picture)
        floor.taken += self._boxes
        shown = [each for each in shown if not floor.discs_under(each.box)]
        floor.spared = [each.box for each in shown] + self._spared
        over = floor.place([self._within_sight(tag) for tag in passing])
        return [each for each in shown if floor.is_free(each.box)] + over

    def _all_tags(self) -> list[Tag]:
        plates = (plate_tag(plate, tuple(self._notes.get(token, ()))) for token, plate in self._plates.items())
        return [*filter(None, plates), *map(self._round_its_token, self._tags)]

    def _round_its_token(self, tag: Tag) -> Tag:
        """A tag about a token's hex lies round the token, and its leader stops at the rim."""
        if tag.leader is None:
            return tag
        x, y, radius = tag.about
        return tag._replace(about=Disc(x, y, max(radius, self._radii.get((x, y), 0.0))))

    def _in_the_picture(self, placed: Iterable[Placed]) -> list[Placed]:
        """Without those whose thing is out of sight, and with new spots for those that an edge or a plate cuts."""
        floor = Floor(self._unit, self._discs, self._picture)
        floor.taken += self._boxes
        kept, cut = [], []
        for each in placed:
            if self._picture.collidepoint(each.tag.about[:2]):
                if self._picture.contains(each.box) and each.box.collidelist(self._boxes) < 0:
                    floor.take(each)
                    kept.append(each)
                elif not any(box.collidepoint(each.tag.about[:2]) for box in self._boxes):
                    cut.append(each)
        homeless = []
        for each in cut:
            # It slides along with the edge for as long as it can, which spares the eye a jump.
            slid = each._replace(box=each.box.clamp(self._picture))
            if floor.is_free(slid.box) and (not each.leader or slid.box.inflate(4, 4).collidepoint(each.leader[1])):
                floor.take(slid)
                kept.append(slid)
            else:
                homeless.append(each.tag)
        return kept + floor.place(homeless)

    def _within_sight(self, tag: Tag) -> Tag:
        """What the mouse asks about is answered even if it lies beyond the edge."""
        x, y = Rect(tag.about[:2], (1, 1)).clamp(self._picture).topleft
        return tag if (x, y) == tag.about[:2] else tag._replace(about=Disc(x, y, 0.0), leader=None)

    def _along(self, points: Sequence[Pixel], width: float, pitch: float = 0.0) -> list[Disc]:
        discs = []
        for a, b in pairwise(points):
            steps = max(1, math.ceil(math.dist(a, b) / (pitch or max(width, self._unit / 8))))
            discs += [self.disc(_between(a, b, step / steps), width * 0.75) for step in range(steps + 1)]
        return discs

    def _on_map(self, box: Rect) -> Rect:
        return box.move(-self._origin[0], -self._origin[1])


def _between(a: Pixel, b: Pixel, share: float) -> Pixel:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


@lru_cache(maxsize=8)
def _on_the_map(tags: tuple[Tag, ...], discs: tuple[Disc, ...], unit: float, scenery: tuple[Box, ...]) -> list[Placed]:
    return Floor(unit, discs, None, scenery).place(tags)


def _margin(weight: float) -> int:
    return math.ceil(2 * weight + 3)


@cached_surface
def _leader_sprite(dx: int, dy: int, colour: Colour, weight: float) -> Surface:
    """A line that starts with a dot, outlined so that it shows on any ground."""
    margin = _margin(weight)
    sprite = Surface((abs(dx) + 2 * margin, abs(dy) + 2 * margin), pygame.SRCALPHA)
    start = margin + max(0, -dx), margin + max(0, -dy)
    for paint, more in ((INK, 2), (colour, 0)):
        shapes.line(sprite, paint, start, (start[0] + dx, start[1] + dy), weight + more)
        shapes.disc(sprite, paint, start, 1.6 * weight + more / 2 + 0.5)
    return sprite
