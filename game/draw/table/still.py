"""The board and its tokens as the players see them."""

from collections.abc import Callable, Iterator

from pygame import Rect, Surface

from game.draw.camera import Camera, Size
from game.draw.fog import FogPainter
from game.draw.painter import BoardPainter
from game.draw.picture import map_camera
from game.draw.tokens import draw_tokens
from game.knowledge.side_view import side_view
from game.knowledge.view import View
from game.model.fight import Fight


class FoggedPainter:
    """Paints a board under a side's fog. The known walls go over the fog, to hide its edge."""

    def __init__(self) -> None:
        self._board = BoardPainter()
        self._fog = FogPainter()

    def draw(self, surface: Surface, view: View, camera: Camera, on_floor: Callable[[], None] | None = None) -> None:
        def under_walls() -> None:
            if on_floor is not None:
                on_floor()
            self._fog.paint(surface, view, camera)

        self._board.draw(surface, view, camera, under_walls=under_walls)

    def prepare(self, view: View, camera: Camera) -> Iterator[object]:
        """The slow part of `draw`, in short steps."""
        yield from self._board.prepare(view, camera)
        yield from self._fog.tiles(view, camera, Rect((0, 0), camera.size))


def render_table(fight: Fight, size: Size, deck: int | None = None) -> Surface:
    """The whole map, free of secrets."""
    view, surface = side_view(fight), Surface(size, depth=32)
    camera = map_camera(view.fight.board.grid, size, deck)
    FoggedPainter().draw(surface, view, camera)
    draw_tokens(surface, view, camera)
    return surface
