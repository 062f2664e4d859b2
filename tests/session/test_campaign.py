"""Travelling, resting and the journal, through the seats."""

from datetime import date
from random import Random

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.answers import Refusal
from game.engine.resolve import take_stock
from game.files.exporters.journal import export_journal, journal_lines
from game.files.saves.checks import Inspector
from game.lab.party import whole_party
from game.model.campaign import Stock, players_tokens
from game.model.dice import Amount
from game.model.props import Drawing, Props
from game.model.scenario import Objective
from game.model.token import Condition
from game.rules.crews import seated
from game.session.campaign import Record, Rest, Travel
from game.session.history import Seating, Session
from game.session.seat import Played, PlayersSeat, Seat
from game.words import say
from tests.builders import H, board, fight, hexes, scenario_of, token
from tests.files.saves.playing import act, evening
from tests.playing import random_fight
from tests.rooms import rooms

ADA, BO = token("Ada", "crew", "B3", 5, full_force_vitale=12), token("Bo", "crew", "B4", 2, full_force_vitale=10)
RAIDER, LURKER = token("Raider", "raiders", "F3"), token("Lurker", "raiders", "K6", hidden=True)


def a_map(name, *tokens, players="crew"):
    tokens = tokens or (token("Stand-in", players, "A1"), token("Rat", "rats", "H4"))
    return replace(scenario_of(fight(board(), *tokens)), name=name, players=players)


def begun(*tokens, on=None, **more):
    return Session.of(take_stock(replace(fight(on or board(), *tokens, fog=True, **more), name="Dock")))


def go(session, to, *names, **more):
    who = frozenset(each.id for each in players_tokens(session.fight) if each.name in names)
    assert isinstance(reply := Seat(session).direct(Travel(to, who, **more)), Played), reply
    return {each.name: each for each in session.fight.tokens}


def whereabouts(session):
    return {each.name: [token.name for token in each.party] for each in Seat(session).overview().maps}


def test_leaving_a_map_and_coming_back_changes_nothing_on_it(long):
    phases = set()
    for seed in range(400 if long else 40):
        rng = Random(seed)
        session = Session.of(random_fight(rng, fog=seed % 2 == 0))
        for _ in range(rng.randrange(25)):
            act(rng, session)
        if session.fight.phase == "over":  # Coming back goes on exploring.
            session.submit(c.StopFight())
        left = session.fight
        going = {each.id for each in left.tokens if each.side == left.players and not each.seat and rng.random() < 0.7}
        going |= {each.id for each in left.tokens if each.aboard in going}
        if not going:
            continue
        assert isinstance(Seat(session).direct(Travel(a_map("Away"), frozenset(going))), Played)
        session.submit(c.SetOffBlast(H("H4"), Amount(3), 0))
        go(session, 0, *(each.name for each in players_tokens(session.fight)))
        # The travellers have stood up and stopped watching on the way, and no more.
        walked = (replace(each, prone=each.out, watching=False) if each.id in going else each for each in left.tokens)
        expected = take_stock(replace(left, tokens=tuple(walked)))
        if all(not (each.prone and each.id in going) for each in left.on_board):
            assert session.fight == expected, seed
        else:  # From a standing height they may see more, and be seen.
            kept = ("board", "tokens", "ground", "damage", "escaped", "round", "phase")
            assert all(getattr(session.fight, name) == getattr(expected, name) for name in kept), seed
        phases.add(left.phase)
    assert phases == {"exploring", "fighting"}


def test_every_step_of_a_wandering_campaign_is_one_that_a_save_accepts(long):
    for seed in range(30 if long else 3):
        session = evening(120, seed, journeys=True)
        assert any(step.campaign.sites and step.campaign.here == 0 for step in session.steps), "nobody came back"
        for position, step in enumerate(session.steps):
            Inspector().check(step, position)


def test_those_who_stay_are_there_on_return_and_a_newcomer_joins_them():
    session = begun(ADA, BO, RAIDER)
    assert set(go(session, a_map("Hold"), "Ada")) == {"Ada", "Rat"}
    session.submit(c.AddTokens((token("Raider", "crew", "C3"),)))
    assert whereabouts(session) == {"Dock": ["Bo"], "Hold": ["Ada", "Raider"]}
    there = go(session, 0, "Ada", "Raider", at=H("D6"))
    assert (there["Bo"].at, there["Ada"].at, there["Raider"].side) == (H("B4"), H("D6"), "raiders")
    assert whereabouts(session) == {"Dock": ["Ada", "Bo", "Raider 2"], "Hold": []}


def test_with_nobody_the_game_turns_to_a_visited_map_and_its_fight_goes_on():
    session = begun(ADA, BO, RAIDER)
    session.submit(c.StartFight(everyone=True))
    playing = session.fight.active.name
    leaver = playing if playing != "Raider" else "Ada"
    go(session, a_map("Hold"), leaver)
    assert leaver not in go(session, 0) and session.fight.active.name != leaver and len(session.fight.order) == 2
    go(session, 1)
    go(session, 0, leaver)
    assert len(session.fight.order) == 3


def test_a_vehicle_that_leaves_puts_down_the_rider_who_stays():
    rover = token("Rover", "crew", "D4", kind="vehicle", seats=2)
    start = fight(board(), rover, ADA, BO)
    rover, ada, bo = start.tokens
    session = Session.of(take_stock(replace(start, tokens=(rover, seated(ada, rover, 1), seated(bo, rover, 2)))))
    there = go(session, a_map("Hold"), "Rover", "Ada")
    assert (there["Ada"].aboard, there["Ada"].at) == (there["Rover"].id, H("A1"))
    there = go(session, 0, "Rover", "Ada")
    assert (there["Ada"].seat, there["Bo"].seat) == (1, 0) and there["Bo"].at != there["Rover"].at


