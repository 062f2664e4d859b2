"""The two ways to add to the fight's screen: a plugin that is always there, and a tool that borrows the pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pygame import Rect

from game.knowledge.view import View
from game.model.token import Token
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer

if TYPE_CHECKING:
    from game.ui.fight.screen import FightScreen


class Plugin:
    """Override what you need. Those of every fight are listed in `game.ui.fight.plugins`."""

    gm_only = True  # left out while the main window shows the players' view

    def __init__(self, screen: FightScreen) -> None:
        self.screen = screen
        self.play = screen.play
        self.app = screen.app

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        """Cut buttons off the right of the top bar."""

    def rail(self, ui: Ui, rect: Rect) -> None:
        """Cut buttons off the top of a column beside the map."""

    def buttons_state(self) -> object:
        """What its buttons in the top bar and the rail show, besides the fight and the tool in hand."""
        return None

    def beside_map(self, ui: Ui, rect: Rect) -> None:
        """Cut a column off the right, and fill it. The map makes room for it."""

    def above_map(self, ui: Ui, rect: Rect) -> None:
        """Cut a band off the top, and fill it. The map makes room for it."""

    def panel(self, ui: Ui, rect: Rect) -> None:
        """Cut a floating panel off a side of the map's free area, and read keys."""

    def hint(self) -> str:
        """What the strip says instead of its own advice, while this plugin keeps the pointer."""
        return ""

    def grabs(self, ui: Ui) -> bool:
        """Whether a left drag that starts here is this plugin's, rather than a pan."""
        return False

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        """True takes the pointer: it then means no move or attack."""
        return False

    def ground(self, view: View) -> View:
        """What the board is painted from."""
        return view

    def paint_under(self, ui: Ui) -> None:
        """Over the floor and under the tokens."""

    def paint_on_walls(self, marks: Marks) -> None:
        """Over the walls and under the tokens."""

    def paint_over(self, ui: Ui) -> None:
        """Over the whole map."""

    def map_menu(self, pointer: Pointer) -> list[MenuItem | None]:
        return []

    def token_menu(self, token: Token) -> list[MenuItem | None]:
        """For a token in the initiative list or on the card."""
        return []

    def game_menu(self) -> list[MenuItem | None]:
        return []

    def controls(self) -> list[tuple[str, str]]:
        return []

    def closed(self) -> None:
        """The screen is gone for good."""


class Tool:
    """Owns the map's pointer from `FightScreen.use` until Escape, a right click or another tool."""

    drags = False  # whether a left drag is the tool's, rather than a pan
    once = False  # whether it acts once and is put down, so that leaving it is cancelling

    def hint(self) -> str:
        raise NotImplementedError

    def pointer(self, ui: Ui, pointer: Pointer) -> None:
        raise NotImplementedError

    def paint(self, ui: Ui) -> None:
        """Over the whole map."""
