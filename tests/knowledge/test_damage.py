"""What the players learn of damage to things."""

from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import attack_on
from game.knowledge.side_view import side_view
from game.model.dice import Amount
from game.rules.things import props_by
from game.session.seat import Played, PlayersSeat
from game.words import say
from tests.builders import H, lamp, terrain, token, wall
from tests.rooms import DOOR, fogged, played, rooms

HIT = c.Overrides(outcome="hit")


def log(session):
    return " ".join(say(event.message) for _, event in PlayersSeat(session).log_backwards())


def test_damage_in_the_next_room_is_unknown_until_it_is_seen_and_so_is_its_mending():
    start = fogged(rooms(terrain("crate", "H4")))
    session = played(start, c.SetOffBlast(H("H4"), Amount(2), 0))
    assert side_view(session.fight) == side_view(start) and not log(session)
    session.submit(c.SetDoor(DOOR, open=True))
    seen = side_view(session.fight).fight.damage
    assert [(each.kind, each.lost) for each in seen] == [("crate", 2)]
    session.submit(c.SetDoor(DOOR, open=False))
    session.submit(c.Mend("terrain", seen[0].point))
    assert side_view(session.fight).fight.damage == seen
    session.submit(c.SetDoor(DOOR, open=True))
    assert not side_view(session.fight).fight.damage


def test_a_door_blown_from_the_far_side_is_seen_to_break_but_not_to_have_been_locked():
    twins = [
        played(fogged(rooms()), c.SetDoor(DOOR, locked=locked), c.SetOffBlast(H("F4"), Amount(14), 0))
        for locked in (True, False)
    ]
    assert side_view(twins[0].fight) == side_view(twins[1].fight) and "breaks the door" in log(twins[0])


def test_an_enemy_in_sight_does_not_give_away_the_unseen_thing_that_it_shoots():
    start = fogged(rooms(lamp("G1"), open_doors=[DOOR]), token("Foe", "foe", "H4"))
    shot = attack_on(next(props_by(start, H("G1"))), start.token(2), HIT)
    session = played(start, shot)
    assert session.fight.damage and "Foe" in log(session) and "lamp" not in log(session)
    assert all(H("G1") not in event.hexes for _, event in PlayersSeat(session).log_backwards())


def test_a_side_attacks_what_it_sees_though_its_view_has_other_ids_and_nothing_else():
    start = fogged(rooms(wall("window", (6.5, -1.5), (6.5, 4.5)), lamp("H4")), token("Ada", "crew", "B1", tir=20))
    seat = PlayersSeat(session := played(start))
    known = seat.view.fight
    assert isinstance(seat.submit(attack_on(next(props_by(known, H("D1"))), known.token(1))), Played)
    assert [each.kind for each in session.fight.damage] == ["window"]
    at_the_lamp = attack_on(next(props_by(start, H("H4"))), start.token(1))
    at_nothing = replace(at_the_lamp, thing=replace(at_the_lamp.thing, at=H("I4"), point=(1700, 900)))
    assert seat.submit(at_the_lamp) == seat.submit(at_nothing)
