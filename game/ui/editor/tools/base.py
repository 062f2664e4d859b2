"""What every tool answers to."""

from pygame import Rect

from game.model.scenario import Scenario
from game.ui.editor.bench import Bench
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.words import tr


class Tool:
    """`outcome` is both the live preview and the edit, so what is shown is what one gets."""

    id = ""
    icon = ""
    key = ""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def name(self) -> str:
        return tr(f"editor.tool_{self.id}")

    def hint(self) -> str:
        return tr(f"editor.hint_{self.id}")

    def taken_up(self) -> None:
        """It has become the tool in hand."""

    def fixed_options(self, ui: Ui, area: Rect) -> None:
        """Controls that stay at the top of the side panel while the others scroll."""

    def options(self, ui: Ui, area: Rect) -> None:
        """Cut controls off the top of the side panel."""

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        """The map as it would be if the button were let go now; None if unchanged."""
        return None

    def as_shown(self, scenario: Scenario) -> Scenario:
        """Less whatever would be in this tool's way."""
        return scenario

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.released and (outcome := self.outcome(ui, pointer)) is not None:
            self.bench.commit(outcome)

    def paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        """Over everything on the map."""

    def cancel(self) -> bool:
        """Give up whatever is under way. False if nothing was."""
        return False
