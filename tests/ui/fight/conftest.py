import pytest


@pytest.fixture
def tags(driver):
    """A function that gives the words that the last frame wrote on the map."""

    def look():
        driver.paint()
        return " ".join(" ".join(placed.tag.text for placed in driver.screen.desk.labels.placed).split())

    return look
