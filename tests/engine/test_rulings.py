import random

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.answers import Refusal
from game.engine.attack import preview
from game.engine.resolve import resolve
from game.engine.start import new_fight
from game.model.board import Light
from game.model.dice import Amount
from game.model.event import Modifier
from game.model.message import HexfireError, msg
from game.model.scenario import Scenario
from game.rules.crews import with_crews_settled
from game.rules.faults import faults
from game.words import LANGUAGES, say, set_language
from tests.builders import RULES, H, board, fight, hexes, lamp, scenario_of, switched, terrain, token, wall, zone
from tests.playing import MEDIKIT, after, random_command, random_fight, rolled, under_way, why

ADA, BO, REX = token("Ada", "crew", "B3"), token("Bo", "crew", "E2"), token("Rex", "raiders", "F3")


def trio(*things, **more):
    return under_way(fight(board(12, 7, *things, **more), ADA, BO, REX))


def to_play(state):
    return [state.token(each).name for each in (state.turn.token, *state.waiting)]


def number(state):
    return preview(state, c.Attack(3, actor=1)).plan.roll.total


def test_a_refused_action_can_be_forced_and_is_logged_as_the_game_masters():
    state = trio(wall("steel", (7, -2), (7, 20)))
    assert why(state, c.Attack(1, actor=3)) == "not_your_turn"
    result = rolled(state, c.Attack(1, overrides=c.Overrides(force=True), actor=3), 1)
    assert result.events[0].by_gm
    assert (result.fight.token(1).force_vitale, result.fight.turn) == (8, state.turn)


def test_what_means_nothing_cannot_be_forced():
    assert why(trio(), c.Move(H("F3"), overrides=c.Overrides(force=True), actor=1)) == "taken"


def test_a_named_modifier_enters_the_sum_and_a_forced_outcome_rolls_no_die():
    smoke = Modifier(msg("roll.text", text="smoke"), -2)
    command = c.Attack(3, overrides=c.Overrides(modifiers=(smoke,), outcome="jam"), actor=1)
    assert say(preview(trio(), command).plan.roll.sum) == "Tir 4 − 2 smoke = 2"
    assert resolve(trio(), command, (), {"crew"}).fight.token(1).weapon.jammed_rounds == 2


def test_the_game_master_can_choose_which_ally_is_hit():
    state = under_way(fight(board(light="dim"), ADA, BO, REX, token("Cy", "crew", "G3")))
    command = c.Attack(3, overrides=c.Overrides(ask_ally=True), actor=1)
    assert resolve(state, command, (1,), {"crew"}).choices == (2, 4)
    assert [each.force_vitale for each in rolled(state, command, 1, 4).fight.tokens] == [12, 12, 12, 8]


def test_tokens_can_swap_places_and_one_put_in_a_crate_lands_beside_it():
    state = after(trio(terrain("crate", "J5")), c.PlaceTokens(((1, BO.at), (2, ADA.at), (3, H("J5")))))
    assert (state.token(1).at, state.token(2).at) == (BO.at, ADA.at)
    assert state.board.grid.distance(state.token(3).at, H("J5")) == 1


def test_copies_are_numbered_and_roll_into_the_order():
    state = rolled(trio(), c.AddTokens((replace(REX, habilite=17), REX)), 6, 1).fight
    assert [state.token(entry.token).name for entry in state.order] == ["Rex 2", "Ada", "Bo", "Rex", "Rex 3"]
    assert to_play(state) == ["Ada", "Bo", "Rex", "Rex 3"]
    assert len({each.at for each in state.tokens}) == 5


def test_removing_the_active_token_passes_the_turn():
    assert to_play(after(trio(), c.RemoveTokens((1,)))) == ["Bo", "Rex"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (c.Reorder(3, 1), ["Ada", "Rex", "Bo"]),
        (c.DelayTurn(), ["Bo", "Ada", "Rex"]),
        (c.DelayTurn(3), ["Bo", "Rex", "Ada"]),
        (c.SkipTurn(), ["Bo", "Rex"]),
        (c.SkipTurn(2), ["Ada", "Rex"]),
        (c.GiveTurn(3), ["Rex", "Ada", "Bo"]),
    ],
)
def test_turns_can_be_reordered_delayed_skipped_and_given(command, expected):
    assert to_play(after(trio(), command)) == expected


