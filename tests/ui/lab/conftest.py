import webbrowser

import pytest

from game.ui.lab import tester


@pytest.fixture(autouse=True)
def browsed(monkeypatch):
    """The addresses given to the browser, which is never started."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    return addresses


@pytest.fixture(autouse=True)
def few_battles(monkeypatch, driver):
    """Few enough for a single process to fight them."""
    monkeypatch.setattr(tester, "usual_battles", lambda scenario: 6)
    driver.always_paint = False
