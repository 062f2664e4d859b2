"""What the table's plates say of an exit and of a win on time."""

import pytest
from msgspec.structs import replace

from game.draw.table import banner
from game.knowledge.side_view import side_view
from game.model.fight import Result
from game.model.scenario import Objective
from tests.builders import board, fight, hexes, token


@pytest.mark.parametrize(
    ("count", "result", "expected"),
    [("all", None, "1 of 3 out"), (2, None, "1 of 2 out"), (2, Result("aliens", "round_limit"), "Won on time")],
)
def test_the_table_counts_those_who_are_out(count, result, expected):
    crew = (token(f"Hand {row}", "crew", f"B{row}") for row in (1, 2, 3))
    state = fight(
        board(), *crew, token("Drone", "aliens", "F3"), objective=Objective("reach", "crew", hexes("A1"), 1, count)
    )
    state = replace(state, tokens=state.tokens[1:], escaped=state.tokens[:1], result=result)
    ((_, plate),) = banner.banners(side_view(state), {})
    assert expected in (plate.parts[0].text, plate.parts[0].caption)
