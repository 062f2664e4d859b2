import pytest

from tests.ui.driver import Driver


@pytest.fixture
def driver():
    """The app on its start menu, in a window of 1280 by 720."""
    driver = Driver()
    yield driver
    driver.close()
