import os
import subprocess
import sys

import pytest

from game.editing.backdrop import sizes_of
from game.files.catalogue import find_map
from game.files.drafts import abandoned_drafts
from game.files.folders import maps_folder, recovery_folder
from game.files.formats.maps import read_map
from game.model.message import HexfireError, msg
from game.ui.editor.screen import EditorScreen
from tests.builders import renumbered
from tests.files.importers.foreign_files import uvtt
from tests.ui.editor.gestures import click, drag, picture_file, place, save_as, scenario, settle, two_rooms

HANDWRITTEN = '# Mind the gap.\nformat = 1\nname = "Airlock"\ncolumns = 12\nrows = 9  # nine is enough\n'
CRASH = """
import os
from tests.ui.driver import Driver
from tests.ui.editor.gestures import settle, two_rooms
driver = Driver()
driver.always_paint = False
driver.app.routes.edit_map(None)
two_rooms(driver)
settle(driver)
os._exit(9)
"""


@pytest.fixture
def airlock(tmp_path):
    path = tmp_path / "airlock.toml"
    path.write_text(HANDWRITTEN)
    return path


def draw_something(editor):
    editor.key("r")
    drag(editor, (2.5, 4.5), (8.5, 10.5))


def test_saving_keeps_the_comments_that_a_person_typed(editor, airlock, tmp_path):
    editor.drop(airlock)
    draw_something(editor)
    editor.key("ctrl+s")
    save_as(editor, tmp_path / "copy.toml")
    for path in (airlock, tmp_path / "copy.toml"):
        assert all(part in path.read_text() for part in ("# Mind the gap.", "# nine is enough", "[[walls]]"))


def test_closing_the_window_asks_and_cancel_keeps_everything(editor):
    draw_something(editor)
    editor.close_window()
    editor.click("dialog.cancel")
    assert editor.app.running and scenario(editor).board.walls
    editor.close_window()
    editor.click("dialog.ok")
    editor.click("dialog.ok")
    assert not editor.app.running and read_map(maps_folder() / "untitled.toml").board.walls


def test_changes_that_were_given_up_or_undone_leave_no_draft(editor):
    for leave in (lambda: editor.key("ctrl+z"), lambda: (editor.app.back(), editor.click("unsaved.discard"))):
        draw_something(editor)
        settle(editor)
        assert list(recovery_folder().iterdir())
        leave()
        settle(editor)
        assert not list(recovery_folder().iterdir())


def test_work_is_recovered_after_the_program_is_killed(editor, request):
    two_rooms(editor)
    expected = renumbered(scenario(editor))
    editor.app.back()
    editor.click("unsaved.discard")
    assert subprocess.run([sys.executable, "-c", CRASH], cwd=request.config.rootpath, check=False).returncode == 9
    editor.app.routes.edit_map(None)
    editor.click("dialog.cancel")
    editor.click("editor.menu")
    editor.click("file.recover")
    editor.click("dialog.ok")
    assert scenario(editor) == expected and editor.shows("not saved")
    editor.key("ctrl+s")
    editor.click("dialog.ok")
    assert not list(recovery_folder().iterdir())


def test_a_draft_that_cannot_be_written_as_the_editor_is_shut_is_told_of(editor, monkeypatch, capsys):
    def full_disk(*arguments):
        raise HexfireError(msg("roll.text", text="the disk is full"))

    draw_something(editor)
    settle(editor)
    monkeypatch.setattr(type(editor.screen.bench.document.draft), "write", full_disk)
    editor.app.pop()
    assert "could not be saved just now: the disk is full" in capsys.readouterr().err


def test_a_recovered_map_remembers_its_file_and_a_running_editors_draft_is_left_alone(editor, airlock):
    editor.drop(airlock)
    draw_something(editor)
    settle(editor)
    assert abandoned_drafts() == []
    editor.app.pop()
    editor.app.routes.edit_map(None)
    assert editor.shows("airlock.toml")
    editor.click("dialog.ok")
    editor.key("ctrl+s")
    assert read_map(airlock).board.walls


def test_a_draft_that_cannot_be_written_is_a_warning_and_drawing_goes_on(editor, home):
    home.mkdir(exist_ok=True)
    recovery_folder().write_text("in the way")
    draw_something(editor)
    settle(editor)
    assert editor.shows("recovery copy cannot be written") and editor.dialog is None


def test_a_bundled_map_is_saved_elsewhere_and_never_over(editor):
    path = find_map("relay")
    before = path.read_bytes()
    editor.app.routes.edit_map(path)
    assert editor.shows("read-only")
    draw_something(editor)
    editor.key("ctrl+s")
    editor.click("dialog.ok")
    assert path.read_bytes() == before and read_map(maps_folder() / "the-relay.toml") == renumbered(scenario(editor))


