import pytest

from game.draw.placing import HINT


@pytest.fixture
def tags(driver):
    """A function that gives the words that the last frame wrote on the map, or only those that follow the mouse."""

    def look(passing=False):
        driver.paint()
        shown = (placed.tag for placed in driver.screen.desk.labels.placed if placed.tag.rank <= HINT or not passing)
        return " ".join(" ".join(tag.text for tag in shown).split())

    return look
