"""In the editor: the button that balances the map as it stands, and the pins that it must keep off."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.draw.placing import FACT
from game.editing.pins import hexes_to_pin
from game.grid.hexes import Hex
from game.lab.battles.trial import Trial
from game.ui.editor.bench import Bench
from game.ui.kit import MenuItem, Ui
from game.ui.lab.balance.drawing import PIN_COLOUR, paint_pins
from game.ui.lab.editor_button import EditorTest
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.plugin import Plugin
from game.words import tr

KEY, PIN_KEY = "f7", "shift+p"


class EditorBalance(Plugin):
    def __init__(self, bench: Bench) -> None:
        self.bench = bench

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        text, document = tr("balance.button"), self.bench.document
        place = ui.cut_right(rect, ui.button_width(text, "scales"), 6)
        if ui.button("editor.balance", place, text, "scales", tip=tr("balance.button_tip")) or ui.key(KEY):
            party = self.bench.plugin(EditorTest).party
            self.bench.app.routes.balance_map(Trial(document.scenario, document.rules), document.path, party)

    def panel(self, ui: Ui, rect: Rect) -> None:
        if ui.key(PIN_KEY):
            self._toggle(self._meant(self.bench.pointer))

    def map_menu(self, pointer: Pointer) -> list[MenuItem | None]:
        cells, pinned = self._meant(pointer), self.bench.scenario.pinned
        text = tr("balance.unpin" if cells <= pinned else "balance.pin")
        items: list[MenuItem | None] = []
        if cells:
            items.append(MenuItem("edit.pin", text, partial(self._toggle, cells), "pin", PIN_KEY))
        if pinned - cells:
            items.append(MenuItem("edit.unpin_all", tr("balance.unpin_all"), partial(self._toggle, pinned)))
        return items

    def _meant(self, pointer: Pointer) -> frozenset[Hex]:
        """The selection or, without one, the hex under the mouse."""
        selected = hexes_to_pin(self.bench.scenario, self.bench.selection)
        return selected or frozenset([pointer.hex] if pointer.hex else [])

    def _toggle(self, cells: frozenset[Hex]) -> None:
        scenario = self.bench.scenario
        if cells:
            pinned = scenario.pinned
            self.bench.commit(replace(scenario, pinned=pinned - cells if cells <= pinned else pinned | cells))

    def paint_under(self, marks: Marks) -> None:
        paint_pins(marks, self.bench.scenario.pinned)

    def paint_over(self, ui: Ui, marks: Marks) -> None:
        if (cell := self.bench.hovered) and cell in self.bench.scenario.pinned:
            marks.tag_below(cell, tr("balance.pinned"), PIN_COLOUR, FACT)

    def controls(self) -> list[tuple[str, str]]:
        return [(KEY, tr("balance.button_tip")), (PIN_KEY, tr("balance.pin"))]
