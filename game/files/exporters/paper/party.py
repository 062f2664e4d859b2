"""The party's sheets, to cut out and write on."""

import math
from collections.abc import Sequence

from game.draw.belongings import scores_of, sections_of
from game.files.exporters.paper.furniture import MARGIN
from game.files.exporters.paper.pen import BLUE, FAINT, GREY, INK, Pen, corners_of, wrapped
from game.files.exporters.paper.tiling import Box, Spot
from game.model.ruleset import Ruleset
from game.model.token import Token
from game.words import named, tr

_TEXT, _LINE, _BOX = 3.0, 4.4, 5.0
_MOST_BOXES = 56


def draw_party(pen: Pen, party: Sequence[Token], rules: Ruleset, page: Spot) -> None:
    """Four to a page."""
    room = Box(0, 0, *page).inset(MARGIN - 4)
    width, height = room.width / 2, room.height / 2
    for first in range(0, len(party), 4):
        with pen.page(page):
            for place, token in enumerate(party[first : first + 4]):
                box = Box(room.left + place % 2 * width, room.top - (place // 2 + 1) * height, width, height)
                pen.shapes([corners_of(box.inset(2))], FAINT, 0.2, None, (1.2, 1.2))
                _sheet(pen, token, rules, box.inset(7))


def _sheet(pen: Pen, token: Token, rules: Ruleset, box: Box) -> None:
    pen.write((box.left, box.top - 5), named(token.name), 6, bold=True, room=box.width)
    scores = scores_of(token, rules)
    width = (box.width + 1.5) / len(scores)
    for place, (name, value) in enumerate(scores):
        tile = Box(box.left + place * width, box.top - 24, width - 1.5, 15)
        middle = tile.left + tile.width / 2
        pen.shapes([corners_of(tile)], GREY, 0.25)
        pen.write((middle, tile.bottom + 6.5), value, 6.5, bold=True, align="centre", room=tile.width - 2)
        pen.write((middle, tile.bottom + 2), name, 2.5, GREY, align="centre", room=tile.width - 1.5)
    y = _vitality(pen, token, box, box.top - 31) - 3
    lines = [
        (text, text is title)
        for title, entries in sections_of(token)
        for text in (title, *(line for entry in entries for line in _entry_lines(entry, box.width)))
    ]
    shrink = min(1, (y - box.bottom) / (_LINE * sum(1 + is_title / 2 for _, is_title in lines) or 1))
    for text, is_title in lines:
        y -= _LINE * shrink * (1 + is_title / 2)
        if is_title:
            pen.write((box.left, y), text.upper(), 2.6 * shrink, BLUE, bold=True)
        else:
            pen.write((box.left, y), text, _TEXT * shrink, room=box.width)
    for row in range(int((y - box.bottom - 2) // 7)):
        pen.lines([((box.left, box.bottom + row * 7), (box.right, box.bottom + row * 7))], FAINT, 0.12)


def _entry_lines(entry: str, width: float) -> list[str]:
    """One that is too long gives its name, then its figures indented."""
    if len(lines := wrapped(entry, _TEXT, width)) == 1:
        return lines
    name, _, figures = entry.partition(" · ")
    return [name, *(f"    {line}" for line in wrapped(figures, _TEXT, width - 4))]


def _vitality(pen: Pen, token: Token, box: Box, y: float) -> float:
    """A box for each point, with those already lost struck out. Gives the height at which they end."""
    full = max(token.full_force_vitale, token.force_vitale)
    pen.write((box.left, y), named("force_vitale").upper(), 2.6, BLUE, bold=True)
    pen.write((box.right, y), tr("seats.vitality", left=token.force_vitale, full=full), _TEXT, bold=True, align="right")
    count, across = full if full <= _MOST_BOXES else 0, int((box.width + 0.8) // (_BOX + 0.8))
    for point in range(count):
        row, column = divmod(point, across)
        square = corners_of(Box(box.left + column * (_BOX + 0.8), y - 1.4 - (row + 1) * (_BOX + 0.8), _BOX, _BOX))
        pen.shapes([square], GREY, 0.25)
        pen.write((square[0][0] + _BOX / 2, square[0][1] + 1.7), str(point + 1), 2.2, FAINT, align="centre")
        if point >= token.force_vitale:
            pen.lines([square[::2], square[1::2]], INK, 0.25)
    return y - math.ceil(count / across) * (_BOX + 0.8)
