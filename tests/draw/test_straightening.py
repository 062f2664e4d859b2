import math

import pytest
from PIL import Image

from game.draw.hex_count import counted_block
from game.draw.straightening import clockwise, proportions, straight_hexes
from game.grid.hexes import Grid, Hex
from game.model.board import Board
from tests.draw.photographs import CROOKED, SIZE, SLANTED, photograph, worst_miss

BOTH = ("pointy", "flat")


def paper(way, first_line, lines, short):
    """The hexes, then the four corner ones. With `short`, the shifted lines have one hex fewer."""
    length = 19 if way == "pointy" else 12
    rows = [
        [Hex(n, line) if way == "pointy" else Hex(line, n) for n in range(length - (short and line % 2))]
        for line in range(first_line, first_line + lines)
    ]
    return [cell for row in rows for cell in row], [rows[0][0], rows[0][-1], rows[-1][0], rows[-1][-1]]


@pytest.mark.parametrize(("way", "frame"), [("pointy", SLANTED), ("flat", CROOKED)])
@pytest.mark.parametrize(("first_line", "lines", "short"), [(0, 17, 0), (0, 18, 0), (1, 18, 0), (0, 18, 1), (1, 18, 1)])
def test_four_rough_clicks_count_the_hexes_and_put_each_on_its_centre(way, frame, first_line, lines, short):
    cells, corners = paper(way, first_line, lines, short)
    image, exact = photograph(Grid(20, 20, way), cells, corners, frame)
    clicks = clockwise([(round(x) + 0.5, round(y) - 0.5) for x, y in exact])
    block = counted_block(image, clicks, BOTH)
    grid = block.grid()
    assert (grid.columns - 1, grid.rows - 1) == tuple(map(max, zip(*cells, strict=True)))
    assert grid.orientation == way
    assert worst_miss(Board(grid, backdrop=straight_hexes(image, clicks, block, grid, block.first)), cells) < 0.1


def test_blank_paper_and_the_corners_of_a_sheet_give_no_count():
    assert counted_block(Image.new("RGB", SIZE, "white"), SLANTED, BOTH) is None
    image, _ = photograph(Grid(20, 20), *paper("pointy", 0, 18, 0), SLANTED)
    assert counted_block(image, SLANTED, BOTH) is None


@pytest.mark.parametrize("tilt", [0, 20, 40])
def test_a_sheet_photographed_at_a_slant_gets_its_proportions_back(tilt):
    def seen(x, y):
        scale = 0.6 * math.hypot(*SIZE) / (400 - y * math.sin(math.radians(tilt)))
        return SIZE[0] / 2 + x * scale, SIZE[1] / 2 + y * math.cos(math.radians(tilt)) * scale

    a4 = [seen(x * 297 / 2, y * 210 / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    assert proportions(SIZE, a4) == pytest.approx(297 / 210, rel=0.04)
