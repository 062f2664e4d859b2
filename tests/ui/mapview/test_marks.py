import pytest
from pygame import Rect, Surface

from game.draw.camera import Camera
from game.draw.palette import TEXT
from game.ui.mapview.marks import Marks
from tests.builders import H, board, hexes


@pytest.mark.parametrize("route", ["J3:J9", "F6:N6"])
def test_tags_beside_a_route_hide_neither_it_nor_each_other(driver, route):
    marks = Marks(Surface((800, 400)), Camera.fit(board(20, 11).grid, (800, 400)))
    busy = [Rect(marks.camera.centre(cell), (0, 0)).inflate(16, 16) for cell in hexes(route)]
    first, second = (marks.tag_beside(H("J6"), text, TEXT, busy) for text in ("By the north door", "Patrol"))
    assert first.collidelist(busy) == second.collidelist(busy) == -1
    assert not first.colliderect(second)
