"""Names, classes and `kind` properties that make walls, terrain, zones, lamps, labels and tokens."""

import pytest

from game.model.board import Light
from game.space.layout import layout_of
from tests.builders import RULES, H
from tests.files.importers.foreign_files import (
    board_of,
    cast,
    colour_at,
    complaint,
    imported,
    layer,
    objects,
    properties,
    terrain_of,
    tileset,
    tmj,
    tmx,
    words,
)

ONLY_B2 = [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]
AT_B2 = 'x="64" y="40"'


def point(more="", inside="", at=AT_B2):
    return f"<object {at} {more}>{inside}<point/></object>"


@pytest.mark.parametrize(
    ("body", "tiles"),
    [
        (layer(ONLY_B2, "crate"), ""),
        (layer(ONLY_B2, " Crates 2"), ""),
        (layer(ONLY_B2, "CAISSES", more='visible="0"'), ""),
        (layer(ONLY_B2, more='class="crate"'), ""),
        (layer(ONLY_B2, "rubble", inside=properties(Kind="Crate")), ""),
        (f'<group name="crate">{layer(ONLY_B2)}</group>', ""),
        (layer([*ONLY_B2[1:], 0], "crate", more='offsetx="32"'), ""),
        (layer(ONLY_B2, "rubble"), '<tile id="0" type="crate"/>'),
        (layer(ONLY_B2), '<tile id="0" class="crate"/>'),
        (layer(ONLY_B2), f'<tile id="0">{properties(kind="crate")}</tile>'),
        (objects(point('name="crate"'), name="rubble"), ""),
        (objects(point('type="crate"')), ""),
        (objects(point(), name="crate"), ""),
        (objects('<object gid="1" x="48" y="56"/>'), '<tile id="0" type="crate"/>'),
        (objects('<object class="crate" x="50" y="30" width="3" height="3"/>'), ""),
    ],
)
def test_each_way_of_naming_a_kind_works_and_the_nearest_wins(tmp_path, body, tiles):
    assert terrain_of(board_of(tmx(tmp_path, body, tilesets=tileset(tiles)))) == {"B2": "crate"}


def test_json_names_kinds_in_the_same_ways(tmp_path):
    things = [
        {"x": 64, "y": 40, "point": True, "type": "crate"},
        {"x": 16, "y": 16, "properties": [{"name": "kind", "type": "string", "value": "rubble"}]},
        {"x": 48, "y": 16, "properties": {"kind": "void"}},
    ]
    board = board_of(tmj(tmp_path, {"type": "objectgroup", "objects": things}))
    assert terrain_of(board) == {"B2": "crate", "A1": "rubble", "B1": "void"}


def test_objects_follow_the_padding(tmp_path):
    path = tmx(tmp_path, objects(point('name="crate"', at='x="32" y="16"')), staggerindex="even")
    assert terrain_of(board_of(path))["A2"] == "crate"


@pytest.mark.parametrize(
    ("shape", "names"),
    [
        ('x="0" y="0" width="70" height="50">', "A1 B1 A2 B2"),
        ('x="70" y="0" width="50" height="70" rotation="90">', "A1 B1 A2 B2"),
        ('x="30" y="8" width="68" height="64"><ellipse/>', "B1 C1 A2 B2 C2 B3 C3"),
        ('x="8" y="8"><polygon points="0,0 60,0 0,44"/>', "A1 B1"),
        ('x="16" y="64"><polyline points="0,0 64,0"/>', "A3 B3 C3"),
    ],
)
def test_a_shape_takes_the_hexes_whose_centres_it_holds(tmp_path, shape, names):
    [zone] = board_of(tmx(tmp_path, objects(f'<object name="Hold" type="dark" {shape}</object>'))).zones
    assert (zone.name, zone.light, {cell.name for cell in zone.hexes}) == ("Hold", Light.DARK, set(names.split()))


def test_a_line_is_a_wall_and_a_thin_box_across_it_is_a_door(tmp_path):
    wall = '<object x="56" y="-10"><polyline points="0,0 0,100"/></object>'
    door = f'<object name="door" x="54" y="28" width="4" height="24">{properties(locked="true")}</object>'
    board = board_of(tmx(tmp_path, objects(wall, door, name="Walls")))
    assert sorted((wall.kind, wall.locked) for wall in board.walls) == [("door", True), *[("steel", False)] * 2]
    assert {x for wall in board.walls for x, _ in wall.points} == {250}
    shut = layout_of(board, RULES)
    assert not shut.sees(H("A2"), H("B2"))
    assert shut.with_open(shut.door_ids).sees(H("A2"), H("B2"))


