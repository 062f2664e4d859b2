"""The editor's tools, and which of them is in hand."""

from game.editing.selection import Selection
from game.ui.editor.bench import Bench
from game.ui.editor.tools.doors import DoorTool
from game.ui.editor.tools.eraser import EraserTool
from game.ui.editor.tools.lifts import LiftTool
from game.ui.editor.tools.painting import GoalTool, HazardTool, LightTool, TerrainTool
from game.ui.editor.tools.paste import PasteTool
from game.ui.editor.tools.picture import PictureTool
from game.ui.editor.tools.placing import LabelTool, LampTool, TokenTool
from game.ui.editor.tools.select import SelectTool
from game.ui.editor.tools.walls import RoomTool, WallTool
from game.ui.mapview.tool import Tool
from game.ui.orders.tool import OrdersTool


class Toolbox:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.select, self.room, wall = SelectTool(bench, self.give_orders), RoomTool(bench), WallTool(bench)
        # Left in hand, the picture tool would shift a straightened picture at the first click.
        self.picture = PictureTool(bench, lambda: self.use(wall))
        self.orders = OrdersTool(bench, bench.commit_tokens)
        drawing = (DoorTool, TerrainTool, HazardTool, LightTool, LampTool, TokenTool, LabelTool, GoalTool)
        self.tools: list[Tool] = [
            self.select,
            self.room,
            wall,
            *(tool(bench) for tool in drawing),
            self.orders,
            self.picture,
            EraserTool(bench),
        ]
        self.lift = LiftTool(bench)
        self._tool: Tool = self.select
        self._paste: PasteTool | None = None
        self.given_up = False  # the button is still down from a drag that was cancelled

    @property
    def in_the_column(self) -> list[Tool]:
        """A map of one deck has the lift tool in the menu, until it is used."""
        board = self.bench.board
        return [*self.tools, self.lift] if board.decks or board.lifts or self._tool is self.lift else self.tools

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
            self.orders.select(self.bench.selected_ids)
            self.start_afresh()
            self._tool = tool
            tool.taken_up()

    def give_orders(self) -> None:
        """To the selected tokens."""
        self.use(self.orders)

    def start_afresh(self) -> None:
        """Drop whatever was under way or selected: it may mean nothing on the map as it now is."""
        self.give_up_drag()
        self.tool.cancel()
        self.bench.selection = Selection()

    def give_up_drag(self) -> bool:
        """Cancel the drag under way. False if there was none."""
        self.given_up = self.bench.pointer.start_point is not None
        return self.given_up
