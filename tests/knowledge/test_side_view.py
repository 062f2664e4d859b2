from msgspec.structs import replace

from game.engine.attack import preview
from game.engine.commands import (
    AddWall,
    Attack,
    PaintFog,
    RemoveTokens,
    RemoveWall,
    SetDoor,
    SetFog,
    SetTerrain,
    SwitchLamp,
)
from game.knowledge.reach import reach
from game.knowledge.side_view import side_view
from game.model.board import Label, Light
from game.model.dice import Dice
from game.model.ruleset import Eyesight
from game.model.token import Gear
from game.rules.light import light_at
from game.words import say
from tests.builders import RULES, H, board, hexes, lamp, terrain, token, wall, zone
from tests.rooms import DOOR, fogged, played, rooms

NIGHT_SIGHT = (Gear("goggles", frozenset({"night-sight"})),)
PEEK = SetDoor(DOOR, open=True), SetDoor(DOOR, open=False)


def names(view):
    return [each.name for each in view.fight.tokens]


def kinds_at(view, name):
    return [patch.kind for patch in view.fight.board.terrain if H(name) in patch.hexes]


def test_only_tokens_in_sight_and_not_hidden_are_in_the_view():
    others = token("Seen", "foe", "D2"), token("Behind", "foe", "J4"), token("Lurker", "foe", "C6", hidden=True)
    assert names(side_view(fogged(rooms(), *others))) == ["Ada", "Seen"]


def test_the_view_holds_no_enemy_health_dice_memory_lock_or_note():
    deck = rooms(wall("door", (0, 1.5), (3, 1.5), locked=True))
    deck = replace(deck, labels=(Label(1, H("B3"), "Trap", secret=True), Label(2, H("C3"), "Mess")))
    seen = side_view(fogged(deck, token("Foe", "foe", "D2", force_vitale=9), seed=5)).fight
    assert (seen.token(1).force_vitale, seen.token(2).force_vitale, seen.token(2).full_force_vitale) == (12, 1, 1)
    assert (seen.dice, seen.memories) == (Dice(), {})
    assert [each.locked for each in seen.board.walls if each.kind == "door"] == [False, False]
    assert [label.text for label in seen.board.labels] == ["Mess"]


def test_an_enemy_in_darkness_is_a_shape_unless_someone_who_sees_it_has_the_gear():
    deck, foe = rooms(zone("dark", "D1:E7")), token("Crawler", "foe", "D2")
    view = side_view(fogged(deck, foe))
    assert (view.shapes, names(view), view.fight.token(2).weapons) == ({2}, ["Ada", "?"], ())
    assert side_view(fogged(deck, foe, token("Bo", "crew", "J4", gear=NIGHT_SIGHT))).shapes == {2}
    assert side_view(fogged(deck, foe, token("Bo", "crew", "A1", gear=NIGHT_SIGHT))).shapes == set()


def test_a_room_out_of_sight_stays_as_it_was_until_it_is_seen_again():
    deck = rooms(terrain("crate", "J4"), wall("railing", (15, 7.5), (15, 10.5)), lamp("I4"), light="dark")
    start = fogged(deck, token("Ada", "crew", "B4", gear=NIGHT_SIGHT))
    changes = SetTerrain(hexes("J4"), None), RemoveWall(4), AddWall("window", ((1700, 800), (1700, 1000)))
    session = played(start, *PEEK, *changes, SwitchLamp(1, on=False))
    before = side_view(session.steps[2].fight)
    assert side_view(session.fight).fight.board == before.fight.board
    assert (kinds_at(before, "J4"), light_at(before.fight, H("I4"))) == (["crate"], Light.BRIGHT)
    session.submit(SetDoor(DOOR, open=True))
    after = side_view(session.fight)
    assert (kinds_at(after, "J4"), light_at(after.fight, H("I4"))) == ([], Light.DARK)
    assert {each.kind for each in after.fight.board.walls} == {"steel", "door", "window"}


