from random import Random

import pytest
from msgspec.structs import replace

from game.files.catalogue import bundled_maps
from game.files.formats.maps import read_map
from game.lab.checks.gaps import gaps
from game.lab.checks.problems import MOST_OF_A_KIND, check_map
from game.lab.floor import floor_hexes, regions_of
from game.model.scenario import Objective, Scenario
from game.space.layout import layout_of
from game.words import LANGUAGES, say, set_language
from tests.builders import RULES, H, board, hexes, random_board, terrain, token, wall, weapon

ADA = token("Ada", "crew", "B3")
REX = token("Rex", "raiders", "H3")
BULKHEAD = wall("steel", (8.5, -3), (8.5, 21))


def problems(*things, tokens=(ADA,), objective=None, on=None):
    tokens = tuple(replace(each, id=number) for number, each in enumerate(tokens, 1))
    found = check_map(
        Scenario("Test", on or board(10, 7, *things), tokens, "crew", objective=objective or Objective()), RULES
    )
    for language in LANGUAGES[::-1]:
        set_language(language)
        assert all(say(problem.message) for problem in found)
    return found


def kinds(*things, **more):
    return [problem.kind for problem in problems(*things, **more)]


def doorway(**more):
    upper, lower = wall("steel", (8.5, -3), (8.5, 4.5)), wall("steel", (8.5, 7.5), (8.5, 21))
    return upper, wall("door", (8.5, 4.5), (8.5, 7.5), **more), lower


def test_two_rooms_and_a_door_are_sound():
    assert kinds(*doorway(), tokens=(ADA, REX)) == []


def test_a_sealed_room_is_unreachable_with_all_its_hexes():
    (found,) = problems(wall("steel", (14.5, 21), (14.5, 13.5), (21, 13.5)))
    assert (found.kind, found.severity, set(found.hexes)) == ("unreachable", "warning", hexes("H6:J6", "I7:J7"))


def test_with_no_token_yet_only_the_smaller_stretches_of_floor_are_unreachable():
    (found,) = problems(BULKHEAD, tokens=())
    assert H("A1") in found.hexes


def test_sides_with_no_way_between_them_are_cut_off():
    (found,) = problems(BULKHEAD, tokens=(ADA, REX))
    assert (found.kind, found.hexes) == ("cut-off", (H("B3"), H("H3")))


@pytest.mark.parametrize("bar", ["locked", "secret"])
def test_a_door_that_only_the_game_master_opens_is_passable_but_pointed_out(bar):
    goal = Objective("reach", "crew", hexes("J1"))
    assert kinds(*doorway(**{bar: True})) == []
    assert kinds(*doorway(**{bar: True}), tokens=(ADA, REX)) == ["locked-out"]
    assert kinds(*doorway(**{bar: True}), objective=goal) == ["locked-out"]
    for more in ({"tokens": (ADA, REX)}, {"objective": goal}):
        assert ("breach" in problems(*doorway(**{bar: True}), **more)[0].message.key) == (bar == "locked")


@pytest.mark.parametrize(("things", "side"), [([BULKHEAD], "crew"), ([terrain("crate", "J1")], "crew"), ([], "nobody")])
def test_an_objective_that_cannot_be_met_is_an_error_and_comes_first(things, side):
    first = problems(*things, objective=Objective("hold", side, hexes("J1")))[0]
    assert (first.kind, first.severity, first.hexes) == ("objective", "error", (H("J1"),))


def test_two_ends_that_nearly_meet_are_one_gap_and_the_message_says_where_to_move_one():
    (found,) = problems(wall("steel", (8.5, 0), (8.5, 5.9)), wall("door", (8.5, 6.1), (8.5, 12)))
    assert (found.kind, found.hexes) == ("gap", (H("E3"),))
    assert "from [8.5, 5.9] to [8.5, 6.1]" in say(found.message)


@pytest.mark.parametrize(("top", "bottom", "walked"), [(5.9, 6.1, True), (7.5, 7.8, True), (6.5, 6.8, False)])
def test_a_gap_that_tokens_can_walk_through_says_so(top, bottom, walked):
    found = problems(wall("steel", (8.5, -3), (8.5, top)), wall("steel", (8.5, bottom), (8.5, 21)))
    (gap,) = (problem for problem in found if problem.kind == "gap")
    assert ("can even walk through it, from E" in say(gap.message)) == walked
    assert any(problem.kind == "unreachable" for problem in found) != walked


UPRIGHT = wall("steel", (8.5, 1), (8.5, 13))
GAPS = {
    "an end short of a wall's middle": ([UPRIGHT, wall("steel", (3, 7.5), (8.3, 7.5))], 1),
    "an outline that does not quite close": (
        [wall("steel", (4.5, 4.5), (5.5, 4.5), (5.5, 7), (4.5, 7), (4.5, 4.6))],
        1,
    ),
    "an end short of a solid hex": ([terrain("solid", "E3"), wall("steel", (3, 6.5), (6.8, 6.5))], 1),
    "a joint": ([UPRIGHT, wall("steel", (3, 7.5), (8.5, 7.5))], 0),
    "an end that overshoots": ([UPRIGHT, wall("steel", (3, 7.5), (8.6, 7.5))], 0),
    "an end inside a solid hex": ([terrain("solid", "E3"), wall("steel", (3, 6.5), (8.8, 6.5))], 0),
    "a doorway": ([UPRIGHT, wall("steel", (3, 7.5), (6.5, 7.5))], 0),
    "a curve of short segments": ([wall("steel", (3, 7.5), (3.1, 7.5), (3.2, 7.6), (3.3, 7.8), (5, 8))], 0),
    "a railing, which hides nothing anyway": ([UPRIGHT, wall("railing", (3, 7.5), (8.3, 7.5))], 0),
    "a narrow window": (
        [UPRIGHT, wall("steel", (3, 7.5), (8.3, 7.5)), wall("window", (8.3, 7.5), (8.5, 7.5))],
        0,
    ),
}


