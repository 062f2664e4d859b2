from itertools import combinations
from math import dist
from random import Random

import pygame
import pytest
from msgspec.structs import replace

from game.draw.labels import Labels
from game.draw.placing import ANSWER
from game.draw.tokens import _look_of, draw_tokens, name_of, table_letters
from game.engine.resolve import take_stock
from game.knowledge.side_view import side_view
from game.knowledge.view import gm_view
from game.model.fight import Turn
from game.words import set_language
from tests.builders import H, board, fight, terrain, token
from tests.draw.crowds import MIDDLE, STATES, assert_nothing_covered, crowd, ink_of
from tests.draw.pictures import camera_on

ZOOMS = 12.0, 17.0, 23.5, 34.0, 42.3, 61.0, 110.0


def written(view, camera, rings=(), more=lambda labels: None):
    surface, labels = pygame.Surface(camera.size, pygame.SRCALPHA), Labels(camera)
    draw_tokens(surface, view, camera, rings=rings, labels=labels)
    for each in view.fight.on_board:
        if each.side != "crew":
            labels.note(each.id, "67 %")
    more(labels)
    labels.draw(surface)
    return labels


def melee():
    posts = {7: "G6", 3: "H5", 9: "I5", 4: "H7", 12: "I7"}
    monsters = (token(f"Crawler {number}", "brood", at) for number, at in posts.items())
    return take_stock(
        fight(board(18, 12), token("Inès Marchetti", "crew", "H6"), token("Bo", "crew", "I6"), *monsters, fog=True)
    )


def places(labels):
    x, y = map(round, labels.camera.origin)
    return {(each.tag.text, each.tag.about): tuple(each.box.move(-x, -y)) for each in labels.placed}


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("seen_by", [gm_view, side_view])
def test_in_any_crowd_no_label_meets_a_token_a_base_or_another_label(language, seen_by, long):
    set_language(language)
    count = 0
    for seed in range(60 if long else 3):
        rng = Random(f"{seed}{language}{seen_by.__name__}")
        deck, tokens = crowd(rng)
        view = seen_by(replace(take_stock(fight(deck, *tokens, fog=True)), turn=Turn(1)))
        for spacing in ZOOMS:
            camera = camera_on(view, MIDDLE, spacing, (700, 500)).panned(rng.uniform(-300, 300), rng.uniform(-200, 200))
            share, plate = rng.choice([0, 0.5, 1]), pygame.Rect(200, 440, 300, 50)
            rings = {each.id for each in view.fight.tokens if rng.random() < share}
            at = camera.centre(rng.choice(tokens).at)

            def more(labels, at=at, plate=plate):
                labels.keep_clear(plate)
                labels.write(at, "Tir 4 − 1 (partial cover) = 3\n50 % to hit", rank=ANSWER, side="above")
                labels.write(at, "3 rounds")

            labels = written(view, camera, rings, more)
            assert_nothing_covered(labels, ink_of(view, camera, rings), [plate])
            count += len(labels.placed)
    assert count > 100


@pytest.mark.parametrize("spacing", [17.0, 24.0, 34.0, 37.0, 42.0, 60.0, 120.0])
def test_the_signs_on_a_counter_stay_in_its_hex_and_off_each_other(spacing):
    for state in STATES:
        view = gm_view(fight(board(), token("Crawler 12", "brood", "C3", **state)))
        signs = _look_of(view, view.fight.tokens[0], spacing, crowded=True).signs
        masks = [(pygame.mask.from_surface(sprite), pygame.Vector2(x, y)) for sprite, x, y in signs]
        assert all((corner + spot).length() <= spacing / 2 + 1.5 for mask, corner in masks for spot in mask.outline())
        assert not any(a.overlap(b, at_b - at_a) for (a, at_a), (b, at_b) in combinations(masks, 2))


@pytest.mark.parametrize("spacing", [24.0, 42.0, 61.0])
@pytest.mark.parametrize("rings", [(), range(1, 8)])
def test_all_seven_of_a_melee_are_named_in_full_and_the_one_in_the_middle_is_pointed_to(spacing, rings):
    view = gm_view(melee())
    placed = written(view, camera_on(view, H("H6"), spacing, (800, 600)), rings).placed
    assert len(placed) == 7 and all(each.sprite is each.tag.forms[0] for each in placed)
    assert next(each for each in placed if each.tag.text == "Inès Marchetti").leader


def test_a_name_is_shortened_when_room_is_short_and_dropped_when_there_is_none():
    view = gm_view(fight(board(), token("Inès Marchetti", "crew", "C3")))
    wide, narrow, none = (written(view, camera_on(view, H("C3"), 48.0, (side, side))).placed for side in (300, 88, 56))
    assert narrow[0].box.width < wide[0].box.width / 2 and not none


def test_a_name_leaves_a_crate_in_sight_if_it_can():
    def box_of(*things):
        view = gm_view(fight(board(9, 7, *things), token("Inès Marchetti", "crew", "E4")))
        return written(view, camera).placed[0].box

    camera = camera_on(gm_view(fight(board(9, 7))), H("E4"), 48.0, (400, 300))
    crate = pygame.Rect(camera.centre(H("E5")), (0, 0)).inflate(28, 28)
    assert box_of().colliderect(crate) and not box_of(terrain("crate", "E5")).colliderect(crate)


def test_panning_moves_no_label_that_is_clear_of_the_edges():
    deck, tokens = crowd(Random(1))
    view = gm_view(fight(deck, *tokens))
    camera = camera_on(view, MIDDLE, 41.0, (1400, 1100))
    first = places(written(view, camera))
    assert len(first) > 7
    for step in range(1, 30):
        assert places(written(view, camera.panned(step * 7.5, step * -4.3))) == first


def test_what_follows_the_mouse_moves_no_other_label():
    view = gm_view(melee())
    camera = camera_on(view, H("H6"), 42.0, (800, 600))
    before = places(written(view, camera))
    for cell in camera.grid.within(H("H6"), 3):
        at = camera.centre(cell)
        now = places(written(view, camera, more=lambda labels, at=at: labels.write(at, "2 of 4 points", rank=ANSWER)))
        assert [text for (text, _), _ in now.items() - before.items()] == ["2 of 4 points"]


def test_the_first_of_a_kind_is_lettered_only_once_the_players_have_seen_another():
    view = side_view(melee())
    assert sorted(table_letters(view).values()) == list("ABCDE")
    first = [each for each in view.fight.tokens if each.name == "Crawler"]
    alone = replace(view, fight=replace(view.fight, tokens=tuple(first)))
    assert table_letters(alone) == {}
    assert (name_of(alone, *first), name_of(view, *first)) == ("Crawler", "Crawler A")
    assert _look_of(view, *first, 42.0).plate.name == "Crawler A"


@pytest.mark.parametrize("spacing", ZOOMS[2:])
@pytest.mark.parametrize("rings", [(), (1, 2), range(1, 8)])
def test_in_a_melee_a_leader_starts_nearer_its_own_token_than_the_point_where_two_meet(spacing, rings):
    view = gm_view(melee())
    placed = written(view, camera_on(view, H("H6"), spacing, (900, 700)), rings).placed
    centres, led = [each.tag.about[:2] for each in placed], [each for each in placed if each.leader]
    assert led and len(placed) == 7
    for each in led:
        own, *others = sorted(centres, key=lambda centre: dist(centre, each.leader[0]))
        assert own == each.tag.about[:2] and dist(others[0], each.leader[0]) > 0.52 * spacing
