"""What every editor's screen has beside its tools."""

from game.ui.editor.plugin import EditorPlugin
from game.ui.editor.sight import SightOverlay

PLUGINS: tuple[type[EditorPlugin], ...] = (SightOverlay,)
