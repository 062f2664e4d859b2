import pytest
from PIL import Image, ImageDraw, ImageOps

from game.draw.pixels import decoded
from game.files.folders import maps_folder
from game.files.formats.map_writer import write_map
from game.grid.hexes import Grid, Hex
from game.model.scenario import Scenario
from tests import builders
from tests.draw.photographs import SIZE, SLANTED, photograph, worst_miss
from tests.files.importers.foreign_files import layer, pages, tmx, uvtt
from tests.ui.editor.gestures import click, picture_file, scenario, two_rooms


def colour_of(editor):
    return decoded(scenario(editor).board.backdrop.picture).getpixel((9, 9))


def settle(driver):
    for _ in range(2):
        driver.paint()
        driver.finish_work()
    driver.paint()


@pytest.mark.parametrize("suffix", [".bmp", ".pdf"])
def test_a_dropped_file_of_another_format_becomes_the_background(editor, tmp_path, suffix):
    editor.drop(picture_file(tmp_path / f"plan{suffix}"))
    settle(editor)
    assert colour_of(editor) == pytest.approx((90, 60, 30), abs=4)
    assert scenario(editor).board.backdrop.picture.name == "plan.png"


def test_the_editor_asks_which_page(editor, tmp_path):
    editor.drop(pages(tmp_path / "decks.tif", "blue", "red"))
    settle(editor)
    editor.fill("page.number", "2")
    settle(editor)
    editor.click("dialog.ok")
    assert colour_of(editor) == (255, 0, 0)


def test_the_menu_imports_the_page_that_is_chosen(driver, tmp_path):
    driver.drop(pages(tmp_path / "decks.tif", "blue", "red"))
    settle(driver)
    driver.fill("import.page", "2")
    settle(driver)
    driver.click("dialog.ok")
    assert colour_of(driver) == (255, 0, 0)


def test_a_format_that_is_not_read_is_named(editor, tmp_path):
    (tmp_path / "photo.heic").write_bytes(b"\0\0\0\x18ftypheic")
    editor.drop(tmp_path / "photo.heic")
    assert editor.shows("HEIC photos")


def import_as_a_deck(editor, path):
    editor.click("editor.menu")
    editor.click("editor.decks")
    editor.click("decks.import_file")
    editor.fill("chooser.path", path)
    editor.click("dialog.ok")
    settle(editor)


@pytest.mark.parametrize("kind", ["uvtt", "tiled", "pdf"])
def test_a_foreign_file_becomes_a_deck_in_one_step_and_writes_no_map(editor, tmp_path, kind):
    room = [(4, 2), (2, 2), (2, 5), (7, 5), (7, 2), (5, 2)]
    path = {
        "uvtt": lambda: uvtt(tmp_path, walls=[room], doors=[((4, 2), (5, 2))]),
        "tiled": lambda: tmx(tmp_path, layer([1] * 12)),
        "pdf": lambda: pages(tmp_path / "plan.pdf", "blue"),
    }[kind]()
    two_rooms(editor)
    before = scenario(editor)
    import_as_a_deck(editor, path)
    editor.fill("import.name", "Hold")
    editor.click("dialog.ok")
    board = scenario(editor).board
    assert [(deck.name, bool(deck.backdrop)) for deck in board.decks] == [("Deck 1", False), ("Hold", True)]
    added = board.walls[len(before.board.walls) :]
    assert {(wall.kind, board.grid.deck_at(wall.points[0])) for wall in added} == (
        {("steel", 1), ("door", 1)} if kind == "uvtt" else set()
    )
    assert not list(maps_folder().glob("*"))
    editor.key("ctrl+z")
    assert scenario(editor) == before


def test_a_plan_is_not_turned_to_join_a_ship_of_flat_hexes(driver, tmp_path):
    write_map(path := tmp_path / "ship.toml", Scenario("Ship", builders.board(5, 4, orientation="flat")))
    driver.app.routes.edit_map(path)
    import_as_a_deck(driver, uvtt(tmp_path, walls=[[(1, 1), (5, 1)]]))
    driver.click("dialog.ok")
    assert decoded(scenario(driver).board.decks[1].backdrop.picture).size == (32, 24)


def test_one_of_our_own_maps_is_taken_where_an_import_was_expected(editor, tmp_path):
    write_map(path := tmp_path / "hold.toml", Scenario("Hold", builders.board(5, 4)))
    import_as_a_deck(editor, path)
    assert scenario(editor).board.decks[1].name == "Hold"


def click_corners(editor, corners):
    editor.click("picture.straighten")
    settle(editor)
    place = editor.control("straighten.picture").rect
    for x, y in corners:
        assert editor.control("dialog.ok").why_not
        editor.click_at((int(place.x + x / SIZE[0] * place.w), int(place.y + y / SIZE[1] * place.h)))
    editor.click("dialog.ok")
    settle(editor)


@pytest.fixture
def photographed(editor, tmp_path):
    grid = Grid(19, 14)
    image, corners = photograph(grid, [*grid.hexes()], [Hex(18, 13), Hex(0, 0), Hex(0, 13), Hex(18, 0)], SLANTED)
    image.save(tmp_path / "plan.jpg", quality=95)
    editor.drop(tmp_path / "plan.jpg")
    return grid, corners


def test_four_clicks_in_any_order_straighten_a_photograph_and_size_the_map_in_one_step(editor, photographed):
    (grid, corners), before = photographed, scenario(editor)
    click_corners(editor, corners)
    assert scenario(editor).board.grid == grid
    assert worst_miss(scenario(editor).board, grid.hexes()) < 0.1
    assert editor.app.screen.toolbox.tool.id == "wall"
    editor.key("ctrl+z")
    assert scenario(editor) == before


def test_a_map_with_walls_keeps_them_and_its_size(editor, photographed):
    two_rooms(editor)
    editor.key("i")
    (grid, corners), before = photographed, scenario(editor).board
    click_corners(editor, corners)
    board = scenario(editor).board
    assert (board.grid, board.walls) == (before.grid, before.walls)
    assert worst_miss(board, grid.hexes()) < 0.1


def test_a_sheet_without_hexes_is_cut_out_of_its_photograph(editor, tmp_path):
    image = Image.new("RGB", SIZE, "black")
    ImageDraw.Draw(image).polygon(SLANTED, "white")
    image.save(tmp_path / "plan.png")
    editor.drop(tmp_path / "plan.png")
    click_corners(editor, SLANTED)
    sheet = decoded(scenario(editor).board.backdrop.picture)
    assert ImageOps.crop(sheet, 6).convert("L").getextrema() == (255, 255)


def test_centres_that_no_stretch_can_fit_are_said_to_be_crooked(editor, tmp_path):
    editor.drop(picture_file(tmp_path / "plan.png"))
    click(editor, (8, 6), (9, 9), (20, 6), (8, 18))
    assert not editor.shows("crooked")
    click(editor, (24, 7.2))
    assert editor.shows("crooked")
