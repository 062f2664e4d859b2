"""Which picture stands for a kind of wall or terrain. A kind that a ruleset adds borrows one, in a tint of its own."""

import zlib
from typing import NamedTuple

from game.draw.palette import Colour, mix
from game.model.ruleset import Cover, Ruleset, TerrainKind, WallKind

_WALL_FORMS = ("steel", "door", "window", "railing", "barricade")
_TERRAIN_FORMS = ("solid", "crate", "machinery", "rubble", "void")
_TINTS: tuple[Colour, ...] = (
    (96, 214, 120),
    (226, 96, 170),
    (84, 150, 255),
    (236, 110, 70),
    (170, 120, 255),
    (70, 214, 200),
    (200, 220, 70),
)


class Look(NamedTuple):
    form: str
    tint: Colour | None = None

    def paint(self, colour: Colour) -> Colour:
        return colour if self.tint is None else mix(colour, self.tint, 0.6)


def _tint(name: str) -> Colour:
    return _TINTS[zlib.crc32(name.encode(errors="replace")) % len(_TINTS)]


def wall_look(kind: WallKind) -> Look:
    if kind.name in _WALL_FORMS:
        return Look(kind.name)
    if kind.opens:
        form = "door"
    elif kind.blocks_sight:
        form = "steel" if kind.blocks_walking else "curtain"
    elif kind.blocks_walking:
        form = "window"
    else:
        form = "barricade" if kind.cover >= Cover.HINDERING else "railing"
    return Look(form, _tint(kind.name))


def terrain_look(kind: TerrainKind, rules: Ruleset) -> Look:
    if kind.name in _TERRAIN_FORMS:
        return Look(kind.name)
    if kind.edges and rules.wall_kind(kind.edges).blocks_sight:
        form = "solid"
    elif kind.standable:
        form = "rubble" if kind.step_cost or kind.cover else "grating"
    elif kind.cover:
        form = "machinery" if kind.cover >= Cover.HINDERING else "crate"
    else:
        form = "pool"
    return Look(form, _tint(kind.name))
