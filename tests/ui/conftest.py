import webbrowser

import pytest

from game.lab.balance import balancer
from game.lab.balance.budget import SearchBudget
from game.ui.lab import tester
from tests.ui.driver import Driver


@pytest.fixture
def driver():
    """The app on its start menu, in a window of 1280 by 720."""
    driver = Driver()
    yield driver
    driver.close()


@pytest.fixture(autouse=True)
def browsed(monkeypatch):
    """The addresses given to the browser, which is never started."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    return addresses


@pytest.fixture(autouse=True)
def few_battles(monkeypatch):
    """A map's test takes a moment and a single process, even one that random input starts."""
    monkeypatch.setattr(tester, "usual_battles", lambda scenario: 6)
    monkeypatch.setattr(balancer, "budget_for", lambda usual, aim: SearchBudget(4, 2, 2, 2, 12, 12))


@pytest.fixture(autouse=True)
def no_progress_box(monkeypatch):
    """Saves open and are written within the gesture, however busy the machine."""
    monkeypatch.setattr("game.ui.shell.progress.PATIENCE", None)


@pytest.fixture(autouse=True)
def bots_answer_at_once(monkeypatch):
    """Within the frame, however busy the machine."""
    monkeypatch.setattr("game.ui.fight.thinking.PATIENCE", None)
