"""What every editor's screen has beside its tools."""

from game.ui.editor.plugin import EditorPlugin
from game.ui.editor.sight import SightOverlay
from game.ui.lab.heat_plugins import EditorHeat

PLUGINS: tuple[type[EditorPlugin], ...] = (EditorHeat, SightOverlay)
