"""Small maps, and the ways to put one on the screen."""

from game.model.scenario import Scenario
from game.ui.editor.document import Document
from game.ui.editor.screen import EditorScreen
from game.ui.plugins import editor_plugins
from tests.builders import board, fight, token


def duel_map(*things, name="Duel", ada=None, drone=None):
    tokens = token("Ada", "crew", "B3", **ada or {}), token("Drone", "aliens", "H3", **drone or {})
    state = fight(board(10, 6, *things), *tokens)
    return Scenario(name, state.board, state.tokens)


def edit(driver, scenario):
    driver.app.push(EditorScreen(driver.app, Document(scenario, driver.app.rules), editor_plugins({})))
    driver.paint()
    return driver.screen.bench


def settle(driver):
    """Until no work is left, even work that a frame starts."""
    driver.paint()
    while driver.app.workers.busy:
        driver.finish_work()
        driver.paint()
