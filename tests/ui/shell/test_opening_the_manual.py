import webbrowser

import pytest

from game.bundled import DOCS
from game.files.catalogue import find_map
from game.ui.shell.browser import address_of, browse
from game.ui.shell.screen import Screen
from game.words import set_language


def ask_for_the_manual(driver):
    driver.key("f1")
    driver.click("help.manual")
    driver.finish_work()


@pytest.mark.parametrize(("language", "page"), [("en", "en/first-evening.html"), ("fr", "fr/fr/first-evening.html")])
def test_the_help_opens_the_manual_in_the_users_language(driver, browsed, home, language, page):
    set_language(language)
    ask_for_the_manual(driver)
    path = home / "cache" / "manual" / page
    assert browsed == [address_of(path)] and path.is_file()


def test_it_opens_at_the_page_for_the_screen(driver, browsed):
    driver.app.routes.edit_map(find_map("hangar"))
    ask_for_the_manual(driver)
    assert len(browsed) == 1 and browsed[0].endswith("editor.html")


def test_every_screen_names_a_page_that_exists(driver):
    names = {screen.manual_page for screen in Screen.__subclasses__()}
    assert len(names) > 4 and names <= {page.stem for page in DOCS.glob("*.md")}


def test_without_a_browser_the_file_is_named(driver, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    ask_for_the_manual(driver)
    assert "first-evening.html" in driver.dialog.text


def test_a_folder_that_cannot_be_written_is_named(driver, browsed, home):
    home.mkdir(exist_ok=True)
    (home / "cache").write_text("in the way")
    ask_for_the_manual(driver)
    assert "cache" in driver.dialog.text and not browsed


@pytest.mark.parametrize(("system", "name"), [("win32", "Hélène.html"), ("linux", "H%C3%A9l%C3%A8ne.html")])
def test_windows_is_given_a_path_and_other_systems_an_address(system, name, browsed, monkeypatch, tmp_path):
    monkeypatch.setattr("game.system.NAME", system)
    assert browse(tmp_path / "Hélène.html")
    assert browsed[0].endswith(name) and browsed[0].startswith("file:") == (system != "win32")
