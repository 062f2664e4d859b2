"""The players' window. It outlives the screens, and is black on all of them but a fight's."""

from typing import Any

import pygame
from msgspec.structs import replace

from game.draw.camera import Pixel
from game.draw.table.frame import TablePainter
from game.draw.table.late import LatePainter
from game.draw.table.pattern import draw_pattern
from game.draw.table.projection import Projection
from game.draw.table.projector import Projector
from game.model.table import Calibration, TableSettings
from game.ui.kit.keys import chord_of
from game.ui.shell.base import Shell
from game.ui.shell.display import pixel_ratio
from game.ui.table.displays import Display, covers, displays, open_window, send_to
from game.ui.table.feed import Feed
from game.words import language, tr

_KEYS = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT)
_FRAME = 1 / 30
_REST_SECONDS = 0.15
_SMOOTHED_AT_A_TIME = 300_000  # pixels, so that the game master's window never waits long


def table_of(app: Shell) -> "TableWindow":
    table = next((each for each in app.companions if isinstance(each, TableWindow)), None)
    if table is None:
        app.companions.append(table := TableWindow(app))
    return table


class TableWindow:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.window: pygame.Window | None = None
        self.feeds: dict[object, Feed] = {}  # by the screen of their fight
        self.blanked = False
        self.calibration_offered = False
        self.trial: Calibration | None = None  # while calibrating, the test pattern shows through this one
        self.chosen_corner: int | None = None
        self.full_screen = False
        self._displays = displays()
        self.display = self._wished_display()
        self._awaited = 0  # how many displays there were when the table's was lost
        self._screensaver = False
        self._ground = LatePainter()
        self._projection: Projection | None = None
        self._projector: Projector | None = None
        self._drawn: object = None
        self._drawn_at = 0.0

    @property
    def settings(self) -> TableSettings:
        return self.app.settings.table

    def change_settings(self, **changes: Any) -> None:
        self.app.change_settings(table=replace(self.settings, **changes))

    @property
    def is_calibrated(self) -> bool:
        return self.display.key in self.settings.calibrations

    @property
    def calibration(self) -> Calibration:
        return self.trial or self.settings.calibrations.get(self.display.key) or Calibration()

    @property
    def projection(self) -> Projection:
        size = whole = self.display.size
        if self.window is not None:
            size, ratio = self.window.get_surface().get_size(), pixel_ratio(self.window)
            whole = size if self.full_screen else (round(whole[0] * ratio), round(whole[1] * ratio))
        kept, wanted = self._projection, (self.calibration, size, whole)
        if kept is None or (kept.calibration, kept.window, kept.display) != wanted:
            kept = self._projection = Projection(*wanted)
        return kept

    @property
    def feed(self) -> Feed | None:
        """What the table shows now, if anything."""
        feed = None if self.blanked or self.trial or not self.app.screens else self.feeds.get(self.app.screen)
        return None if feed is None or feed.awaits_players else feed

    @property
    def is_behind(self) -> bool:
        """Whether newly seen ground is still being drawn."""
        return self._ground.is_behind

    def _wished_display(self) -> Display:
        return next((each for each in self._displays if each.number == self.settings.display), self._displays[-1])

    def open(self) -> None:
        if self.window is None:
            self._displays = displays()
            self.display = self._wished_display()
            self.full_screen = len(self._displays) > 1
            self.window = open_window(self.display, self.full_screen)
            self._awaited, self._screensaver = 0, pygame.display.get_allow_screensaver()
            pygame.display.set_allow_screensaver(False)
            if self.full_screen:
                self._clear_the_table(self.window)
                self.app.window.focus()

    def _clear_the_table(self, window: pygame.Window) -> None:
        """Where the projector is the main display, the game master's window opens on it, secrets and all."""
        if covers(window, self.app.window):
            if self.app.full_screen:
                self.app.toggle_full_screen()
            send_to(self.app.window, next(each for each in self._displays if each != self.display))

    def close(self) -> None:
        self._awaited = 0
        if self.window is not None:
            for feed in self.feeds.values():
                feed.hover(None, self.projection)
            self.window.destroy()
            pygame.display.set_allow_screensaver(self._screensaver)
            self.window, self._projector, self._drawn, self._ground = None, None, None, LatePainter()
            self.app.redraw()

    def move_to(self, display: Display) -> None:
        self.change_settings(display=display.number)
        self.display = display
        if self.window is not None:
            self.close()
            self.open()

    def set_full_screen(self, wanted: bool) -> None:
        if self.window is not None and wanted != self.full_screen:
            window, self.full_screen = open_window(self.display, wanted), wanted
            self.window.destroy()
            self.window, self._drawn = window, None

    def handle(self, event: pygame.Event) -> None:
        if self.window is None or getattr(event, "window", None) is not self.window:
            return
        if event.type == pygame.WINDOWCLOSE:
            self.close()
        elif event.type == pygame.KEYDOWN and chord_of(event) == "f11":
            self.set_full_screen(not self.full_screen)
        elif event.type in _KEYS:
            # There is one keyboard, the game master's, whichever window was clicked last.
            pygame.event.post(pygame.Event(event.type, event.dict | {"window": self.app.window}))
        elif event.type == pygame.WINDOWDISPLAYCHANGED:
            self._moved_to(event.window, event.display_index)
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._drawn = None
        elif (feed := self.feed) is not None:
            self._point(feed, event)

    def _moved_to(self, window: pygame.Window, number: int) -> None:
        if self.full_screen and number != self.display.number and covers(window, self.app.window):
            # Under X11 SDL goes on listing a display that is gone: this jump is the only sign of it.
            self.close()
            self._awaited = len(self._displays)  # elsewhere the list changes a moment later
            self.app.toast(tr("table.display_left"), "warning")
        else:
            self.display = next((each for each in displays() if each.number == number), self.display)

    def _point(self, feed: Feed, event: pygame.Event) -> None:
        if event.type == pygame.WINDOWLEAVE:
            feed.hover(None, self.projection)
        elif event.type == pygame.MOUSEMOTION:
            feed.hover(self._on_canvas(event.pos), self.projection)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT and not self.app.dialogs:
            feed.click(self._on_canvas(event.pos), self.projection, self.app.clock())

    def _on_canvas(self, position: Pixel) -> Pixel | None:
        assert self.window is not None
        ratio = pixel_ratio(self.window)
        return self.projection.canvas_pixel(((position[0] + 0.5) * ratio, (position[1] + 0.5) * ratio))

    def refresh(self, now: float) -> float | None:
        self._watch_displays()
        if self.window is None:
            return None
        feed, projection = self.feed, self.projection
        subject = projection, self.chosen_corner, self.settings, language(), feed and feed.state(now)
        if self._ground.catch_up() or subject != self._drawn:
            self._drawn, self._drawn_at = subject, now
            self._draw(feed, projection, now)
        elif self._projector and self._projector.rough and now >= self._drawn_at + _REST_SECONDS:
            self._projector.smooth(_SMOOTHED_AT_A_TIME)
            if not self._projector.rough:
                self._show()
        if self.is_behind:
            return 0.0
        busy = (feed and feed.is_moving(now)) or (self._projector and self._projector.rough)
        return _FRAME if busy else None

    def _draw(self, feed: Feed | None, projection: Projection, now: float) -> None:
        assert self.window is not None
        kept, surface = self._projector, self.window.get_surface()
        if kept is None or kept.projection is not projection or kept.window is not surface:
            kept = self._projector = Projector(projection, surface)
        canvas = kept.canvas
        if feed is None:
            self._ground.forget()
        if self.trial is not None:
            draw_pattern(canvas, projection, self.chosen_corner)
        elif feed is not None:
            feed.draw(TablePainter(self._ground), canvas, projection, self.settings, now)
        else:
            canvas.fill((0, 0, 0))
        kept.project()
        self._show()

    def _show(self) -> None:
        assert self.window is not None and self._projector is not None
        if self._projector.keystone:
            self.window.get_surface().blit(self._projector.picture, (0, 0))
        self.window.flip()

    def _watch_displays(self) -> None:
        """Left open, the window of an unplugged projector would jump onto the laptop and cover it."""
        if (present := displays()) == self._displays:
            return
        before, self._displays = self._displays, present
        self.app.redraw()
        if self.window is not None and self.display not in present:
            self.close()
            self._awaited = len(before)
            if len(present) < len(before):
                self.app.toast(tr("table.display_lost"), "warning")
        if self.window is None:
            self.display = self._wished_display()
            if 0 < self._awaited <= len(present):
                self.open()
