"""A heat map's scale as one row, and its value beside the mouse."""

from pygame import Rect

from game.draw.heat import MARK, heat_colour, heat_ink
from game.grid.hexes import Hex
from game.model.heat import HeatMap
from game.ui.kit import Ui, theme
from game.words import say, tr

LEGEND_HEIGHT = 22


def explanation(heat: HeatMap) -> str:
    return " ".join(say(note) for note in heat.notes)


def draw_legend(ui: Ui, row: Rect, heat: HeatMap, hovered: Hex | None) -> None:
    if heat.marked and heat.marked_label:
        text = say(heat.marked_label)
        key = ui.cut_right(row, ui.units(ui.text_width(text, theme.SMALL)) + 26, 12)
        ui.box(ui.centred(ui.cut_left(key, 16, 6), 16, 16), None, MARK, 3)
        ui.label(key, text, theme.SMALL)
    labels = [say(band.label) for band in heat.bands]
    widths = [ui.text_width(label, theme.SMALL, True) + ui.px(24) for label in labels]
    under_mouse = heat.band_at(hovered) if hovered else None
    for band, label, cell in zip(heat.bands, labels, ui.columns(row, widths, 2), strict=True):
        lit = band is under_mouse
        ui.box(cell.inflate(0, ui.px(6 * lit)), heat_colour(band.shade), theme.TEXT if lit else None, 3)
        ui.label(cell, label, theme.SMALL, heat_ink(band.shade), True, "center")


def draw_reading(ui: Ui, area: Rect, heat: HeatMap, cell: Hex | None) -> None:
    if cell is None or (band := heat.band_at(cell)) is None:
        return
    value = say(band.label)
    if heat.numbered and (number := heat.value_at(cell)) is not None:
        value = tr("number.percent" if band.label.key == "number.percent" else "heat.number", n=number)
    text = tr("labui.reading", hex=cell.name, value=value)
    size = ui.text_width(text, 13, True) + ui.px(18), ui.px(24)
    plate = Rect((ui.mouse[0] + ui.px(14), ui.mouse[1] + ui.px(18)), size).clamp(area)
    ui.box(plate, theme.BACKGROUND, heat_colour(band.shade), 5)
    ui.label(plate, text, 13, bold=True, align="center")
