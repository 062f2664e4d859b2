import pytest
from msgspec.structs import replace

from game.lab.checks.problems import check_map
from game.model.scenario import Objective
from game.words import LANGUAGES, say, set_language
from tests.builders import RULES, H, board, hexes, terrain, token, wall, weapon
from tests.lab.trials import trial

KINDS = ("objective", "left-behind", "locked-out", "round-limit", "unused-orders", "unreachable-orders", "standoff")
NARROW, WIDE = ("J1:K5", "J7:K11"), ("J1:K3", "J9:K11")
ADA, REX, HULK = token("Ada", "crew", "B2"), token("Rex", "raiders", "T2"), token("Hulk", "crew", "C9", large=True)


def found(*tokens, solid=NARROW, things=(), orientation="pointy", **more):
    on = board(22, 11, terrain("solid", *solid), *things, orientation=orientation)
    problems = [each for each in check_map(trial(on, *tokens, **more).scenario, RULES) if each.kind in KINDS]
    for language in LANGUAGES:
        set_language(language)
        assert all(say(problem.message) for problem in problems)
    return [f"{problem.kind} {problem.severity}" for problem in problems]


def way_out(count=1):
    return Objective("reach", "crew", hexes("V6"), count=count)


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_a_large_token_needs_a_wide_way_to_its_objective_and_meets_it_with_its_edge(orientation):
    assert found(HULK, REX, objective=way_out(), orientation=orientation) == ["objective error"]
    assert found(HULK, REX, objective=way_out(), orientation=orientation, solid=WIDE) == []


@pytest.mark.parametrize(
    ("tokens", "count", "problems"),
    [
        ((ADA, HULK), 1, ["left-behind warning"]),
        ((ADA, HULK), "all", ["left-behind warning"]),
        ((ADA, HULK), 2, ["objective error"]),
        ((ADA,), 2, ["objective error"]),
        ((ADA,), "all", []),
        ((replace(ADA, move=0),), 1, ["objective error"]),
        ((ADA, token("Turret", "crew", "B4", move=0)), 1, []),
    ],
)
def test_enough_tokens_must_be_able_to_get_there(tokens, count, problems):
    assert found(*tokens, REX, objective=way_out(count)) == problems


def test_the_winner_on_time_is_a_side_and_needs_a_limit():
    assert found(ADA, REX, round_limit=9, round_limit_winner="raiders") == []
    assert found(ADA, REX, round_limit=9, round_limit_winner="raider") == ["round-limit error"]
    assert found(ADA, REX, round_limit_winner="raiders") == ["round-limit warning"]


@pytest.mark.parametrize(
    ("who", "orders", "kind"),
    [
        (ADA, {"orders": "advance", "route": (H("P6"), H("J2"))}, None),  # the last is met beside the wall
        (HULK, {"orders": "advance", "route": (H("P6"),)}, "unreachable-orders"),
        (HULK, {"orders": "hold", "area": hexes("P5:Q7")}, "unreachable-orders"),
        (ADA, {"orders": "hold", "area": hexes("P5:Q7")}, None),
        (ADA, {"orders": "ambush", "area": hexes("J1:K2")}, "unreachable-orders"),
        (ADA, {"orders": "advance", "area": hexes("C3")}, "unused-orders"),
        (ADA, {"route": (H("C3"),)}, "unused-orders"),
        (ADA, {"orders": "patrol"}, "unused-orders"),
    ],
)
def test_orders_must_be_whole_and_within_reach(who, orders, kind):
    assert found(replace(who, **orders), REX) == ([f"{kind} warning"] if kind else [])


@pytest.mark.parametrize(
    ("orders", "standoff"),
    [
        ({"orders": "wait"}, True),
        ({"orders": "hold", "area": hexes("A1:C3")}, True),
        ({"orders": "patrol", "route": (H("B2"), H("D2"))}, True),
        ({"orders": "patrol", "route": (H("B2"), H("P6"))}, False),
        ({"orders": "hold", "area": hexes("P5:Q7")}, False),
        ({"orders": "advance"}, False),
        ({}, False),
    ],
)
def test_orders_that_keep_everyone_apart_are_a_standoff(orders, standoff):
    assert found(replace(ADA, **orders), replace(REX, orders="wait")) == ["standoff warning"] * standoff


def test_holders_in_sight_of_each_other_need_the_range_and_no_door_between():
    def facing(arm, *things):
        posts = ((ADA, "B6"), (REX, "T6"))
        tokens = (replace(who, at=H(at), orders="hold", area=hexes(at), weapons=(arm,)) for who, at in posts)
        return found(*tokens, things=things)

    assert facing(weapon()) == []
    assert facing(weapon(range=5)) == facing(weapon(), wall("door", (20.2, 12), (20.2, 18))) == ["standoff warning"]
