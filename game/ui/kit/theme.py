"""The interface's colours, and its sizes in design units."""

from game.draw import palette
from game.draw.palette import Colour as Colour
from game.draw.palette import mix as mix

BACKGROUND, PANEL, RAISED, SUNKEN = palette.BACKGROUND, palette.PANEL, palette.PANEL_LIGHT, palette.INK
BORDER = mix(palette.BORDER, PANEL, 0.25)
TEXT, MUTED = palette.TEXT, palette.MUTED
FAINT = mix(MUTED, PANEL, 0.42)
ACCENT, GOOD, WARNING, DANGER = palette.ACCENT, palette.GOOD, palette.WARNING, palette.DANGER
SEVERITY = {"error": DANGER, "warning": WARNING}
SELECTED = mix(ACCENT, PANEL, 0.83)
SELECTION = mix(ACCENT, PANEL, 0.6)

SMALL, BODY, HEADING, TITLE = 12, 14, 17, 24  # sizes of text, in design units
ROW, GAP = 32, 8  # a control's height and the space between two, in design units
