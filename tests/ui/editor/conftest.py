import pytest


@pytest.fixture
def editor(driver):
    """A driver on a new map, which paints only when the test looks."""
    driver.always_paint = False
    driver.app.routes.edit_map(None)
    driver.paint()
    return driver