@pytest.mark.parametrize("example", GAPS)
def test_only_a_loose_end_close_to_another_wall_is_a_gap(example):
    things, count = GAPS[example]
    assert kinds(*things).count("gap") == count


def test_enemies_in_range_and_in_sight_have_an_exposed_start():
    (found,) = problems(tokens=(ADA, REX, token("Bo", "crew", "A1", weapons=())))
    assert (found.kind, set(found.hexes)) == ("exposed-start", hexes("B3", "H3", "A1"))


def test_a_start_is_not_exposed_out_of_range_or_to_claws_or_between_hidden_tokens():
    for change in {"weapons": (weapon(range=5),)}, {"weapons": (weapon(traits=["melee"]),)}, {"hidden": True}:
        assert kinds(tokens=(replace(ADA, **change), replace(REX, **change))) == []


def test_a_vehicle_weapon_exposes_a_start_through_one_wall():
    gunner = replace(REX, weapons=(weapon(traits=["vehicle"]),))
    assert kinds(*doorway(), tokens=(ADA, gunner)) == ["exposed-start"]


DOORS = {
    "over a wall": ([wall("steel", (8.5, 1), (8.5, 13)), wall("door", (8.5, 4.5), (8.5, 7.5))], 1),
    "into solid rock": ([terrain("solid", "F2:F4", "E2", "E4"), wall("door", (9, 5), (9, 7))], 1),
    "off the map": ([wall("door", (90, 5), (90, 7))], 1),
    "too narrow for a step": ([wall("door", (9, 6.2), (9, 6.8))], 1),
    "through a hex's centre": ([wall("door", (8, 5.5), (8, 6.5))], 0),
}


@pytest.mark.parametrize("example", DOORS)
def test_a_door_leads_nowhere_if_no_step_goes_through_it(example):
    things, count = DOORS[example]
    assert kinds(*things).count("door-to-nowhere") == count


def test_hexes_lost_to_a_wall_are_listed_but_not_those_that_were_no_floor():
    (found,) = problems(wall("steel", (10, 0), (10, 12)), terrain("crate", "F1"))
    assert (found.kind, found.hexes) == ("wall-on-centre", (H("F3"), H("F5")))


def test_tokens_in_walls_or_on_each_other_are_errors():
    found = problems(terrain("solid", "H3"), tokens=(ADA, REX, replace(ADA, name="Bo")))
    assert [(each.kind, each.severity) for each in found] == [("token-in-wall", "error"), ("token-overlap", "error")]


def test_a_flood_of_one_kind_is_abridged_without_losing_a_hex():
    posts = [wall("steel", (2 * column, 0), (2 * column, 1.5)) for column in range(70)]
    found = problems(on=board(70, 4, *posts))
    assert len(found) == MOST_OF_A_KIND + 1
    assert len({cell for problem in found for cell in problem.hexes}) == 70


def test_any_map_can_be_checked_and_every_finding_points_at_the_map(long):
    for seed in range(1000 if long else 30):
        rng = Random(seed)
        on = random_board(rng, walls=20)
        cells = rng.choices(list(on.grid.hexes()), k=4)
        tokens = [token(f"T{n}", rng.choice("abc"), cell, large=rng.random() < 0.2) for n, cell in enumerate(cells)]
        for problem in problems(on=on, tokens=tokens):
            assert problem.hexes
            assert problem.kind == "token-overlap" or all(cell in on.grid for cell in problem.hexes)


def test_regions_are_what_a_walk_step_by_step_finds(long):
    for seed in range(1000 if long else 30):
        layout = layout_of(random_board(Random(seed), walls=30), RULES)
        walked = {}
        for start in floor_hexes(layout):
            waiting = [start]
            while waiting:
                if (cell := waiting.pop()) not in walked:
                    walked[cell] = layout.grid.index(start)
                    waiting += [other for other, _ in layout.steps(cell)]
        assert regions_of(layout) == walked, seed


def test_the_quick_look_at_loose_ends_hides_no_gap(monkeypatch, long):
    boards = [random_board(Random(seed), walls=30) for seed in range(1000 if long else 30)]
    found = [list(gaps(on, RULES)) for on in boards]
    monkeypatch.setattr("game.lab.checks.gaps._in_company", lambda _, ends: [True] * len(ends))
    assert any(found) and found == [list(gaps(on, RULES)) for on in boards]


@pytest.mark.parametrize("path", bundled_maps(), ids=lambda path: path.stem)
def test_the_bundled_maps_have_no_errors(path):
    assert [problem for problem in check_map(read_map(path), RULES) if problem.severity == "error"] == []
