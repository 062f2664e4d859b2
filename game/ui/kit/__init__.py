"""Immediate-mode widgets: a screen draws itself with `Ui`, once for each event and once more to paint."""

from game.ui.kit import theme
from game.ui.kit.core import Touch
from game.ui.kit.dialog import Choice, Dialog
from game.ui.kit.icons import add_icons, circle
from game.ui.kit.keys import digit_of
from game.ui.kit.menus import MenuItem
from game.ui.kit.ui import Ui

__all__ = ["Choice", "Dialog", "MenuItem", "Touch", "Ui", "add_icons", "circle", "digit_of", "theme"]
