import numpy as np
import pygame
import pytest

from game.draw.camera import Camera
from game.draw.drawings import draw_drawings
from game.draw.handouts import draw_handout
from game.grid.hexes import Grid
from game.model import limits
from game.model.picture import Picture
from game.model.props import Drawing, Handout
from game.model.table import EDGES
from tests.files.samples import image_bytes

LONGEST = limits.HANDOUT_LENGTH


def greys(surface):
    return pygame.surfarray.array3d(pygame.transform.grayscale(surface))[:, :, 0].astype(int)


@pytest.mark.parametrize("facing", EDGES[:2])
@pytest.mark.parametrize(
    "handout",
    [
        Handout(text="?"),
        Handout(text="W" * LONGEST),
        Handout(text="line\n" * 100),
        Handout(text="word " * (LONGEST // 5), picture=Picture(image_bytes(size=(3000, 1)))),
        Handout(text="Lost", picture=Picture(b"", "gone.png")),
    ],
    ids=["short", "unbroken", "tall", "thin picture", "absent picture"],
)
def test_any_handout_fits_within_the_margins(handout, facing):
    draw_handout(surface := pygame.Surface((640, 360)), handout, facing)
    lit = np.argwhere(greys(surface))
    assert len(lit) and lit.min() >= 16 and (lit.max(0) < (640 - 16, 360 - 16)).all()


@pytest.mark.parametrize("floor", [0, 128, 255])
@pytest.mark.parametrize("figure", ["line", "arrow", "circle"])
def test_a_drawing_stands_out_on_any_floor_without_colour(figure, floor):
    surface, camera = pygame.Surface((300, 200)), Camera.fit(Grid(12, 8), (300, 200))
    surface.fill((floor,) * 3)
    draw_drawings(surface, camera, (Drawing(figure, ((1000, 1000), (1600, 1300))),))
    assert (abs(greys(surface) - floor) > 110).sum() > 150


@pytest.mark.parametrize("shift", [(0, 0), (37, -20), (-130, 55), (5000, 0)])
def test_drawings_follow_the_map_as_it_is_panned(shift):
    camera = Camera.fit(Grid(12, 8), (400, 300)).panned(*shift)
    draw_drawings(surface := pygame.Surface(camera.size), camera, (Drawing("circle", ((1200, 1000), (1400, 1000))),))
    lit, centre = np.argwhere(greys(surface)), camera.pixel((1200, 1000))
    assert lit.mean(0) == pytest.approx(centre, abs=1) if centre[0] < 400 else not len(lit)
