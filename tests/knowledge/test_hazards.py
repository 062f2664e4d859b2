"""The players know a hazard as they last saw it."""

from game.engine import commands as c
from game.knowledge.reach import reach
from game.knowledge.side_view import side_view
from tests.builders import H, fight, hazard, hexes, token
from tests.playing import after, rolled, under_way
from tests.rooms import DOOR, rooms

ROUND = c.EndTurn(actor=1), c.EndTurn(actor=2)


def scene(*things):
    return under_way(fight(rooms(*things), token("Ada", "crew", "E4"), token("Rex", "foe", "L7"), fog=True))


def known(state):
    return side_view(state).fight.board.hazards


def test_a_hazard_behind_a_door_changes_nothing_that_the_players_are_given():
    assert side_view(scene(hazard("fire", "G4:H4"), hazard("smoke", "I4", rounds=2))) == side_view(scene())


def test_one_that_was_seen_is_remembered_and_counts_down_out_of_sight():
    state = after(scene(hazard("smoke", "H4", rounds=2)), c.SetDoor(DOOR, True), c.SetDoor(DOOR, False))
    state = after(state, c.SetHazard(hexes("H4"), None), c.SetHazard(hexes("G4"), "fire"))
    assert known(state) == (hazard("smoke", "H4", rounds=2),)
    assert known(after(state, *ROUND)) == (hazard("smoke", "H4", rounds=1),)
    assert known(after(state, *ROUND, *ROUND)) == ()
    assert known(after(state, c.SetDoor(DOOR, True))) == (hazard("fire", "G4"),)


def test_the_fogs_brush_covers_a_hazard():
    state = after(scene(hazard("fire", "B2:C2")), c.PaintFog(hexes("B2"), False))
    assert known(state) == (hazard("fire", "C2"),)


def test_a_walk_goes_round_the_fire_that_the_players_know_of_and_no_other():
    state = after(scene(), c.SetDoor(DOOR, True), c.SetHazard(hexes("G4"), "fire"))
    assert walked(state, "H4").token(1).force_vitale == 12
    state = after(scene(), c.SetDoor(DOOR, True), c.PlaceTokens(((1, H("G4")),)), c.PlaceTokens(((1, H("E3")),)))
    state = after(state, c.SetHazard(hexes("G3"), "fire"))
    assert not known(state) and walked(state, "G2", run=True).token(1).force_vitale == 10


def walked(state, to, run=False):
    view, result = side_view(state).fight, rolled(state, c.Move(H(to), run, actor=1))
    assert result.events[0].hexes == reach(view, view.token(1), run).path(H(to))
    return result.fight
