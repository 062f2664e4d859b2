"""The editor's screen."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pygame import Rect

from game.editing.selection import Selection
from game.editing.transform import is_blank
from game.files.pictures import picture_suffix
from game.files.text import read_bytes
from game.model import limits
from game.model.message import HexfireError
from game.model.ruleset import Ruleset
from game.ui import routes
from game.ui.app import App
from game.ui.editor import playtest
from game.ui.editor.actions import delete, edit_items
from game.ui.editor.bars import draw_status, draw_tools, draw_top_bar
from game.ui.editor.bench import Bench
from game.ui.editor.canvas import Canvas
from game.ui.editor.document import Document
from game.ui.editor.filing import Filing
from game.ui.editor.findings import Findings
from game.ui.editor.plugins import PLUGINS
from game.ui.editor.tools.base import Tool
from game.ui.editor.tools.doors import DoorTool
from game.ui.editor.tools.eraser import EraserTool
from game.ui.editor.tools.painting import GoalTool, LightTool, TerrainTool
from game.ui.editor.tools.paste import PasteTool
from game.ui.editor.tools.picture import PictureTool
from game.ui.editor.tools.placing import LabelTool, LampTool, TokenTool
from game.ui.editor.tools.select import SelectTool
from game.ui.editor.tools.walls import RoomTool, WallTool
from game.ui.editor.watchers import DRAFT_BANNER, DraftKeeper, Reloader
from game.ui.kit import Ui, theme
from game.ui.mapview.pane import MapPane
from game.ui.screen import Screen
from game.words import named, tr

TOP_BAR, STATUS, TOOLS, SIDE = 44, 30, 80, 276


class EditorScreen(Screen):
    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self.bench = bench = Bench(app, document)
        self.filing = Filing(bench, self.show)
        self.canvas = Canvas(self)
        self.plugins = [plugin(bench) for plugin in PLUGINS]
        self.select, self._room, self._picture = SelectTool(bench), RoomTool(bench), PictureTool(bench)
        drawing = (WallTool, DoorTool, TerrainTool, LightTool, LampTool, TokenTool, LabelTool, GoalTool)
        self.tools = [self.select, self._room, *(tool(bench) for tool in drawing), self._picture, EraserTool(bench)]
        self._tool: Tool = self.select
        self._paste: PasteTool | None = None
        self._keeper = DraftKeeper(bench)
        self._reloader = Reloader(bench, self.start_afresh)
        self.show(document)

    @property
    def pane(self) -> MapPane:
        return self.bench.pane

    @property
    def tool(self) -> Tool:
        if self.bench.pasting is None:
            self._paste = None
        elif self._paste is None:
            self._tool.cancel()
            self._tool, self._paste = self.select, PasteTool(self.bench, self.bench.pasting)
        return self._paste or self._tool

    def use(self, tool: Tool) -> None:
        if tool is not self.tool:
            self.start_afresh()
            self._tool = tool
            tool.taken_up()

    def start_afresh(self) -> None:
        """Drop whatever was under way or selected: it may mean nothing on the map as it now is."""
        self.canvas.give_up_drag()
        self.tool.cancel()
        self.bench.selection = Selection()

    def show(self, document: Document) -> None:
        if document is not self.bench.document:
            self.bench.document.drop_draft()
        self.start_afresh()
        self.bench.document = document
        self.findings = Findings(self.bench)
        self.pane.fit()
        first = self._picture if document.scenario.board.backdrop else self._room
        self.use(first if is_blank(document.scenario) else self.select)

    def play_test(self) -> None:
        self.start_afresh()
        self.rescue()
        playtest.play_test(self.bench, self.findings)

    def draw(self, ui: Ui) -> None:
        area = ui.rect
        top, bottom = ui.cut_top(area, TOP_BAR, 0), ui.cut_bottom(area, STATUS, 0)
        left, right = ui.cut_left(area, TOOLS, 0), ui.cut_right(area, SIDE, 0)
        for plugin in self.plugins:
            plugin.above_map(ui, area)
        pointer = self.canvas.draw(ui, area)
        self._over_the_map(ui, area)
        draw_tools(self, ui, left)
        self._side_panel(ui, right)
        draw_status(self, ui, bottom, pointer.hex)
        self._read_keys(ui)
        draw_top_bar(self, ui, top)
        if ui.painting:
            self.findings.checker.tick(ui)
            self._keeper.tick(ui)
            self._reloader.tick(ui)

    def _over_the_map(self, ui: Ui, area: Rect) -> None:
        free = ui.inset(area, 10)
        for plugin in self.plugins:
            plugin.panel(ui, free)
        self.pane.buttons(ui)
        if ui.key("n"):
            self.canvas.shows_names = not self.canvas.shows_names

    def _side_panel(self, ui: Ui, rect: Rect) -> None:
        ui.panel(rect, theme.PANEL, None, 0)
        list_width = rect.w - ui.px(25)
        findings = ui.cut_bottom(rect, self.findings.height(ui, list_width, ui.units(rect.h) * 0.32) + 8, 0)
        ui.box(findings, theme.SUNKEN, None, 0)
        ui.rule(Rect(findings.x, findings.y, findings.w, 0))
        self.findings.draw(ui, ui.inset(findings, 6, 4))
        tool, rect = self.tool, ui.inset(rect, 12, 8)
        head = ui.cut_top(rect, 28, 8)
        ui.icon(ui.cut_left(head, 20), tool.icon, theme.ACCENT)
        ui.label(head, tool.name(), theme.HEADING, bold=True)
        tool.fixed_options(ui, rect)
        with ui.scroll(f"options.{tool.id}", rect) as area:
            tool.options(ui, area)

    def _read_keys(self, ui: Ui) -> None:
        if not ui.typing and ui.key("escape") and not any([self.canvas.give_up_drag(), self.tool.cancel()]):
            self.use(self.select)
            self.bench.selection = Selection()
        if ui.key("backspace"):
            delete(self.bench)
        for item in edit_items(self.bench):
            if ui.key(item.key) and item.action is not None:
                if item.why_not:
                    ui.toast(item.why_not, "warning")
                else:
                    self.use(self.select)
                    item.action()

    def title(self) -> str:
        return named(self.bench.scenario.name) + (" *" if self.bench.document.modified else "")

    def ruleset(self) -> Ruleset:
        return self.bench.rules

    def controls(self) -> list[tuple[str, str]]:
        return [
            *((tool.key, tr(f"editor.does_{tool.id}")) for tool in self.tools),
            ("1 – 9", tr("editor.does_digits")),
            ("escape", tr("editor.does_escape")),
            *((item.key, item.text) for item in edit_items(self.bench)),
            ("ctrl+z", tr("editor.undo")),
            ("ctrl+y", tr("editor.redo")),
            ("ctrl+s", tr("editor.save")),
            ("p", tr("editor.properties_title")),
            (playtest.KEY, tr("editor.play_test_tip")),
            *(control for plugin in self.plugins for control in plugin.controls()),
            ("n", tr("editor.does_names")),
            ("space", tr("editor.does_space")),
        ]

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        self.filing.when_safe(leave)

    def closed(self) -> None:
        for plugin in self.plugins:
            plugin.closed()
        document = self.bench.document
        self.app.banner(DRAFT_BANNER, None)
        if document.modified:
            self.rescue()
            document.draft.release()
        else:
            document.drop_draft()

    def rescue(self) -> Path | None:
        with suppress(HexfireError):
            return self.bench.document.write_draft() if self.bench.document.modified else None
        return None

    def dropped(self, path: Path) -> bool:
        kind = routes.kind_of(path)
        if kind == "save":
            return False
        if kind == "foreign" and picture_suffix(read_bytes(path, limits.PICTURE_BYTES)):
            self._picture.lay(path)
            self.use(self._picture)
        else:
            self.filing.open(path)
        return True