def test_a_wall_drawn_over_hex_centres_is_moved_off_them_by_a_hair(tmp_path):
    lines = [
        '<object x="0" y="40"><polyline points="0,0 140,0"/></object>',
        '<object x="16" y="16"><polyline points="0,0 32,48"/></object>',
    ]
    board = board_of(tmx(tmp_path, objects(*lines, name="steel")))
    assert len(board.walls) == 2
    assert all(map(layout_of(board, RULES).standable, board.grid.hexes()))
    assert all(abs(y - 300) < 10 for _, y in board.walls[0].points)


def test_steel_tiles_are_solid_and_other_wall_tiles_are_outlined(tmp_path):
    board = board_of(tmx(tmp_path, layer([1] + [0] * 11, "walls"), layer([0] * 5 + [1, 2] + [0] * 5, "railing")))
    [railing] = board.walls
    assert terrain_of(board) == {"A1": "solid"}
    assert set(railing.points) == {*board.grid.corners(H("B2")), *board.grid.corners(H("C2"))}


def test_lamps_take_their_reach_from_properties(tmp_path):
    lamps = point(), point(inside=properties(bright=1, dim=7, on="false")), point(inside=properties(dim=6))
    board = board_of(tmx(tmp_path, objects(*lamps, name="lamps"), properties(light="Dark")))
    assert [(lamp.bright, lamp.dim, lamp.on) for lamp in board.lamps] == [(2, 4, True), (1, 7, False), (3, 6, True)]
    assert (board.light, board.lamps[0].at) == (Light.DARK, H("B2"))


def test_tokens_come_from_the_cast_with_their_own_names_sides_and_numbers(tmp_path):
    model = cast().characters[-1]
    ada = point('name="Ada" type="token"', properties(**{"from": model.name, "Habileté": 1, "armor": 5, "side": "us"}))
    copies = [point(f'class="{model.name}"', at=f'x="{x}" y="16"') for x in (16, 48)]
    group = objects(properties(side="them", hidden="true"), *copies)
    tokens = imported(tmx(tmp_path, objects(ada), group)).scenario.tokens
    assert [(token.name, token.side, token.at.name, token.hidden) for token in tokens] == [
        ("Ada", "us", "B2", model.hidden),
        (model.name, "them", "A1", True),
        (f"{model.name} 2", "them", "B1", True),
    ]
    assert (tokens[0].habilite, tokens[0].armour, tokens[0].tir, tokens[0].weapons) == (1, 5, model.tir, model.weapons)


def test_a_token_of_no_character_is_reported_and_is_not_painted(tmp_path):
    result = imported(
        tmx(tmp_path, layer([2] * 12), layer(ONLY_B2, "tokens"), layer(ONLY_B2, "solid", more='visible="0"'))
    )
    board = result.scenario.board
    assert colour_at(board, board.grid.centre(H("B2"))) == (0, 255, 0, 255)
    assert "names no character" in words(result.advice)
    assert "B2" in words(result.advice)


def test_a_wrong_property_is_named(tmp_path):
    path = tmx(tmp_path, objects(point('name="lamp"', properties(dim="far"))))
    assert "properties 1 (dim) > value: expected a number, found “far”" in complaint(path)


def test_texts_are_labels_and_notes_are_secret(tmp_path):
    text = '<object x="54" y="30" width="20" height="20"><text>Cale</text></object>'
    board = board_of(tmx(tmp_path, objects(text, point('name="A trap" type="note"'))))
    assert [(label.at.name, label.text, label.secret) for label in board.labels] == [
        ("B2", "Cale", False),
        ("B2", "A trap", True),
    ]


def test_a_template_gives_what_its_object_does_not_say(tmp_path):
    (tmp_path / "set.tsx").write_text(tileset('<tile id="1" type="crate"/>', more=""))
    (tmp_path / "box.tx").write_text('<template><tileset firstgid="7" source="set.tsx"/><object gid="8"/></template>')
    things = '<object template="box.tx" x="48" y="56"/>', '<object template="box.tx" type="rubble" x="0" y="32"/>'
    assert terrain_of(board_of(tmx(tmp_path, objects(*things)))) == {"B2": "crate", "A1": "rubble"}


def test_what_has_no_meaning_or_is_off_the_map_is_reported(tmp_path):
    things = point('name="Spawn"'), point(inside=properties(kind="lava")), point('name="crate"', at='x="900" y="0"')
    left_out = words(imported(tmx(tmp_path, objects(*things))).left_out)
    for part in ("2 objects of no known kind: Spawn", "not known: lava", "1 object or tile off the map"):
        assert part in left_out
