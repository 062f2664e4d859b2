"""A deck at true scale: the key to its sheets, then the sheets."""

from game.files.exporters.floor import Floor
from game.files.exporters.options import ExportOptions
from game.files.exporters.paper.drawing import Drawing
from game.files.exporters.paper.furniture import draw_legend, fitted, heading, legend_height, ruler
from game.files.exporters.paper.pen import BLUE, GREY, INK, WHITE, Pen, corners_of, wrapped
from game.files.exporters.paper.tiling import OVERLAP, Box, Place, Tiling
from game.words import tr

_STEPS = "export.step_print", "export.step_cut", "export.step_join"


def draw_deck(pen: Pen, floor: Floor, tiling: Tiling, first: int, options: ExportOptions) -> None:
    """The sheets are numbered from `first`."""
    numbers = {place: number for number, place in enumerate(tiling.places, first)}
    small, whole = (Drawing(pen, floor, small=small, backdrop=options.backdrop) for small in (True, False))
    for name, drawing in ((f"key{first}", small), (f"deck{first}", whole)):
        with pen.form(name, drawing.box.inset(-1)):
            drawing.draw()
    with pen.page(_key_page(tiling)):
        _key(pen, small, f"key{first}", tiling, numbers, options)
    for place in tiling.places:
        with pen.page(tiling.page):
            _sheet(pen, floor, f"deck{first}", tiling, numbers, place)


def _key_page(tiling: Tiling) -> tuple[float, float]:
    """A long ship lies along the page."""
    short, long = sorted(tiling.page)
    return (long, short) if tiling.whole.width > 1.9 * tiling.whole.height else (short, long)


def _key(
    pen: Pen, drawing: Drawing, form: str, tiling: Tiling, numbers: dict[Place, int], options: ExportOptions
) -> None:
    subject = tr("export.key", count=len(numbers), paper=options.paper.capitalize(), hex=round(options.hex_mm, 2))
    room = heading(pen, _key_page(tiling), drawing.floor.title, subject)
    ruler(pen, room.left, room.bottom + 2)
    width = room.width / len(_STEPS)
    for number, step in enumerate(_STEPS):
        x, y = room.left + number * width, room.bottom + 23
        _badge(pen, (x + 2.6, y + 0.2), 2.6, "abc"[number])
        for row, line in enumerate(wrapped(tr(step), 2.9, width - 11)):
            pen.write((x + 7.5, y - row * 3.9), line, 2.9)
    top = room.bottom + 31 + legend_height(drawing.legend, room.width)
    draw_legend(pen, drawing.legend, room.left, top, room.width)
    shares = {number: tiling.share(place) for place, number in numbers.items()}
    picture = Box(room.left, top + 5, room.width, max(40, room.top - top - 5))
    with fitted(pen, tiling.whole, picture) as scale:
        with pen.at((0, 0), tiling.hex_mm):
            pen.canvas.doForm(form)
        pen.shapes(map(corners_of, shares.values()), BLUE, 0.3 / scale)
        for number, box in shares.items():
            radius = min(3.2 / scale, box.width / 5)
            _badge(pen, (box.left + radius * 1.3, box.top - radius * 1.3), radius, str(number))


def _badge(pen: Pen, centre: tuple[float, float], radius: float, text: str) -> None:
    pen.circle(centre, radius, BLUE, radius / 9, WHITE)
    spot = centre[0], centre[1] - radius * 0.38
    pen.write(spot, text, radius * 1.1, BLUE, bold=True, align="centre", room=radius * 1.6)


def _sheet(pen: Pen, floor: Floor, form: str, tiling: Tiling, numbers: dict[Place, int], place: Place) -> None:
    window, share = tiling.window, tiling.share(place)
    cut = window.inset(OVERLAP / 2)
    with pen.inside([corners_of(window)]), pen.at((cut.left - share.left, cut.bottom - share.bottom), tiling.hex_mm):
        pen.canvas.doForm(form)
    for x, y in corners_of(cut):
        # Through the corner and out into the margin: once a sheet is cut, what is left of the cross meets the next.
        out_x, out_y = (
            (-1 if x == cut.left else 1) * (OVERLAP / 2 + 4),
            (-1 if y == cut.bottom else 1) * (OVERLAP / 2 + 2),
        )
        pen.lines([((x - out_x / 3, y), (x + out_x, y)), ((x, y - out_y / 3), (x, y + out_y))], INK, 0.15)
    middle_x, middle_y = window.left + window.width / 2, window.bottom + window.height / 2
    sides = {
        (0, -1): ((middle_x, window.top + 1.5), 0),
        (0, 1): ((middle_x, window.bottom - 3.3), 0),
        (-1, 0): ((window.left - 1.5, middle_y), 90),
        (1, 0): ((window.right + 1.5, middle_y), -90),
    }
    for (across, down), (spot, degrees) in sides.items():
        if neighbour := numbers.get((place[0] + across, place[1] + down)):
            with pen.at(spot, 1, degrees):
                pen.write((0, 0), tr("export.joins", number=neighbour), 2.5, BLUE, align="centre")
    pen.write((cut.left + 2, window.top + 2), floor.title, 3.2, bold=True, room=window.width / 2 - 28)
    pen.write(
        (cut.right - 2, window.top + 2), tr("export.sheet", number=numbers[place]), 4, BLUE, bold=True, align="right"
    )
    ruler(pen, cut.left + 2, window.bottom - 8.5)
    pen.write((cut.right - 2, window.bottom - 9.3), tr("export.actual_size"), 2.5, GREY, align="right", room=56)
