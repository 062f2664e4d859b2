"""Something added to the editor's screen that is not a drawing tool: a button, a panel, an overlay."""

from pygame import Rect

from game.knowledge.view import View
from game.ui.editor.bench import Bench
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer


class EditorPlugin:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        """Cut buttons off the right of the top bar."""

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        """True takes the mouse from the tool, for this pass."""
        return False

    def ground(self, view: View) -> View:
        """What the board is painted from."""
        return view

    def paint(self, marks: Marks) -> None:
        """Over the floor, under the walls and tokens."""

    def paint_on_walls(self, marks: Marks) -> None:
        """Over the walls, under the tokens."""

    def above_map(self, ui: Ui, rect: Rect) -> None:
        """Cut a band off the top, and fill it. The map makes room for it."""

    def panel(self, ui: Ui, rect: Rect) -> None:
        """Cut a floating panel off the map's free area."""

    def controls(self) -> list[tuple[str, str]]:
        return []

    def closed(self) -> None:
        """The editor is gone for good."""
