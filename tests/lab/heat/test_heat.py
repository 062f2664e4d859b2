from random import Random

import pytest
from msgspec.structs import replace

from game.engine.attack import preview
from game.engine.commands import Attack
from game.lab.heat import fire as heat_fire
from game.lab.heat.catalogue import HEAT_KINDS, HeatRequest, heat_map, heat_title, with_doors_open
from game.model.message import HexfireError
from game.model.ruleset import Cover
from game.rules.cover import trace
from game.rules.knockback import throw_path
from game.space.layout import layout_of
from game.words import LANGUAGES, say, set_language
from tests.builders import RULES, H, board, fight, hexes, random_board, terrain, token, wall, weapon, zone

ADA = token("Ada", "crew", "A1")


def heat(state, kind, at=None, **more):
    return heat_map(state, HeatRequest(kind, at and H(at), **more))


def corridor(*things, tokens=(ADA,), length=10, **more):
    return fight(board(length, 1, *things, **more), *tokens)


def row(found):
    return [found.value_at(cell) for cell in found.grid.hexes()]


def across(kind, x, **more):
    return wall(kind, (x, -2), (x, 2), **more)


def random_floor(seed):
    on = random_board(Random(seed), 8, 6)
    layout = layout_of(on, RULES)
    return on, layout, [cell for cell in on.grid.hexes() if layout.standable(cell)]


@pytest.mark.parametrize("seed", range(4))
def test_exposure_and_cover_count_what_single_shots_would_find(seed):
    on, layout, floor = random_floor(seed)
    exposure, cover = heat(fight(on), "exposure"), heat(fight(on), "cover")
    for target in floor:
        covers = [trace(layout, shooter, target).cover for shooter in floor if shooter != target]
        lines = len(covers) - covers.count(Cover.BLOCKED)
        assert exposure.value_at(target) == lines
        assert cover.value_at(target) == (round(100 * (lines - covers.count(Cover.NONE)) / lines) if lines else None)


def test_on_a_large_map_only_shooters_in_range_count_and_the_legend_says_so(monkeypatch):
    monkeypatch.setattr(heat_fire, "MOST_HEXES_PAIRED", 5)
    monkeypatch.setattr(heat_fire, "LARGE_MAP_RANGE", 2)
    monkeypatch.setattr(heat_fire, "ONE_SHOOTER_IN", 2)
    state = corridor(terrain("crate", "D1"), length=7)
    assert row(heat(state, "exposure")) == [2, 2, 3, None, 3, 2, 2]
    assert row(heat(state, "cover")) == [0, 0, 50, None, 50, 0, 0]
    assert all("within 2 hexes" in say(heat(state, kind).notes[1]) for kind in ("exposure", "cover"))


def test_rough_exposure_is_near_the_count_on_a_large_map_and_exact_on_a_small_one(monkeypatch):
    state = fight(board(28, 14, wall("steel", (20.5, -3), (20.5, 30))))
    exact = heat(state, "exposure").values
    assert (heat(state, "exposure", rough=True).values == exact).all()
    monkeypatch.setattr(heat_fire, "MOST_HEXES_PAIRED", 5)
    rough = heat(state, "exposure", rough=True)
    assert abs(rough.values / heat(state, "exposure").values - 1).max() < 0.1
    assert "estimate" in say(rough.notes[-1])


