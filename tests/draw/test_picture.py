import hashlib
import io
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from game.draw.picture import png_bytes, render_map, thumbnail
from game.draw.swatches import lamp_swatch, light_swatch, terrain_swatch, wall_swatch
from game.knowledge.view import gm_view
from game.model.board import Backdrop, Light
from game.model.picture import Picture
from tests.builders import RULES, H, board, fight, random_board, token
from tests.draw.pictures import camera_on, frame, picture_of, pixels


def sample_digest():
    view = gm_view(fight(random_board(random.Random(5)), token("Ada", "crew", "B2", marks=frozenset(["arm", "leg"]))))
    return hashlib.sha256(png_bytes(render_map(view, (500, 400)))).hexdigest()


def test_another_process_renders_the_same_bytes():
    script = "from tests.draw.test_picture import sample_digest; print(sample_digest())"
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    other = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert other.stdout.split()[-1] == sample_digest()


@pytest.mark.parametrize("size", [(1, 1), (300, 7), (320, 180)])
@pytest.mark.parametrize("columns", [1, 200])
def test_pictures_and_thumbnails_have_the_size_asked_for(size, columns):
    view = gm_view(fight(board(columns, 30), token("Ada", "crew", "A1")))
    assert Image.open(io.BytesIO(png_bytes(render_map(view, size)))).size == thumbnail(view, size).get_size() == size


def test_a_thumbnail_is_not_covered_by_names():
    views = [gm_view(fight(board(8, 5), token(name, "crew", "D3"))) for name in ("Ada", "Adalbert the Long")]
    assert len({png_bytes(render_map(view, (236, 148))) for view in views}) == 2
    assert len({png_bytes(thumbnail(view, (236, 148))) for view in views}) == 1


def backed_by(picture):
    on = board(40, 40)
    return fight(replace(on, backdrop=Backdrop(picture, on.grid.bounds()[:2], on.grid.bounds()[2:])))


@pytest.mark.parametrize("spacing", [5.0, 30.0, 300.0])
@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_backdrop_lies_between_its_corners_at_every_zoom(spacing, form):
    quarters = np.array([[(200, 0, 0), (0, 200, 0)], [(0, 0, 200), (200, 200, 0)]])
    scene = backed_by(picture_of(quarters.repeat(200, axis=0).repeat(300, axis=1), form))
    for name, colour in zip(["S19", "W19", "S23", "W23"], quarters.reshape(4, 3), strict=True):
        assert frame(scene, camera_on(scene, H(name), spacing, (20, 20)))[10, 10] == pytest.approx(colour, abs=12)


@pytest.mark.parametrize("picture", [Picture(b"not a picture"), picture_of(np.zeros((4, 4, 4)))], ids=["bad", "clear"])
def test_the_deck_shows_where_a_backdrop_does_not(picture):
    camera, middle = camera_on(backed_by(picture), H("E4")), (slice(90, 110), slice(90, 110))
    assert np.array_equal(frame(backed_by(picture), camera)[middle], frame(fight(board(40, 40)), camera)[middle])


def test_every_swatch_is_its_own_picture():
    swatches = [wall_swatch(RULES, kind.name, 32) for kind in RULES.walls]
    swatches += [wall_swatch(RULES, "door", 32, **{state: True}) for state in ("is_open", "locked", "secret")]
    swatches += [terrain_swatch(RULES, kind.name, 32) for kind in RULES.terrain]
    swatches += [*(light_swatch(light, 32) for light in Light), lamp_swatch(32)]
    assert {swatch.get_size() for swatch in swatches} == {(32, 32)}
    assert len({pixels(swatch).tobytes() for swatch in swatches}) == len(swatches)
