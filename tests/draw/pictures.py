"""Drawing small scenes, and comparing what comes out."""

import io

import numpy as np
import pygame
from PIL import Image

from game.draw.camera import Camera
from game.draw.painter import BoardPainter
from game.draw.tokens import draw_tokens
from game.knowledge.view import View, gm_view
from game.model.picture import Picture


def view_of(scene):
    return scene if isinstance(scene, View) else gm_view(scene)


def camera_on(scene, cell, spacing=48.0, size=(200, 200)):
    return Camera(view_of(scene).fight.board.grid, size, spacing).centred_on(cell)


def pixels(surface):
    """Rows of (red, green, blue)."""
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def frame(scene, camera, painter=None, rings=False, **options):
    surface, view = pygame.Surface(camera.size, depth=32), view_of(scene)
    (painter or BoardPainter()).draw(surface, view, camera, **options)
    draw_tokens(surface, view, camera, rings=[token.id for token in view.fight.tokens if rings])
    return pixels(surface)


def washed_out(picture):
    """As a poor projector shows it: no colour, and black lifted to a third of white."""
    return 85 + picture @ [0.299, 0.587, 0.114] * (170 / 255)


def plainly_different(a, b):
    """How many pixels differ by a tenth of the whole range, even washed out."""
    return int((np.abs(washed_out(a) - washed_out(b)) > 25).sum())


def picture_of(rows, form="PNG"):
    file = io.BytesIO()
    Image.fromarray(np.array(rows, np.uint8)).save(file, form)
    return Picture(file.getvalue())
