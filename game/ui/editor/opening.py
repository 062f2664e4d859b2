"""Ways into the editor."""

from pathlib import Path

from game.ui import routes
from game.ui.app import App
from game.ui.editor.document import Document, blank_map
from game.ui.editor.recovery import offer_drafts
from game.ui.editor.screen import EditorScreen


def edit_new(app: App) -> None:
    _start(app, Document(blank_map(), app.rules))


def edit_file(app: App, path: Path) -> None:
    """Another tool's map, or a picture, goes through the import first."""
    if isinstance(app.screen, EditorScreen):
        app.screen.filing.open(path)
    elif routes.kind_of(path) == "foreign":
        routes.import_file(app, path)
    else:
        _start(app, Document.opened(path, app.rules))


def recover_map(app: App) -> None:
    offer_drafts(app, lambda folder: app.push(EditorScreen(app, Document.recovered(folder, app.rules))))


def _start(app: App, document: Document) -> None:
    screen = EditorScreen(app, document)
    app.push(screen)
    screen.filing.offer_recovery()
