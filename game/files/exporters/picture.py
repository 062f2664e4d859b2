"""A deck as a picture, a whole number of hexes wide and high."""

import math

from pygame import Surface

from game.draw.camera import Camera
from game.draw.decks import kept_to_deck
from game.draw.labels import Labels
from game.draw.markings import label_board
from game.draw.orders import draw_orders
from game.draw.painter import BoardPainter
from game.draw.picture import png_bytes
from game.draw.placing import URGENT
from game.draw.tokens import draw_tokens
from game.files.exporters.floor import Floor
from game.knowledge.view import View
from game.model import limits
from game.model.dice import Dice
from game.model.fight import Fight
from game.rules.light import board_light

_RIM = 0.25  # hexes round the map, for its hull


def camera_over(floor: Floor, hex_pixels: int) -> Camera:
    """A large map gets fewer pixels to the hex than were asked."""
    (left, top, right, bottom), (fx, fy) = floor.grid.bounds(floor.deck), floor.grid.stretch
    across, down = math.ceil((right - left) * fx + 2 * _RIM), math.ceil((bottom - top) * fy + 2 * _RIM)
    spacing = min(hex_pixels, limits.RENDERED_SIDE.most // max(across, down))
    origin = (across - (left + right) * fx) * spacing / 2, (down - (top + bottom) * fy) * spacing / 2
    deck = floor.deck if floor.grid.decks else None
    return Camera(floor.grid, (across * spacing, down * spacing), spacing, origin, deck)


def picture_of(floor: Floor, camera: Camera, *, tokens: bool = False, light: bytes | None = None) -> bytes:
    """A PNG of all that this floor holds. The light is that of the map itself, as carried lamps move."""
    scenario, surface, labels = floor.scenario, Surface(camera.size, depth=32), Labels(camera)
    shown = scenario.tokens if tokens else ()
    fight = Fight("", floor.board, floor.rules, shown, "", Dice(), scenario.objective, sides=scenario.colour_order)
    view = View(fight, light or board_light(floor.board, floor.rules))
    BoardPainter().draw(surface, view, camera)
    if tokens:
        with kept_to_deck(surface, camera):
            draw_orders(surface, fight, labels, {token.id for token in shown}, URGENT)
        draw_tokens(surface, view, camera, labels=labels)
    else:
        label_board(labels, view)
    labels.draw(surface)
    return png_bytes(surface)
