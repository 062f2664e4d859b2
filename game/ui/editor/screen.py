"""The editor's screen."""

import sys
from collections.abc import Callable
from pathlib import Path

from pygame import Rect

from game.editing.selection import Selection
from game.editing.transform import is_blank
from game.files.converting import is_picture
from game.files.text import read_bytes
from game.model import limits
from game.model.message import HexfireError
from game.model.ruleset import Ruleset
from game.ui.dialogs.handouts import HANDOUTS_KEY
from game.ui.editor import playtest
from game.ui.editor.actions import delete, edit_items
from game.ui.editor.bars import draw_status, draw_tools, draw_top_bar
from game.ui.editor.bench import Bench, EditorPlugins
from game.ui.editor.canvas import Canvas
from game.ui.editor.document import Document
from game.ui.editor.exporting import EXPORT_KEY
from game.ui.editor.filing import Filing
from game.ui.editor.findings import Findings
from game.ui.editor.toolbox import Toolbox
from game.ui.editor.tools.base import EditorTool
from game.ui.editor.watchers import DRAFT_BANNER, DraftKeeper, Reloader
from game.ui.kit import Ui, theme
from game.ui.mapview.pane import MapPane
from game.ui.shell.base import Shell
from game.ui.shell.routes import PLAY_TEST_KEY
from game.ui.shell.screen import Screen
from game.ui.shell.sources import kind_of
from game.words import named, say, tr

TOP_BAR, STATUS, TOOLS, SIDE = 44, 30, 80, 276


class EditorScreen(Screen):
    manual_page = "editor"

    def __init__(self, app: Shell, document: Document, plugins: EditorPlugins) -> None:
        self.app = app
        self.bench = bench = Bench(app, document)
        self.filing = Filing(bench, self.show)
        self.toolbox = Toolbox(bench)
        self.canvas = Canvas(bench, self.toolbox)
        bench.plugins = [make(bench) for make in plugins]
        self._keeper = DraftKeeper(bench)
        self._reloader = Reloader(bench, self.toolbox.start_afresh)
        self.show(document)

    @property
    def pane(self) -> MapPane:
        return self.bench.pane

    @property
    def findings(self) -> Findings:
        return self.canvas.findings

    def show(self, document: Document) -> None:
        if document is not self.bench.document:
            self.bench.document.drop_draft()
        self.toolbox.start_afresh()
        self.bench.document = document
        self.canvas.findings = Findings(self.bench)
        self.pane.fit()
        first = self.toolbox.picture if document.scenario.board.backdrop else self.toolbox.room
        self.toolbox.use(first if is_blank(document.scenario) else self.toolbox.select)

    def play_test(self) -> None:
        self.toolbox.start_afresh()
        self.rescue()
        playtest.play_test(self.bench, self.findings)

    def draw(self, ui: Ui) -> None:
        area = ui.rect
        top, bottom = ui.cut_top(area, TOP_BAR, 0), ui.cut_bottom(area, STATUS, 0)
        left, right = ui.cut_left(area, TOOLS, 0), ui.cut_right(area, SIDE, 0)
        for plugin in self.bench.plugins:
            plugin.beside_map(ui, area)
        for plugin in self.bench.plugins:
            plugin.above_map(ui, area)
        self.canvas.draw(ui, area)
        self._over_the_map(ui, area)
        self.canvas.write_labels(ui)
        draw_tools(self.toolbox, ui, left)
        self._side_panel(ui, right)
        draw_status(self.toolbox, ui, bottom)
        self._read_keys(ui)
        draw_top_bar(self.toolbox, self.filing, self.play_test, ui, top)
        if ui.painting:
            self.findings.checker.tick(ui)
            self._keeper.tick(ui)
            self._reloader.tick(ui)

    def _over_the_map(self, ui: Ui, area: Rect) -> None:
        free = ui.inset(area, 10)
        for plugin in self.bench.plugins:
            plugin.panel(ui, free)
        self.pane.buttons(ui)
        if ui.key("n"):
            self.bench.shows_names = not self.bench.shows_names

    def _side_panel(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect, theme.PANEL, None, 0)
        list_width = rect.w - ui.px(25)
        findings = ui.cut_bottom(rect, self.findings.height(ui, list_width, ui.units(rect.h) * 0.32) + 8, 0)
        ui.box(findings, theme.SUNKEN, None, 0)
        ui.rule(Rect(findings.x, findings.y, findings.w, 0))
        self.findings.draw(ui, ui.inset(findings, 6, 4))
        tool, rect = self.toolbox.tool, ui.inset(rect, 12, 8)
        head = ui.cut_top(rect, 28, 8)
        ui.icon(ui.cut_left(head, 20), tool.icon, theme.ACCENT)
        ui.label(head, tool.name(), theme.HEADING, bold=True)
        if isinstance(tool, EditorTool):
            tool.fixed_options(ui, rect)
        with ui.scroll(f"options.{tool.id}", rect) as area:
            tool.options(ui, area)

    def _read_keys(self, ui: Ui) -> None:
        if not ui.typing and ui.key("escape") and not any([self.toolbox.give_up_drag(), self.toolbox.tool.cancel()]):
            self.toolbox.use(self.toolbox.select)
            self.bench.selection = Selection()
        if ui.key("backspace"):
            delete(self.bench)
        for item in edit_items(self.bench):
            if ui.key(item.key) and item.action is not None:
                if item.why_not:
                    ui.toast(item.why_not, "warning")
                else:
                    self.toolbox.use(self.toolbox.select)
                    item.action()

    def title(self) -> str:
        return named(self.bench.scenario.name) + (" *" if self.bench.document.modified else "")

    def ruleset(self) -> Ruleset:
        return self.bench.rules

    def controls(self) -> list[tuple[str, str]]:
        return [
            *((tool.key, tr(f"editor.does_{tool.id}")) for tool in self.toolbox.tools),
            ("1 – 9", tr("editor.does_digits")),
            ("escape", tr("editor.does_escape")),
            *((item.key, item.text) for item in edit_items(self.bench)),
            ("ctrl+z", tr("editor.undo")),
            ("ctrl+y", tr("editor.redo")),
            ("ctrl+s", tr("editor.save")),
            (EXPORT_KEY, tr("export.title")),
            ("p", tr("editor.properties_title")),
            (HANDOUTS_KEY, tr("handouts.help_prepare")),
            (PLAY_TEST_KEY, tr("editor.play_test_tip")),
            *(control for plugin in self.bench.plugins for control in plugin.controls()),
            ("n", tr("editor.does_names")),
            ("space", tr("editor.does_space")),
        ]

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        self.filing.when_safe(leave)

    def closed(self) -> None:
        for plugin in self.bench.plugins:
            plugin.closed()
        document = self.bench.document
        self.app.banner(DRAFT_BANNER, None)
        if document.modified:
            try:
                self.rescue()
            except HexfireError as error:  # after Ctrl+C in the terminal, there is no window left to say so in
                print(f"hexfire: {tr('app.not_rescued', cause=say(error.message))}", file=sys.stderr)
            document.draft.release()
        else:
            document.drop_draft()

    def rescue(self) -> Path | None:
        return self.bench.document.write_draft() if self.bench.document.modified else None

    def dropped(self, path: Path) -> bool:
        kind = kind_of(path)
        if kind == "save":
            return False
        if kind == "foreign" and is_picture(read_bytes(path, limits.PICTURE_BYTES), path.name):
            self.toolbox.picture.lay(path)
            self.toolbox.use(self.toolbox.picture)
        else:
            self.filing.open(path)
        return True
