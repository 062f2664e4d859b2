"""Drives the app without a display, by the same mouse and key events that SDL would send."""

from contextlib import contextmanager

import pygame

from game.files.formats.rulesets import default_rules
from game.grid.hexes import parse_hex
from game.ui.app import App
from game.ui.kit.keys import KEYS, chord_parts
from game.ui.menu.screen import MenuScreen
from game.ui.shell.display import start_video

MODIFIERS = {
    "ctrl": (pygame.K_LCTRL, pygame.KMOD_LCTRL),
    "shift": (pygame.K_LSHIFT, pygame.KMOD_LSHIFT),
    "alt": (pygame.K_LALT, pygame.KMOD_LALT),
}
SECONDS_A_GESTURE = 0.5  # long enough that two clicks are not a double one


class Driver:
    """Each gesture is followed by a frame, as in the real loop; without `always_paint`, only when a test looks."""

    def __init__(self, size=(1280, 720), rules=None):
        start_video()
        self.now = 0.0
        self.mods = 0
        self.always_paint = True
        self.app = App(rules or default_rules(), size)
        self.app.clock = lambda: self.now
        self.app.catches_errors = False
        self.app.makes_previews = False
        self.app.push(MenuScreen(self.app))
        self.send()

    def close(self):
        self.app.shut_down()
        pygame.event.clear()

    @property
    def screen(self):
        return self.app.screen

    @property
    def dialog(self):
        return self.app.dialogs[-1] if self.app.dialogs else None

    @property
    def pane(self):
        return self.screen.pane

    def event(self, kind, **values):
        return pygame.Event(kind, {"window": self.app.window} | values)

    def send(self, *events):
        """All within one frame. What the app posts to itself follows."""
        self.app.turn(events, self.always_paint)
        posted = pygame.event.get((pygame.KEYDOWN, pygame.KEYUP))
        pygame.event.clear()
        if posted:
            self.app.turn(posted, self.always_paint)

    def paint(self):
        self.app.redraw()
        for _ in range(3):
            if self.app.dirty:
                self.app.turn()

    def wait(self, seconds):
        steps = max(1, min(20, round(seconds * 10)))
        for _ in range(steps):
            self.now += seconds / steps
            self.send()

    def finish_work(self):
        while self.app.workers.busy:
            self.app.workers.join()
            self.send()

    # What is on the screen.

    def _controls(self):
        if self.app.dirty or not self.app.ui.painting:
            self.paint()
        return self.app.ui.controls

    def ids(self):
        return [control.id for control in self._controls()]

    def has(self, id):
        return id in self.ids()

    def control(self, id):
        found = [control for control in self._controls() if control.id == id]
        assert found, f"no control {id!r} among {self.ids()}"
        return found[-1]

    def texts(self):
        self.paint()
        return list(self.app.ui.texts)

    def shows(self, part):
        return any(part in text for text in self.texts())

    def cut_texts(self):
        self.paint()
        return list(self.app.ui.cut_texts)

    def screenshot(self, path):
        self.paint()
        pygame.image.save(self.app.window.get_surface(), path)

    # The mouse.

    def motion(self, pixel):
        return self.event(pygame.MOUSEMOTION, pos=(round(pixel[0]), round(pixel[1])), rel=(0, 0), buttons=(0, 0, 0))

    def button_event(self, kind, pixel, button=1):
        return self.event(kind, pos=(round(pixel[0]), round(pixel[1])), button=button)

    def click_events(self, pixel, button=1):
        presses = (self.button_event(kind, pixel, button) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
        return [self.motion(pixel), *presses]

    def move_to(self, pixel):
        self.send(self.motion(pixel))

    def click_at(self, pixel, button=1):
        self.now += SECONDS_A_GESTURE
        self.send(*self.click_events(pixel, button))

    def drag(self, *pixels, button=1):
        self.now += SECONDS_A_GESTURE
        self.send(self.motion(pixels[0]), self.button_event(pygame.MOUSEBUTTONDOWN, pixels[0], button))
        for pixel in pixels[1:]:
            self.move_to(pixel)
        self.send(self.button_event(pygame.MOUSEBUTTONUP, pixels[-1], button))

    def wheel(self, notches):
        self.send(self.event(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches)))

    def reach(self, id):
        """A pixel of the control, after scrolling to it as a person would."""
        if not self.has(id):
            self._scroll_in_search_of(id)
        for _ in range(200):
            control = self.control(id)
            if control.scroller is None or control.rect.collidepoint(control.whole.center):
                break
            view = self.control(control.scroller).rect
            self.move_to(view.center)
            self.wheel(-1 if control.whole.centery > view.centery else 1)
        pixel = control.rect.center
        top = [other.id for other in self._controls() if other.rect.collidepoint(pixel)][-1:]
        assert top == [id], f"{id!r} is covered by {top}"
        return pixel

    def _scroll_in_search_of(self, id):
        for scroller in [other.removesuffix(".bar") for other in self.ids() if other.endswith(".bar")]:
            self.move_to(self.control(scroller).rect.center)
            self.wheel(10_000)
            offset = None
            while not self.has(id) and offset != (offset := self.app.ui.scrolling.scrolls[scroller].offset):
                self.wheel(-2)
            if self.has(id):
                return

    def hover(self, id):
        self.move_to(self.reach(id))

    def click(self, id):
        self.click_at(self.reach(id))

    def right_click(self, id):
        self.click_at(self.reach(id), pygame.BUTTON_RIGHT)

    def double_click(self, id):
        pixel = self.reach(id)
        self.now += SECONDS_A_GESTURE
        self.send(*self.click_events(pixel), *self.click_events(pixel))

    def pick(self, id, value):
        self.click(id)
        self.click(f"{id}.{value}")

    # The map.

    def point(self, point):
        self._controls()
        return self.pane.to_screen(point)

    def hex_pixel(self, cell):
        self._controls()
        return self.pane.hex_centre(parse_hex(cell) if isinstance(cell, str) else cell)

    def hover_hex(self, cell):
        self.move_to(self.hex_pixel(cell))

    def click_hex(self, cell, button=1):
        self.click_at(self.hex_pixel(cell), button)

    def drag_hexes(self, *cells, button=1):
        self.drag(*(self.hex_pixel(cell) for cell in cells), button=button)

    # The keyboard.

    def key_event(self, kind, name, mods=0):
        code = MODIFIERS[name][0] if name in MODIFIERS else KEYS.get(name) or ord(name)
        return self.event(kind, key=code, mod=self.mods | mods, scancode=0, unicode="")

    def key_events(self, chord):
        *held, name = chord_parts(chord)
        mods = sum(MODIFIERS[modifier][1] for modifier in held)
        typed = [self.event(pygame.TEXTINPUT, text=name)] if len(name) == 1 and not mods | self.mods else []
        return [self.key_event(pygame.KEYDOWN, name, mods), *typed, self.key_event(pygame.KEYUP, name)]

    def key(self, chord):
        self.send(*self.key_events(chord))

    @contextmanager
    def holding(self, name):
        mod = MODIFIERS[name][1] if name in MODIFIERS else 0
        self.mods |= mod
        self.send(self.key_event(pygame.KEYDOWN, name))
        yield
        self.mods &= ~mod
        self.send(self.key_event(pygame.KEYUP, name))

    def type(self, text):
        """Plain letters come with their key presses, as they really do; others as the text of a dead key."""
        events = []
        for letter in text:
            events += self.key_events(letter) if letter in KEYS else [self.event(pygame.TEXTINPUT, text=letter)]
        self.send(*events)

    def fill(self, id, text):
        self.click(id)
        self.send(*self.key_events("ctrl+a"), *self.key_events("backspace"))
        self.type(str(text))

    # The window.

    def drop(self, path):
        self.send(self.event(pygame.DROPFILE, file=str(path)))

    def resize(self, width, height):
        self.app.window.size = width, height
        self.send(self.event(pygame.WINDOWSIZECHANGED, x=width, y=height))

    def close_window(self):
        self.send(self.event(pygame.WINDOWCLOSE))
