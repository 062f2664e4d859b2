import numpy as np
import pygame
import pytest

from game.draw.camera import Camera
from game.draw.heat import _OPACITY, draw_heat, draw_heat_numbers, heat_colour, heat_legend, render_heat
from game.draw.picture import map_camera
from game.knowledge.view import gm_view
from game.lab.heat.catalogue import HeatRequest, heat_map
from tests.builders import H, board, fight, terrain, token, wall, zone

STATE = fight(board(6, 4, zone("dark", "A1"), terrain("crate", "C1")), token("Ada", "crew", "B3"))
LIGHT = heat_map(STATE, HeatRequest("light"))


@pytest.mark.parametrize("weights", [(0.21, 0.72, 0.07), (0.1, 0.8, 0.1), (0.4, 0.6, 0.0)])
def test_the_scale_grows_lighter_at_every_step_however_the_eye_weighs_red_green_and_blue(weights):
    lightness = [np.dot(weights, (np.array(heat_colour(step / 6)) / 255) ** 2.2) for step in range(7)]
    assert (np.diff(lightness) > 0.02).all()


def test_each_hex_takes_its_bands_colour_and_a_blank_one_is_left_alone():
    surface, camera = pygame.Surface((400, 300), depth=32), Camera.fit(LIGHT.grid, (400, 300))
    draw_heat(surface, camera, LIGHT)
    dark, bright, blank = (surface.get_at(camera.centre(H(name)))[:3] for name in ("A1", "B1", "C1"))
    assert np.allclose(dark, np.multiply(heat_colour(0), _OPACITY / 255), atol=3)
    assert np.allclose(bright, np.multiply(heat_colour(1), _OPACITY / 255), atol=3)
    assert blank == (0, 0, 0)


def test_a_wall_hides_no_part_of_a_number():
    state, size = fight(board(6, 4, wall("steel", (4.3, -2), (4.3, 12)))), (600, 400)
    heat, numbers = heat_map(state, HeatRequest("exposure")), pygame.Surface(size, pygame.SRCALPHA)
    draw_heat_numbers(numbers, map_camera(heat.grid, size), heat)
    inked = pygame.surfarray.array_alpha(numbers) == 255
    picture = pygame.surfarray.array3d(render_heat(gm_view(state), heat, size, legend=False))
    assert inked.any()
    assert np.allclose(picture[inked], pygame.surfarray.array3d(numbers)[inked], atol=2)


def test_the_legend_shows_the_colour_of_every_band():
    colours = set(map(tuple, pygame.surfarray.array3d(heat_legend(LIGHT, 14)).reshape(-1, 3).tolist()))
    assert colours >= {heat_colour(band.shade) for band in LIGHT.bands}


def test_a_map_panned_out_of_sight_draws_nothing():
    surface = pygame.Surface((400, 300), depth=32)
    draw_heat(surface, Camera.fit(LIGHT.grid, (400, 300)).panned(9000, 0), LIGHT)
    assert not pygame.surfarray.array3d(surface).any()


@pytest.mark.parametrize("size", [(16, 16), (40, 600), (640, 360)])
def test_a_picture_has_the_size_asked_for(size):
    assert render_heat(gm_view(STATE), LIGHT, size).get_size() == size
