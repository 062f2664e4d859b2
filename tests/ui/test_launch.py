import os
import subprocess
import sys

import pygame
import pytest

from game.files.folders import saves_folder
from game.files.formats.settings import change_settings
from game.files.saves.store import write_save
from game.model.message import HexfireError
from game.session.history import Session
from game.ui.app import App
from game.ui.launch import launch_edit, launch_play
from game.words import say, tr
from tests.files.samples import ADA, HEAD, image_bytes, written
from tests.ui.fight.scenes import duel


@pytest.fixture
def opened(monkeypatch):
    """What the window held after its first frame. The real loop then runs until it reads QUIT."""
    seen, run = {}, App.run

    def run_briefly(app):
        app.makes_previews = app.catches_errors = False
        app.turn()
        windows = [other for other in app.companions if other.window is not None]
        seen.update(screen=type(app.screen).__name__, rules=app.rules, texts=app.ui.texts, windows=1 + len(windows))
        pygame.event.post(pygame.Event(pygame.QUIT))
        run(app)

    monkeypatch.setattr(App, "run", run_briefly)
    return seen


def test_play_opens_the_menu_or_the_map_named(opened):
    launch_play(None, None)
    assert (opened["screen"], opened["windows"]) == ("MenuScreen", 1)
    launch_play("tutorial", None, table=True)
    assert (opened["screen"], opened["windows"]) == ("FightScreen", 2)


@pytest.mark.parametrize("launch", [launch_play, launch_edit])
def test_a_map_named_on_the_command_line_asks_about_an_outside_picture(opened, tmp_path, launch):
    (tmp_path / "private.png").write_bytes(image_bytes())
    launch(str(written(tmp_path / "download", HEAD + ADA + 'portrait = "../private.png"')), None)
    assert opened["screen"] == "MenuScreen" and tr("files.use_pictures") in opened["texts"]


def test_edit_opens_the_editor(opened):
    launch_edit("tutorial", None)
    assert opened["screen"] == "EditorScreen"


def test_a_ruleset_on_the_command_line_comes_before_the_settings(opened, tmp_path):
    change_settings(switches={"second_die_replaces": True})
    launch_play(None, None)
    assert opened["rules"].switches.second_die_replaces
    (tmp_path / "rules.toml").write_text("[modifiers]\ndarkness = -5\n")
    launch_play(None, tmp_path / "rules.toml")
    assert not opened["rules"].switches.second_die_replaces and opened["rules"].modifiers.darkness == -5


def test_a_ruleset_that_has_gone_is_reported_and_the_game_opens(opened, tmp_path):
    change_settings(rules_file=str(tmp_path / "gone.toml"))
    launch_play(None, None)
    assert any("gone.toml" in text for text in opened["texts"])


@pytest.mark.parametrize("launch", [launch_play, launch_edit])
def test_a_bad_map_is_refused_before_any_window_opens(opened, tmp_path, launch):
    (tmp_path / "bad.toml").write_text("columns = ")
    with pytest.raises(HexfireError):
        launch(str(tmp_path / "bad.toml"), None)
    assert not opened


def test_a_damaged_save_opens_the_window_only_if_there_is_a_good_one_to_offer(opened, tmp_path):
    good, cut = tmp_path / "good.hexfire", tmp_path / "cut.hexfire"
    write_save(good, Session.of(duel()))
    cut.write_bytes(good.read_bytes()[:3000])
    with pytest.raises(HexfireError):
        launch_play(str(cut), None)
    assert not opened
    write_save(saves_folder() / "good.hexfire", Session.of(duel()))
    launch_play(str(cut), None)
    assert tr("menu.open_last_good") in opened["texts"]


def test_the_old_pygame_is_named_with_the_way_to_mend_it(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(HexfireError) as refusal:
        launch_play(None, None)
    assert "pip install pygame-ce" in say(refusal.value.message)


@pytest.mark.skipif(sys.platform != "linux", reason="only there can the display be taken away")
def test_with_no_display_it_names_the_commands_that_need_none():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-c", "import sys; from game.cli.main import main; sys.exit(main())"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert result.returncode == 2
    assert "sight, attack, render" in result.stderr and len(result.stderr.splitlines()) == 1
