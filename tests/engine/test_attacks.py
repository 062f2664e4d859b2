"""What the worked examples of the command line leave out."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import Preview, preview
from game.engine.resolve import resolve
from game.model.ruleset import Switches
from game.model.token import Skill
from game.words import say
from tests.builders import RULES, H, board, fight, switched, terrain, token, wall, weapon, zone
from tests.playing import GRENADE, MEDIKIT, TORCH, after, random_fight, rolled, under_way, why

ADA, REX = token("Ada", "crew", "B3"), token("Rex", "raiders", "F3")
SHOOT = c.Attack(2, actor=1)


def test_the_odds_shown_are_a_count_of_the_real_outcomes_under_every_switch():
    seen = Counter()
    for number, switches in enumerate(product([False, True], repeat=5)):
        rng = random.Random(number)
        state = random_fight(rng, switched(**dict(zip(Switches.__struct_fields__, switches, strict=True))), count=10)
        for attacker, target in rng.sample(list(product(state.tokens, repeat=2)), 12):
            command = c.Attack(target.id, aim=rng.choice([None, None, None, "leg"]), actor=attacker.id)
            shown = preview(state, command)
            if not isinstance(shown, Preview) or shown.refusal:
                continue
            outcomes = Counter(
                next(event.outcome for event in rolled(state, command, *pair, 1, 1).events if event.outcome)
                for pair in product(range(1, 7), repeat=2)
            )
            assert {key: Fraction(outcomes[key], 36) for key in shown.odds} == shown.odds
            seen += outcomes
    assert set(seen) == {"hit", "miss", "ally_hit", "jam", "explode"}


@pytest.mark.parametrize("seed", range(40))
def test_a_hit_throws_the_target_where_the_preview_said(seed):
    state = random_fight(random.Random(seed))
    first = next(each for each in state.on_board if not each.seats)
    cannon = replace(first, weapons=(weapon(damage=20, knockback=3),), in_hand=0)
    state = replace(state, tokens=tuple(cannon if each is first else each for each in state.tokens))
    for target in (each for each in state.on_board if each is not cannon):
        command = c.Attack(target.id, overrides=c.Overrides(True, outcome="hit"), actor=cannon.id)
        throw = preview(state, command).knocks[0].throw
        path = tuple(event.hexes[1] for event in rolled(state, command).events if event.kind == "thrown")
        assert path == (throw.path if throw else ())


def test_the_sum_names_each_modifier():
    state = fight(board(12, 7, terrain("crate", "E3"), light="dim"), ADA, REX)
    assert say(preview(state, SHOOT).plan.roll.sum) == "Tir 4 − 1 dim light − 1 crate = 2"


def test_a_jam_is_repaired_round_by_round():
    state = rolled(fight(board(), ADA, REX), SHOOT, 6, 6).fight
    assert why(state, SHOOT) == "jammed"
    state = after(state, c.Repair(actor=1))
    assert why(state, SHOOT) == "jammed"
    assert why(after(state, c.Repair(actor=1)), SHOOT) is None


def test_a_magazine_runs_out_and_is_reloaded():
    state = fight(board(), replace(ADA, weapons=(weapon(magazine=1),)), REX)
    assert why(state, c.Reload(actor=1)) == "full"
    state = rolled(state, SHOOT, 5).fight
    assert why(state, SHOOT) == "empty"
    assert why(after(state, c.Reload(actor=1)), SHOOT) is None


def test_a_weapon_shot_out_of_a_hand_lies_there_until_picked_up():
    state = rolled(fight(board(), replace(ADA, tir=6), REX), c.Attack(2, aim="weapon", actor=1), 1).fight
    assert (state.token(2).weapon, state.ground[0].at) == (None, H("F3"))
    assert why(state, c.Attack(1, actor=2)) == "unarmed"
    assert why(state, c.PickUp(1, actor=1)) == "out_of_touch"
    state = after(state, c.PickUp(1, actor=2))
    assert (state.token(2).weapon, state.ground) == (weapon(), ())


@pytest.mark.parametrize(("armour", "number"), [(0, 3), (4, 4)])
def test_an_arm_hit_marks_only_if_it_wounds_and_counts_once(armour, number):
    state = fight(board(), ADA, token("Rex", "raiders", "F3", 30, armour=armour))
    for _ in range(2):
        state = rolled(state, c.Attack(2, aim="arm", actor=1), 1).fight
    assert preview(state, c.Attack(1, actor=2)).plan.roll.total == number


def test_a_grenade_is_used_up_never_jams_and_its_drift_stops_at_a_window():
    state = fight(board(12, 7, wall("window", (13, -2), (13, 20))), replace(ADA, tir=2, weapons=(GRENADE,)), REX)
    result = rolled(state, c.Attack(at=H("F3"), actor=1), 6, 6, 1, 2)
    assert [event.hexes for event in result.events if event.kind == "drift"] == [(H("F3"), H("G3"))]
    assert (result.fight.token(1).weapons, result.fight.token(2).force_vitale) == ((), 7)


def test_a_thrower_on_her_own_blast_is_only_knocked_prone():
    state = fight(board(), token("Ada", "crew", "B3", 10, weapons=(GRENADE,)), REX)
    ada = rolled(state, c.Attack(at=H("B3"), actor=1), 1, 6).fight.token(1)
    assert (ada.at, ada.prone, ada.force_vitale) == (H("B3"), True, 1)


def test_a_medikit_heals_a_neighbour_once_and_never_past_full():
    bo = token("Bo", "crew", "C3", 10, full_force_vitale=12)
    state = fight(board(), replace(ADA, gear=(MEDIKIT,)), bo, replace(REX, force_vitale=3))
    assert (why(state, c.UseGear(0, actor=1)), why(state, c.UseGear(0, 3, actor=1))) == ("unhurt", "out_of_touch")
    state = rolled(state, c.UseGear(0, 2, actor=1), 3).fight
    assert (state.token(2).force_vitale, state.token(1).gear) == (12, ())


def test_a_skill_roll_takes_the_rollers_own_light_and_a_second_die_only_if_it_can_matter():
    hacker = replace(ADA, skills=(Skill("Hacking", 6),), gear=(replace(TORCH, on=False),))
    state = fight(board(12, 7, zone("dark", "B3")), hacker)
    roll = rolled(state, c.UseSkill("Hacking", actor=1), 6).events[-1]
    assert (roll.amount, roll.dice, roll.outcome) == (3, (6,), "miss")
    roll = rolled(after(state, c.UseGear(0, actor=1)), c.UseSkill("Hacking", actor=1), 6, 2).events[-1]
    assert (roll.amount, roll.dice, roll.outcome) == (6, (6, 2), "hit")


def test_a_hidden_token_is_no_target_until_it_attacks_or_is_hurt():
    state = fight(board(), replace(ADA, weapons=(weapon(), GRENADE)), replace(REX, hidden=True))
    assert why(state, SHOOT) == "hidden"
    assert not after(state, c.Attack(1, actor=2)).token(2).hidden
    assert not rolled(after(state, c.Draw(1, actor=1)), c.Attack(at=H("F3"), actor=1), 1, 1).fight.token(2).hidden


def test_a_thrown_body_that_meets_a_hidden_token_reveals_it():
    ghost = token("Ghost", "raiders", "G3", hidden=True)
    state = rolled(fight(board(), replace(ADA, weapons=(weapon(damage=10),)), REX, ghost), SHOOT, 1).fight
    assert (state.token(2).at, state.token(2).force_vitale, state.token(3).hidden) == (H("F3"), 1, False)


def test_a_shot_whose_cover_is_an_unseen_token_is_held_and_reveals_it():
    screen = wall("steel", (5, 7.8), (5, 20))
    lurker = token("Lurker", "raiders", "D4")
    state = under_way(fight(board(12, 7, screen), token("Ada", "crew", "A3"), token("Rex", "raiders", "G4"), lurker))
    held = resolve(state, replace(SHOOT, from_side_view=True), (), state.sides).fight
    assert (held.token(3).spotted_by, held.turn.acted) == ({"crew"}, False)
    assert resolve(held, replace(SHOOT, from_side_view=True), (), state.sides).purpose == "first"


def test_an_attack_on_a_large_token_takes_its_best_hex_for_range_and_light():
    tank = token("Tank", "raiders", "H3", large=True, kind="vehicle")
    state = fight(board(12, 7, zone("bright", "G4"), light="dark"), replace(ADA, weapons=(weapon(range=6),)), tank)
    shown = preview(state, SHOOT)
    assert (shown.refusal, shown.plan.aimed_at, shown.plan.roll.total) == (None, H("G4"), 4)


def test_a_blast_reaches_a_large_token_by_any_hex_and_throws_it_by_its_centre_while_it_has_room():
    beast = token("Beast", "raiders", "H3", 20, large=True)
    bomb = weapon("bomb", 16, 9, ("thrown",), blast=1, knockback=3)
    state = fight(board(12, 7, terrain("machinery", "K3")), replace(ADA, weapons=(bomb,)), beast)
    beast = rolled(state, c.Attack(at=H("F3"), actor=1), 1).fight.token(2)
    assert (beast.at, beast.force_vitale) == (H("I3"), 20 - 16 - 1 - 2)


@pytest.mark.parametrize(("lit", "aimed_at"), [("G4", "G4"), ("G2:I4", "H3")])
def test_an_explosive_takes_a_large_tokens_best_lit_hex_and_its_centre_among_equals(lit, aimed_at):
    beast = token("Beast", "raiders", "H3", large=True)
    state = fight(board(12, 7, zone("bright", lit), light="dark"), replace(ADA, weapons=(GRENADE,)), beast)
    plan = preview(state, SHOOT).plan
    assert (plan.aimed_at, plan.roll.total) == (H(aimed_at), 4)


def test_among_equal_lines_to_a_large_token_the_shooter_takes_one_with_no_ally_at_risk():
    beast, bo = token("Beast", "raiders", "K3", large=True), token("Bo", "crew", "H3", prone=True)
    shown = preview(fight(board(light="dim"), ADA, beast, bo), SHOOT)
    assert (shown.plan.roll.total, shown.odds["ally_hit"]) == (3, 0)


@pytest.mark.parametrize(("most", "refusal"), [(1, "no_line"), (2, None)])
def test_the_ruleset_says_how_many_walls_a_vehicle_weapon_pierces(most, refusal):
    bulkheads = board(12, 7, *(wall("steel", (x, -2), (x, 20)) for x in (5.5, 7.5)))
    rules = replace(RULES, attacks=replace(RULES.attacks, pierced_walls=most))
    gunner = replace(ADA, weapons=(weapon(traits=("vehicle",)),))
    assert why(fight(bulkheads, gunner, REX, rules=rules), SHOOT) == refusal
