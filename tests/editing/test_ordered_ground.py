"""Areas and routes go wherever an edit takes their token, and never leave the map."""

import pytest

from game.editing.orders import with_orders, with_route
from game.editing.selection import box_of, copied, everything, moved, of_things, pasted
from game.editing.transform import mapped, mirror, reoriented, resized, shift
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.model import limits
from tests.builders import RULES, H, board, fight, hexes, scenario_of, token


def ordered(orientation="pointy"):
    guard = token("Guard", "aliens", "C3", orders="hold", area=hexes("B2:K3"))
    sentry = token("Sentry", "aliens", "C5", orders="patrol", route=(H("D5"), H("K6"), H("E7")))
    return scenario_of(fight(board(12, 7, orientation=orientation), guard, sentry))


def distances(scenario):
    grid = scenario.board.grid
    return [sorted(grid.distance(each.at, cell) for cell in (*each.area, *each.route)) for each in scenario.tokens]


def flipped(scenario):
    chosen = everything(scenario)
    return moved(scenario, chosen, mirror(scenario.board.grid, box_of(scenario, chosen), 0))[0]


def turned(scenario):
    return reoriented(scenario, "flat" if scenario.board.grid.orientation == "pointy" else "pointy")


def grown(scenario):
    return resized(scenario, 20, 15, "end")


def shrunk(scenario):
    return resized(scenario, 6, 6)


def dragged(scenario):
    return moved(scenario, of_things(scenario.tokens), shift(scenario.board.grid, H("C3"), H("H4")))[0]


def doubled(scenario):
    piece = copied(scenario, of_things(scenario.tokens))
    return pasted(scenario, mapped(piece, shift(scenario.board.grid, H("C3"), H("H4"))))[0]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
@pytest.mark.parametrize("edit", [flipped, turned, grown, shrunk, dragged, doubled])
def test_an_edited_map_saves_and_reloads_with_its_orders(tmp_path, edit, orientation):
    edited = edit(ordered(orientation))
    write_map(tmp_path / "map.toml", edited, RULES)
    assert read_map(tmp_path / "map.toml", RULES).tokens == edited.tokens
    assert all(each.area or each.route for each in edited.tokens)


@pytest.mark.parametrize("edit", [flipped, turned, grown])
def test_areas_and_routes_keep_their_place_around_the_token(edit):
    assert edit(ordered()).tokens != ordered().tokens
    assert distances(edit(ordered())) == distances(ordered())


def test_what_falls_off_the_map_is_trimmed():
    guard, sentry = shrunk(ordered()).tokens
    assert (guard.area, sentry.route) == (hexes("B2:F3"), (H("D5"),))


def test_new_orders_keep_only_the_ground_that_they_use():
    guard, sentry = ordered().tokens
    assert with_orders(guard, "ambush").area == guard.area and not with_orders(guard, "patrol").area
    assert with_orders(sentry, "advance").route == sentry.route and not with_orders(sentry, None).route
    assert len(with_route(sentry, [H("A1"), H("A2")] * 500).route) == limits.WAYPOINTS
