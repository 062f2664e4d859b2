"""What the pages share: a heading, a legend, a ruler, and a drawing fitted into a box."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from game.files.exporters.paper.drawing import Legend
from game.files.exporters.paper.pen import BLUE, FAINT, GREY, INK, Pen
from game.files.exporters.paper.tiling import Box, Spot
from game.words import tr

MARGIN = 14.0
_LEGEND_ROW, _LEGEND_COLUMN = 7.6, 36.0


def heading(pen: Pen, page: Spot, title: str, subject: str) -> Box:
    """Gives the room that is left under it."""
    room = Box(0, 0, *page).inset(MARGIN)
    pen.write((room.left, room.top - 3), subject.upper(), 3, BLUE, bold=True, room=room.width)
    pen.write((room.left, room.top - 11), title, 7, bold=True, room=room.width)
    pen.lines([((room.left, room.top - 15), (room.right, room.top - 15))], FAINT, 0.25)
    return room._replace(height=room.height - 20)


def legend_height(legend: Legend, width: float) -> float:
    return math.ceil(len(legend) / (width // _LEGEND_COLUMN)) * _LEGEND_ROW


def draw_legend(pen: Pen, legend: Legend, left: float, top: float, width: float) -> None:
    columns = int(width // _LEGEND_COLUMN)
    for number, (name, sample) in enumerate(legend.items()):
        row, column = divmod(number, columns)
        x, y = left + column * width / columns, top - (row + 0.5) * _LEGEND_ROW
        with pen.at((x + 3.5, y), 6.2):
            sample()
        pen.write((x + 9, y - 1), name, 2.9, room=width / columns - 10)


def ruler(pen: Pen, left: float, bottom: float) -> None:
    """Ten centimetres above the line, four inches below."""
    metric = (
        ((left + n, bottom), (left + n, bottom + (2.4, 1.6, 0.9)[bool(n % 10) + bool(n % 5)])) for n in range(101)
    )
    inches = (((left + n * 12.7, bottom), (left + n * 12.7, bottom - (2, 1)[n % 2])) for n in range(9))
    pen.lines([((left, bottom), (left + 101.6, bottom)), *metric, *inches], INK, 0.12)
    # The two scales end 1.6 mm apart: the figures say which tick is meant.
    for centimetres in range(0, 11, 5):
        pen.write((left + 10 * centimetres, bottom + 2.8), str(centimetres), 2, GREY, align="centre")
    pen.write((left + 102, bottom + 2.8), "cm", 2, GREY)
    pen.write((left + 103, bottom - 2.2), tr("export.four_inches"), 2.3, GREY)


@contextmanager
def fitted(pen: Pen, content: Box, room: Box) -> Iterator[float]:
    """Within this, `content` lies in the middle of `room`, at the scale that is given."""
    scale = min(room.width / content.width, room.height / content.height)
    x = room.left + (room.width - content.width * scale) / 2 - content.left * scale
    y = room.bottom + (room.height - content.height * scale) / 2 - content.bottom * scale
    with pen.at((x, y), scale):
        yield scale
