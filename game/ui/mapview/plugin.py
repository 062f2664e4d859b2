"""The base of whatever adds to a map's screen all the time: a button, a panel, an overlay."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.knowledge.view import View
from game.model.token import Token
from game.ui.kit import MenuItem, Ui
from game.ui.mapview.marks import Marks
from game.ui.mapview.pane import Pointer


class Chore(NamedTuple):
    """Something to be done by hand, with the button that says it is."""

    text: str
    button: str
    done: Callable[[], object]


class Plugin:
    """Override what you need. `game.ui.plugins` lists those of each screen."""

    gm_only = True  # left out while the main window shows the players' view

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        """Cut buttons off the right of the top bar."""

    def beside_map(self, ui: Ui, rect: Rect) -> None:
        """Cut a column off the right, and fill it. The map makes room for it."""

    def above_map(self, ui: Ui, rect: Rect) -> None:
        """Cut a band off the top, and fill it. The map makes room for it."""

    def panel(self, ui: Ui, rect: Rect) -> None:
        """Cut a floating panel off a side of the map's free area, and read keys."""

    def pointer(self, ui: Ui, pointer: Pointer) -> bool:
        """True takes the pointer: it then means no move, attack or edit."""
        return False

    def ground(self, view: View) -> View:
        """What the board is painted from."""
        return view

    def paint_under(self, marks: Marks) -> None:
        """Over the floor, under the walls and tokens."""

    def paint_on_walls(self, marks: Marks) -> None:
        """Over the walls and under the tokens."""

    def paint_over(self, ui: Ui, marks: Marks) -> None:
        """Over the whole map."""

    def map_menu(self, pointer: Pointer) -> list[MenuItem | None]:
        return []

    def controls(self) -> list[tuple[str, str]]:
        return []

    def closed(self) -> None:
        """The screen is gone for good."""

    # Only the fight's screen has a use for the rest.

    def rail(self, ui: Ui, rect: Rect) -> None:
        """Cut buttons off the top of a column beside the map."""

    def covers_screen(self, ui: Ui) -> bool:
        """True if it has drawn something in the whole screen's place."""
        return False

    def dropped(self, path: Path) -> bool:
        """Whether it takes a file dropped on the window."""
        return False

    def buttons_state(self) -> object:
        """What its buttons in the top bar and the rail show, besides the fight and the tool in hand."""
        return None

    def letters(self) -> dict[int, str]:
        """The letters that tokens bear on the table, by id, for them to bear here too."""
        return {}

    def hint(self) -> str:
        """What the strip says instead of its own advice, while this plugin keeps the pointer."""
        return ""

    def chore(self) -> Chore | None:
        """While there is one, the strip asks for it and the bots wait."""
        return None

    def grabs(self, ui: Ui) -> bool:
        """Whether a left drag that starts here is this plugin's, rather than a pan."""
        return False

    def token_menu(self, token: Token) -> list[MenuItem | None]:
        """For a token in the initiative list or on the card."""
        return []

    def game_menu(self) -> list[MenuItem | None]:
        return []
