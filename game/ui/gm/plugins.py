"""The plugins of every fight's screen. The first one is the first to be offered the pointer."""

from game.ui.gm.plugin import Plugin
from game.ui.table.controls import TableControls

PLUGINS: tuple[type[Plugin], ...] = (TableControls,)
