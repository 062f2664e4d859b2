"""Random clicks, keys, resizes and closes, across the menu, the fight, the editor, map tests and the table."""

import random
from pathlib import Path

import pygame
import pytest

from game.files.catalogue import bundled_maps
from game.files.formats.maps import read_map
from game.files.saves.store import load_save, write_save
from game.lab.battles.trial import Trial, session_of
from game.ui.cast.screen import CastScreen
from game.ui.dialogs import chooser
from game.ui.fight.screen import FightScreen
from game.ui.kit.keys import KEYS
from game.ui.lab import screen as lab_screen
from game.ui.shell import sources
from game.ui.table.window import table_of
from game.words import set_language

SEEDS = 8
PLACES = ("fight", "editor", "cast", "menu", "fight", "test", "replay")
GESTURES, LONG_GESTURES = 80, 12_500
SIZES = ((1280, 720), (960, 540), (1000, 900), (1500, 600))
# No slash, tilde or dot: what is typed into a file chooser must stay in the test's folder.
TEXTS = ("Noëlle Bâton", "<b>{x}%s", "0", "7", "-3", "999999", "1d6+2", "3,5", " ", "B3", "x" * 300, "\u200b", "𝔘")
CHORDS = (*KEYS, *"0123456789", *(f"ctrl+{letter}" for letter in "acdenosvxyz"), "shift+tab", "shift+t", "ctrl+left")
LEAVING = ("menu.quit", "dialog.outside")


@pytest.fixture(autouse=True)
def fenced_chooser(tmp_path, monkeypatch):
    """Whatever is clicked, the file chooser reads and writes in the test's own folder alone."""
    enter = chooser.FileChooser.enter

    def enter_inside(self, folder):
        enter(self, folder if Path(folder).resolve().is_relative_to(tmp_path.resolve()) else tmp_path)

    monkeypatch.setattr(chooser.FileChooser, "enter", enter_inside)
    pygame.display.init()
    pygame.scrap.put_text("pasted")


@pytest.fixture(autouse=True)
def short_batches(monkeypatch):
    """Whatever number is typed, since every gesture waits for the work that it starts."""
    monkeypatch.setattr(lab_screen, "_MOST_BATTLES", 7)


class Monkey:
    def __init__(self, driver, seed):
        self.driver, self.app, self.random = driver, driver.app, random.Random(seed)
        self.sessions = {}
        self.gestures = {
            self.click_a_control: 36,
            self.click_anywhere: 16,
            self.press_a_key: 20,
            self.drag: 7,
            self.type: 4,
            self.wheel: 3,
            self.half_a_gesture: 2,
            self.use_the_table: 4,
            self.give_orders: 3,
            self.wait: 4,
            self.resize: 0.5,
            self.close: 0.3,
            self.go_elsewhere: 0.6,
        }

    def act(self):
        self.random.choices(list(self.gestures), list(self.gestures.values()))[0]()
        self.driver.finish_work()
        if self.random.random() < 0.3 and self.app.running:
            self.app.turn()
        self.app.running = True
        if isinstance(self.app.screen, FightScreen):
            self.sessions[id(self.app.screen)] = self.app.screen.play.session

    def pixel(self, window=None):
        return tuple(self.random.randrange(-5, side + 5) for side in (window or self.app.window).size)

    def click_a_control(self):
        controls = [control for control in self.app.ui.controls if control.rect and control.id not in LEAVING]
        pixel = self.random.choice(controls).rect.center if controls else self.pixel()
        self.driver.click_at(pixel, self.random.choice((1,) * 9 + (3,)))

    def give_orders(self):
        """Chance alone would seldom take the tool, then tokens, then orders, and then draw."""
        for prefixes in (("tool.orders", "gm.rail.orders"), ("orders.give.",)):
            self.driver.paint()
            if ids := [control for control in self.app.ui.controls if control.rect and control.id.startswith(prefixes)]:
                self.driver.click_at(self.random.choice(ids).rect.center)
                pane = self.app.screen.pane.rect
                self.driver.drag(pane.move(9, 70).topleft, pane.center, pane.move(-9, -70).bottomright)

    def click_anywhere(self):
        pixel = self.pixel()
        if (
            isinstance(self.app.screen, FightScreen)
            and self.app.screen.play.fight.tokens
            and self.random.random() < 0.4
        ):
            pixel = self.app.screen.pane.hex_centre(self.random.choice(self.app.screen.play.fight.tokens).at)
        clicks = self.driver.click_events(pixel, self.random.choice((1, 1, 1, 1, 2, 3)))
        self.driver.send(*clicks * self.random.choice((1, 1, 2)))

    def press_a_key(self):
        self.driver.key(self.random.choice((*CHORDS, *("escape", "enter", "space") * 5)))

    def drag(self):
        with self.driver.holding(self.random.choice(("shift", "ctrl", "alt", "v", "q", "q"))):
            self.driver.drag(self.pixel(), self.pixel(), self.pixel(), button=self.random.choice((1, 1, 1, 2, 3)))

    def type(self):
        self.driver.send(self.driver.event(pygame.TEXTINPUT, text=self.random.choice(TEXTS)))

    def wheel(self):
        self.driver.move_to(self.pixel())
        self.driver.wheel(self.random.choice((-9, -1, 1, 9)))

    def half_a_gesture(self):
        """A press that is never released, or the reverse, as when the focus goes elsewhere."""
        kind = self.random.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
        self.driver.send(self.driver.button_event(kind, self.pixel(), self.random.choice((1, 3))))

    def use_the_table(self):
        table = table_of(self.app)
        if table.window is None:
            if self.random.random() < 0.1:
                table.open()
            return
        closing = self.random.random() < 0.1
        events = (
            [self.driver.event(pygame.WINDOWCLOSE)] if closing else self.driver.click_events(self.pixel(table.window))
        )
        self.driver.send(*(pygame.Event(event.type, event.dict | {"window": table.window}) for event in events))

    def wait(self):
        self.driver.now += self.random.choice((0.05, 1, 10))
        self.app.turn()

    def resize(self):
        self.driver.resize(*self.random.choice(SIZES))

    def close(self):
        self.driver.close_window()

    def go_elsewhere(self, place=None):
        for dialog in self.app.dialogs:
            dialog.close()
        while len(self.app.screens) > 1:
            self.app.pop()
        path = self.random.choice(bundled_maps()[:1] * 5 + bundled_maps())
        match place or self.random.choice(PLACES):
            case "fight":
                self.app.routes.play_map(path)
            case "editor":
                self.app.routes.edit_map(path)
            case "cast":
                self.app.push(CastScreen(self.app))
            case "test":
                self.app.routes.examine_map(path)
            case "replay":
                trial = Trial(read_map(path, self.app.rules), self.app.rules)
                self.app.routes.replay(session_of(trial, 1), 1)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_input_raises_nothing_and_leaves_fights_that_save_and_reload(driver, long, tmp_path, seed, monkeypatch):
    monkeypatch.setattr(sources.secrets, "randbits", lambda bits: seed)
    set_language("fr" if seed >= SEEDS / 2 else "en")
    driver.always_paint = False
    monkey = Monkey(driver, seed)
    monkey.go_elsewhere(PLACES[seed % len(PLACES)])
    for _ in range(LONG_GESTURES if long else GESTURES):
        monkey.act()
    monkey.go_elsewhere("fight")
    monkey.act()
    for session in monkey.sessions.values():
        write_save(tmp_path / "after.hexfire", session)
        assert load_save(tmp_path / "after.hexfire").fight == session.fight
