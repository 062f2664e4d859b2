"""The curve of "How many?" with its table, and the bars of "What matters here?"."""

from pygame import Rect

from game.draw import shapes
from game.lab.advice.figures import percent
from game.lab.questions import telling
from game.lab.questions.how_many import Curve
from game.lab.questions.what_matters import Worth
from game.model.message import Name
from game.ui.kit import Ui, theme
from game.words import capitalised, say, tr

_COLUMNS = [5, 9, 6, 5, 7, 10]  # the relative widths under `telling.HEADINGS`


def draw_curve(ui: Ui, rect: Rect, curve: Curve) -> None:
    _legend(ui, ui.cut_top(rect, 18, 10), curve)
    foot, left, right = ui.cut_bottom(rect, 18, 2), ui.cut_left(rect, 44, 4), ui.cut_right(rect, 84, 6)
    xs = [rect.x + rect.w * place for place in telling.chart_places(curve)]

    def y(share: float) -> int:
        return round(rect.bottom - rect.h * share)

    def beside(column: Rect, height: int) -> Rect:
        return Rect(column.x, height - ui.px(7), column.w, ui.px(14))

    free = rect.top - ui.px(4)  # the top bands are thinner than their names
    for band in telling.chart_bands(curve):
        top, bottom = y(band.wins.most), y(band.wins.least)
        ui.box(Rect(rect.x, top, rect.w, max(1, bottom - top - 1)), theme.mix(band.colour, theme.PANEL, 0.86), None, 0)
        middle = free if band.wins.most == 1 else max(free, (top + bottom) // 2)
        ui.write(beside(right, middle), capitalised(say(band.label)), 11, band.colour, False)
        free = middle + ui.px(13)
    for tick in (0, 0.25, 0.5, 0.75, 1):
        ui.write(beside(left, y(tick)), say(percent(tick)), 11, theme.MUTED, False, "right")
    for x, point in zip(xs, curve.points, strict=True):
        drawn, place = point is curve.drawn, Rect(round(x) - ui.px(20), foot.y, ui.px(40), foot.h)
        ui.write(place, str(point.number), 12, theme.TEXT if drawn else theme.MUTED, drawn, "center")
        if drawn and ui.painting:
            shapes.line(ui.surface, theme.MUTED, (x, rect.top), (x, rect.bottom), 1, ui.px(4))
    for line in telling.chart_lines(curve) if ui.painting else ():
        spots = [(x, y(share.value)) for x, share in zip(xs, line.shares, strict=True)]
        shapes.polyline(ui.surface, line.colour, spots, ui.scale * (2.5 if line.main else 1.3))
        for (x, height), share in zip(spots, line.shares, strict=True):
            shapes.line(ui.surface, line.colour, (x, y(share.low)), (x, y(share.high)), ui.scale * (1 + line.main / 2))
            shapes.disc(ui.surface, line.colour, (x, height), ui.scale * (4 if line.main else 2.5))


def _legend(ui: Ui, row: Rect, curve: Curve) -> None:
    for line in reversed(telling.chart_lines(curve)):
        ui.box(ui.centred(ui.cut_left(row, 16, 5), 16, 4), line.colour, None, 2)
        text = say(line.label)
        ui.label(ui.cut_left(row, ui.units(ui.text_width(text, 12)) + 2, 16), text, 12)
    ui.label(row, tr("questions.axis", enemy=Name(curve.enemy.name)), 12, theme.MUTED, align="right", may_cut=True)


def cut_table(ui: Ui, area: Rect, curve: Curve) -> None:
    rows = [(telling.HEADINGS, theme.MUTED, False)]
    rows += [(telling.row_of(curve, point), theme.TEXT, point is curve.drawn) for point in curve.points]
    for cells, colour, drawn in rows:
        row = ui.cut_top(area, 19, 0)
        if drawn:
            ui.box(row, theme.RAISED, None, 3)
        for cell, place in zip(cells, ui.columns(ui.inset(row, 8, 0), _COLUMNS), strict=True):
            ui.label(place, capitalised(say(cell)), 12, colour, drawn, may_cut=True)


def draw_worth(ui: Ui, track: Rect, worth: Worth, scale: float) -> None:
    """A bar from the middle: to the right if it helps the players, and to the left if it costs them."""

    def span(a: float, b: float, height: int) -> Rect:
        left, right = sorted(round(track.centerx + track.w / 2 * each / scale) for each in (a, b))
        return Rect(left, track.centery - height // 2, max(1, right - left), height)

    ui.box(span(-scale, scale, ui.px(12)), theme.SUNKEN, None, 2)
    ui.box(span(0, worth.change, ui.px(12)), theme.mix(telling.worth_colour(worth), theme.PANEL, 0.25), None, 0)
    ui.box(span(0, 0, ui.px(18)), theme.MUTED, None, 0)
    ui.box(span(worth.low, worth.high, max(1, ui.px(1.5))), theme.TEXT, None, 0)
