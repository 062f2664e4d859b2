"""The way to the balancing screen, and from a proposal back to the editor."""

from functools import partial

from game.model.scenario import Scenario
from game.ui.editor.bench import EditorPlugins
from game.ui.editor.document import Document
from game.ui.editor.screen import EditorScreen
from game.ui.lab.balance.run import BalanceRun, MapToBalance, Request
from game.ui.lab.balance.screen import BalanceScreen
from game.ui.shell.base import Shell
from game.words import tr


class Balancing:
    """Keeps the last findings, so that after an undo another proposal can be tried without a new search."""

    def __init__(self, app: Shell, plugins: EditorPlugins) -> None:
        self._app, self._plugins = app, plugins
        self._last: BalanceScreen | None = None

    def open(self, subject: MapToBalance) -> None:
        run = self._last.run if self._last else None
        if run is None or run.subject != subject or not (run.findings.complete or run.findings.proposals):
            run = BalanceRun(self._app, subject, Request(subject.trial.scenario.difficulty))
        self._last = BalanceScreen(self._app, run, partial(self._apply, subject))
        self._app.push(self._last)

    def _apply(self, subject: MapToBalance, edited: Scenario) -> None:
        """In the editor that lies under this screen, or else in one that opens on the map's file."""
        app = self._app
        editor = next((screen for screen in app.screens if isinstance(screen, EditorScreen)), None)
        while app.screen is not (editor or app.screens[0]):
            app.pop()
        if editor is None:
            editor = EditorScreen(
                app, Document(subject.trial.scenario, subject.trial.rules, subject.path), self._plugins
            )
            app.push(editor)
        editor.toolbox.start_afresh()
        editor.bench.commit(edited)
        app.toast(tr("balance.applied"), "good")
