"""Everything under the walls: deck, backdrop, light, hazards, terrain, lamps, the objective and space."""

from typing import NamedTuple

import numpy as np
from pygame import Rect, Surface

from game.draw import deck, textures
from game.draw.areas import OPEN_SPACE, Areas, Division
from game.draw.backdrop import draw_backdrop
from game.draw.hazards import paint_hazards
from game.draw.palette import GOLD, INK, WHITE, Colour, faded
from game.draw.scene import GOAL, LAMP_OFF, LAMP_ON, OFF_MAP, REACH, UNDER_FOG, Patch
from game.draw.shapes import box_around, fill_hexes, glow, hex_sprite, outline_hexes, stamp
from game.draw.terrain import terrain_at
from game.draw.text import draw_text
from game.model.board import Light

_SMALLEST_NAMED = 20  # pixels between centres
_SMALLEST_PLATED = 18  # pixels between centres; any smaller, the deck is plain
_DECK_SIDE: Colour = (48, 58, 78)
_DECK_LIP: Colour = (156, 170, 190)
_LAMP_POOL: Colour = (255, 214, 140, 150)
# Darkness has light seams: dark ones would vanish on a projector.
_SEAMS: dict[int, Colour] = {
    Light.BRIGHT: (26, 32, 44, 190),
    Light.DIM: (8, 10, 22, 220),
    Light.DARK: (122, 138, 176, 140),
    OPEN_SPACE: (110, 130, 180, 20),
}


class GroundSignature(NamedTuple):
    """All that a patch's ground is drawn from: far less than the patch holds."""

    wide: object  # what may show anywhere in it
    hexes: bytes  # for each, its terrain and light, or 0 if it is not shown
    divisions: list[Division]

    @classmethod
    def of(cls, areas: Areas) -> "GroundSignature":
        patch = areas.patch
        wide = patch.camera, patch.style, areas.base, (patch.fittings & ~UNDER_FOG).tobytes()
        return cls(wide, ((patch.terrain * len(Light) + patch.light + 1) * patch.shown).tobytes(), areas.divisions)

    def changes_since(self, old: "GroundSignature", patch: Patch) -> Rect:
        """The part of the picture that may look different."""
        whole = Rect((0, 0), patch.camera.size)
        if self.wide != old.wide:
            return whole
        if self == old:
            return Rect(0, 0, 0, 0)
        before, now = (np.frombuffer(each.hexes, np.int32).reshape(patch.terrain.shape) for each in (old, self))
        centres = patch.centres(before != now, REACH)
        if self.divisions != old.divisions:
            centres += [centre for centre, _, _ in set(self.divisions).symmetric_difference(old.divisions)]
        return box_around(centres, patch.touching).clip(whole) if centres else Rect(0, 0, 0, 0)


def paint_ground(areas: Areas, surface: Surface) -> None:
    """If the patch is narrowed, the surface must be clipped to its part."""
    patch, camera = areas.patch, areas.patch.camera
    if areas.present <= {OPEN_SPACE}:
        textures.paint_stars(surface, camera)
    else:
        _lay_deck(surface, patch, areas)
        _light(surface, patch, areas)
        if OPEN_SPACE in areas.present:
            _set_in_space(surface, patch, areas)
    void = patch.centres(patch.having("void"))
    stamp(surface, deck.seams(camera.grid.orientation, camera.spacing, _SEAMS[OPEN_SPACE]), void)
    _paint_goal(surface, patch)
    paint_hazards(surface, patch)
    _paint_things(surface, patch)


def _lay_deck(surface: Surface, patch: Patch, areas: Areas) -> None:
    camera = patch.camera
    surface.fill(deck.DECK)
    if camera.spacing >= _SMALLEST_PLATED:
        deck.lay_plates(surface, camera, patch.where((areas.codes != OPEN_SPACE) | areas.divided))
    for backdrop in patch.style.backdrops:
        draw_backdrop(surface, camera, backdrop)
    for centre in patch.centres(patch.fittings & LAMP_ON > 0, 1.7) if patch.all_fittings & LAMP_ON else ():
        glow(surface, _LAMP_POOL, centre, camera.spacing * 1.7)


