import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.draw.camera import Camera
from game.draw.table.edging import lay_plates
from game.draw.table.frame import TablePainter
from game.draw.table.news import Toll, Trail, blasted_in, harms_in, latest_action, rolls_in, trails_in
from game.draw.table.scene import TableScene
from game.engine.commands import Attack, EndTurn, Overrides, SetOffBlast, StartFight, UseSkill
from game.knowledge.side_view import side_view
from game.model.dice import Amount
from game.model.scenario import Objective
from game.words import say
from tests.builders import H, terrain, token, weapon
from tests.rooms import fogged, played, rooms

SHOT = Attack(target=2, actor=1, overrides=Overrides(outcome="hit"))


def duel(*things):
    ada = token("Ada", "crew", "A4", habilite=9, weapons=(weapon(damage=10, knockback=2),))
    return fogged(rooms(*things), ada, token("Foe", "foe", "B4"), token("Other", "foe", "A1"))


def news(session):
    return latest_action(step.told for step in reversed(session.steps))


def drawn(session, **more):
    view, surface = side_view(session.fight), pygame.Surface((640, 400), depth=32)
    camera = Camera(view.fight.board.grid, (640, 400), 48, (40, 40))
    TablePainter().draw(surface, TableScene(view, camera, **more))
    return camera, pygame.surfarray.array3d(surface).astype(int)


def plates(view, **more):
    return lay_plates(TableScene(view, Camera(view.fight.board.grid, (1080, 1080), 20, (400, 400)), **more))


def test_a_roll_gives_its_sum_its_number_its_result_and_its_damage():
    (roll,) = rolls_in(news(played(duel(), SHOT)))
    assert (roll.token, say(roll.sum), roll.number, say(roll.verdict), roll.damage) == (1, "Tir 4", 4, "hit", 10)
    assert len(rolls_in(news(played(duel(), UseSkill("habilite", actor=1))))[0].dice) == 1


def test_a_knockback_gives_the_path_and_what_was_struck():
    assert trails_in(news(played(duel(terrain("crate", "D4")), SHOT))) == (Trail(2, (H("B4"), H("C4")), True, H("D4")),)


def test_a_victims_losses_are_added_up_and_written_above_it():
    session = played(duel(terrain("crate", "C4")), SHOT)
    foe = session.fight.token(2)
    assert harms_in(news(session)) == {2: Toll(11, down=True, out=foe.out)}
    camera, plain = drawn(session)
    _, marked = drawn(session, told=news(session))
    x, y = (round(each) for each in camera.centre(foe.at))
    assert (marked - plain)[x - 20 : x + 20, y - 56 : y - 38].mean() > 30


def test_a_blast_marks_the_hexes_that_it_reached():
    session = played(duel(), SetOffBlast(H("D2"), Amount(1)))
    assert {H("D2"), H("C2")} <= blasted_in(news(session))
    camera, plain = drawn(session)
    x, y = (round(each) for each in camera.centre(H("D2")))
    assert (drawn(session, told=news(session))[1] - plain)[x, y, 0] > 20


def test_a_refusal_faces_the_edge_of_whoever_clicked():
    view = side_view(duel())
    (notice,) = plates(view, notice="There is no open way.", actor=view.fight.token(1), edges={1: "left"})
    assert notice.rect.left < 20 and notice.rect.height > notice.rect.width


def test_the_last_action_stays_up_through_one_change_of_turn():
    session = played(duel(), StartFight(), SHOT, EndTurn(actor=1))
    assert trails_in(news(session))
    session.submit(EndTurn(actor=session.fight.active.id))
    assert news(session) == ()


def test_after_a_knockback_the_path_and_the_hex_to_move_the_figure_to_are_marked():
    session = played(duel(), SHOT)
    camera, plain = drawn(session, miniatures=frozenset({1, 2, 3}))
    _, marked = drawn(session, miniatures=frozenset({1, 2, 3}), told=news(session))

    def brightened(name):
        x, y = (round(each) for each in camera.centre(H(name)))
        return (marked - plain)[x - 9 : x + 9, y - 9 : y + 9].mean()

    assert brightened("D4") > 30 and brightened("C4") > 5 and brightened("C2") == 0


def test_in_miniatures_mode_a_token_is_a_ring_round_a_clear_hex():
    camera, ringed = drawn(played(duel()), miniatures=frozenset({1, 2, 3}))
    _, empty = drawn(played(fogged(rooms(), token("Ada", "crew", "A4"))), miniatures=frozenset({1, 2, 3}))
    x, y = (round(each) for each in camera.centre(H("A1")))
    differs = (ringed != empty).any(axis=2)
    assert not differs[x - 10 : x + 10, y - 10 : y + 10].any() and differs[x + 20 : x + 32, y].any()


@pytest.mark.parametrize(("edge", "turns"), [("left", 1), ("top", 2), ("right", 3)])
def test_the_banner_faces_the_edge_of_whoever_plays(edge, turns):
    view = side_view(played(duel(), StartFight()).fight)
    upright, turned = plates(view)[-1], plates(view, edges={1: edge})[-1]
    assert upright.rect.bottom > 1060 and upright.rect.height >= 90
    assert abs(getattr(turned.rect, edge) - getattr(pygame.Rect(0, 0, 1080, 1080), edge)) < 20
    expected = pygame.transform.rotate(upright.sprite, -90 * turns)
    assert np.array_equal(*(pygame.surfarray.array3d(each) for each in (expected, turned.sprite)))


@pytest.mark.parametrize(("side", "shown"), [("crew", True), ("foe", False)])
def test_an_objective_under_the_fog_is_outlined_for_its_own_side_alone(side, shown):
    unexplored = replace(duel(), objective=Objective("reach", side, frozenset({H("J4")})))
    assert (drawn(played(unexplored))[1] != drawn(played(duel()))[1]).any() == shown
