"""What a screen may ask of the app: other screens, dialogs, the settings, and work in the background."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import pygame
from msgspec.structs import replace

from game.files.folders import cache_folder
from game.files.formats.settings import change_settings, load_settings
from game.files.manual import write_manual
from game.model.message import HexfireError
from game.model.ruleset import Ruleset
from game.ui.kit import Choice, Dialog, Ui
from game.ui.kit.dialog import ChoiceDialog, TextPrompt, Working
from game.ui.kit.notices import ToastKind
from game.ui.shell.browser import browse
from game.ui.shell.display import open_main_window
from game.ui.shell.help import HelpDialog
from game.ui.shell.mishap import account_of
from game.ui.shell.routes import Routes
from game.ui.shell.screen import Companion, Screen
from game.ui.shell.workers import Workers
from game.words import say, tr

T = TypeVar("T")


class Shell:
    """It knows no particular screen, so all of them can import it. `App` adds the loop and the routes."""

    routes: Routes

    def __init__(self, rules: Ruleset, size: tuple[int, int] | None = None) -> None:
        self.window = open_main_window(size)
        self.rules = rules
        self.rules_file: Path | None = None  # given on the command line, in place of the settings' rules
        self.settings = load_settings()
        self.last_folder: Path | None = None  # where a file was last chosen
        self.allowed_pictures: set[str] = set()  # real paths outside a map's folder, which the user has agreed to
        self.companions: list[Companion] = []
        self.workers = Workers()
        self.clock: Callable[[], float] = time.monotonic
        self.catches_errors = True
        self.makes_previews = True
        self.full_screen = False
        self.ui = Ui()
        self.screens: list[Screen] = []
        self.running = True
        self.interrupted = False  # by Ctrl+C in the terminal: the screens close without having asked to leave
        self.dirty = True
        self._dialogs: list[Dialog] = []
        self._asking: list[Dialog] = []
        self._mishap: Dialog | None = None
        self._broken: Screen | None = None

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def dialogs(self) -> list[Dialog]:
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.is_closed]
        return self._dialogs

    @property
    def rules_in_use(self) -> Ruleset:
        """Those of the fight or the map that is open, or else those of the settings."""
        return self.screen.ruleset() or self.rules

    def redraw(self) -> None:
        self.dirty = True

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._arrive()

    def replace(self, screen: Screen) -> None:
        if len(self.screens) > 1:
            self.screens.pop().closed()
        self.push(screen)

    def pop(self) -> None:
        """The first screen, which is the menu, always stays."""
        if len(self.screens) > 1:
            self.screens.pop().closed()
            self._arrive()

    def _arrive(self) -> None:
        self.ui.focus(None)
        self.ui.menus.popups, self.ui.event = [], None
        self.redraw()
        self.screen.shown()

    def back(self) -> None:
        self._ask(self.screen, self.pop)

    def home(self, then: Callable[[], object] | None = None) -> None:
        """Leave every screen but the menu, each with its consent."""
        if len(self.screens) > 1:

            def leave() -> None:
                self.pop()
                self.home(then)

            self._ask(self.screen, leave)
        elif then is not None:
            then()

    def quit(self) -> None:
        self.home(lambda: setattr(self, "running", False))

    def _ask(self, screen: Screen, leave: Callable[[], None]) -> None:
        # Closing the window twice must not pile up the same question.
        if any(not dialog.is_closed for dialog in self._asking):
            return
        before = list(self.dialogs)
        screen.ask_to_leave(lambda: leave() if self.screen is screen else None)
        self._asking = [dialog for dialog in self.dialogs if dialog not in before]

    def open(self, dialog: Dialog) -> None:
        dialog.is_closed = False
        self._dialogs = [*self.dialogs, dialog]
        self.ui.menus.popups = []
        self.ui.focus(dialog.first_field)
        self.redraw()

    def toast(self, text: str, kind: ToastKind = "info") -> None:
        self.ui.toast(text, kind)
        self.redraw()

    def banner(self, key: str, text: str | None) -> None:
        """A warning across the top of the window, until it is set to None."""
        if text != self.ui.banners.get(key):
            if text is None:
                del self.ui.banners[key]
            else:
                self.ui.banners[key] = text
            self.redraw()

    def tell(self, title: str, text: str, kind: ToastKind | None = None) -> None:
        if not any(isinstance(dialog, ChoiceDialog) and dialog.text == text for dialog in self.dialogs):
            self.open(ChoiceDialog(title, text, [Choice("dialog.ok", tr("kit.ok"), style="primary")], kind))

    def show_error(self, error: HexfireError) -> None:
        self.tell(tr("app.error_title"), say(error.message), "error")

    def choose(self, title: str, text: str, choices: Sequence[Choice], kind: ToastKind | None = None) -> None:
        self.open(ChoiceDialog(title, text, [Choice("dialog.cancel", tr("kit.cancel")), *choices], kind))

    def conclude(self, dialog: Dialog, act: Callable[[], object]) -> None:
        """Close a dialog and act on its answer. If that fails, it comes back, for another choice."""
        dialog.close()
        try:
            act()
        except HexfireError:
            self.open(dialog)
            raise

    def confirm(self, title: str, text: str, yes_text: str, on_yes: Callable[[], object], danger: bool = False) -> None:
        self.choose(title, text, [Choice("dialog.ok", yes_text, on_yes, "danger" if danger else "primary")])

    def ask_text(self, title: str, label: str, text: str, on_done: Callable[[str], object]) -> None:
        self.open(TextPrompt(title, label, text, on_done))

    def change_settings(self, **fields: Any) -> None:
        """Change and store settings. They hold for now even if they cannot be written."""
        try:
            self.settings = change_settings(self.settings, **fields)
        except HexfireError as error:
            self.settings = replace(self.settings, **fields)
            self.toast(say(error.message), "error")

    def may_read(self, picture: str) -> bool:
        return picture in self.allowed_pictures

    def show_help(self) -> None:
        if not any(isinstance(dialog, HelpDialog) for dialog in self.dialogs):
            self.open(HelpDialog(self.screen.controls(), self.rules_in_use, self.show_manual))

    def show_manual(self) -> None:
        def written(page: Path) -> None:
            self.toast(tr("manual.opened"))
            self.open_in_browser(page, tr("manual.where", file=str(page)))

        name = self.screen.manual_page
        self.work(lambda: write_manual(cache_folder() / "manual", name), written)

    def open_in_browser(self, path: Path, where_it_is: str) -> None:
        """`where_it_is` is told if no browser will open it."""
        self.work(
            lambda: browse(path), lambda opened: None if opened else self.tell(tr("labui.no_browser"), where_it_is)
        )

    def toggle_full_screen(self) -> None:
        with suppress(pygame.error):
            if self.full_screen:
                self.window.set_windowed()
            else:
                self.window.set_fullscreen(desktop=True)
            self.full_screen = not self.full_screen

    def call_soon(self, function: Callable[[], object]) -> None:
        self.workers.call_soon(function)

    def work(
        self,
        function: Callable[[], T],
        on_done: Callable[[T], object],
        on_error: Callable[[HexfireError], object] | None = None,
        title: str = "",
    ) -> None:
        """Run `function` on a thread. With a title a box says so, and closing that box drops the result."""
        box = Working(title)
        if title:
            self.open(box)

        def done(result: T) -> None:
            if not box.is_closed:
                box.close()
                on_done(result)

        def failed(error: Exception) -> None:
            if not box.is_closed:
                box.close()
                if on_error is None or not isinstance(error, HexfireError):
                    raise error
                on_error(error)

        self.workers.start(function, done, failed)

    @contextmanager
    def guarded(self, drawing: Screen | Dialog | None = None) -> Iterator[None]:
        """An error becomes a dialog, and the game goes on without whatever cannot even be drawn."""
        try:
            yield
        except HexfireError as error:
            self.show_error(error)
            self._give_up(drawing)
        except Exception as error:
            if not self.catches_errors:
                raise
            if self._mishap is None or self._mishap.is_closed:
                self.tell(tr("app.unexpected_title"), account_of(error, self.screens), "error")
                self._mishap = self.dialogs[-1]
            self._give_up(drawing)

    def _give_up(self, drawing: Screen | Dialog | None) -> None:
        if isinstance(drawing, Dialog):
            drawing.close()
        elif drawing is not None and not self.ui.listening:
            self._broken = drawing

    def _drop_broken_screen(self) -> None:
        if self._broken is not None and not self.dialogs:
            broken, self._broken = self._broken, None
            if broken is self.screen:
                self.running = len(self.screens) > 1
                self.pop()
