import subprocess
import sys
from pathlib import Path

import pytest

from game.model.message import HexfireError, msg
from game.ui.dialogs.chooser import FileChooser


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Mes cartes à moi"
    (folder / "decks").mkdir(parents=True)
    for name in ("decks/Épave.TOML", "bridge.toml", "notes.txt", ".hidden.toml"):
        (folder / name).write_text("kept")
    return folder


def choose(driver, folder, **options):
    chosen = []
    driver.app.open(FileChooser(driver.app, "Choose", chosen.append, folder=folder, **options))
    return chosen


def listed(driver):
    return [id.removeprefix("chooser.entry.") for id in driver.ids() if id.startswith("chooser.entry.")]


def test_it_lists_folders_then_the_files_of_the_right_kind(driver, folder):
    choose(driver, folder)
    assert listed(driver) == ["decks", "bridge.toml"]
    driver.click("chooser.all")
    assert listed(driver) == ["decks", "bridge.toml", "notes.txt"]


def test_double_clicks_go_into_a_folder_and_open_a_file(driver, folder):
    chosen = choose(driver, folder)
    driver.double_click("chooser.entry.decks")
    driver.click("chooser.up")
    driver.double_click("chooser.entry.decks")
    driver.double_click("chooser.entry.Épave.TOML")
    assert chosen == [folder / "decks" / "Épave.TOML"] and driver.dialog is None


def test_a_whole_path_can_be_typed_even_in_quotes(driver, folder, tmp_path):
    chosen = choose(driver, tmp_path)
    driver.type(f'"{folder / "bridge.toml"}"')
    driver.key("enter")
    assert chosen == [folder / "bridge.toml"]


@pytest.mark.parametrize("name", ["nothing.toml", "x" * 400])
def test_a_file_that_is_not_there_is_not_opened(driver, folder, name):
    chosen = choose(driver, folder)
    driver.type(name)
    driver.key("enter")
    assert chosen == [] and driver.shows("There is no file")


def test_saving_adds_the_suffix_and_asks_before_replacing(driver, folder):
    chosen = choose(driver, folder, save_as="new.toml")
    driver.type("bridge")
    driver.key("enter")
    driver.key("enter")
    assert chosen == [] and driver.shows("already exists")
    driver.click("dialog.ok")
    assert chosen == [folder / "bridge.toml"]


def test_a_new_folder_can_be_saved_into(driver, folder):
    chosen = choose(driver, folder, save_as="new.toml")
    driver.click("chooser.new")
    driver.type("act two")
    driver.key("enter")
    driver.click("dialog.ok")
    assert chosen == [folder / "act two" / "new.toml"] and chosen[0].parent.is_dir()


def test_it_stays_open_when_the_file_is_refused(driver, folder):
    def refuse(path):
        raise HexfireError(msg("files.not_picture"))

    driver.app.open(FileChooser(driver.app, "Choose", refuse, folder=folder))
    driver.double_click("chooser.entry.bridge.toml")
    driver.click("dialog.ok")
    assert isinstance(driver.dialog, FileChooser)


@pytest.mark.parametrize("name", ["Session 3: the bridge", "C: the hold"])
def test_a_name_that_windows_would_misread_is_refused_and_can_be_typed_again(driver, folder, on_windows, name):
    chosen = choose(driver, folder, save_as="map.toml")
    driver.fill("chooser.path", name)
    driver.key("enter")
    assert not chosen and driver.shows("Windows allows no")
    driver.key("enter")
    driver.fill("chooser.path", "hold")
    driver.key("enter")
    assert chosen == [folder / "hold.toml"]


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere only a name hides a file")
def test_what_windows_hides_is_not_listed(driver, folder):
    subprocess.run(["attrib", "+h", folder / "bridge.toml"], check=True)
    choose(driver, folder)
    assert listed(driver) == ["decks"]


def test_a_folder_is_listed_once_among_the_places(driver, monkeypatch, tmp_path):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    driver.click("menu.import")
    assert [name for _, name, folder in driver.dialog.places if folder == tmp_path] == ["Home"]
