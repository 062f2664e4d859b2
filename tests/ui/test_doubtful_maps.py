"""Every way into the window asks before it uses an outside picture, and tells of a missing one."""

import pytest

from game.files.folders import maps_folder
from game.ui.dialogs.previews import picture_of, preview_of
from game.ui.editor.screen import EditorScreen
from game.ui.fight.campaign.travel import choose_destination
from tests.builders import RULES
from tests.files.importers.foreign_files import layer, tmx
from tests.files.samples import ADA, HEAD, image_bytes, text_of

BO = ADA.replace("Ada", "Bo").replace("crew", "raiders").replace("B3", "H3")


def pictured(tmp_path, name, file="deck.toml"):
    (tmp_path / "private.png").write_bytes(image_bytes())
    (tmp_path / "download").mkdir(exist_ok=True)
    path = tmp_path / "download" / file
    path.write_text(f"{HEAD}players = 'crew'\n[picture]\nfile = '{name}'\n{ADA}{BO}portrait = '{name}'")
    return path


def choose(driver, path):
    picker = driver.dialog
    driver.app.conclude(picker, lambda: picker.on_chosen(path))


def play(driver, path):
    driver.drop(path)
    return lambda: driver.screen.desk.play.fight.board


def edit(driver, path):
    driver.app.routes.edit_map(path)
    return lambda: driver.screen.bench.board


def edit_another(driver, path):
    driver.app.routes.edit_map(None)
    return edit(driver, path)


def examine(driver, path):
    driver.app.routes.examine_map(path)
    return lambda: driver.screen.tester.run.version.scenario.board


def next_map(driver, path):
    board = play(driver, plain(path))
    choose_destination(driver.screen.desk)
    choose(driver, path)

    def arrived():
        driver.click("dialog.ok")
        return board()

    return arrived


def plain(beside):
    path = beside.with_name("plain.toml")
    path.write_text(f"{HEAD}players = 'crew'\n{ADA}{BO}")
    return path


WAYS = [play, edit, edit_another, examine, next_map]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("agreed", [True, False])
def test_an_outside_picture_is_named_and_used_only_after_a_yes(driver, tmp_path, way, agreed):
    board = way(driver, pictured(tmp_path, "../private.png"))
    assert str((tmp_path / "private.png").resolve()) in driver.dialog.text
    driver.click("pictures.use") if agreed else driver.key("enter")
    driver.finish_work()
    assert board().backdrop.picture.data == (image_bytes() if agreed else b"")


@pytest.mark.parametrize("way", WAYS)
def test_a_missing_picture_is_told_and_the_map_opens(driver, tmp_path, way):
    board = way(driver, pictured(tmp_path, "gone.png"))
    assert "gone.png: there is no such file" in driver.dialog.text
    driver.click("dialog.ok")
    driver.finish_work()
    assert board().backdrop.picture.absent


def test_the_editor_lists_a_missing_picture_and_saves_its_name(driver, tmp_path):
    path = pictured(tmp_path, "art/gone.png")
    edit(driver, path)
    driver.click("dialog.ok")
    driver.wait(1)
    driver.finish_work()
    assert isinstance(driver.screen, EditorScreen)
    assert "missing-picture" in [problem.kind for problem in driver.screen.findings.checker.problems]
    driver.key("i")
    assert driver.control("picture.sizes").why_not
    driver.key("ctrl+s")
    assert text_of(path).count('"art/gone.png"') == 2


def test_a_preview_leaves_an_outside_picture_out(driver, tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "game.ui.dialogs.previews.picture_of", lambda *given: drawn.append(given[0]) or picture_of(*given)
    )
    assert preview_of(pictured(tmp_path, "../private.png"), RULES).picture
    assert drawn[0].board.backdrop.picture.absent and drawn[0].tokens[1].portrait.absent


@pytest.mark.parametrize("agreed", [True, False])
def test_an_import_asks_too(driver, tmp_path, agreed):
    (tmp_path / "private.png").write_bytes(image_bytes())
    driver.drop(
        tmx(tmp_path / "download", layer([1] * 12), '<imagelayer><image source="../private.png"/></imagelayer>')
    )
    driver.finish_work()
    assert "private.png" in driver.dialog.text
    driver.click("pictures.use" if agreed else "dialog.cancel")
    assert driver.has("import.name") == agreed and not list(maps_folder().glob("*"))
