"""What the app asks of a screen, and of a second window."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import pygame

from game.files.manual import FIRST_PAGE
from game.model.ruleset import Ruleset
from game.ui.kit import Ui


class Screen:
    fills_window = False  # whether it paints every pixel, and so needs no background
    manual_page = FIRST_PAGE  # where the help opens the manual

    def draw(self, ui: Ui) -> None:
        """Called once for each input event, then once to paint."""
        raise NotImplementedError

    def title(self) -> str:
        return ""

    def controls(self) -> list[tuple[str, str]]:
        """For the help: a shortcut such as `ctrl+z`, or a gesture in words, and what it does."""
        return []

    def ruleset(self) -> Ruleset | None:
        """The rules of what it shows, if that has its own."""
        return None

    def between_frames(self) -> None:
        """At each turn of the loop, once any frame is shown: for a few milliseconds of work that can be done ahead."""

    def shown(self) -> None:
        """It has become the top screen, or become it again."""

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        leave()

    def closed(self) -> None:
        """It is off the stack for good."""

    def rescue(self) -> Path | None:
        """After an unexpected error: save now, and say where."""
        return None

    def dropped(self, path: Path) -> bool:
        """Whether it takes a file dropped on the window. If not, the app opens the file by its kind."""
        return False


class Companion(Protocol):
    """A second window. Its events never reach the first."""

    @property
    def window(self) -> pygame.Window | None: ...

    def handle(self, event: pygame.Event) -> None: ...

    def refresh(self, now: float) -> float | None:
        """Draw if anything changed. Returns the seconds until it must be called again, if it is animating."""

    def close(self) -> None: ...
