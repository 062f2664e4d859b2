"""The controls that the rulings share: the rail's buttons, and a bar of options across the top of the map."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pygame import Rect

from game.draw.palette import SECRET
from game.draw.swatches import Swatch
from game.model.limits import Bounds
from game.ui.kit import Ui, add_icons, theme
from game.ui.kit.keys import chord_text

T = TypeVar("T")

# A control's width in design units, and what draws it.
Piece = tuple[float, Callable[[Rect], object]]

_HEIGHT, _PADDING, _GAP, _STEPPER = 42, 8, 8, 96

add_icons(
    {
        "blast": "M12 2.5L14 8.5L20 5L17 11L22 13.5L16 15L17.5 21L12 17L7 21L8 15L2 13L7 10.5L4.5 5L10 8Z",
        "bricks": "M3 5H21V19H3Z M3 12H21 M12 5V12 M7.5 12V19 M16.5 12V19",
        "group": "M4 8V4H8 M16 4H20V8 M20 16V20H16 M8 20H4V16 M11.5 4H12.5 M11.5 20H12.5 M4 11.5V12.5 M20 11.5V12.5",
        "plus_minus": "M7 3.5V11.5 M3 7.5H11 M14 17.5H21 M19 4L5 21",
        "skip": "M5 5L15 12L5 19Z M19 5V19",
    }
)


def rail_button(ui: Ui, rail: Rect, id: str, text: str, icon: str, tip: str, key: str = "", lit: bool = False) -> bool:
    """A button of the rail. Its tooltip tells the key, as the button has no room for it."""
    tip = f"{tip}  ({chord_text(key)})" if key else tip
    clicked = ui.button(id, ui.cut_top(rail, 42, 1), text, icon, style="flat", selected=lit, stacked=True, tip=tip)
    return clicked or bool(key and ui.key(key))


def beside(ui: Ui, rail: Rect) -> tuple[int, int]:
    """Where a menu opens for the rail's last button."""
    return rail.right + ui.px(4), rail.y - ui.px(43)


def draw_bar(ui: Ui, area: Rect, pieces: Sequence[Piece]) -> None:
    """Cut off the top of `area`. Where room is short, the widest piece gives way."""
    widths = [width for width, _ in pieces]
    if (excess := _width(widths) - ui.units(area.w)) > 0:
        widths[widths.index(max(widths))] -= excess
    plate = ui.cut_left(ui.cut_top(area, _HEIGHT, 6), _width(widths))
    ui.panel(plate, theme.BACKGROUND, theme.mix(SECRET, theme.BACKGROUND, 0.35))
    row = ui.inset(plate, _PADDING, 6)
    for width, (_, draw) in zip(widths, pieces, strict=True):
        draw(ui.cut_left(row, width, _GAP))


def _width(widths: Sequence[float]) -> float:
    return sum(widths) + _GAP * (len(widths) - 1) + 2 * _PADDING + 2


def words(ui: Ui, text: str, strong: bool = False) -> Piece:
    colour = SECRET if strong else theme.MUTED
    return ui.units(ui.text_width(text, bold=strong)) + 3, partial(
        ui.label, text=text, colour=colour, bold=strong, may_cut=strong
    )


def button(ui: Ui, id: str, text: str, action: Callable[[], object], icon: str = "", key: str = "") -> Piece:
    return ui.button_width(text, icon, key), lambda rect: ui.button(id, rect, text, icon, key) and action()


def toggle(ui: Ui, id: str, text: str, value: bool, change: Callable[[bool], object]) -> Piece:
    return ui.units(ui.text_width(text)) + 46, lambda rect: change(ui.toggle(id, rect, text, value))


def stepper(ui: Ui, id: str, value: int, bounds: Bounds, change: Callable[[int], object]) -> Piece:
    return _STEPPER, lambda rect: change(ui.stepper(id, rect, value, bounds.least, bounds.most))


def palette(
    ui: Ui, area: Rect, id: str, value: T, swatches: Sequence[Swatch[T]], choose: Callable[[T], object]
) -> None:
    """A bar with a button for each, or a drop-down for a ruleset with more kinds than fit."""

    def draw(swatch: Swatch[T], rect: Rect) -> None:
        if ui.row(f"{id}.{swatch.id}", rect, swatch.value == value).clicked:
            choose(swatch.value)
        face = ui.inset(rect, 3)
        square = ui.cut_left(face, ui.units(face.h), 6)
        if ui.shows(square):
            ui.surface.blit(swatch.picture(min(square.size)), square)
        ui.label(face, swatch.text, 13)

    widths = [ui.units(ui.text_width(swatch.text, 13)) + 42 for swatch in swatches]
    if _width(widths) <= ui.units(area.w):
        draw_bar(ui, area, [(width, partial(draw, swatch)) for width, swatch in zip(widths, swatches, strict=True)])
    else:
        options = [(swatch.value, swatch.text) for swatch in swatches]
        draw_bar(ui, area, [(240, lambda rect: choose(ui.dropdown(id, rect, value, options)))])
