"""A die's face, at any size."""

from pygame import Rect

from game.draw import shapes
from game.draw.palette import INK, TEXT, Colour
from game.ui.kit import Ui

_CORNERS, _OTHER_CORNERS = ((-1, -1), (1, 1)), ((1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _OTHER_CORNERS,
    3: (*_OTHER_CORNERS, (0, 0)),
    4: (*_CORNERS, *_OTHER_CORNERS),
    5: (*_CORNERS, *_OTHER_CORNERS, (0, 0)),
    6: (*_CORNERS, *_OTHER_CORNERS, (-1, 0), (1, 0)),
}


def draw_die(ui: Ui, rect: Rect, face: int, colour: Colour = TEXT) -> None:
    if not ui.shows(rect):
        return
    size = ui.units(rect.w)
    ui.box(rect, colour, None, size / 5)
    if face not in _PIPS:
        ui.write(rect, str(face), size * min(0.55, 1.4 / len(str(face))), INK, True, "center")
        return
    for across, down in _PIPS[face]:
        centre = rect.x + round(rect.w * (0.5 + 0.26 * across)), rect.y + round(rect.h * (0.5 + 0.26 * down))
        shapes.disc(ui.surface, INK, centre, rect.w * 0.095)
