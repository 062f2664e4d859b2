import base64
import io
import json

import pytest
from PIL import Image

from game.files.catalogue import bundled_maps, user_maps
from game.files.folders import autosaves_folder, cache_folder, maps_folder
from game.files.formats.maps import read_map
from game.ui.dialogs import previews
from game.ui.dialogs.maps import MapPicker
from game.words import set_language
from tests.builders import RULES

SMALL_MAP = """format = 1
name = "<b>{x}%s"
description = "A closet."
columns = 5
rows = 4
players = "crew"
[[tokens]]
from = "Marine"
side = "crew"
at = "A1"
[[tokens]]
from = "Crawler"
side = "aliens"
at = "AT"
"""


def write_map(folder, at="D3"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "closet.toml").write_text(SMALL_MAP.replace("AT", at))
    return folder / "closet.toml"


def screen_name(driver):
    return type(driver.screen).__name__


def start_and_leave(driver, path):
    driver.drop(path)
    driver.key("enter")
    if "enrol.all" in driver.ids():
        driver.click("dialog.ok")
    fight = driver.screen.play.fight
    driver.app.back()
    return fight


def test_every_bundled_map_has_a_card_that_plays_it(driver):
    for path in bundled_maps():
        driver.click(f"maps.{path.stem}.play")
        assert driver.screen.play.fight.name == read_map(path).name
        driver.app.back()


def test_a_card_and_the_new_map_button_open_the_editor(driver):
    for id in ("maps.tutorial.edit", "menu.new"):
        driver.click(id)
        assert screen_name(driver) == "EditorScreen"
        driver.app.back()


def test_the_users_maps_show_their_name_and_a_broken_one_its_fault(driver, monkeypatch):
    monkeypatch.setattr("game.ui.dialogs.maps.bundled_maps", list)
    write_map(maps_folder())
    (maps_folder() / "broken.toml").write_text('name = "x"\ncolums = 3\n')
    driver.app.makes_previews = True
    driver.screen.shown()
    driver.paint()
    driver.finish_work()
    assert driver.shows("<b>{x}%s") and driver.shows("A closet.") and driver.shows("colums")


def test_a_thumbnail_is_drawn_once_and_again_when_the_map_changes(tmp_path, monkeypatch):
    drawn, draw = [], previews.picture_of
    monkeypatch.setattr(previews, "picture_of", lambda *given: drawn.append(1) or draw(*given))
    for at, count in (("D3", 1), ("D3", 1), ("D4", 2)):
        assert previews.preview_of(write_map(tmp_path, at), RULES).picture is not None
        assert len(drawn) == count
    (kept,) = (cache_folder() / "thumbnails").iterdir()
    kept.write_bytes(b"damaged")
    assert previews.preview_of(tmp_path / "closet.toml", RULES).picture is not None


def test_continue_resumes_the_last_fight_and_the_list_an_earlier_one(driver, tmp_path):
    assert not driver.has("menu.continue")
    earlier, last = (start_and_leave(driver, path) for path in (bundled_maps()[0], write_map(tmp_path)))
    driver.click("menu.saves")
    driver.click("saves.tab.every_save")
    driver.double_click("saves.1")
    assert driver.screen.play.fight == earlier != last
    driver.app.back()
    driver.click("menu.continue")
    assert driver.screen.play.fight == earlier and earlier.phase == "fighting"


def test_a_damaged_save_names_the_cause_and_offers_the_last_good_one(driver, tmp_path):
    fight = start_and_leave(driver, write_map(tmp_path))
    (good,) = autosaves_folder().glob("*.hexfire")
    (tmp_path / "cut.hexfire").write_bytes(good.read_bytes()[:3000])
    driver.drop(tmp_path / "cut.hexfire")
    assert driver.shows("cut.hexfire")
    driver.click("dialog.ok")
    assert driver.screen.play.fight == fight


def test_a_bad_file_is_refused_with_its_cause(driver, tmp_path):
    driver.click("menu.open")
    driver.fill("chooser.path", write_map(tmp_path, "Z99"))
    driver.key("enter")
    assert driver.shows("Z99") and screen_name(driver) == "MenuScreen"


@pytest.mark.parametrize("name", ["missing.toml", "."])
def test_dropping_what_is_no_file_says_so(driver, tmp_path, name):
    driver.drop(tmp_path / name)
    assert str(tmp_path) in driver.dialog.text


def test_an_unplayable_map_offers_the_editor(driver, tmp_path):
    driver.drop(write_map(tmp_path, "A1"))
    assert driver.shows("cannot be played")
    driver.click("dialog.ok")
    assert screen_name(driver) == "EditorScreen"


