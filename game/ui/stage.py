"""The stack of screens and the dialogs over it."""

from collections.abc import Callable, Sequence

from game.model.message import HexfireError
from game.ui.kit import Choice, Dialog, Ui
from game.ui.kit.dialog import Question, TextPrompt
from game.ui.kit.notices import ToastKind
from game.ui.screen import Screen
from game.words import say, tr


class Stage:
    def __init__(self) -> None:
        self.ui = Ui()
        self.screens: list[Screen] = []
        self.running = True
        self.dirty = True
        self._dialogs: list[Dialog] = []
        self._asking: list[Dialog] = []

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def dialogs(self) -> list[Dialog]:
        self._dialogs = [dialog for dialog in self._dialogs if not dialog.is_closed]
        return self._dialogs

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
        self.ui.popups, self.ui.event = [], None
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
        self.ui.popups = []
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
        if not any(isinstance(dialog, Question) and dialog.text == text for dialog in self.dialogs):
            self.open(Question(title, text, [Choice("dialog.ok", tr("kit.ok"), style="primary")], kind))

    def show_error(self, error: HexfireError) -> None:
        self.tell(tr("app.error_title"), say(error.message), "error")

    def choose(self, title: str, text: str, choices: Sequence[Choice], kind: ToastKind | None = None) -> None:
        self.open(Question(title, text, [Choice("dialog.cancel", tr("kit.cancel")), *choices], kind))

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