def test_a_secret_door_is_wall_until_the_game_master_says_otherwise():
    session = played(fogged(rooms()), SetDoor(DOOR, secret=True))
    assert [each.kind for each in side_view(session.fight).fight.board.walls] == ["steel"]
    session.submit(SetDoor(DOOR, secret=False))
    assert [each.kind for each in side_view(session.fight).fight.board.walls] == ["steel", "steel", "door"]


def test_a_solid_block_is_known_by_its_face_and_hides_the_ones_behind():
    view = side_view(fogged(board(12, 7, terrain("solid", "E1:G7"))))
    assert (kinds_at(view, "E4"), kinds_at(view, "G4")) == (["solid"], ["unexplored"])


def test_the_half_seen_hexes_beyond_a_void_are_void_too():
    view = side_view(fogged(rooms(terrain("void", "E1:F3"))))
    assert [kinds_at(view, name) for name in ("F1", "G1", "K1")] == [["void"], ["void"], ["unexplored"]]


def test_reach_and_odds_on_the_view_are_the_true_ones_for_what_is_known():
    things = terrain("crate", "D3"), terrain("rubble", "B5"), lamp("C1", 0, 2), wall("railing", (5, 12), (5, 20))
    start = fogged(rooms(*things, light="dark"), token("Foe", "foe", "E2"), rules=replace(RULES, sight=Eyesight(99)))
    seen, shot = side_view(start).fight, Attack(target=2, actor=1)
    assert reach(seen, seen.token(1)).costs == reach(start, start.token(1)).costs
    assert preview(seen, shot).odds == preview(start, shot).odds
    assert preview(seen, shot).plan.roll == preview(start, shot).plan.roll


def test_the_brush_reveals_covers_and_can_be_wiped():
    start = fogged(rooms(terrain("crate", "K2", "A1")), token("Far", "foe", "J2"), token("Near", "foe", "B1"))
    session = played(start, PaintFog(hexes("J1:L3"), True), PaintFog(hexes("A1:C2"), False))
    view = side_view(session.fight)
    assert (names(view), kinds_at(view, "K2"), kinds_at(view, "A1")) == (["Ada", "Far"], ["crate"], ["unexplored"])
    session.submit(PaintFog(hexes("A1:L7"), None))
    assert side_view(session.fight).fight == side_view(start).fight


def test_with_the_fog_off_hidden_tokens_and_secret_doors_stay_secret():
    others = token("Behind", "foe", "J4"), token("Lurker", "foe", "C6", hidden=True)
    view = side_view(played(fogged(rooms(), *others), SetDoor(DOOR, secret=True), SetFog(False)).fight)
    assert (names(view), view.floor, view.fight.token(2).force_vitale) == (["Ada", "Behind"], None, 1)
    assert [each.kind for each in view.fight.board.walls] == ["steel"]


def test_another_side_gets_its_own_sight_and_none_of_the_players_memory():
    view = side_view(fogged(rooms(terrain("crate", "A1")), token("Foe", "foe", "J4")), "foe")
    assert (names(view), kinds_at(view, "A1")) == (["Foe"], ["unexplored"])


def test_copies_are_lettered_in_the_order_met_and_keep_their_letter():
    crawlers = token("Crawler", "foe", "J4"), token("Crawler 7", "foe", "D2"), token("Ada 2", "crew", "A1")
    session = played(fogged(rooms(), *crawlers))
    assert names(side_view(session.fight)) == ["Ada", "Crawler", "Ada 2"]
    session.submit(SetDoor(DOOR, open=True))
    assert names(side_view(session.fight)) == ["Ada", "Crawler B", "Crawler", "Ada 2"]
    session.submit(RemoveTokens((3,)))
    assert names(side_view(session.fight)) == ["Ada", "Crawler B", "Ada 2"]
    assert say(session.submit(Attack(target=2, actor=1)).told[0].message).startswith("Ada shoots at Crawler B")


def test_a_shape_takes_no_letter():
    crawlers = token("Crawler 3", "foe", "D2"), token("Crawler 4", "foe", "D6")
    assert names(side_view(fogged(rooms(zone("dark", "D2")), *crawlers))) == ["Ada", "?", "Crawler"]
