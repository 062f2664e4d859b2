"""Ways into the editor."""

from pathlib import Path

from game.ui.editor.bench import EditorPlugins
from game.ui.editor.document import Document, blank_map
from game.ui.editor.recovery import offer_drafts
from game.ui.editor.screen import EditorScreen
from game.ui.shell.base import Shell
from game.ui.shell.opening import open_map
from game.ui.shell.sources import kind_of


def edit_new(app: Shell, plugins: EditorPlugins) -> None:
    _start(app, Document(blank_map(), app.rules), plugins)


def edit_file(app: Shell, path: Path, plugins: EditorPlugins) -> None:
    """Another tool's map, or a picture, goes through the import first."""
    if isinstance(app.screen, EditorScreen):
        app.screen.filing.open(path)
    elif kind_of(path) == "foreign":
        app.routes.import_file(path)
    else:
        open_map(app, path, app.rules, lambda read: _start(app, Document.opened(path, app.rules, read), plugins))


def recover_map(app: Shell, plugins: EditorPlugins) -> None:
    offer_drafts(app, lambda folder: app.push(EditorScreen(app, Document.recovered(folder, app.rules), plugins)))


def _start(app: Shell, document: Document, plugins: EditorPlugins) -> None:
    screen = EditorScreen(app, document, plugins)
    app.push(screen)
    screen.filing.offer_recovery()
