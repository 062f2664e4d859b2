import pytest

from game.ui.editor.opening import edit_new


@pytest.fixture
def editor(driver):
    """A driver on a new map, which paints only when the test looks."""
    driver.always_paint = False
    edit_new(driver.app)
    driver.paint()
    return driver
