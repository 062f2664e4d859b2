"""The looks of hazard, as a projector with no colour and grey blacks shows them."""

from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.draw.camera import Camera
from game.draw.painter import BoardPainter
from game.knowledge.view import gm_view
from game.model.ruleset import HazardKind, Look
from tests.builders import RULES, H, board, fight, hazard

LOOKS = replace(RULES, hazards=tuple(HazardKind(look, look=look) for look in get_args(Look)))


def picture(deck, painter=None, spacing=48, size=(40, 40)):
    surface, camera = pygame.Surface(size, depth=32), Camera(deck.grid, size, spacing).centred_on(H("F4"))
    (painter or BoardPainter()).draw(surface, gm_view(fight(deck, rules=LOOKS)), camera)
    return pygame.surfarray.array3d(surface)


@pytest.mark.parametrize("light", ["bright", "dark"])
def test_each_look_has_a_pattern_of_its_own_in_washed_out_grey(light):
    decks = [board(light=light), *(board(12, 7, hazard(look, "F4"), light=light) for look in get_args(Look))]
    greys = [110 + 0.45 * picture(deck) @ (0.3, 0.59, 0.11) for deck in decks]
    for a, b in combinations(greys, 2):
        assert np.std(a - b) > 10  # a mere difference of brightness would give 0


def test_a_kept_picture_follows_a_hazard_that_comes_and_goes():
    painter, size = BoardPainter(), (600, 400)
    for laid in ((), (hazard("smoke", "E3:G5"), hazard("fire", "A1:F3")), (hazard("vacuum", "B2:K6"),), ()):
        deck = board(12, 7, *laid)
        assert np.array_equal(picture(deck, painter, size=size), picture(deck, size=size))
