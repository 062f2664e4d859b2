"""The base of whatever takes the mouse over a map, in the fight or in the editor."""

from pygame import Rect

from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer


class Tool:
    """One is in hand at a time. A tool for both screens takes a `MapHost`, and a function to give its result to."""

    id = ""
    icon = ""
    key = ""
    drags = False  # whether a left drag is the tool's rather than a pan; in the editor it always is
    hides_log = False  # whether it needs the room of the fight's log for a column of its own
    once = False  # whether it acts once and is put down, so that leaving it is cancelling

    def name(self) -> str:
        """For its button in the editor."""
        return ""

    def hint(self) -> str:
        raise NotImplementedError

    def taken_up(self) -> None:
        """It has become the tool in hand."""

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        """Read the mouse, once in each pass."""
        raise NotImplementedError

    def options(self, ui: Ui, area: Rect) -> None:
        """Cut controls off the top of the area: the editor's side panel, or the free part of the fight's map."""

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        """Over everything on the map."""

    def cancel(self) -> bool:
        """Give up whatever is under way, and stay in hand. False if nothing was."""
        return False
