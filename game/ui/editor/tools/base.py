"""The base of the tools that edit the map."""

from pygame import Rect

from game.model.scenario import Scenario
from game.ui.editor.bench import Bench
from game.ui.kit import Ui
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool
from game.words import tr


class EditorTool(Tool):
    """A tool that edits the map. `outcome` is both the live preview and the edit, so the two cannot differ."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def name(self) -> str:
        return tr(f"editor.tool_{self.id}")

    def hint(self) -> str:
        return tr(f"editor.hint_{self.id}")

    def fixed_options(self, ui: Ui, area: Rect) -> None:
        """Controls that stay at the top of the side panel while the others scroll."""

    def outcome(self, ui: Ui, pointer: Pointer) -> Scenario | None:
        """The map as it would be if the button were let go now; None if unchanged."""
        return None

    def as_shown(self, scenario: Scenario) -> Scenario:
        """The map to paint, without whatever would be in this tool's way."""
        return scenario

    def follow(self, ui: Ui, pointer: Pointer) -> None:
        if pointer.released and (outcome := self.outcome(ui, pointer)) is not None:
            self.bench.commit(outcome)
