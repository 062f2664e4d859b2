"""A screen whose drawing is a function of the test's own."""

from pygame import Rect

from game.ui.shell.screen import Screen


def slot(number):
    return Rect(100, 100 + 50 * number, 300, 32)


class Bench(Screen):
    """`draw` is given the kit and the screen, whose attributes start as `state`."""

    def __init__(self, driver, draw, **state):
        self.app = driver.app
        self.drawing = draw
        vars(self).update(state)
        driver.app.push(self)
        driver.send()

    def draw(self, ui):
        self.drawing(ui, self)
