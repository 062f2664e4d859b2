import pytest


@pytest.fixture(autouse=True)
def paints_only_when_looked_at(driver):
    driver.always_paint = False
