"""What a tool or a plugin can count on in any screen that shows a map."""

from abc import ABC, abstractmethod
from typing import TypeVar

from game.draw.labels import Labels
from game.grid.hexes import Grid, Hex
from game.model.fight import Fight
from game.ui.kit import Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import MapPane, Pointer
from game.ui.mapview.plates import Plates
from game.ui.mapview.plugin import Plugin
from game.ui.shell.base import Shell

P = TypeVar("P", bound=Plugin)


class MapHost(ABC):
    """The fight's is a `Desk`, the editor's a `Bench`. Whatever needs no more than this works in both."""

    def __init__(self, app: Shell) -> None:
        self.app = app
        self.pane = MapPane(one_deck=True)
        self.pointer = Pointer()  # as of this pass
        self.plugins: list[Plugin] = []
        self.shows_names = False  # of the hexes
        self.plates = Plates(self.pane.camera)

    @property
    @abstractmethod
    def grid(self) -> Grid: ...

    @property
    @abstractmethod
    def fight(self) -> Fight:
        """The whole truth. In the editor, the map as a fight that has not begun."""

    @property
    def labels(self) -> Labels:
        return self.plates.labels

    @property
    def hovered(self) -> Hex | None:
        return self.pointer.hex

    @property
    def active_plugins(self) -> list[Plugin]:
        return self.plugins

    def plugin(self, kind: type[P]) -> P:
        return next(plugin for plugin in self.plugins if isinstance(plugin, kind))

    def marks(self, ui: Ui) -> Marks:
        surface = ui.surface.subsurface(self.pane.rect.clip(ui.surface.get_rect()))
        return Marks(surface, self.pane.camera, ui.scale, self.labels)
