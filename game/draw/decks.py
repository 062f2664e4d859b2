"""Keeping a picture to one deck, and drawing the lifts."""

from collections.abc import Iterator
from contextlib import contextmanager

from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Camera
from game.draw.labels import Labels
from game.draw.palette import ACCENT, DANGER, INK, TEXT, faded
from game.draw.pen import Pen
from game.draw.shapes import hex_pen, hexagon
from game.draw.text import blit_at
from game.grid.hexes import Orientation
from game.model.board import Board, LiftKind
from game.words import named

_NAME_SIZES = 12, 26  # pixels


def deck_area(camera: Camera) -> Rect:
    """The part of the picture that belongs to the camera's deck."""
    width, height = camera.size
    top, bottom = (min(max(0, round(camera.pixel((0, y))[1])), height) for y in camera.grid.heights(camera.deck))
    return Rect(0, top, width, bottom - top)


@contextmanager
def kept_to_deck(surface: Surface, camera: Camera) -> Iterator[None]:
    """Within this, whatever is drawn on other decks is left out."""
    clip = surface.get_clip()
    if camera.deck is not None:
        surface.set_clip(clip.clip(deck_area(camera)))
    try:
        yield
    finally:
        surface.set_clip(clip)


def label_decks(labels: Labels, board: Board) -> None:
    """A picture of the whole ship names each deck."""
    camera = labels.camera
    size = min(max(_NAME_SIZES[0], camera.spacing * 0.6), _NAME_SIZES[1])
    for number, deck in enumerate(board.decks if camera.deck is None else ()):
        left, top, right, _ = board.grid.bounds(number)
        if deck.name:
            labels.write(camera.pixel(((left + right) / 2, top)), named(deck.name), TEXT, size, side="above")


def draw_lifts(surface: Surface, board: Board, camera: Camera) -> None:
    grid = board.grid
    for lift in board.lifts:
        decks = [*map(grid.deck_of, lift.hexes)]
        for cell, deck in zip(lift.hexes, decks, strict=True):
            if camera.shows(cell, -camera.spacing):
                ways = min(decks) < deck, max(decks) > deck
                sprite = _landing(grid.orientation, camera.spacing, lift.kind, lift.locked, *ways)
                blit_at(surface, sprite, camera.centre(cell))


@cached_surface
def _landing(orientation: Orientation, spacing: float, kind: LiftKind, locked: bool, up: bool, down: bool) -> Surface:
    """Its rim shows round a token. The arrows tell where it leads, and are both lit if that is on the same deck."""
    pen, ink = hex_pen(spacing), DANGER if locked else ACCENT
    pen.polygon(ink, hexagon(orientation, 0.98))
    pen.polygon(INK, hexagon(orientation, 0.87))
    _emblem(pen, kind)
    for way, lit in ((-1, up or not down), (1, down or not up)):
        arrow = [(0.11, 0.04 * way), (0.35, 0.04 * way), (0.23, 0.24 * way)]
        pen.polygon(ink if lit else faded(TEXT, 50), arrow)
    if locked:
        pen.line(DANGER, [(-0.3, 0.3), (0.3, -0.3)], 0.07)
    return pen.surface()


def _emblem(pen: Pen, kind: LiftKind) -> None:
    if kind == "lift":
        pen.box(TEXT, -0.34, -0.23, 0.04, 0.23, 0.03)
        pen.line(INK, [(-0.15, -0.23), (-0.15, 0.23)], 0.04)
    elif kind == "ladder":
        for x in (-0.29, -0.02):
            pen.line(TEXT, [(x, -0.25), (x, 0.25)], 0.05)
        for y in (-0.15, 0.0, 0.15):
            pen.line(TEXT, [(-0.29, y), (-0.02, y)], 0.045)
    else:
        steps = [(-0.35, 0.07), (-0.22, 0.07), (-0.22, -0.07), (-0.09, -0.07), (-0.09, -0.21), (0.04, -0.21)]
        pen.polygon(TEXT, [*steps, (0.04, 0.21), (-0.35, 0.21)])