def _light(bare: Surface, patch: Patch, areas: Areas) -> None:
    """The deck under its lights. It is shaded once for each light, and each darker area is cut from its own copy."""
    camera, centres = patch.camera, patch.centres(areas.codes >= 0)

    def shaded(surface: Surface, light: Light, corner: tuple[int, int]) -> Surface:
        if light != Light.BRIGHT:
            surface.blit(textures.shade(camera, light), (-corner[0], -corner[1]))
        seams = deck.seams(camera.grid.orientation, camera.spacing, _SEAMS[light], bool(patch.style.backdrops))
        stamp(surface, seams, centres, corner=corner)
        return surface

    brightest, *others = (light for light in reversed(Light) if light in areas.present)
    boxes = [(light, box) for light in others if (box := areas.box({light}))]
    darker = [(light, box, shaded(_copy_of(bare, box), light, box.topleft)) for light, box in boxes]
    shaded(bare, brightest, (0, 0))
    for light, box, picture in darker:
        areas.blit(bare, picture, {light}, box)


def _copy_of(surface: Surface, box: Rect) -> Surface:
    copy = Surface(box.size, depth=32)
    copy.blit(surface, (0, 0), box)
    return copy


def _set_in_space(surface: Surface, patch: Patch, areas: Areas) -> None:
    """The floor cut to shape, over the stars. A pale lip tells a drop from darkness."""
    camera = patch.camera
    floor = _copy_of(surface, box := areas.box(lights := areas.present - {OPEN_SPACE}))
    textures.paint_stars(surface, camera)
    orientation, spacing = camera.grid.orientation, camera.spacing
    decked = [centre for light in Light for centre in areas.whole[light]]
    stamp(surface, hex_sprite(orientation, spacing, _DECK_SIDE, 1.1), [(x, y + spacing * 0.1) for x, y in decked])
    stamp(surface, hex_sprite(orientation, spacing, _DECK_LIP, 1.07 + 2.4 / spacing), decked)
    if box:
        areas.blit(surface, floor, lights, box)


def _paint_goal(surface: Surface, patch: Patch) -> None:
    camera = patch.camera
    if patch.all_fittings & GOAL:
        goal = dict(patch.where(patch.fittings & GOAL > 0, 2))
        fill_hexes(surface, camera, goal, faded(GOLD, 46))
        stamp(surface, deck.goal_mark(camera.spacing), goal.values())
        outline_hexes(surface, camera, goal, INK, camera.spacing * 0.1 + 1)
        outline_hexes(surface, camera, goal, GOLD, camera.spacing * 0.06)


def _paint_things(surface: Surface, patch: Patch) -> None:
    camera = patch.camera
    for cell, centre in patch.where(~patch.having("outside", "floor", "void", "solid")):
        look, light = patch.style.terrain[patch.terrain[patch.place(cell)]], Light(patch.light[patch.place(cell)])
        stamp(surface, terrain_at(cell, look, camera.grid.orientation, camera.spacing, light), [centre])
    for bit in (LAMP_OFF, LAMP_ON):
        if patch.all_fittings & bit and (lamps := patch.centres(patch.fittings & bit > 0)):
            stamp(surface, deck.lamp(camera.spacing, bit == LAMP_ON), lamps)


def paint_names(surface: Surface, patch: Patch) -> None:
    spacing = patch.camera.spacing
    if patch.style.names and spacing >= _SMALLEST_NAMED:
        size, void = max(8, spacing * 0.17), patch.having("void")
        for cell, (x, y) in patch.where(patch.terrain != OFF_MAP):
            colour, at = faded(WHITE, 80 if void[patch.place(cell)] else 215), (x, y - spacing * 0.29)
            draw_text(surface, cell.name, at, size, colour, anchor="center", outline=(30, 36, 48))
