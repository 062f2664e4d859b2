from game.editing.hull import outside
from game.editing.painting import block, flood, stroke, with_light
from game.model.board import Light
from tests.builders import RULES, H, board, hexes, terrain, wall

BULKHEAD = (
    wall("steel", (7.5, -3), (7.5, 4.5)),
    wall("door", (7.5, 4.5), (7.5, 7.5)),
    wall("window", (7.5, 7.5), (7.5, 22)),
)


def test_a_quick_stroke_skips_no_hex():
    assert stroke(board().grid, (0, 600), (2200, 600)) == hexes("A3:L3")


def test_a_wide_brush_and_a_block_stop_at_the_maps_edge():
    assert stroke(board().grid, (0, 0), (0, 0), 1) == hexes("A1", "B1", "A2")
    assert block(board().grid, H("Z20"), H("K6")) == hexes("K6:L7")


def test_a_fill_stops_at_walls_windows_and_even_open_doors():
    assert flood(board(12, 7, *BULKHEAD, open_doors=[2]), RULES, H("A1"), same_terrain=False) == hexes("A1:D7")


def test_a_fill_of_terrain_keeps_to_the_terrain_that_it_starts_on():
    drawn = board(12, 7, *BULKHEAD, terrain("crate", "B2"), terrain("solid", "H2:I3"))
    assert flood(drawn, RULES, H("A1"), same_terrain=True) == hexes("A1:D7") - hexes("B2")
    assert flood(drawn, RULES, H("H2"), same_terrain=True) == hexes("H2:I3")


def test_a_fill_does_not_leak_through_a_hex_whose_centre_is_on_the_wall():
    filled = flood(board(12, 7, wall("steel", (8, -3), (8, 22))), RULES, H("A1"), same_terrain=False)
    assert filled.isdisjoint(hexes("F1:L7")) and filled >= hexes("A1:D7")


def test_outside_the_hull_includes_hexes_that_it_cuts_off_at_the_maps_edge():
    hull = board(8, 5, wall("steel", (1.5, 0.5), (19.5, 0.5), (19.5, 8.5), (1.5, 8.5), (1.5, 0.5)), orientation="flat")
    assert outside(hull, RULES) == hexes("A1:A5", "H1:H5", "C1", "E1", "G1", "B5", "D5", "F5")


def test_light_joins_the_zone_that_it_touches_unless_kept_apart():
    dark = with_light(board(), hexes("A1:B2"), Light.DARK)
    assert len(with_light(dark, hexes("C1"), Light.DARK).zones) == 1
    assert len(with_light(dark, hexes("C1"), Light.DARK, apart=True).zones) == 2
    assert len(with_light(dark, hexes("H5"), Light.DARK).zones) == 2


def test_light_painted_over_a_zone_takes_its_hexes_and_an_empty_zone_goes():
    drawn = with_light(with_light(board(), hexes("A1:B2"), Light.DARK), hexes("B1:B2"), Light.DIM)
    assert [(zone.light, zone.hexes) for zone in drawn.zones] == [
        (Light.DARK, hexes("A1:A2")),
        (Light.DIM, hexes("B1:B2")),
    ]
    assert with_light(drawn, hexes("A1:B2"), None).zones == ()
