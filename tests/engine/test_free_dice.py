import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.model.event import Modifier
from game.model.message import msg
from game.model.throw import Handful, Throw, parse_throw
from game.model.token import Skill
from game.session.history import Seating, Session, Step
from game.session.seat import Played, PlayersSeat, Seat
from game.words import say, set_language
from tests.builders import board, fight, token
from tests.playing import rolled, under_way, why

TYPED = {
    "2D6+1": ["2d6+1", " 2 D 6 + 1 ", "2D+1", "2 dés + 1", "2 dés à 6 faces + 1", "1+2d6", "2d6\xa0+\u202f3\xa0−\xa02"],
    "1D20": ["D20", "d20", "1dé20", "de\u030120", "1 dé de 20", "+d20", "Ｄ２０"],
    "1D100": ["D100", "d%", "1D00"],
    "3D6": ["3d6", "3 dice", "3 des 6", "3d6+0"],
    "1D8+1D4−2": ["d8+d4-2", "1D8 + 1D4 – 2"],
    "2D10−1D4": ["2d10-d4"],
}
REFUSED = {
    "no_die": ["", "20", "0d6", "1+2"],
    "too_many": ["101d6", "60d6+60d4"],
    "bad_sides": ["d0", "d1", "d1001"],
    "bad_bonus": ["d6+10000"],
    "unreadable": ["2d6 1", "2d6+", "2d6x2", "1,5d6", "d6+0.5", "2d6d6", "4d6kh3", "2d6--1", "dragon", "9" * 150],
}


def scene(seed=0):
    ada = token("Ada", "crew", "B3", skills=(Skill("Perception", 4),))
    state = fight(board(light="dim"), ada, token("Drone", "aliens", "F3"), seed=seed)
    return replace(under_way(state), shown_turn=(1, 1))


def dice(typed, *more):
    return c.RollDice(parse_throw(typed), *more)


@pytest.mark.parametrize("meant", TYPED)
def test_dice_are_read_as_players_type_them(meant):
    assert {str(parse_throw(typed)) for typed in (meant, *TYPED[meant])} == {meant}


@pytest.mark.parametrize("cause", REFUSED)
def test_anything_else_is_refused_with_its_cause(cause):
    assert {parse_throw(typed).key for typed in REFUSED[cause]} == {f"dice.{cause}"}


def test_the_engine_refuses_what_the_dialog_would():
    assert why(scene(), c.RollDice(Throw((Handful(1, 0),)))) == "dice.bad_sides"
    assert why(scene(), c.RollInSecret(2, "Perception")) == "no_skill"


def test_the_log_gives_each_die_and_the_total():
    (event,) = rolled(scene(), dice("2d6-d4+1", "Renforts {x}")).events
    first, second, third = event.dice
    assert event.amount == first + second - third + 1
    set_language("fr")
    assert say(event.message) == f"Renforts {{x}} (2D6−1D4+1)\xa0: {first} + {second} − {third} + 1 = {event.amount}."


def test_every_face_comes_up():
    assert set(rolled(scene(), dice("100d8")).events[0].dice) == set(range(1, 9))


@pytest.mark.parametrize("command", [dice("9d20"), dice("9d20", "", True), c.RollInSecret(1, "tir")])
def test_it_changes_nothing_in_the_fight_and_shifts_nobodys_dice_even_if_rolled_again(command):
    for seed in range(8):
        session = Session.of(before := scene(seed))
        first, again = session.submit(command), session.roll_again()
        assert replace(session.fight, dice=before.dice) == before
        assert isinstance(command, c.RollInSecret) or first.events[-1].dice != again.events[-1].dice
        for later in (c.Attack(2, actor=1), c.DealDamage(2, before.token(1).weapon.damage)):
            assert rolled(session.fight, later).events == rolled(before, later).events


@pytest.mark.parametrize("command", [dice("d20", "ambush", True), c.RollInSecret(1, "Perception")])
def test_the_players_learn_nothing_of_a_secret_roll_and_are_asked_for_no_die(command):
    session = Session([Step(scene())], seating=Seating(frozenset({"crew"})))
    players = PlayersSeat(session)
    view = players.view
    assert isinstance(Seat(session).submit(command), Played) and isinstance(Seat(session).roll_again(), Played)
    assert (list(players.log_backwards()), players.view, players.count_actions()) == ([], view, (0, 0))
    assert session.submit(dice("9d20")).events == rolled(scene(), dice("9d20")).events


def test_a_secret_skill_roll_follows_the_rules_of_any_other():
    luck = Modifier(msg("roll.text", text="noise"), -1)
    for seed in range(20):
        tried, result = rolled(scene(seed), c.RollInSecret(1, "Perception", (luck,))).events
        assert say(tried.message) == "Secret roll for Ada: Perception 4 − 1 dim light − 1 noise = 2"
        assert (result.outcome == "hit") == (result.dice[0] <= 2)
