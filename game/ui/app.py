"""The main window and its loop: events in, in order; a picture out, only when something changed."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pygame

from game.model.ruleset import Ruleset
from game.system import is_mac
from game.ui.kit import theme
from game.ui.kit.trackpad import Trackpad
from game.ui.router import Router
from game.ui.shell.base import Shell
from game.ui.shell.display import pixel_ratio
from game.ui.shell.repeats import RepeatFilter
from game.ui.shell.sweeper import Sweeper

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_INPUT = (*_MOUSE, pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
_FRAME = 1 / 60
# pygame's own wait for an event polls a thousand times a second. Naps cost far less, and are shorter while in use.
_NAP_IN_USE, _NAP_AT_REST, _IN_USE_FOR = 0.004, 0.025, 1.0


class App(Shell):
    def __init__(self, rules: Ruleset, size: tuple[int, int] | None = None) -> None:
        super().__init__(rules, size)
        self.routes: Router = Router(self)
        self._repeats = RepeatFilter()
        self._trackpad = Trackpad(self.window)
        self._sweeper = Sweeper()
        self._laid_out = False
        self._hovers_again = False
        self._cursor: int = pygame.SYSTEM_CURSOR_ARROW

    def run(self) -> None:
        last_input = 0.0
        try:
            while self.running:
                started, events = self.clock(), pygame.event.get()
                last_input = started if events else last_input
                painted, due = self.turn(events)
                nap = _NAP_IN_USE if started - last_input < _IN_USE_FOR else _NAP_AT_REST
                if due is not None:
                    nap = min(nap, due - self.clock())
                if painted or (due is not None and due - started < _FRAME):
                    time.sleep(max(0.0, started + _FRAME - self.clock()))
                elif self.workers.wake.wait(max(0.0, nap)):
                    self.workers.wake.clear()
        except KeyboardInterrupt:
            self.interrupted = True
            raise
        finally:
            self.shut_down()

    def turn(self, events: Sequence[pygame.Event] = (), paint: bool = True) -> tuple[bool, float | None]:
        """One turn of the loop. Returns whether it painted, and when the next frame is due."""
        events = self._repeats.sift(events)
        if is_mac():
            events = self._trackpad.sift(events, self.clock(), dragging=bool(self.ui.grips))
        for place, event in enumerate(events):
            if self.running and not self._superseded(event, events[place + 1 : place + 2]):
                with self.guarded():
                    self._route(event)
        for _ in range(len(self.workers.calls)):
            with self.guarded():
                self.workers.calls.popleft()()
            self.dirty, self._laid_out = True, False
        due = self.ui.next_frame
        painted = self.running and paint and (self.dirty or (due is not None and due <= self.clock()))
        if painted:
            self._paint()
        if self.running and self.screens:
            with self.guarded():
                self.screen.between_frames()
        dues = [self.clock() if self.dirty else self.ui.next_frame]
        for companion in list(self.companions):
            with self.guarded():
                wait = companion.refresh(self.clock())
                dues.append(None if wait is None else self.clock() + wait)
        due = min((due for due in dues if due is not None), default=None)
        self._sweeper.follow(self.clock(), bool(events), due is None or due - self.clock() > 2 * _FRAME)
        return painted, due

    def shut_down(self) -> None:
        for screen in reversed(self.screens):
            with self.guarded():
                screen.closed()
        for companion in list(self.companions):
            companion.close()
        self.screens, self.running = [], False
        self.workers.join(timeout=2)
        self.window.destroy()

    def _superseded(self, event: pygame.Event, following: Sequence[pygame.Event]) -> bool:
        """Of a run of mouse motions only the last matters, unless they trace a stroke."""
        if event.type != pygame.MOUSEMOTION or self.ui.tracing or not following:
            return False
        return following[0].type == event.type and _window_of(following[0]) is _window_of(event)

    def _route(self, event: pygame.Event) -> None:
        event = self._kept_while_dragging(event)
        window = _window_of(event)
        if window is not None and window is not self.window:
            for companion in [other for other in self.companions if other.window is window]:
                companion.handle(event)
            if event.type != pygame.MOUSEMOTION:
                self.dirty, self._laid_out = True, False
        elif event.type == pygame.QUIT or (event.type == pygame.WINDOWCLOSE and window is self.window):
            self.quit()
        elif event.type == pygame.DROPFILE:
            self._drop(Path(event.file))
        elif event.type in _INPUT:
            # Old-style wheel clicks, and the last events of a window that is gone, name no window.
            if event.type not in _MOUSE or (window is self.window and getattr(event, "button", 0) <= 3):
                self._feed(self._in_pixels(event))
        else:
            self.ui.track(event)
            self.ui.intact = False  # the window may have a new surface
            self.dirty, self._laid_out = True, False
            for companion in list(self.companions) if window is None else ():
                companion.handle(event)

    def _kept_while_dragging(self, event: pygame.Event) -> pygame.Event:
        """While a button is down, SDL gives the mouse to the window that has the keyboard, which may be the table."""
        window, moves = _window_of(event), event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
        if not (moves and self.ui.grips) or window is None or window is self.window:
            return event
        x, y = pygame.Vector2(event.pos) + window.position - self.window.position
        return pygame.Event(event.type, event.dict | {"window": self.window, "pos": (int(x), int(y))})

    def _in_pixels(self, event: pygame.Event) -> pygame.Event:
        ratio = pixel_ratio(self.window)
        if ratio == 1 or not hasattr(event, "pos"):
            return event
        return pygame.Event(event.type, event.dict | {"pos": (int(event.pos[0] * ratio), int(event.pos[1] * ratio))})

    def _drop(self, path: Path) -> None:
        self.dirty, self._laid_out = True, False
        if not (self.dialogs[-1] if self.dialogs else self.screen).dropped(path):
            self.routes.open_dropped(path)

    def _feed(self, event: pygame.Event) -> None:
        # The event before may have changed what is where, or left a choice to be picked up.
        if not self._laid_out:
            self._pass(None)
        self._pass(event)
        if (again := self.ui.read_again(event)) is not None:
            self._pass(again)
        self.dirty, self._laid_out = True, event.type == pygame.MOUSEMOTION
        if self.ui.choices.picked:
            self._pass(None)
            self.ui.choices.picked.clear()

    def _paint(self) -> None:
        self.dirty, self.ui.next_frame = False, None
        self._pass(None, painting=True)
        self._laid_out = not self.dirty
        # Once only, in case hovering a thing is what moves it.
        self._hovers_again = self.ui.misjudged_hover and not self._hovers_again
        if self._hovers_again:
            self.ui.animate()
        self.window.flip()
        with self.guarded():
            subject = " ".join(self.screen.title().split())  # Python calls a no-break space unprintable
            title = " – ".join(part for part in (subject, "Hexfire") if part.isprintable() and part)
            if title != self.window.title:
                self.window.title = title
        if self.ui.cursor != self._cursor:
            self._cursor = self.ui.cursor
            with suppress(pygame.error):  # not every video driver has system cursors
                pygame.mouse.set_cursor(self._cursor)

    def _pass(self, event: pygame.Event | None, painting: bool = False) -> None:
        ui = self.ui
        ui.begin(self.window.get_surface(), event, painting, self.clock())
        # Under a dialog, the screen may be one that fails to draw.
        if painting and (self.dialogs or not self.screen.fills_window):
            ui.intact = False
            ui.surface.fill(theme.BACKGROUND)
        ui.notices.draw_banners()
        self._read_keys()
        self._drop_broken_screen()
        screen, dialogs, popups = self.screen, list(self.dialogs), bool(ui.menus.popups)
        only_drawing = event is None and not ui.choices.picked
        ui.listening = not dialogs and not popups
        with self.guarded(screen if only_drawing else None), ui.clipped(ui.rect):
            screen.draw(ui)
        for dialog in dialogs:
            ui.listening = dialog is dialogs[-1] and not popups
            with self.guarded(dialog if only_drawing else None):
                dialog.draw_framed(ui)
        ui.listening = True
        if popups:
            with self.guarded():
                ui.menus.draw_popups()
        if painting:
            ui.intact = not (dialogs or popups or ui.notices.toasts)
            ui.notices.draw_ring()
            ui.notices.draw_toasts()
            ui.notices.draw_tooltip()
        ui.end()
        if dialogs != self.dialogs:
            self.dirty = True

    def _read_keys(self) -> None:
        if self.ui.key("f1"):
            self.show_help()
        elif self.ui.key("f11"):
            self.toggle_full_screen()
        elif self.ui.key("ctrl+q"):
            self.quit()


def _window_of(event: pygame.Event) -> pygame.Window | None:
    return getattr(event, "window", None)
