from game.editing.selection import Selection, copied, deleted, moved, pasted
from game.editing.transform import quarter_turned, resized, shift
from game.model.scenario import Scenario
from tests.builders import H, board, hazard, hexes

MAP = Scenario("", board(12, 7, hazard("smoke", "C3:D3", rounds=2), hazard("fire", "L7")))
CLOUD = Selection(hexes=hexes("C3:D3"))


def test_a_hazard_moves_is_copied_and_is_deleted_with_its_hexes():
    shifted, _ = moved(MAP, CLOUD, shift(MAP.board.grid, H("C3"), H("E5")))
    assert set(shifted.board.hazards) == {hazard("smoke", "E5:F5", rounds=2), hazard("fire", "L7")}
    without = deleted(MAP, CLOUD)
    assert without.board.hazards == (hazard("fire", "L7"),)
    assert set(pasted(without, copied(MAP, CLOUD))[0].board.hazards) == set(MAP.board.hazards)


def test_a_hazard_turns_and_is_cropped_with_the_map():
    turned = quarter_turned(MAP)
    assert turned.board.hazards[0] == hazard("smoke", "E3:E4", rounds=2) and quarter_turned(turned) == MAP
    assert resized(MAP, 3, 5).board.hazards == (hazard("smoke", "C3", rounds=2),)