def test_cover_against_one_hex_is_named_in_the_legend():
    found = heat(corridor(terrain("crate", "C1"), across("steel", 11), length=7), "cover", "A1")
    labels = [say(found.band_at(H(name)).label) for name in ("B1", "D1", "F1", "G1")]
    assert labels == ["no cover", "partial cover", "no cover", "no line of fire"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("traits", [(), ("vehicle",), ("melee",)])
def test_the_chances_to_hit_and_be_hit_are_those_that_the_engine_previews(seed, traits):
    on, _, floor = random_floor(seed)
    chosen = floor[len(floor) // 2]
    ada = replace(ADA, at=floor[0], weapons=(weapon(range=4, traits=traits),))

    def previewed(a, b):
        seen = preview(fight(on, replace(ada, at=a), token("Rex", "raiders", b)), Attack(actor=1, target=2))
        return None if seen.plan.line.bar else round(100 * seen.odds["hit"])

    outgoing, incoming = (heat(fight(on, ada), kind, chosen.name, token=1) for kind in ("hit-from", "hit-at"))
    for cell in set(floor) - {chosen}:
        assert (outgoing.value_at(cell), incoming.value_at(cell)) == (previewed(chosen, cell), previewed(cell, chosen))


def test_by_default_the_players_fire_and_their_enemies_fire_back():
    state = corridor(zone("dim", "A1"), tokens=(ADA, token("Rex", "raiders", "C1", tir=2)), length=3)
    assert row(heat(state, "hit-from")) == [None, 67, 67]
    assert row(heat(state, "hit-at")) == [None, 17, 17]


def test_light_is_shown_on_the_floor_alone():
    state = corridor(zone("dark", "B1"), zone("dim", "C1"), terrain("void", "D1"), length=4)
    assert row(heat(state, "light")) == [2, 0, 1, None]


def test_walking_counts_rounds_and_loses_what_is_left_of_a_move():
    assert row(heat(corridor(), "walking")) == [0, 1, 1, 1, 1, 2, 2, 2, 2, 3]
    assert row(heat(corridor(terrain("rubble", "E1")), "walking")) == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3]


def test_a_door_costs_a_point_unless_it_is_open_and_a_locked_one_bars_the_way():
    assert row(heat(corridor(across("door", 3), length=5), "walking")) == [0, 1, 1, 1, 2]
    assert row(heat(with_doors_open(corridor(across("door", 3), length=5)), "walking")) == [0, 1, 1, 1, 1]
    locked = with_doors_open(corridor(across("door", 3, locked=True), length=4))
    assert row(heat(locked, "walking")) == [0, 1, None, None]


def test_a_side_arrives_with_its_quickest_token_and_a_token_that_cannot_move_stays():
    tokens = replace(ADA, move=0), token("Bo", "crew", "E1", move=1), token("Rex", "raiders", "C1", move=0)
    state = corridor(tokens=tokens, length=5)
    assert row(heat(state, "walking")) == [0, 3, 2, 1, 0]
    assert row(heat(state, "walking", side="raiders")) == [None, None, 0, None, None]


def test_a_large_token_walks_only_where_it_has_room():
    found = heat(fight(board(7, 3), token("Tank", "crew", "B2", large=True)), "walking")
    assert {cell for cell in found.grid.hexes() if found.value_at(cell) is not None} == hexes("B2:F2")


def test_the_sides_meet_half_way_even_when_no_hex_is_reached_in_the_same_round():
    even = heat(corridor(tokens=(ADA, token("Rex", "raiders", "I1")), length=9), "meeting")
    assert (row(even), even.marked) == ([2, 2, 2, 2, 1, 2, 2, 2, 2], hexes("E1"))
    assert heat(corridor(tokens=(ADA, token("Rex", "raiders", "J1"))), "meeting").marked == hexes("E1", "F1")


def test_the_one_passage_between_two_halls_is_the_choke_point():
    found = heat(fight(board(9, 5, terrain("solid", "E1:E2", "E4:E5"))), "chokes")
    assert found.marked == hexes("E3", "F3")
    assert found.value_at(H("E3")) == found.values.max() == round(100 * 2 * 20 * 20 / (41 * 40))
    assert heat(fight(board(9, 5)), "chokes").marked == set()


def test_collisions_count_the_directions_that_hurt():
    found = heat(fight(board(7, 5, terrain("crate", "C3", "E3"), terrain("void", "D2"))), "collisions")
    assert [found.value_at(H(name)) for name in ("A1", "B3", "D3", "C3")] == [0, 1, 2, None]


@pytest.mark.parametrize("seed", range(6))
def test_collisions_are_those_of_throwing_a_body_every_way_from_every_hex(seed):
    on, _, floor = random_floor(seed)
    length = 1 + seed % 3
    found = heat(fight(on, replace(ADA, at=floor[0], weapons=(weapon(knockback=length),))), "collisions", token=1)
    for cell in floor:
        stops = [throw_path(fight(on), replace(ADA, at=cell), at, length).collision for at in on.grid.around(cell)]
        assert found.value_at(cell) == sum(stop.damage > 0 for stop in stops if stop)


def test_collisions_from_a_hex_use_the_knockback_of_the_chosen_weapon():
    state = corridor(across("steel", 9), tokens=(replace(ADA, weapons=(weapon(knockback=2),)),), length=6)
    assert row(heat(state, "collisions", "A1")) == [None, 0, 0, 0, 2, None]
    assert row(heat(state, "collisions", "A1", token=1)) == [None, 0, 0, 2, 2, None]


@pytest.mark.parametrize("kind", HEAT_KINDS)
def test_every_value_has_a_band_and_every_word_both_languages(kind):
    for seed in range(3):
        on, _, floor = random_floor(seed)
        state, shares = fight(on, replace(ADA, at=floor[0]), token("Rex", "raiders", floor[-1])), []
        found = heat_map(state, HeatRequest(kind), shares.append)
        assert shares == sorted(shares)
        assert all(0 <= share <= 1 for share in shares)
        assert all(found.band_at(cell) for cell in on.grid.hexes() if found.value_at(cell) is not None)
        assert found.title == heat_title(kind)
        for language in LANGUAGES:
            set_language(language)
            assert all(map(say, (found.title, *found.notes, *(band.label for band in found.bands))))


@pytest.mark.parametrize("kind", HEAT_KINDS)
def test_a_map_with_no_floor_and_no_token_is_blank_or_refused_with_a_reason(kind):
    state = fight(board(2, 1, terrain("solid", "A1:B1")))
    if kind in ("hit-from", "hit-at", "walking", "meeting"):
        with pytest.raises(HexfireError) as refusal:
            heat(state, kind)
        assert "needs" in say(refusal.value.message)
    else:
        assert row(heat(state, kind)) == [None, None]