def test_a_file_changed_by_another_program_is_not_overwritten_unasked(editor, airlock):
    editor.drop(airlock)
    draw_something(editor)
    airlock.write_text(HANDWRITTEN + 'light = "dim"\n')
    os.utime(airlock, (1, 1))
    editor.key("ctrl+s")
    assert "dim" in airlock.read_text()
    editor.click("save.over")
    assert read_map(airlock).board.walls


def test_a_bad_file_or_a_failed_save_loses_nothing(editor, airlock):
    draw_something(editor)
    airlock.write_text("columns = many")
    editor.drop(airlock)
    assert editor.shows("airlock.toml")
    editor.click("dialog.ok")
    save_as(editor, airlock / "deck.toml")
    assert scenario(editor).board.walls and editor.screen.bench.document.modified


def test_new_and_recent_maps_replace_the_one_in_the_editor(editor, airlock):
    editor.drop(airlock)
    editor.key("ctrl+n")
    editor.click("map.orientation.flat")
    editor.click("dialog.ok")
    assert scenario(editor).board.grid.orientation == "flat"
    for id in ("editor.menu", "file.recent", "file.recent.0"):
        editor.click(id)
    assert scenario(editor).name == "Airlock"
    assert sum(isinstance(screen, EditorScreen) for screen in editor.app.screens) == 1


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp"])
def test_a_dropped_picture_is_fitted_by_typed_sizes_and_saved_beside_the_map(editor, tmp_path, suffix):
    editor.drop(picture_file(tmp_path / f"plan{suffix}"))
    editor.click("picture.sizes")
    for id, text in (("count.x", "10"), ("pitch.y", "no"), ("origin.x", "20"), ("origin.y", "18,75")):
        editor.fill(f"sizes.{id}", text)
    assert editor.control("dialog.ok").why_not
    editor.fill("sizes.pitch.y", "37.5")
    editor.click("dialog.ok")
    editor.click("picture.frame")
    editor.key("ctrl+s")
    editor.click("dialog.ok")
    board = read_map(maps_folder() / "untitled.toml").board
    assert (board.grid.columns, board.grid.rows, board.backdrop.picture.name) == (10, 8, f"plan{suffix}")
    assert sizes_of(board.grid, board.backdrop, (400, 300)) == ((40, 37.5), (20, 18.75))


def test_a_picture_is_fitted_by_clicking_hex_centres(editor, tmp_path):
    editor.drop(picture_file(tmp_path / "plan.png"))
    click(editor, (8, 6))
    first = scenario(editor).board
    click(editor, (10, 10))
    board = scenario(editor).board
    before, after = (sizes_of(each.grid, each.backdrop, (400, 300)).pitch for each in (first, board))
    assert (after[0] / before[0], after[1] / before[1]) == pytest.approx((2, 4 / 3), rel=0.05)


def test_an_import_from_the_editor_takes_the_maps_place_and_opens_a_picture_ready_to_fit(editor, tmp_path):
    screen = editor.screen
    editor.click("editor.menu")
    editor.click("file.import")
    editor.fill("chooser.path", picture_file(tmp_path / "plan.png"))
    editor.click("dialog.ok")
    editor.finish_work()
    editor.click("dialog.ok")
    assert editor.screen is screen and scenario(editor).board.backdrop and editor.control("tool.picture").selected


def test_the_start_menu_offers_a_map_left_unsaved(editor):
    draw_something(editor)
    expected = renumbered(scenario(editor))
    editor.app.pop()
    editor.click("menu.recover")
    editor.click("dialog.ok")
    assert scenario(editor) == expected
    editor.app.pop()
    editor.click("menu.recover")
    editor.click("recover.discard")
    assert not editor.shows("left unsaved") and abandoned_drafts() == []


def test_a_saved_map_follows_its_file_but_not_into_a_mistake(editor, airlock):
    editor.drop(airlock)
    for moment, text in enumerate((HANDWRITTEN.replace("12", "14"), "columns = many"), 1):
        airlock.write_text(text)
        os.utime(airlock, (moment, moment))
        settle(editor)
        assert scenario(editor).board.grid.columns == 14 and not editor.screen.bench.document.modified
    editor.key("ctrl+s")
    editor.click("dialog.cancel")
    editor.key("ctrl+z")
    assert scenario(editor).board.grid.columns == 12


def test_rooms_are_not_called_unreachable_before_there_is_a_token(editor):
    draw_something(editor)
    settle(editor)
    assert not editor.screen.findings.problems
    place(editor, "Marine", "M9")
    settle(editor)
    assert "unreachable" in {problem.kind for problem in editor.screen.findings.problems}


def test_the_import_dialog_can_take_open_portals_for_windows(editor, tmp_path):
    editor.drop(uvtt(tmp_path, doors=[((2, 2), (3, 2), False)]))
    editor.finish_work()
    editor.click("import.portals.window")
    editor.paint()
    editor.finish_work()
    editor.click("dialog.ok")
    assert [wall.kind for wall in scenario(editor).board.walls] == ["window"]
