import io
from random import Random

import numpy as np
import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from game.draw.camera import Camera
from game.draw.fog import FogPainter
from game.draw.painter import BoardPainter
from game.draw.picture import map_camera, render_map
from game.draw.table.still import FoggedPainter
from game.engine.commands import PlaceTokens, SetDoor
from game.engine.resolve import take_stock
from game.knowledge.side_view import side_view
from game.model.board import Backdrop
from game.model.picture import Picture
from tests.builders import H, board, random_board, token, wall, zone
from tests.rooms import BULKHEAD_X, DOOR, fogged, played, rooms


def pixels(fight, camera):
    surface = pygame.Surface(camera.size, depth=32)
    FoggedPainter().draw(surface, side_view(fight), camera)
    return pygame.surfarray.array3d(surface).astype(int)


def red_beyond(deck, x):
    """A picture under the map that is grey up to `x`, and red from there on."""
    left, top, right, bottom = deck.grid.bounds()
    image, file = Image.new("RGB", (right - left, 8), (90, 90, 90)), io.BytesIO()
    image.paste((255, 0, 0), (x - left, 0, right - left, 8))
    image.save(file, "PNG")
    return replace(deck, backdrop=Backdrop(Picture(file.getvalue()), (left, top), (right, bottom)))


@pytest.mark.parametrize("spacing", [14, 40.64, 130])
@pytest.mark.parametrize("x", [10.5, 10.57, 10.63, 10.99])
@pytest.mark.parametrize("remembered", [False, True])
def test_no_sliver_of_the_next_room_shows_past_a_wall(spacing, x, remembered):
    deck = board(12, 7, wall("steel", (x, -4), (x, 23)), wall("steel", (2.5, -4), (2.5, 23)))
    session = played(fogged(red_beyond(deck, round(100 * x)), token("Ada", "crew", "D4")))
    if remembered:
        session.submit(PlaceTokens(((1, H("A4")),)))
    camera = Camera(deck.grid, (300, 200), spacing).centred_on(H("F3"))
    drawn = pixels(session.fight, camera)
    assert (drawn[..., 0] - drawn[..., 1]).max() < 12
    assert drawn[round(camera.pixel((100 * x - 60, 0))[0]), 80:120].min() > 20


def test_the_fog_is_the_same_wherever_the_map_is_panned():
    view, painter = side_view(fogged(rooms(open_doors=[DOOR]))), FogPainter()

    def fog(origin):
        surface = pygame.Surface((500, 300), depth=32)
        surface.fill((200, 200, 200))
        painter.paint(surface, view, Camera(view.fight.board.grid, (500, 300), 37.3, origin))
        return pygame.surfarray.array3d(surface)

    assert np.array_equal(fog((20, 30))[:-70, :-9], fog((90, 39))[70:, 9:])


def wanderings(seed, steps):
    """The players' views of a scout who is put down here and there, and goes back on a step now and then."""
    rng = Random(seed)
    deck = random_board(rng, 16, 12, walls=30)
    cells, doors = list(deck.grid.hexes()), [each.id for each in deck.walls if each.kind == "door"]
    scout = replace(token("Ada", "crew", "A1"), at=rng.choice(cells))
    history = [fogged(deck, scout)]
    for _ in range(steps):
        now = history[-1]
        yield side_view(now)
        if len(history) > 1 and rng.random() < 0.3:
            history.pop()
        else:
            opened = replace(now.board, open_doors=frozenset(door for door in doors if rng.random() < 0.5))
            history.append(take_stock(replace(now, board=opened, tokens=(replace(scout, at=rng.choice(cells)),))))


@pytest.mark.parametrize("seed", range(4))
def test_a_kept_picture_of_the_fogged_board_equals_a_fresh_one(seed, long):
    kept, surfaces = FoggedPainter(), [pygame.Surface((520, 300), depth=32) for _ in range(2)]
    for step, view in enumerate(wanderings(seed, 60 if long else 8)):
        camera = Camera(view.fight.board.grid, (520, 300), [9.0, 26.0, 40.64, 33.0][seed], (40 - step % 8 * 17, 30))
        for painter, surface in zip((kept, FoggedPainter()), surfaces, strict=True):
            painter.draw(surface, view, camera)
        assert np.array_equal(*map(pygame.surfarray.array3d, surfaces))


@pytest.mark.parametrize("seed", range(6))
def test_no_ground_that_shows_through_the_fog_is_left_unpainted(seed):
    for view in wanderings(seed, 3):
        camera = Camera(view.fight.board.grid, (600, 400), [13.0, 45.0, 110.0][seed % 3], (50 - 90 * (seed % 3), 50))
        pictures = []
        for ground in (view, replace(view, floor=None)):
            surface = pygame.Surface(camera.size, depth=32)
            surface.fill("magenta")
            BoardPainter().draw(surface, ground, camera, under_walls=lambda: None)
            FogPainter().paint(surface, view, camera)
            pictures.append(pygame.surfarray.array3d(surface).astype(int))
        # The smoothed rim of the deck takes a trace of the brightest light that is painted in its chunk.
        gaps = np.abs(pictures[0] - pictures[1]).max(axis=2)
        assert gaps.max() < 20 and (gaps > 0).mean() < 0.001


def test_a_still_picture_of_a_sides_view_is_black_where_it_has_not_looked():
    view, size = side_view(fogged(rooms())), (560, 300)
    picture, camera = render_map(view, size), map_camera(view.fight.board.grid, size)
    beyond = round(camera.centre(H("I1"))[0])
    assert pygame.surfarray.array3d(picture)[beyond:].max() == 0
    assert pygame.surfarray.array3d(picture)[:beyond].max() > 100


def test_lit_dim_dark_remembered_and_unexplored_stay_apart_with_lifted_blacks_and_no_colour():
    deck = rooms(zone("dim", "A3:E4"), zone("dark", "A5:E7"), wall("steel", (BULKHEAD_X, 13.5), (25, 13.5)))
    session = played(fogged(deck), SetDoor(DOOR, open=True), SetDoor(DOOR, open=False))
    camera = Camera(deck.grid, (560, 300), 40.64, (30, 40))
    # A washed-out projector: black comes out as 35% grey.
    grey = 90 + 0.65 * (pixels(session.fight, camera) @ (0.299, 0.587, 0.114))

    def patch(name, reach=10):
        x, y = (round(each) for each in camera.centre(H(name)))
        return grey[x - reach : x + reach, y - reach : y + reach]

    lit, dim, dark, unexplored = (patch(name).mean() for name in ("C1", "C4", "C6", "K7"))
    assert lit - dim > 15 and dim - dark > 15 and dark - unexplored > 15
    assert patch("K7").std() == 0
    assert np.ptp(patch("J4").mean(axis=0)) > 10, "remembered floor is ruled"
    for name in ("C1", "C4", "C6", "J4"):
        x, y = (round(each) for each in camera.centre(H(name)))
        assert np.ptp(grey[x + 16 : x + 25, y - 6 : y + 6].mean(axis=1)) > 10, f"the grid shows at {name}"
