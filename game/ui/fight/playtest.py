"""The fight's screen over the editor. Its fight is thrown away afterwards."""

from pygame import Rect

from game.session.history import Session
from game.ui.fight.desk import FightPlugins
from game.ui.fight.plugin import FightPlugin
from game.ui.fight.screen import FightScreen
from game.ui.kit import Ui
from game.ui.shell.base import Shell
from game.ui.shell.routes import PLAY_TEST_KEY
from game.words import tr


class _WayBack(FightPlugin):
    gm_only = False

    def toolbar(self, ui: Ui, rect: Rect) -> None:
        text = tr("editor.editor")
        place = ui.cut_left(rect, ui.button_width(text, "left", PLAY_TEST_KEY))
        if ui.button("editor.return", place, text, "left", PLAY_TEST_KEY, "primary", tip=tr("editor.back_to_editor")):
            self.app.pop()

    def controls(self) -> list[tuple[str, str]]:
        return [(PLAY_TEST_KEY, tr("editor.back_to_editor"))]


class PlaytestScreen(FightScreen):
    def __init__(self, app: Shell, session: Session, plugins: FightPlugins) -> None:
        super().__init__(app, session, plugins=(_WayBack, *plugins), autosave=False)

    def leave_text(self) -> str:
        return tr("editor.back_to_editor")
