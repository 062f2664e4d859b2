"""Gestures in grid units, as a map file counts them."""

from PIL import Image


def at(driver, x, y):
    return driver.point((x * 100, y * 100))


def drag(driver, *points):
    driver.drag(*(at(driver, *point) for point in points))


def click(driver, *points):
    for point in points:
        driver.click_at(at(driver, *point))


def scenario(driver):
    return driver.screen.bench.scenario


def settle(driver):
    """Long enough for the check and the recovery copy to be done."""
    for _ in range(2):
        driver.paint()
        driver.wait(1.5)
        driver.paint()
        driver.finish_work()


def two_rooms(driver):
    """B3:I8 and J3:Q8, more or less, with a door at row 5."""
    driver.key("r")
    drag(driver, (1.5, 4.5), (17.5, 22.5))
    drag(driver, (17.5, 4.5), (33.5, 22.5))
    driver.key("d")
    click(driver, (17.5, 12))


def place(driver, name, cell):
    driver.key("c")
    driver.click(f"token.cast.{name}")
    driver.click_hex(cell)


def save_as(driver, path):
    driver.key("ctrl+shift+s")
    driver.fill("chooser.path", path)
    driver.click("dialog.ok")


def picture_file(path, size=(400, 300)):
    Image.new("RGB", size, (90, 60, 30)).save(path)
    return path
