"""The optional rule of watching."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from game.bots.battle import play_out
from game.engine import commands as c
from game.engine.answers import Refusal
from game.engine.resolve import resolve
from game.engine.watching import FIRE, LET_PASS, WAIT
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules, write_rules
from game.model.dice import Amount
from game.session.history import Seating, Session
from game.session.seat import Asked, Played, PlayersSeat, Seat, Waiting
from tests.builders import RULES, WATCHING, H, board, fight, scenario_of, token, wall, weapon, zone
from tests.playing import GRENADE, after, choose, random_command, random_fight, rolled, under_way, why

WALK = c.Move(H("F3"), actor=1)


def gauntlet(*more, walker=None, watcher=None, things=(), players="crew"):
    """Ada is to walk from B3 to F3 before the eyes of Gus."""
    tokens = token("Ada", "crew", "B3", **walker or {}), token("Gus", "gang", "F6", watching=True, **watcher or {})
    return under_way(replace(fight(board(12, 7, *things), *tokens, *more, rules=WATCHING), players=players))


def answered(state, *answers):
    return resolve(state, WALK, answers, state.sides, state.sides)


def test_it_is_off_by_default_takes_the_action_and_lasts_until_the_next_turn():
    state, watch = gauntlet(), c.Watch(actor=1)
    assert why(replace(state, rules=RULES), watch) == "watching.off"
    assert why(gauntlet(walker={"weapons": (weapon(jammed_rounds=2),)}), watch) == "jammed"
    state = after(state, watch)
    assert why(state, c.Attack(2, actor=1)) == "acted"
    state = after(state, c.EndTurn(actor=1))
    assert [each.watching for each in state.tokens] == [True, False]
    assert not after(state, c.EndTurn(actor=2)).token(1).watching
    assert not after(state, c.SetRules(RULES)).token(1).watching


def test_the_walk_pauses_at_each_hex_until_the_one_attack_and_then_goes_on():
    state = gauntlet()
    assert [answered(state, *[WAIT] * n).pause.fight.token(1).at.name for n in range(4)] == ["C3", "D3", "E3", "F3"]
    result = answered(state, WAIT, FIRE, 2)
    assert [event.kind for event in result.events] == ["move", "attack", "roll", "damage", "move"]
    ada, gus = result.fight.tokens
    assert (ada.at, ada.force_vitale, gus.watching, result.fight.turn.points) == (H("F3"), 8, False, 4)
    assert answered(state, LET_PASS).fight.token(2).watching


def test_it_waits_for_a_hex_that_it_can_attack():
    behind_a_wall = gauntlet(things=[wall("steel", (0, 7.5), (8, 7.5))])
    assert answered(behind_a_wall).pause.fight.token(1).at == H("E3")
    for state in (gauntlet(watcher={"weapons": ()}), gauntlet(walker={"hidden": True})):
        assert [event.kind for event in answered(state).events] == ["move"]
    assert answered(gauntlet(token("Bo", "crew", "C3"))).pause.fight.token(1).at == H("D3")


@pytest.mark.parametrize(("force_vitale", "ends_on"), [(8, "C3"), (5, "B2"), (9, "F3")])
def test_a_walker_who_is_floored_or_thrown_stops(force_vitale, ends_on):
    assert answered(gauntlet(walker={"force_vitale": force_vitale}), FIRE, 1).fight.token(1).at == H(ends_on)


def test_bots_choose_for_themselves():
    assert "attack" in [event.kind for event in rolled(gauntlet(), WALK).events]
    hopeless, harmless = gauntlet(watcher={"tir": 0}), gauntlet(walker={"armour": 4})
    reckless = gauntlet(watcher={"weapons": (replace(GRENADE, blast=6),)})
    assert all(after(state, WALK).token(2).watching for state in (hopeless, harmless, reckless))


def test_a_bot_watches_only_when_the_rule_is_on():
    guard = token("Gus", "gang", "B3", orders="hold", area=frozenset({H("B3")}))
    state = under_way(fight(board(12, 7, wall("steel", (9, -3), (9, 22))), guard, token("Ada", "crew", "J3")))
    assert isinstance(choose(state), c.EndTurn)
    assert isinstance(choose(replace(state, rules=WATCHING)), c.Watch)


def test_a_hidden_watcher_who_holds_its_fire_leaves_no_trace():
    told = []
    for watching in (False, True):
        state = gauntlet(watcher={"hidden": True})
        session = Session.of(replace(state, tokens=(state.token(1), replace(state.token(2), watching=watching))))
        players = PlayersSeat(session)
        if isinstance(players.submit(WALK), Waiting):
            assert players.asked is None and players.view.fight.token(1).at == H("B3")
            assert isinstance(players.answer(FIRE), Refusal)
            Seat(session).answer(LET_PASS)
        told.append((players.view, players.events_at(1)))
    assert told[0] == told[1]


def test_a_player_is_shown_the_walker_and_the_odds_but_no_secret():
    lurker = token("Lurker", "crew", "A1", hidden=True)
    session = Session.of(gauntlet(lurker, things=[zone("dim", "C3")], players="gang"))
    session.seating = Seating(frozenset({"gang"}))
    players = PlayersSeat(session)
    Seat(session).submit(WALK)
    assert players.view.fight.token(1).at == H("C3") and players.asked.preview.odds["hit"] == Fraction(1, 2)
    assert "Lurker" not in repr((players.asked, players.view))
    die = players.answer(FIRE)
    assert isinstance(die, Asked) and (die.roll.total, die.answers) == (3, ())
    assert isinstance(players.answer(3), Played) and session.fight.token(1).force_vitale == 8
    session.undo()
    assert session.fight.token(2).watching


def test_overruling_the_first_of_two_attacks_keeps_the_seconds_real_die():
    session = Session.of(gauntlet(token("Hal", "gang", "H6", watching=True), walker={"force_vitale": 30}))
    session.seating = Seating(frozenset({"gang"}))
    assert session.submit(WALK, (FIRE, 5, FIRE, 2)).fight.token(1).force_vitale == 26
    step = session.roll_again((FIRE, FIRE), c.Overrides(outcome="hit"))
    assert [event.dice for event in step.events if event.kind == "roll"] == [(), (2,)]
    assert step.fight.token(1).force_vitale == 22


def test_under_any_watch_no_two_tokens_share_a_hex_and_undo_is_whole(long):
    attacks = 0
    for seed in range(200 if long else 6):
        rng = Random(seed)
        session = Session.of(random_fight(rng, WATCHING, 8))
        seat = Seat(session)
        for _ in range(25):
            seat.submit(c.EditTokens(tuple(replace(each, watching=True) for each in session.fight.tokens)))
            before, command = session.fight, random_command(rng, session.fight)
            reply = seat.submit(command)
            while isinstance(reply, Asked):
                reply = seat.answer(rng.choice(reply.question.choices))
            cells = [cell for each in session.fight.on_board for cell in each.hexes(before.board.grid)]
            assert len(cells) == len(set(cells)), (seed, command)
            if isinstance(reply, Played):
                attacks += isinstance(command, c.Move) and any(event.kind == "attack" for event in reply.events)
                session.undo()
                assert session.fight is before
                session.redo()
    assert attacks


def test_bots_fight_to_the_end_with_the_rule_on():
    commands = [each for seed in range(4) for each, _ in play_out(random_fight(Random(seed), WATCHING))]
    assert any(isinstance(each, c.Watch) for each in commands)


def test_a_map_may_set_a_watcher_and_a_ruleset_the_rule(tmp_path):
    rules = replace(WATCHING, hands=replace(RULES.hands, unarmed_damage=Amount(1, 2, 4)))
    write_rules(tmp_path / "rules.toml", rules)
    write_map(tmp_path / "map.toml", scenario_of(gauntlet()))
    assert read_rules(tmp_path / "rules.toml") == rules
    assert [each.watching for each in read_map(tmp_path / "map.toml").tokens] == [False, True]
