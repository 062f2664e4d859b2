"""Controls that several of the editor's panels share."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from pygame import Rect

from game.draw.swatches import Swatch, wall_swatch
from game.editing.snapping import Mode
from game.editing.walls import WallStyle
from game.model.board import Light
from game.model.ruleset import Ruleset
from game.ui.kit import Ui, add_icons, circle, theme
from game.words import capitalised, named, tr

T = TypeVar("T")

add_icons(
    {
        "pointer": "M6 3L19 13L13 14L16 20L13.5 21.2L10.6 15.2L6 19Z",
        "room": "M4 5H20V19H14.5 M9.5 19H4V5",
        "wall": "M7 17L17 7" + circle(5, 19, 2.3) + circle(19, 5, 2.3),
        "shade": circle(12, 12, 9) + "M12 3V21 M12 7.5H19.5 M12 12H21 M12 16.5H19.5",
        "lettering": "M5 7.5V4.5H19V7.5 M12 4.5V19.5 M9 19.5H15",
        "eraser": "M14 4L21 11L12 20H7.5L3 15.5Z M8.5 9.7L15.3 16.5 M12 20H21",
        "mirror_across": "M12 3V21 M8.5 7V17H3Z M15.5 7V17H21Z",
        "mirror_down": "M3 12H21 M7 8.5H17V3Z M7 15.5H17V21Z",
        "rotate_right": "M19.5 13A7.5 7.5 0 1 1 12 5.5H16.5 M13.5 2.5L16.5 5.5L13.5 8.5",
        "rotate_left": "M4.5 13A7.5 7.5 0 1 0 12 5.5H7.5 M10.5 2.5L7.5 5.5L10.5 8.5",
        "bucket": "M10 3.5L18.5 12L11 19.5L3.5 12L10.5 5 M4 12H18 M20.5 16.5C22.8 20.5 18.2 20.5 20.5 16.5",
        "scissors": circle(6.5, 17.5, 3) + circle(17.5, 17.5, 3) + "M8.3 15L17.5 3.5 M15.7 15L6.5 3.5",
    }
)


def section(ui: Ui, area: Rect, text: str) -> None:
    ui.cut_top(area, 2, 0)
    ui.heading(ui.cut_top(area, 18, 4), text)


def remark(ui: Ui, area: Rect, text: str) -> None:
    ui.cut_paragraph(area, text, theme.SMALL, theme.MUTED)


def palette(ui: Ui, area: Rect, id: str, value: T, swatches: Sequence[Swatch[T]]) -> T:
    """One row for each choice; the digits choose among the first nine."""
    for number, swatch in enumerate(swatches, 1):
        row = ui.cut_top(area, 34, 1)
        if ui.row(f"{id}.{swatch.id}", row, swatch.value == value).clicked or (number < 10 and ui.key(str(number))):
            value = swatch.value
        row = ui.inset(row, 4, 3)
        square = ui.cut_left(row, 28, 10)
        if ui.shows(square):
            ui.surface.blit(swatch.picture(min(square.size)), square)
        if number < 10:
            ui.keycap(ui.cut_right(row, 22, 2), str(number))
        ui.label(row, swatch.text, may_cut=True)
    ui.cut_top(area, 6, 0)
    return value


def wall_swatches(rules: Ruleset) -> list[Swatch[WallStyle]]:
    return [
        Swatch(kind.name, WallStyle(kind.name), capitalised(named(kind.name)), partial(wall_swatch, rules, kind.name))
        for kind in rules.walls
    ]


def light_options() -> list[tuple[Light, str]]:
    return [(light, capitalised(named(light.word))) for light in reversed(Light)]


def side_options(sides: Sequence[str], chosen: str) -> list[tuple[str, str]]:
    """The sides for a drop-down. The chosen one stays on offer even if its last token is gone."""
    return [(side, named(side)) for side in dict.fromkeys((*sides, chosen)) if side]


def snapping_choice(ui: Ui, area: Rect, mode: Mode) -> Mode:
    section(ui, area, tr("editor.snapping"))
    options: list[tuple[Mode, str]] = [
        ("grid", tr("editor.snap_grid")),
        ("corners", tr("editor.snap_corners")),
        ("free", tr("editor.snap_free")),
    ]
    return ui.segmented("editor.snap", ui.cut_top(area, theme.ROW), mode, options, tip=tr("editor.snap_tip"))
