"""What every editor's screen has beside its tools."""

from game.ui.editor.plugin import EditorPlugin
from game.ui.editor.sight import SightOverlay
from game.ui.lab.editor_button import EditorTest
from game.ui.lab.heat_plugins import EditorHeat

PLUGINS: tuple[type[EditorPlugin], ...] = (EditorTest, EditorHeat, SightOverlay)