def test_a_file_dropped_on_a_fight_asks_before_leaving_it(driver, tmp_path):
    driver.click("maps.tutorial")
    driver.drop(write_map(tmp_path))
    assert driver.screen.play.fight.name != "<b>{x}%s"
    driver.click("dialog.ok")
    assert driver.screen.play.fight.name == "<b>{x}%s" and len(driver.app.screens) == 2


def picture_bytes():
    file = io.BytesIO()
    Image.new("RGB", (120, 80), "teal").save(file, "PNG")
    return file.getvalue()


def write_uvtt(path):
    room = [{"x": x, "y": y} for x, y in ((1, 1), (5, 1), (5, 3), (1, 3), (1, 1))]
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 20}
    image = base64.b64encode(picture_bytes()).decode()
    path.write_text(json.dumps({"format": 0.3, "resolution": size, "line_of_sight": [room], "image": image}))
    return path


def test_an_import_shows_its_report_follows_its_options_and_goes_on_to_the_editor(driver, tmp_path):
    driver.click("menu.import")
    driver.fill("chooser.path", write_uvtt(tmp_path / "room.dd2vtt"))
    driver.key("enter")
    driver.finish_work()
    assert driver.shows("TAKEN") and driver.control("import.play").why_not and user_maps() == []
    driver.click("import.orientation.flat")
    driver.finish_work()
    driver.fill("import.name", "La soute")
    driver.click("dialog.ok")
    (scenario,) = map(read_map, user_maps())
    assert (scenario.name, scenario.board.grid.orientation) == ("La soute", "flat") and scenario.board.walls
    assert scenario.players == "crew" and driver.shows("“La soute” is now among your maps.")
    assert screen_name(driver) == "EditorScreen"


def test_a_damaged_import_names_the_cause_and_writes_nothing(driver, tmp_path):
    (tmp_path / "cut.dd2vtt").write_text('{"format": 0.3, "resol')
    driver.drop(tmp_path / "cut.dd2vtt")
    driver.finish_work()
    assert "cut.dd2vtt" in driver.dialog.text and user_maps() == []


def test_a_dropped_picture_is_told_by_its_content_and_becomes_a_map(driver, tmp_path):
    (tmp_path / "plan.dat").write_bytes(picture_bytes())
    driver.drop(tmp_path / "plan.dat")
    driver.finish_work()
    driver.click("dialog.ok")
    assert screen_name(driver) == "EditorScreen"
    assert read_map(user_maps()[0]).board.backdrop is not None


def test_the_map_picker_gives_the_map_clicked(driver):
    chosen = []
    driver.app.open(MapPicker(driver.app, "Next", chosen.append))
    driver.click("maps.tutorial")
    assert chosen == bundled_maps()[:1]


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (1920, 1080)])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_text_of_the_menu_or_its_dialogs_is_cut(driver, tmp_path, language, size):
    set_language(language)
    start_and_leave(driver, write_map(tmp_path))
    driver.resize(*size)
    assert driver.cut_texts() == []
    for id in ("menu.saves", "menu.open", "menu.settings", "menu.help"):
        driver.click(id)
        assert driver.cut_texts() == []
        driver.key("escape")
    driver.drop(write_uvtt(tmp_path / "room.dd2vtt"))
    driver.finish_work()
    assert driver.cut_texts() == []


def test_the_map_picker_follows_the_arrows_and_enter(driver):
    chosen = []
    for keys in ([], ["left", "up", "right"], ["right", "down"], ["down", "right", "up"]):
        driver.app.open(MapPicker(driver.app, "Next", chosen.append))
        driver.paint()
        for key in (*keys, "enter"):
            driver.key(key)
        assert driver.dialog is None
    assert chosen == [bundled_maps()[place] for place in (0, 1, 4, 1)]


def test_a_save_is_deleted_from_the_list_with_its_backup_once_confirmed(driver, tmp_path):
    earlier, _ = (start_and_leave(driver, path) for path in (bundled_maps()[0], write_map(tmp_path)))
    files = set(autosaves_folder().rglob("*.hexfire"))
    driver.click("menu.saves")
    for key in ("delete", "enter", "escape"):
        driver.key(key)
    assert set(autosaves_folder().rglob("*.hexfire")) == files
    driver.click("saves.delete")
    driver.click("dialog.ok")
    (kept,) = autosaves_folder().glob("*.hexfire")
    assert {path.name for path in autosaves_folder().rglob("*.hexfire")} == {kept.name}
    assert driver.screen.latest.name == earlier.name
    driver.click("saves.delete")
    driver.click("dialog.ok")
    driver.key("escape")
    assert not driver.has("menu.continue")
