"""Pins, and the changes of a proposal, drawn on the map."""

from collections.abc import Collection, Sequence

from game.grid.hexes import Hex
from game.lab.balance.edits import ChangeKind, MadeEdit
from game.ui.kit import theme
from game.ui.mapview.marks import Marks

PIN_COLOUR = (255, 130, 220)  # pink, which nothing else on a map is
COLOURS: dict[ChangeKind, theme.Colour] = {
    "added": theme.GOOD,
    "removed": theme.DANGER,
    "moved": theme.ACCENT,
    "altered": theme.WARNING,
}

_MOST_TINTED = 12  # hexes: a tint over a whole room would hide its new light


def paint_pins(marks: Marks, pinned: Collection[Hex]) -> None:
    if pinned:
        marks.fill(pinned, PIN_COLOUR, 70)
        marks.outline(pinned, PIN_COLOUR, 1)


def paint_changes(marks: Marks, changes: Sequence[MadeEdit]) -> None:
    """Under the tokens. Each bears the number that it has in the list."""
    for number, change in enumerate(changes, 1):
        colour = COLOURS[change.kind]
        if len(change.hexes) <= _MOST_TINTED:
            marks.fill(change.hexes, colour, 80)
        marks.outline(change.hexes, colour, 1.4)
        for origin, end in zip(change.origins, change.hexes, strict=False):
            marks.ring(origin, colour, 0.3)
            marks.path((origin, end), colour)
        for cell in change.hexes if change.kind == "removed" else ():
            marks.cross(marks.camera.centre(cell), colour)
        marks.tag_above(change.hexes[len(change.hexes) // 2], str(number), colour, 14)
