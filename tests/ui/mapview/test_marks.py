import pytest
from pygame import Surface

from game.draw.camera import Camera
from game.draw.palette import TEXT
from game.ui.mapview.marks import Marks
from tests.builders import H, board, hexes


@pytest.mark.parametrize("route", ["J3:J9", "F6:N6"])
def test_tags_beside_a_route_hide_neither_it_nor_each_other(driver, route):
    marks = Marks(Surface((800, 400)), Camera.fit(board(20, 11).grid, (800, 400)))
    cells = sorted(hexes(route))
    marks.path([cells[0], cells[-1]], TEXT)
    for text in ("By the north door", "Patrol"):
        marks.tag_above(H("J6"), text)
    marks.labels.draw(marks.surface)
    first, second = (placed.box for placed in marks.labels.placed)
    line = marks.camera.centre(cells[0]), marks.camera.centre(cells[-1])
    assert not (first.clipline(line) or second.clipline(line) or first.colliderect(second))
