"""Opening, saving and leaving keep the window alive, and lose nothing."""

import errno
import os
import shutil
import threading
from unittest.mock import Mock

import pygame
import pytest

from game.files.folders import autosaves_folder
from game.files.saves import writer
from game.files.saves.checks import Inspector
from game.files.saves.listing import list_saves
from game.files.saves.origin import new_autosave_path
from game.files.saves.store import load_save, write_save
from game.model.message import HexfireError
from game.ui.app import App
from game.ui.fight.screen import FightScreen
from game.ui.launch import launch_play
from game.words import say
from tests.files.saves.playing import evening, play, state
from tests.ui.fight.scenes import duel, show


class Pause:
    """Holds a function that is called for each step, at its third call."""

    def __init__(self, monkeypatch, owner, name):
        self.reached, self.over, calls = threading.Event(), threading.Event(), []
        function = getattr(owner, name)

        def held(*arguments):
            calls.append(None)
            if len(calls) == 3:
                self.reached.set()
                assert self.over.wait(60)
            return function(*arguments)

        monkeypatch.setattr(owner, name, held)
        monkeypatch.setattr("game.ui.shell.progress.PATIENCE", 0)


@pytest.fixture
def slow_reading(monkeypatch):
    return Pause(monkeypatch, Inspector, "check")


def slow_writing(monkeypatch):
    return Pause(monkeypatch, writer, "StoredStep")


def four_steps():
    session = evening(0)
    play(session, 3)
    return session


def save_as(driver, path):
    driver.key("ctrl+a")
    driver.send(driver.event(pygame.TEXTINPUT, text=str(path)))
    driver.click("dialog.ok")


def shows_progress(driver, pause, text="50%"):
    assert pause.reached.wait(60)
    driver.wait(0.5)
    driver.wait(0.5)
    return driver.shows(text)