def test_an_edit_is_logged_by_what_changed_and_two_tokens_never_share_a_name():
    rex = trio().token(3)
    result = rolled(trio(), c.EditTokens((replace(rex, force_vitale=5, prone=True),)))
    assert say(result.events[0].message) == "Rex: Force Vitale from 12 to 5, prone."
    assert why(trio(), c.EditTokens((replace(rex, name="ada"),))) == "name_taken"


def test_a_token_revived_by_a_forced_medikit_gets_a_free_hex_and_a_place_in_the_order():
    fallen = replace(BO, at=ADA.at, force_vitale=0)
    state = after(fight(board(), replace(ADA, gear=(MEDIKIT,)), fallen, REX), c.StartFight())
    assert {entry.token for entry in state.order} == {1, 3}
    state = after(state, c.UseGear(0, 2, overrides=c.Overrides(force=True), actor=1))
    assert not state.token(2).out and state.board.grid.distance(state.token(2).at, ADA.at) == 1
    assert {entry.token for entry in state.order} == {1, 2, 3}


def test_damage_and_blasts_throw_as_attacks_do():
    rex = after(trio(), c.DealDamage(3, Amount(10), H("E3"))).token(3)
    assert (rex.at, rex.force_vitale, rex.prone) == (H("G3"), 1, True)
    blasted = after(trio(), c.SetOffBlast(H("E3"), Amount(6)))
    assert [(each.force_vitale, each.prone) for each in blasted.tokens] == [(12, False), (6, True), (6, True)]


def test_the_odds_follow_every_change_to_the_board():
    state = trio(zone("bright", "F3"), lamp("G3", 0, 2))
    assert number(after(state, c.SetTerrain(hexes("E3"), "machinery"))) == 2
    dark = after(state, c.SetLight(Light.DARK, 1))
    assert (number(dark), number(after(dark, c.SwitchLamp(1, False)))) == (3, 1)
    walled = after(state, c.AddWall("steel", ((700, -200), (700, 2000))))
    assert why(walled, c.Attack(3, actor=1)) == "no_line"
    assert why(after(walled, c.RemoveWall(1)), c.Attack(3, actor=1)) is None


def test_the_switches_can_change_in_mid_fight():
    state = after(trio(light="dark"), c.SetRules(switched(ally_hit_in_darkness=True)))
    assert preview(state, c.Attack(3, actor=1)).plan.ally.name == "Bo"


def test_a_map_with_a_token_in_a_crate_is_refused_unless_it_is_only_to_be_looked_at():
    scenario = Scenario("Bad", board(12, 7, terrain("crate", "B3")), (ADA,))
    with pytest.raises(HexfireError) as error:
        new_fight(scenario, RULES)
    assert "Ada cannot stand at B3 (crate)" in say(error.value.message)
    assert new_fight(scenario, RULES, lenient=True).tokens == (ADA,)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_game_master_does_the_fight_stays_playable_and_all_is_told(seed, long):
    rng = random.Random(seed)
    set_language(LANGUAGES[seed % 2])
    state = random_fight(rng, fog=seed % 3 == 0, decks=seed % 2 == 1)
    for _ in range(3000 if long else 150):
        result = resolve(state, random_command(rng, state))
        if isinstance(result, Refusal):
            assert say(result.reason)
            continue
        state = result.fight
        assert all(say(event.message) for event in result.events)
        assert faults(scenario_of(state), state.rules) == []
        assert (state.phase == "fighting") == (state.active is not None and not state.active.out)
        assert with_crews_settled(state).tokens == state.tokens and not (state.active and state.active.seats)
        assert set(state.waiting) <= {entry.token for entry in state.order} <= {each.id for each in state.tokens}


def test_a_breach_in_a_slanted_wall_keeps_its_joints_shut():
    walls = wall("steel", (0.5, 0.5), (21.5, 7.5)), wall("steel", (3.5, 1.5), (3.5, 9))
    start = fight(board(12, 7, *walls), token("Ada", "crew", "H6"))
    breached = after(start, c.RemoveWall(1, 0, ((1000, 367), (1200, 433))))
    assert [each.points for each in breached.board.walls[:2]] == [
        ((50, 50), (350, 150), (1000, 367)),
        ((1200, 433), (2150, 750)),
    ]
