"""Decks and lifts in a map file."""

import pytest

from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.model.board import Light
from game.model.message import HexfireError
from game.words import say
from tests.builders import H

SHIP = """
columns = 8
rows = 14
light = "dim"

[[decks]]
name = "Bridge"
first_row = 1
last_row = 4
picture = { file = "bridge.png" }

[[decks]]
name = "Hold"
first_row = 11
last_row = 14
light = "dark"

[[lifts]]
kind = "ladder"
hexes = ["B2", "B12"]
locked = true
"""


def read(tmp_path, text):
    (path := tmp_path / "ship.toml").write_text(text, encoding="utf-8")
    return read_map(path)


def test_decks_and_lifts_are_read_and_written_back(tmp_path):
    scenario = read(tmp_path, SHIP)
    board = scenario.board
    assert board.grid.decks == ((0, 4), (10, 14))
    assert [(deck.name, deck.light) for deck in board.decks] == [("Bridge", Light.DIM), ("Hold", Light.DARK)]
    assert board.backdrop_on(0).bottom_right == board.grid.bounds(0)[2:]
    assert [(lift.hexes, lift.kind, lift.locked) for lift in board.lifts] == [((H("B2"), H("B12")), "ladder", True)]
    write_map(copy := tmp_path / "copy.toml", scenario)
    assert read_map(copy) == scenario


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("first_row = 11", "first_row = 5", "can start at row 7"),
        ("first_row = 11", "first_row = 10", "odd row"),
        ("last_row = 14", "last_row = 15", "11 to 14"),
        ('"Hold"', '"bridge"', "Another deck"),
        ('"B12"', '"B7"', "B7 is on no deck"),
        ('"B12"', '"b2"', "from 2 to 20"),
        ('"B2", "B12"', '"B2:B12"', "from one deck to another"),
        ('light = "dim"', 'picture = { file = "a.png" }', "give each deck its picture"),
    ],
)
def test_a_faulty_deck_or_lift_is_refused_with_the_cause(tmp_path, right, wrong, cause):
    with pytest.raises(HexfireError) as error:
        read(tmp_path, SHIP.replace(right, wrong))
    assert cause in say(error.value.message)
