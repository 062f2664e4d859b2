import pypdfium2
import pytest

from game.files.folders import maps_folder
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.model.scenario import Scenario
from game.ui.shell.browser import address_of
from game.words import set_language
from tests.builders import ship
from tests.files.exporters.secret_map import write_vault
from tests.ui.editor.gestures import two_rooms


def export_to(driver, path):
    driver.click("dialog.ok")
    driver.fill("chooser.path", path)
    driver.click("dialog.ok")
    driver.finish_work()


def test_an_unsaved_map_goes_to_paper(editor, tmp_path, browsed):
    two_rooms(editor)
    editor.click("editor.menu")
    editor.click("file.export")
    editor.fill("export.hex", "900")
    assert editor.shows("from 5 to 200 mm")
    editor.fill("export.hex", "1 cm")
    editor.click("export.paper.a3")
    assert editor.shows("1 sheet of A3")
    editor.click("export.plan")
    export_to(editor, tmp_path / "deck")
    assert editor.shows("deck.pdf")
    assert len(pypdfium2.PdfDocument((tmp_path / "deck.pdf").read_bytes())) == 3
    editor.click("export.open")
    editor.finish_work()
    assert browsed == [address_of(tmp_path / "deck.pdf")]


def test_a_decks_file_is_not_replaced_unasked(driver, tmp_path):
    write_map(path := tmp_path / "ship.toml", Scenario("Ship", ship()))
    (taken := tmp_path / "ship-2-berths.png").write_text("mine")
    driver.app.routes.edit_map(path)
    driver.key("ctrl+p")
    driver.click("export.format.png")
    export_to(driver, tmp_path / "ship.png")
    assert driver.shows("Replace ship-2-berths.png?") and taken.read_text() == "mine"
    driver.click("dialog.ok")
    assert taken.read_bytes().startswith(b"\x89PNG")


def test_a_zip_goes_out_and_opens_in_the_window(driver, tmp_path):
    driver.always_paint = False
    driver.app.routes.edit_map(write_vault(tmp_path / "mine"))
    driver.key("ctrl+p")
    driver.click("export.format.zip")
    export_to(driver, tmp_path / "gift.zip")
    driver.click("dialog.ok")
    driver.app.routes.open_file(tmp_path / "gift.zip")
    driver.finish_work()
    driver.click("dialog.ok")
    assert [token.name for token in read_map(maps_folder() / "vault.toml").tokens] == ["Ada", "Rex"]


@pytest.mark.parametrize("kind", ["pdf", "png", "uvtt", "zip"])
def test_no_french_is_cut(kind, driver, tmp_path):
    set_language("fr")
    driver.always_paint = False
    driver.app.routes.edit_map(write_vault(tmp_path))
    driver.key("ctrl+p")
    driver.click(f"export.format.{kind}")
    assert not driver.cut_texts()
