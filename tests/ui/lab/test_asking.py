import webbrowser

import pytest

from game.files.formats.map_writer import write_map
from game.ui.lab import tester
from game.words import set_language
from tests.builders import terrain
from tests.ui.lab.maps import duel_map, settle


def examine(driver, tmp_path):
    write_map(tmp_path / "duel.toml", duel_map(terrain("crate", "G3")), driver.app.rules)
    driver.app.routes.examine_map(tmp_path / "duel.toml")
    settle(driver)
    driver.click("test.page.questions")
    return driver.screen.tester


@pytest.fixture
def enough_battles(monkeypatch, few_battles):
    monkeypatch.setattr(tester, "usual_battles", lambda scenario: 20)


def test_each_button_gives_its_answer_and_the_report_holds_both(driver, tmp_path, enough_battles, monkeypatch):
    set_language("fr")
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    examine(driver, tmp_path)
    for button, expected in (("how_many", "1 (actuel)"), ("what_matters", "Ce qui compte le plus|Rien ne se")):
        driver.click(f"questions.{button}")
        settle(driver)
        assert any(map(driver.shows, expected.split("|"))) and not driver.cut_texts()
    driver.click("questions.factor.crate G3")
    driver.paint()
    assert driver.shows("Comparé à un sol nu")
    driver.click("test.report")
    driver.fill("chooser.path", str(tmp_path / "duel.html"))
    driver.click("dialog.ok")
    settle(driver)
    text = (tmp_path / "duel.html").read_text(encoding="utf-8")
    assert "caisse en G3" in text and "1 (actuel)" in text


def test_a_question_can_be_stopped_and_a_new_test_forgets_it(driver, tmp_path, enough_battles):
    asked = examine(driver, tmp_path)
    driver.click("questions.how_many")
    driver.click("questions.stop")
    settle(driver)
    assert [curve.complete for curve in asked.run.questions.answers.curves] == [False]
    driver.click("test.start")
    settle(driver)
    assert not asked.run.questions.answers.curves


def test_a_test_of_too_few_battles_takes_no_question(driver, tmp_path):
    examine(driver, tmp_path)
    assert "at least 20" in driver.control("questions.what_matters").why_not
