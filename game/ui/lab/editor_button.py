"""The editor's button that tests the map as it stands, saved or not."""

from pygame import Rect

from game.lab.advice.figures import percent
from game.lab.party import Party
from game.ui.editor.bench import Bench
from game.ui.kit import Ui
from game.ui.lab.run import Version
from game.ui.lab.screen import KEY, LabScreen
from game.ui.lab.tester import LastTests, Tester
from game.ui.mapview.plugin import Plugin
from game.words import say, tr

_GLANCE = 0.5  # seconds: each frame redraws the whole editor


class EditorTest(Plugin):
    def __init__(self, bench: Bench, last_tests: LastTests) -> None:
        self.bench, self._last_tests = bench, last_tests
        self.tester: Tester | None = None
        self._document = bench.document
        self._unseen = False  # a test ended while the user was drawing

    @property
    def party(self) -> Party:
        """The user's own, if the map was last tested with it."""
        return self.tester.setup.party if self.tester else ()

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        if self._document is not self.bench.document:
            self.closed()
            self.tester, self._document, self._unseen = None, self.bench.document, False
        active = self.tester and self.tester.active
        texts = tr("labui.test"), tr("labui.see_results")
        text = texts[self._unseen]
        if active:
            text = say(percent(round(active.share, 2))) if active.planning is None else tr("plans.short")
        place = ui.cut_right(rect, max(ui.button_width(each, "chart", KEY) for each in texts), 6)
        if ui.button("editor.test", place, text, "chart", KEY, selected=self._unseen, tip=tr("labui.test_tip")):
            self._open()
        if active:
            ui.progress(ui.cut_bottom(ui.inset(place, 3, 1), 3), active.share)
            ui.animate(_GLANCE)

    def _version(self) -> Version:
        document = self.bench.document
        label = tr("labui.unsaved") if document.modified or not document.path else document.path.name
        return Version(document.scenario, document.rules, document.path, label)

    def _open(self) -> None:
        app, version = self.bench.app, self._version()
        if self.tester is None:
            self.tester = Tester(app, self._last_tests, self._version, self._ended)
        elif not (self.tester.active or self._unseen) and self.tester.run.version != version:
            self.tester.start()
        self._unseen = False
        app.push(LabScreen(app, self.tester, over_editor=True, outdated=self.tester.run.version != version))

    def _ended(self) -> None:
        app = self.bench.app
        if not any(isinstance(screen, LabScreen) for screen in app.screens):
            self._unseen = True
            app.toast(tr("labui.ended"), "good")

    def controls(self) -> list[tuple[str, str]]:
        return [(KEY, tr("labui.test_tip"))]

    def closed(self) -> None:
        if self.tester:
            self.tester.close()