def test_those_who_left_by_the_exit_come_back_beside_it():
    session = begun(ADA, BO, objective=Objective("reach", "crew", hexes("C3"), count="all"))
    session.submit(c.Move(H("C3"), actor=1))
    go(session, a_map("Hold"), "Ada")
    assert session.fight.board.grid.distance(go(session, 0, "Ada")["Ada"].at, H("C3")) == 1
    assert not session.fight.escaped


def test_undo_redo_and_the_log_cross_a_journey_even_when_the_side_changes_its_name():
    session = begun(ADA, RAIDER)
    session.seat(Seating(frozenset({"crew"}), frozenset({"raiders"})))
    session.submit(c.Move(H("C3"), actor=1))
    dock, master, players = session.fight, Seat(session), PlayersSeat(session)
    master.set_props(drawn := Props(drawings=(Drawing("line", ((0, 0), (9, 9))),)))
    go(session, a_map("Hold", players="guests"), "Ada")
    assert (master.props, session.seating) == (Props(), Seating(frozenset({"guests"}), frozenset({"rats"})))
    assert [event.kind for _, event in players.log_backwards()] == ["note", "move"] and not players.can_undo
    master.undo()
    assert (session.fight, master.props, session.seating.bots) == (dock, drawn, {"raiders"})
    master.redo()
    master.set_props(drawn)
    master.undo()
    go(session, a_map("Bridge"), "Ada")
    assert master.props == Props()


def test_solo_play_outlasts_a_map_without_enemies():
    session = begun(ADA, RAIDER)
    session.seat(Seating().solo(session.fight))
    go(session, a_map("Home", token("Stand-in", "crew", "A1")), "Ada")
    go(session, a_map("Hold"), "Ada")
    assert session.seating.bots == {"rats"}


@pytest.mark.parametrize(
    ("direction", "reason"),
    [
        (Travel(a_map("Hold"), frozenset()), "Somebody must go"),
        (Travel(a_map("Hold"), frozenset({2})), "Only the players’ tokens"),
        (Travel(a_map("Lair", RAIDER, players=""), frozenset({1})), "Click the hex"),
        (Travel(0, frozenset({1})), "not one of the other maps"),
        (Rest(0), "limit"),
        (Record("", (Stock("air", -1),), ""), "limit"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(direction, reason):
    session = begun(ADA, RAIDER)
    assert reason in say(Seat(session).direct(direction).reason) and len(session.steps) == 1


@pytest.mark.parametrize("direction", [Travel(a_map("Hold"), frozenset({1})), Rest(), Record("Ours", (), "")])
def test_only_the_game_master_directs(direction):
    session = begun(ADA, RAIDER)
    assert isinstance(PlayersSeat(session).direct(direction), Refusal) and len(session.steps) == 1


def test_one_rest_heals_the_party_on_every_map_and_nobody_else():
    hurt = replace(ADA, marks=frozenset({"leg"}), conditions=(Condition("dazed", -1),))
    session = begun(hurt, BO, token("Cy", "crew", "B5", 0, full_force_vitale=8), replace(RAIDER, force_vitale=1))
    go(session, a_map("Hold"), "Ada")
    Seat(session).direct(Rest(3, cures=False))
    assert [(each.name, each.force_vitale) for each in whole_party(session)] == [("Ada", 8), ("Bo", 5)]
    assert whole_party(session)[0].marks == {"leg"}
    Seat(session).direct(Rest(fallen=True))
    there = go(session, 0, "Ada")
    assert {name: each.force_vitale for name, each in there.items()} == {"Ada": 12, "Bo": 10, "Cy": 8, "Raider": 1}
    assert (there["Ada"].marks, there["Ada"].conditions) == (frozenset(), ())


def test_the_journal_tells_each_evening_and_keeps_its_secrets_from_the_players(tmp_path):
    seen = token("Raider", "raiders", "D3"), token("Raider 2", "raiders", "D5")
    session = begun(ADA, *seen, token("Lurker", "raiders", "G4"), on=rooms())
    session.today = lambda: date(2024, 4, 23).toordinal()
    Seat(session).direct(Record("<b>{name}</b> =1+1", (), "the traitor"))
    session.submit(c.StartFight(everyone=True))
    for victim in (4, 2, 3):
        session.submit(c.DealDamage(victim, Amount(99)))
    session.today = lambda: date(2024, 4, 30).toordinal()
    go(session, a_map("Hold"), "Ada")
    assert "Lurker" in " ".join(journal_lines(Seat(session).overview()))
    assert (
        "Lurker" not in repr(PlayersSeat(session).overview())
        and not Seat(session, replace(PlayersSeat(session).role, side="rats")).overview().evenings
    )
    export_journal(tmp_path / "journal.txt", PlayersSeat(session).overview())
    assert (tmp_path / "journal.txt").read_text("utf-8").splitlines() == [
        "<b>{name}</b> =1+1",
        "==================",
        "",
        "2024-04-23",
        "- Dock: a fight of 1 round. Enemies put out: Raider ×2. "
        "Victory: crew, the last side standing. The party: Ada 5/12 FV.",
        "",
        "2024-04-30",
        "- Ada travels to “Hold”.",
    ]
