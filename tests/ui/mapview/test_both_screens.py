import pytest

from game.draw.palette import GOLD
from game.files.catalogue import find_map
from game.ui.kit import MenuItem
from game.ui.mapview.plugin import Plugin
from game.ui.mapview.tool import Tool
from tests.builders import H


class Route(Tool):
    """Gathers the hexes clicked, knowing nothing of the screen."""

    id, icon = "route", "target"

    def __init__(self, on_done):
        self.on_done, self.hexes, self.painted = on_done, [], []

    def hint(self):
        return "Click the way."

    def follow(self, ui, pointer):
        if pointer.clicked and pointer.hex:
            self.hexes.append(pointer.hex)

    def options(self, ui, area):
        if ui.button("route.done", ui.cut_top(area, 32), "Done"):
            self.on_done(self.hexes)

    def paint(self, ui, marks, pointer):
        marks.outline(self.hexes, GOLD)
        self.painted = list(self.hexes)

    def cancel(self):
        return bool(self.hexes and self.hexes.pop())


class Pin(Plugin):
    def __init__(self):
        self.pinned, self.layers = None, []

    def map_menu(self, pointer):
        return [MenuItem("pin", "Pin", lambda: setattr(self, "pinned", pointer.hex))]

    def paint_under(self, marks):
        self.layers = ["under"]

    def paint_on_walls(self, marks):
        self.layers.append("walls")

    def paint_over(self, ui, marks):
        self.layers.append("over")


@pytest.fixture(params=["fight", "editor"])
def screen(request, driver):
    """The screen's host, and its way to take up a tool."""
    if request.param == "fight":
        driver.app.routes.play_map(find_map("tutorial"))
        return driver.screen.desk, driver.screen.desk.use
    driver.app.routes.edit_map(find_map("tutorial"))
    return driver.screen.bench, driver.screen.toolbox.use


def test_one_tool_works_in_either_screen(driver, screen):
    _, use = screen
    routes = []
    use(tool := Route(routes.append))
    for name in ("C4", "D5", "F5"):
        driver.click_at(driver.hex_pixel(name))
    driver.click_at(driver.hex_pixel("F5"), 3)
    assert driver.shows("Click the way.") and tool.painted == [H("C4"), H("D5")]
    driver.click("route.done")
    assert routes == [[H("C4"), H("D5")]]


def test_one_plugin_works_in_either_screen(driver, screen):
    host, _ = screen
    host.plugins.append(plugin := Pin())
    driver.click_at(driver.hex_pixel("D5"), 3)
    driver.click("pin")
    assert (plugin.pinned, plugin.layers) == (H("D5"), ["under", "walls", "over"])
