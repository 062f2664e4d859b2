import pytest

from game.draw.pixels import decoded
from tests.files.importers.foreign_files import pages
from tests.ui.editor.gestures import picture_file, scenario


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