WAYS_IN = {
    "continue": lambda driver, _: driver.click("menu.continue"),
    "list": lambda driver, _: (driver.click("menu.saves"), driver.click("dialog.ok")),
    "open": lambda driver, path: (driver.click("menu.open"), driver.fill("chooser.path", path), driver.key("enter")),
    "drop": lambda driver, path: driver.drop(path),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_opening_a_long_save_shows_its_progress(driver, slow_reading, way):
    write_save(path := new_autosave_path("long"), session := four_steps())
    driver.screen.shown()
    driver.paint()
    WAYS_IN[way](driver, path)
    assert shows_progress(driver, slow_reading, "55%")
    slow_reading.over.set()
    driver.finish_work()
    assert state(driver.screen.play.session) == state(session) and driver.screen.keeper.autosaver.path == path


def test_opening_can_be_called_off(driver, slow_reading, tmp_path):
    write_save(tmp_path / "long.hexfire", four_steps())
    driver.drop(tmp_path / "long.hexfire")
    driver.key("escape")
    slow_reading.over.set()
    driver.finish_work()
    assert len(driver.app.screens) == 1 and driver.dialog is None


def test_a_long_save_on_the_command_line_opens_in_the_window_or_ends_with_its_error(monkeypatch, tmp_path):
    screens = []
    monkeypatch.setattr("game.files.saves.store._QUICK_BYTES", 0)
    monkeypatch.setattr(App, "run", lambda app: (screens.append(type(app.screen).__name__), app.shut_down()))
    write_save(path := tmp_path / "long.hexfire", four_steps())
    path.with_name("cut.hexfire").write_bytes(path.read_bytes()[:5000])
    with pytest.raises(HexfireError) as refusal:
        launch_play(str(path.with_name("cut.hexfire")), None)
    launch_play(str(path), None)
    assert "cut short" in say(refusal.value.message) and screens == ["MenuScreen", "FightScreen"]


@pytest.mark.parametrize("gesture", ["quit", "escape"])
def test_save_as_shows_its_progress_ends_before_quitting_and_can_be_called_off(driver, monkeypatch, tmp_path, gesture):
    driver.app.push(FightScreen(driver.app, session := four_steps(), plugins=(), autosave=False))
    (folder := tmp_path / "named").mkdir()
    pause = slow_writing(monkeypatch)
    driver.key("ctrl+s")
    save_as(driver, folder / "long.hexfire")
    assert shows_progress(driver, pause)
    driver.close_window() if gesture == "quit" else driver.key("escape")
    assert driver.app.running
    pause.over.set()
    driver.finish_work()
    saved = [state(load_save(path)) for path in folder.iterdir()]
    assert (driver.app.running, saved) == ((False, [state(session)]) if gesture == "quit" else (True, []))


def test_the_first_autosave_shows_its_progress_and_quitting_waits_for_it(driver, monkeypatch):
    session, pause = four_steps(), slow_writing(monkeypatch)
    driver.app.push(FightScreen(driver.app, session, plugins=()))
    assert shows_progress(driver, pause) and driver.dialog is None
    driver.close_window()
    assert driver.app.running and driver.shows("Finishing the autosave")
    pause.over.set()
    driver.finish_work()
    assert not driver.app.running and state(load_save(list_saves()[0].path)) == state(session)


def lose_the_autosave(driver):
    saver = driver.screen.keeper.autosaver
    assert saver.flush() and saver.flush()  # by the second, its backup is made too
    shutil.rmtree(autosaves_folder())


def test_quitting_just_after_the_autosave_has_vanished_writes_it_again(driver):
    fight = show(driver, duel(), autosave=True)
    driver.click_hex("C3")
    lose_the_autosave(driver)
    driver.close_window()
    assert not driver.app.running and load_save(list_saves()[0].path).fight == fight.fight


def test_if_it_cannot_be_written_again_leaving_says_why_until_a_named_save_is_there(driver, tmp_path):
    show(driver, duel(), autosave=True)
    lose_the_autosave(driver)
    autosaves_folder().write_text("a file where the folder should be")
    for _ in range(2):
        driver.close_window()
        assert driver.app.running and "a file stands where its folder should be" in driver.dialog.text
        driver.click("dialog.ok")
        save_as(driver, tmp_path / "elsewhere.hexfire")
        (tmp_path / "elsewhere.hexfire").unlink()


@pytest.mark.parametrize("writable", ["autosaves", "home", "nowhere"])
def test_leaving_by_ctrl_c_tells_the_terminal_if_the_autosave_failed(driver, tmp_path, monkeypatch, capsys, writable):
    fight = show(driver, duel(), autosave=True).fight
    lose_the_autosave(driver)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    if writable != "autosaves":
        autosaves_folder().write_text("a file where the folder should be")
    if writable == "nowhere":
        monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "")))
    monkeypatch.setattr(driver.app, "turn", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        driver.app.run()
    said, copies = capsys.readouterr().err, list(tmp_path.glob("*.hexfire"))
    assert ("The autosave failed" in said, "will be lost" in said) == (writable != "autosaves", writable == "nowhere")
    assert [load_save(copy).fight for copy in copies if str(copy) in said] == [fight] * (writable == "home")


def test_a_save_that_cannot_be_written_brings_the_chooser_back(driver, tmp_path, monkeypatch):
    show(driver, duel())
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "")))
    driver.key("ctrl+s")
    save_as(driver, tmp_path / "full.hexfire")
    assert "the disk is full" in driver.dialog.text
    driver.click("dialog.ok")
    assert driver.has("chooser.path")


def test_the_list_removes_copies_once_confirmed(driver):
    for age in range(3):
        write_save(path := new_autosave_path("copy"), four_steps())
        os.utime(path, (age + 1, age + 1))
    driver.click("menu.saves")
    assert driver.shows("begun") and driver.shows("0.1 MB")
    driver.click("saves.copies")
    assert "2 autosaves hold only" in driver.dialog.text and len(list_saves()) == 3
    driver.click("dialog.ok")
    assert [save.path for save in list_saves()] == [path] and not driver.has("saves.copies")
