"""Building a ship in the editor."""

from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.grid.hexes import Hex
from game.model.board import Light
from tests.builders import H


def from_the_menu(editor, item):
    for id in ("editor.menu", "editor.decks", item):
        editor.click(id)


def test_a_ship_is_built_joined_saved_and_taken_apart(editor, tmp_path):
    bench = editor.screen.bench
    assert not (editor.has("deck.0") or editor.has("tool.lift"))
    editor.drag_hexes("B2", "H6")
    alone = bench.scenario
    from_the_menu(editor, "decks.copy")
    assert (editor.has("deck.1"), bench.deck, len(bench.board.walls)) == (True, 1, 2 * len(alone.board.walls))
    below = Hex(3, 3 + bench.grid.decks[1][0])
    editor.click("tool.lift")
    editor.click_hex(below)
    editor.click("deck.0")
    editor.click_hex("D4")
    editor.click("lift.kind.ladder")
    editor.click("tool.light")
    editor.pick("light.map", "dark")
    assert [(lift.hexes, lift.kind) for lift in bench.board.lifts] == [((below, H("D4")), "ladder")]
    assert [deck.light for deck in bench.board.decks] == [Light.DARK, Light.BRIGHT]
    write_map(path := tmp_path / "ship.toml", bench.scenario)
    assert read_map(path).board == bench.board
    from_the_menu(editor, "decks.remove")
    assert (bench.board.lifts, bench.grid, editor.has("deck.0")) == ((), alone.board.grid, False)
    assert [wall.points for wall in bench.board.walls] == [wall.points for wall in alone.board.walls]


def test_a_lift_is_laid_on_a_map_without_decks(editor):
    from_the_menu(editor, "decks.lift")
    editor.click_hex("A1")
    editor.click_hex("J7")
    assert editor.screen.bench.board.lifts[0].hexes == (H("A1"), H("J7"))
