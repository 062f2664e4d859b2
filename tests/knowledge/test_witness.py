from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from game.engine.commands import (
    Attack,
    DealDamage,
    EndTurn,
    Move,
    Overrides,
    PlaceTokens,
    SetDoor,
    SetOffBlast,
    StartFight,
    UseDoor,
    UseGear,
)
from game.knowledge.side_view import side_view
from game.model.dice import Amount
from game.model.message import Message, Name
from game.model.token import Gear
from game.session.history import Session
from game.words import say
from tests.builders import H, token, weapon, zone
from tests.playing import random_fight, random_steps
from tests.rooms import DOOR, fogged, played, rooms

HIT = Overrides(outcome="hit")


def told(start, *commands):
    return played(start, *commands).steps[-1].told


def words(events):
    return " ".join(say(event.message) for event in events)


def test_nothing_is_told_of_what_happens_out_of_sight():
    start = fogged(rooms(), token("Foe", "foe", "J4"), token("Rival", "rivals", "K1"))
    commands = Move(H("H2"), actor=2), Attack(target=3, actor=2, overrides=HIT), SetOffBlast(H("J4"), Amount(3))
    assert [step.told for step in played(start, *commands, PlaceTokens(((2, H("L7")),))).steps] == [()] * 5


def test_a_hidden_token_walks_past_untold():
    assert told(fogged(rooms(), token("Lurker", "foe", "D1", hidden=True)), Move(H("D6"), actor=2)) == ()


def test_a_path_is_cut_to_what_was_seen():
    start = fogged(rooms(open_doors=[DOOR]), token("Foe", "foe", "D4"))
    (leaving,) = told(start, Move(H("H1"), actor=2))
    assert leaving.hexes[0] == H("D4") and H("H1") not in leaving.hexes
    assert "H1" not in words([leaving]) and "out of sight" in words([leaving])
    (arriving,) = told(start, Move(H("H1"), actor=2), Move(H("D4"), actor=2))
    assert arriving.hexes[-1] == H("D4") and H("H1") not in arriving.hexes


def test_a_shape_attacks_without_a_name_a_weapon_or_a_sum():
    start = fogged(rooms(zone("dark", "D1:E7")), token("Crawler", "foe", "D4", weapons=(weapon("spit"),)))
    text = words(told(start, Attack(target=1, actor=2, overrides=HIT)))
    assert "A shape attacks Ada" in text and "Crawler" not in text and "spit" not in text


def test_a_shot_through_a_wall_comes_from_someone_and_from_nowhere():
    start = fogged(rooms(), token("Tank", "foe", "J2", weapons=(weapon("cannon", traits=("vehicle",)),)))
    events = told(start, Attack(target=1, actor=2, overrides=HIT))
    assert "Someone attacks Ada" in words(events) and "Tank" not in words(events)
    assert all(2 not in (event.token, event.other) and H("J2") not in event.hexes for event in events)
    assert [event.left for event in events if event.kind == "damage"] == [10]


def test_a_door_is_seen_to_open_whoever_opens_it():
    start = fogged(rooms(), token("Lurker", "foe", "F4", hidden=True))
    (event,) = told(start, UseDoor(DOOR, actor=2))
    assert (event.kind, event.token) == ("door", None) and words([event]).startswith("Someone")


def test_an_enemys_health_is_never_told():
    foe = token("Foe", "foe", "D4", gear=(Gear("medikit", heals=Amount(30)),))
    session = played(fogged(rooms(), foe), Attack(target=2, actor=1, overrides=HIT), UseGear(0, actor=2))
    assert [(event.amount, event.left) for event in session.steps[1].told if event.kind == "damage"] == [(4, None)]
    assert [(event.amount, event.left, words([event])) for event in session.steps[2].told] == [
        (0, None, "Foe is patched up.")
    ]


def test_a_body_thrown_against_a_secret_door_hits_a_wall():
    start = fogged(rooms(), token("Ada", "crew", "E4"))
    step = played(start, SetDoor(DOOR, secret=True), DealDamage(1, Amount(10), H("D4"))).steps[-1]
    assert "door" in words(event for event in step.events if event.kind == "collision")
    assert "steel wall" in words(step.told) and "door" not in words(step.told)


@pytest.mark.parametrize("habilite", [0, 3, 9])
def test_the_log_is_the_same_with_or_without_a_hidden_token_in_the_order(habilite):
    def log(*lurkers):
        session = played(fogged(rooms(), token("Foe", "foe", "D2"), token("Bo", "crew", "A1"), *lurkers), StartFight())
        while session.fight.round < 3 or session.fight.active.hidden:
            session.submit(EndTurn(actor=session.fight.active.id))
        return [replace(event, by_gm=False) for step in session.steps for event in step.told]

    assert log(token("Lurker", "foe", "C6", hidden=True, habilite=habilite)) == log()


def names_in(value):
    if isinstance(value, Message):
        value = tuple(value.values.values())
    if isinstance(value, tuple):
        return [name for item in value for name in names_in(item)]
    return [value] if isinstance(value, Name) else []


def test_in_random_fights_no_hidden_token_is_named_or_shown_and_no_enemys_health_told(long):
    for seed in range(150 if long else 6):
        rng = Random(seed)
        session = Session.of(random_fight(rng, fog=True, decks=seed % 2 == 1))
        random_steps(rng, session, 30)
        for before, step in pairwise(session.steps):
            enemies = [each for each in step.fight.tokens if each.side != step.fight.players]
            hidden = {each.id for each in enemies if each.hidden}
            assert hidden.isdisjoint(each.id for each in side_view(step.fight).fight.tokens)
            hidden &= {each.id for each in before.fight.tokens if each.hidden}
            for event in step.told:
                assert hidden.isdisjoint([event.token, event.other, *(name.token for name in names_in(event.message))])
                assert event.left is None or event.token not in [each.id for each in enemies]
                assert say(event.message)
