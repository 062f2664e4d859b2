"""The plates that float over a screen's map. They step aside for the action, and the labels step aside for them."""

from pygame import Rect

from game.draw.camera import Camera
from game.draw.labels import Labels
from game.ui.kit import Ui

_UNDER_THE_ZOOM = 44  # from the top of the map to below its buttons


class Plates:
    def __init__(self, camera: Camera) -> None:
        self.labels = Labels(camera)  # of the frame being painted, or else of the last
        self._pane = Rect(0, 0, 0, 0)
        self._noted = 0  # how many of the painting's boxes the labels know of
        self._chosen: dict[str, int] = {}

    def begin(self, ui: Ui, pane: Rect, camera: Camera) -> None:
        self.labels, self._pane, self._noted = Labels(camera), pane, len(ui.boxes)

    def note_boxes(self, ui: Ui) -> None:
        """Tell the labels of whatever has been drawn over the map since."""
        if ui.painting:
            for box in ui.boxes[self._noted :]:
                if box.colliderect(self._pane):
                    self.labels.keep_clear(self._local(box))
            self._noted = len(ui.boxes)

    def clearest(self, ui: Ui, places: list[Rect], passing: bool = True) -> int:
        self.note_boxes(ui)
        return self.labels.clearest([self._local(place) for place in places], passing)

    def place(self, ui: Ui, key: str, home: Rect, area: Rect, passing: bool = True) -> Rect:
        """`home`, unless it hides something: then a corner, or the opposite edge. It stays put during a drag.

        A plate with buttons does not yield to what is `passing`, or it would flee the mouse that comes for it.
        """
        rows = home.y, area.top + area.bottom - home.bottom, area.top + ui.px(_UNDER_THE_ZOOM)
        columns = home.x, area.left, area.centerx - home.w // 2, area.right - home.w
        return self.choose(ui, key, [Rect((x, y), home.size) for y in rows for x in columns], passing)

    def choose(self, ui: Ui, key: str, places: list[Rect], passing: bool = True, held: bool = False) -> Rect:
        """The first place that hides nothing. If `held`, the plate stays for as long as the mouse is on it."""
        chosen = self._chosen.get(key)
        if chosen is None or (ui.painting and not ui.grips and not (held and places[chosen].collidepoint(ui.mouse))):
            chosen = self._chosen[key] = self.clearest(ui, places, passing)
        return places[chosen]

    def _local(self, box: Rect) -> Rect:
        return box.move(-self._pane.x, -self._pane.y)
