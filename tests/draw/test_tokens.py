from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.draw.badges import badges_of
from game.draw.labels import Labels
from game.draw.tokens import Crowd, draw_ghost, draw_tokens, side_mark, token_face
from game.knowledge.disclosure import IN_SIGHT, UNKNOWN, disclosed
from game.knowledge.view import gm_view
from game.model.fight import Turn
from game.model.picture import Picture
from game.model.token import ICONS, Condition, Gear
from game.words import set_language
from tests.builders import H, board, fight, token, weapon
from tests.draw.pictures import camera_on, frame, picture_of, pixels, plainly_different

STATES = {
    "plain": {},
    "prone": {"prone": True},
    "jammed": {"weapons": (weapon(jammed_rounds=2),)},
    "out": {"force_vitale": 0, "full_force_vitale": 12},
    "wounded": {"force_vitale": 3, "full_force_vitale": 12},
    "hidden": {"hidden": True},
    "arm": {"marks": frozenset(["arm"])},
    "leg": {"marks": frozenset(["leg"])},
    "hindered": {"conditions": (Condition("stunned", -1),)},
    "helped": {"conditions": (Condition("inspired", 1),)},
    "affected": {"conditions": (Condition("marked"),)},
    "lamp": {"gear": (Gear("lamp", dim=1),)},
    "large": {"large": True},
}


def alone(name="Ada", side="crew", **more):
    return fight(board(9, 7), token(name, side, "E4", **more))


def close_up(scene, **options):
    return frame(scene, camera_on(scene, H("E4"), 60.0, (240, 240)), **options)


def least_difference(pictures):
    return min(plainly_different(a, b) for a, b in combinations(pictures, 2))


@pytest.mark.parametrize("rings", [False, True])
def test_every_state_shows_without_colour(rings):
    scenes = [alone(**state) for state in STATES.values()] + [replace(alone(), turn=Turn(1)), alone("Bram")]
    assert least_difference([close_up(scene, rings=rings) for scene in scenes]) >= 25


def test_every_icon_and_a_portrait_are_distinct():
    scenes = [alone(icon=icon) for icon in ICONS] + [alone(portrait=picture_of([[40, 90], [200, 10]]))]
    assert least_difference([close_up(scene) for scene in scenes]) >= 150


def test_each_of_eight_sides_has_its_own_silhouette():
    sides = list("abcdefgh")
    faces = [token_face(token("Ada", side, "A1"), sides, 48) for side in sides]
    outlines = [pygame.surfarray.array_alpha(face) > 200 for face in faces]
    assert min((a != b).sum() for a, b in combinations(outlines, 2)) > 80


def test_players_are_not_shown_an_enemys_health():
    def seen_by(side, force_vitale):
        view = gm_view(alone(side="brood", force_vitale=force_vitale, full_force_vitale=12))
        return close_up(replace(view, side=side))

    assert np.array_equal(seen_by("crew", 12), seen_by("crew", 2))
    assert not np.array_equal(seen_by("brood", 12), seen_by("brood", 2))


def test_a_nameless_shape_tells_nothing_of_what_it_is():
    scenes = alone(), replace(alone("Brute", "brood", icon="brute", prone=True), sides=("crew", "brood"))
    first, second = (close_up(replace(gm_view(scene), side="crew", shapes=frozenset([1]))) for scene in scenes)
    assert np.array_equal(first, second)
    assert plainly_different(first, close_up(fight(board(9, 7)))) > 500


def test_a_ring_leaves_the_floor_bare_under_the_miniature():
    under = slice(105, 135), slice(105, 135)
    assert np.array_equal(close_up(alone(), rings=True)[under], close_up(fight(board(9, 7)))[under])


def test_a_token_can_be_drawn_as_a_ghost_or_on_its_way():
    view = gm_view(alone())
    camera, ada = camera_on(view, H("E4")), view.fight.tokens[0]
    placed, ghost, moved = (pygame.Surface(camera.size) for _ in range(3))
    draw_tokens(placed, view, camera, labels=Labels(camera))
    draw_ghost(ghost, Labels(camera), view, ada, 1.0)
    Crowd(view, camera.spacing).draw(moved, Labels(camera), {ada.id: (ada, (40.0, 150.0))})
    assert np.array_equal(pixels(placed), pixels(ghost)) and pixels(placed)[100, 100].any()
    assert pixels(moved)[150, 40].any() and not pixels(moved)[100, 100].any()


def test_a_damaged_portrait_gives_way_to_the_emblem():
    assert np.array_equal(close_up(alone(portrait=Picture(b"\x89PNG\r\n\x1a\nbroken"))), close_up(alone()))


def test_a_bundled_name_follows_the_language():
    english = close_up(alone("Crawler 2"))
    set_language("fr")
    assert not np.array_equal(close_up(alone("Crawler 2")), english)
    assert np.array_equal(close_up(alone("Crawler 2")), close_up(alone("Rampant 2")))


@pytest.mark.parametrize(("modifier", "badge"), [(-1, "bane"), (0, "condition"), (2, "boon")])
def test_an_enemy_s_condition_is_shown_as_neither_good_nor_bad(modifier, badge):
    foe = token("Foe", "foe", "A1", conditions=(Condition("dosed", modifier),))
    assert (badges_of(foe), badges_of(disclosed(foe, IN_SIGHT))) == ([badge], ["condition"])


def test_shapes_are_counted_under_their_own_face_and_not_a_sides_colour():
    shape = token_face(token("Rex", "foe", "A1"), ("crew",), 14, nameless=True)
    assert pygame.image.tobytes(side_mark(("crew",), UNKNOWN, 14), "RGBA") == pygame.image.tobytes(shape, "RGBA")
