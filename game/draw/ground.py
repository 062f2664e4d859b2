"""Everything under the walls: deck, backdrop, light, terrain, lamps, the objective and space."""

from pygame import Surface

from game.draw import deck, textures
from game.draw.areas import OPEN_SPACE, Areas
from game.draw.backdrop import draw_backdrop
from game.draw.palette import GOLD, INK, WHITE, Colour, faded
from game.draw.scene import GOAL, LAMP_OFF, LAMP_ON, OFF_MAP, Patch
from game.draw.shapes import fill_hexes, glow, hex_sprite, outline_hexes, stamp
from game.draw.terrain import terrain_at
from game.draw.text import draw_text
from game.model.board import Light

_SMALLEST_NAMED = 26  # pixels between centres
_DECK_EDGE: Colour = (48, 58, 78)
_LAMP_POOL: Colour = (255, 214, 140, 150)
# Darkness has light seams: dark ones would vanish on a projector.
_SEAMS: dict[int, Colour] = {
    Light.BRIGHT: (26, 32, 44, 190),
    Light.DIM: (8, 10, 22, 220),
    Light.DARK: (122, 138, 176, 140),
    OPEN_SPACE: (110, 130, 180, 20),
}


def paint_ground(patch: Patch) -> Surface:
    camera, areas = patch.camera, Areas(patch)
    if areas.present <= {OPEN_SPACE}:
        surface = textures.stars(camera)
    else:
        surface = _deck(patch, areas)
        _paint_light(surface, patch, areas)
        _paint_seams(surface, patch, areas)
        if OPEN_SPACE in areas.present:
            surface = _over_space(surface, patch, areas)
    void = [centre for _, centre in patch.where(patch.having("void"))]
    stamp(surface, deck.seams(camera.grid.orientation, camera.spacing, _SEAMS[OPEN_SPACE]), void)
    _paint_goal(surface, patch)
    _paint_things(surface, patch)
    if patch.style.names and camera.spacing >= _SMALLEST_NAMED:
        _paint_names(surface, patch, areas)
    return surface


def _deck(patch: Patch, areas: Areas) -> Surface:
    camera = patch.camera
    surface = Surface(camera.size, depth=32)
    surface.fill(deck.DECK)
    for cell, centre, code in areas.hexes:
        if code != OPEN_SPACE or cell in areas.divided:
            stamp(surface, deck.plate_at(cell, camera.grid.orientation, camera.spacing), [centre])
    if patch.style.backdrop is not None:
        draw_backdrop(surface, camera, patch.style.backdrop)
    for _, centre in patch.where(patch.fittings & LAMP_ON > 0, 1.7):
        glow(surface, _LAMP_POOL, centre, camera.spacing * 1.7)
    return surface


def _paint_light(surface: Surface, patch: Patch, areas: Areas) -> None:
    unshaded = surface.copy() if areas.present >= {Light.DIM, Light.DARK} else surface
    for light in (Light.DIM, Light.DARK):
        if light not in areas.present:
            continue
        shade = textures.shade(patch.camera, light)
        if areas.present <= {light, OPEN_SPACE}:
            surface.blit(shade, (0, 0))
        else:
            # Shaded apart, so that the two shades do not add up where their areas overlap.
            shaded = unshaded.copy()
            shaded.blit(shade, (0, 0))
            areas.blit(surface, shaded, {light})


def _paint_seams(surface: Surface, patch: Patch, areas: Areas) -> None:
    camera = patch.camera
    centres: dict[int, list[tuple[float, float]]] = {}
    for cell, centre, code in areas.hexes:
        if code == OPEN_SPACE:
            # Where any of its seams shows, it is on a neighbour's floor.
            code = min(areas.code(other) for other in camera.grid.around(cell))
        centres.setdefault(code, []).append(centre)
    for light in Light:
        colour = _SEAMS[light] if patch.style.backdrop is None else faded(_SEAMS[light], 120)
        stamp(surface, deck.seams(camera.grid.orientation, camera.spacing, colour), centres.get(light, ()))


def _over_space(floor: Surface, patch: Patch, areas: Areas) -> Surface:
    """The floor cut to shape, over the stars. The deck's thickness shows under its lower edges."""
    camera = patch.camera
    surface = textures.stars(camera)
    decked = (at for cell, at, code in areas.hexes if code != OPEN_SPACE and cell not in areas.divided)
    slab = hex_sprite(camera.grid.orientation, camera.spacing, _DECK_EDGE, 1.03)
    stamp(surface, slab, [(x, y + camera.spacing * 0.11) for x, y in decked])
    areas.blit(surface, floor, areas.present - {OPEN_SPACE})
    return surface


def _paint_goal(surface: Surface, patch: Patch) -> None:
    camera = patch.camera
    if goal := dict(patch.where(patch.fittings & GOAL > 0, 2)):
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
        if lamps := patch.where(patch.fittings & bit > 0):
            stamp(surface, deck.lamp(camera.spacing, bit == LAMP_ON), [centre for _, centre in lamps])


def _paint_names(surface: Surface, patch: Patch, areas: Areas) -> None:
    spacing = patch.camera.spacing
    for cell, (x, y) in patch.where(patch.terrain != OFF_MAP):
        colour = faded(WHITE, 90 if areas.code(cell) == OPEN_SPACE else 215)
        at = x, y - spacing * 0.3
        draw_text(surface, cell.name, at, max(9, spacing * 0.19), colour, anchor="center", outline=(30, 36, 48))
