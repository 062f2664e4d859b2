from random import Random

from msgspec.structs import replace

from game.model.board import Lamp, Light
from game.model.fight import Dropped
from game.model.token import Gear
from game.rules.light import light_at, light_of
from tests.builders import H, board, fight, lamp, random_board, token, wall, zone

TORCH = Gear("torch", bright=1, dim=2)


def row_three(state):
    """From A3 to H3: # is dark, + dim and . bright."""
    assert list(light_of(state)) == [light_at(state, cell) for cell in state.board.grid.hexes()]
    return "".join("#+."[light_at(state, H(f"{column}3"))] for column in "ABCDEFGH")


def dark(*things, **more):
    return board(8, 5, *things, light="dark", **more)


def test_the_last_zone_that_holds_a_hex_wins_even_if_darker():
    assert row_three(fight(board(8, 5, zone("dim", "B1:E5"), zone("dark", "D3:F3")))) == ".++###.."


def test_a_lamp_raises_the_light_and_never_lowers_it():
    assert row_three(fight(dark(lamp("C3", 0, 2), zone("bright", "E3")))) == "++.+.###"


def test_light_stops_at_a_closed_door_but_passes_an_open_one_or_a_window():
    def beside(kind, **more):
        return row_three(fight(dark(lamp("E3"), wall(kind, (9, -3), (9, 15)), **more)))

    assert beside("door") == "#++..###"
    assert beside("door", open_doors=[1]) == beside("window") == "#++...++"


def test_a_lamp_that_is_off_or_on_a_wall_gives_no_light():
    assert row_three(fight(dark(replace(lamp("E3"), on=False)))) == "########"
    assert row_three(fight(dark(lamp("E3"), wall("steel", (8, -3), (8, 15))))) == "########"


def test_a_carried_lamp_shines_from_the_centre_of_its_token():
    assert row_three(fight(dark(), token("Ada", "crew", "B3", gear=(TORCH,)))) == "...+####"
    assert row_three(fight(dark(), token("Tank", "crew", "D3", gear=(TORCH,), large=True))) == "#+...+##"
    assert row_three(fight(dark(), token("Ada", "crew", "B3", gear=(Gear("stick", dim=1),)))) == "+++#####"


def test_a_hidden_token_is_not_given_away_by_its_lamp():
    assert row_three(fight(dark(), token("Rex", "raiders", "B3", gear=(TORCH,), hidden=True))) == "########"


def test_a_lamp_goes_on_shining_on_a_body_or_on_the_ground():
    assert row_three(fight(dark(), token("Ada", "crew", "B3", force_vitale=0, gear=(TORCH,)))) == "...+####"
    assert row_three(fight(dark(), ground=(Dropped(1, H("B3"), TORCH),))) == "...+####"


def test_the_light_of_one_hex_is_what_the_whole_map_says():
    for seed in range(15):
        rng = Random(seed)
        on = random_board(rng)
        cells = rng.sample(list(on.grid.hexes()), 3)
        on = replace(on, light=Light.DARK, lamps=(Lamp(1, cells[0], 1, 4),))
        state = fight(on, *(token(cell.name, "crew", cell, gear=(TORCH,)) for cell in cells[1:]))
        assert list(light_of(state)) == [light_at(state, cell) for cell in on.grid.hexes()]
