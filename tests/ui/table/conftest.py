import pygame
import pytest

from game.session.history import Session
from game.ui.fight.screen import FightScreen
from game.ui.plugins import FIGHT_PLUGINS
from game.ui.table.controls import TableControls
from game.ui.table.window import table_of
from tests.builders import H, token
from tests.rooms import fogged, rooms


class Evening:
    """A fight on the laptop and the table beside it. Ada faces a foe; another waits unseen behind the door."""

    def __init__(self, driver):
        self.driver = driver
        self.table = table_of(driver.app)
        others = token("Foe", "foe", "D2"), token("Unseen", "foe", "J4")
        self.start(Session.of(fogged(rooms(), token("Ada", "crew", "B4", habilite=9), *others)))
        driver.click("table.button")

    def start(self, session, **more):
        self.driver.app.push(FightScreen(self.driver.app, session, plugins=FIGHT_PLUGINS, **more))
        self.play, self.controls = self.driver.screen.play, self.driver.screen.desk.plugin(TableControls).remote
        self.driver.send()

    def picture(self):
        self.driver.send()
        while self.table.is_behind:
            self.driver.send()
        return self.picture_so_far()

    def picture_so_far(self):
        return pygame.image.tobytes(self.table.window.get_surface(), "RGB")

    def is_black(self):
        return not any(self.picture())

    def send(self, kind, **values):
        self.driver.send(pygame.Event(kind, window=self.table.window, **values))

    def pixel(self, name):
        projection = self.table.projection
        x, y, divisor = projection.to_window @ (*self.controls.feed.camera(projection).centre(H(name)), 1)
        return round(x / divisor), round(y / divisor)

    def hover(self, name):
        self.send(pygame.MOUSEMOTION, pos=self.pixel(name))

    def click(self, name):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.send(kind, pos=self.pixel(name), button=1)


@pytest.fixture
def desktops(monkeypatch):
    """The displays' sizes, which a test may change."""
    sizes = [(1200, 720)]
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: list(sizes))
    return sizes


@pytest.fixture
def evening(driver, desktops):
    driver.always_paint = False
    return Evening(driver)
