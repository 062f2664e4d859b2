"""The game master's plan: a whole deck on one page, with its tokens, orders and notes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.draw.belongings import weapon_figures
from game.draw.palette import Colour, mix, side_style
from game.files.exporters.floor import Floor
from game.files.exporters.options import PAPERS, ExportOptions
from game.files.exporters.paper.drawing import Drawing
from game.files.exporters.paper.furniture import draw_legend, fitted, heading, legend_height
from game.files.exporters.paper.pen import GREY, INK, VIOLET, WHITE, Pen, corners_of, wrapped
from game.files.exporters.paper.tiling import Box
from game.grid.hexes import Hex, column_name
from game.model.board import Label
from game.model.token import Token
from game.words import capitalised, named, tr

_SIZES = 3.2, 2.9, 2.6, 2.4, 2.2  # of the text, which shrinks to stay on the page
_LEADING, _COLUMNS = 1.36, 2
_MAP_SHARE, _LEAST_MAP_SHARE = 0.62, 0.4  # of the page: the text shrinks first, then the map


class _Line(NamedTuple):
    text: str
    ink: Colour = INK
    bold: bool = False
    mark: str = ""  # its number or letter on the plan


def draw_plan(pen: Pen, floor: Floor, options: ExportOptions) -> None:
    """Text that is too long even when small goes on to another page."""
    page, drawing = PAPERS[options.paper], Drawing(pen, floor, small=True, backdrop=options.backdrop)
    order = floor.scenario.colour_order
    here = sorted((each for each in floor.scenario.tokens if each.at in floor), key=lambda each: order.index(each.side))
    tokens = {str(number): token for number, token in enumerate(here, 1)}
    secret = (label for label in floor.board.labels if label.secret and label.at in floor)
    notes = {column_name(number).lower(): label for number, label in enumerate(secret)}
    box, form = drawing.box.inset(-0.7), f"plan{floor.deck}"
    with pen.form(form, box):
        drawing.draw()
        _coordinates(drawing)
        _marks(drawing, tokens, notes)
    with pen.page(page):
        room = heading(pen, page, floor.title, tr("export.plan_heading"))
        legend, entries = legend_height(drawing.legend, room.width) + 6, list(_entries(floor, tokens, notes))
        full, left = box.height * room.width / box.width, room.height - legend
        for size in _SIZES:
            lines = list(_wrapped(entries, size, room.width / _COLUMNS - 10))
            text = (len(lines) // _COLUMNS + 2) * size * _LEADING
            if left - text >= min(full, left * _MAP_SHARE):
                break
        height = min(full, max(left - text, left * _LEAST_MAP_SHARE))
        with fitted(pen, box, Box(room.left, room.top - height, room.width, height)):
            pen.canvas.doForm(form)
        draw_legend(pen, drawing.legend, room.left, room.top - height - 2, room.width)
        lines = _flow(pen, lines, size, room._replace(height=room.height - height - legend))
    while lines:
        with pen.page(page):
            lines = _flow(pen, lines, size, heading(pen, page, floor.title, tr("export.plan_heading")))


def _coordinates(drawing: Drawing) -> None:
    hexes, box, pen = drawing.floor.extent, drawing.box, drawing.pen
    for column in sorted({cell.column for cell in hexes}):
        pen.write((drawing.centre(Hex(column, 0))[0], box.top + 0.1), column_name(column), 0.36, GREY, align="centre")
    for row in sorted({cell.row for cell in hexes}):
        pen.write((box.left, drawing.centre(Hex(0, row))[1] - 0.13), str(row + 1), 0.36, GREY, align="right")


def _ink_of(floor: Floor, token: Token) -> Colour:
    return mix(side_style(floor.scenario.colour_order, token.side).colour, INK, 0.35)


def _marks(drawing: Drawing, tokens: dict[str, Token], notes: dict[str, Label]) -> None:
    pen, floor = drawing.pen, drawing.floor
    for token in tokens.values():
        if token.orders and token.area:
            drawing.ring(token.area, VIOLET)
        if token.orders and (route := [drawing.centre(cell) for cell in token.route if cell in floor]):
            pen.lines([[drawing.centre(token.at), *route]], VIOLET, 0.04, (0.15, 0.12))
    for mark, token in tokens.items():
        if not token.aboard:
            (x, y), ink = drawing.centre(token.at), _ink_of(floor, token)
            pen.circle((x, y), 1.2 if token.large else 0.38, ink, 0.07, WHITE if token.hidden else ink)
            pen.write((x, y - 0.15), mark, 0.42, ink if token.hidden else WHITE, bold=True, align="centre", room=0.6)
    for mark, label in notes.items():
        x, y = drawing.centre(label.at)
        pen.shapes([corners_of(Box(x - 0.27, y - 0.27, 0.54, 0.54))], VIOLET, 0.05, WHITE)
        pen.write((x, y - 0.13), mark, 0.42, VIOLET, bold=True, align="centre", room=0.45)


def _entries(floor: Floor, tokens: dict[str, Token], notes: dict[str, Label]) -> Iterator[_Line]:
    for mark, token in tokens.items():
        orders = tr(f"orders.name_{token.orders}") if token.orders else ""
        hidden = tr("export.hidden") if token.hidden else ""
        about = named(token.name), named(token.side), token.at.name, hidden, named(token.group), orders
        yield _Line(" · ".join(filter(None, about)), _ink_of(floor, token), True, mark)
        if token.side == floor.scenario.players:
            continue  # they have their own sheets
        figures = (f"{named(name)}\xa0{getattr(token, name)}" for name in ("habilite", "tir", "combat", "armour"))
        weapons = dict.fromkeys(f"{capitalised(named(each.name))} ({weapon_figures(each)})" for each in token.weapons)
        yield _Line(" · ".join((f"{tr('cast.fv')} {token.force_vitale}", *figures, *weapons)))
    for mark, label in notes.items():
        yield _Line(f"{label.at.name} · {named(label.text)}", VIOLET, False, mark)


def _wrapped(entries: Sequence[_Line], size: float, width: float) -> Iterator[_Line]:
    for entry in entries:
        for number, text in enumerate(wrapped(entry.text, size, width, entry.bold)):
            yield entry._replace(text=text, mark="" if number else entry.mark)


def _flow(pen: Pen, lines: list[_Line], size: float, room: Box) -> list[_Line]:
    """In even columns. Gives back the lines that find no room."""
    most, width = max(0, int(room.height / size / _LEADING)), room.width / _COLUMNS
    rows = min(most, len(lines) // _COLUMNS + 1)
    rows = next((count for count in range(rows, min(most, len(lines) - 1) + 1) if lines[count].mark), rows)
    for number, line in enumerate(lines[: rows * _COLUMNS]):
        column, row = divmod(number, rows)
        x, y = room.left + column * width, room.top - (row + 1) * size * _LEADING
        pen.write((x + 4, y), line.mark, size, line.ink, bold=True, align="right")
        pen.write((x + 6, y), line.text, size, line.ink, bold=line.bold, room=width - 8)
    return lines[rows * _COLUMNS :]
