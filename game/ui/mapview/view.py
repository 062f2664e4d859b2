"""The map in the middle of a screen: it reads the mouse, then paints the layers in one order for every screen."""

from abc import ABC, abstractmethod
from contextlib import ExitStack

from pygame import Rect

from game.draw.decks import kept_to_deck
from game.draw.markings import label_board
from game.draw.painter import BoardPainter
from game.knowledge.view import View
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.host import MapHost
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer
from game.ui.mapview.tool import Tool


class MapView(ABC):
    """A screen says who gets the mouse, and paints what only it has."""

    def __init__(self, host: MapHost) -> None:
        self.host = host
        self._painter = BoardPainter()

    @property
    @abstractmethod
    def tool(self) -> Tool | None:
        """The one in hand."""

    @abstractmethod
    def left_pans(self, ui: Ui) -> bool:
        """Whether a left drag that starts now moves the map."""

    @abstractmethod
    def point(self, ui: Ui, pointer: Pointer) -> Pointer:
        """Hand the mouse to the plugins and the tool. Returns what the tool was given."""

    @abstractmethod
    def shown(self, ui: Ui, pointer: Pointer) -> View:
        """What this frame is painted from."""

    @abstractmethod
    def paint_floor(self, marks: Marks, view: View) -> None:
        """Over the floor, under the walls."""

    @abstractmethod
    def paint_tokens(self, marks: Marks, view: View) -> None: ...

    def paint_effects(self, marks: Marks, view: View) -> None:  # noqa: B027
        """Over the tokens."""

    def draw(self, ui: Ui, rect: Rect) -> None:
        """Once all that floats over the map is drawn too, call `write_labels`."""
        host = self.host
        host.pointer = host.pane.update(ui, rect, host.grid, self.left_pans(ui))
        pointer = self.point(ui, host.pointer)
        if ui.painting:
            host.plates.begin(ui, host.pane.rect, host.pane.camera)
            with ui.clipped(host.pane.rect):
                self._paint(ui, host.marks(ui), pointer)

    def write_labels(self, ui: Ui) -> None:
        """Last of all, so that they keep from under every plate and panel."""
        if ui.painting:
            self.host.plates.note_boxes(ui)
            self.host.labels.draw(self.host.marks(ui).surface)

    def plugins_menu(self, pointer: Pointer) -> list[MenuItem | None]:
        return [item for plugin in self.host.active_plugins for item in (*plugin.map_menu(pointer), None)]

    def _paint(self, ui: Ui, marks: Marks, pointer: Pointer) -> None:
        host, plugins, view = self.host, self.host.active_plugins, self.shown(ui, pointer)

        def on_the_floor() -> None:
            for plugin in plugins:
                plugin.paint_under(marks)
            self.paint_floor(marks, view)

        ground = view
        for plugin in plugins:
            ground = plugin.ground(ground)
        label_board(marks.labels, ground)
        surface, camera = marks.surface, marks.camera
        with ExitStack() as on_deck:
            with marks.under_tokens():
                names = host.shows_names
                if not self._painter.draw(surface, ground, camera, names=names, hurry=True, under_walls=on_the_floor):
                    ui.animate()
                on_deck.enter_context(kept_to_deck(surface, camera))  # the painter fills the whole surface
                for plugin in plugins:
                    plugin.paint_on_walls(marks)
                self.paint_tokens(marks, view)
            self.paint_effects(marks, view)
            for plugin in plugins:
                plugin.paint_over(ui, marks)
            if self.tool:
                self.tool.paint(ui, marks, pointer)
