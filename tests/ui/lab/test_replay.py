import pytest

from game.lab.battles.trial import Trial, session_of
from game.words import set_language
from tests.ui.lab.maps import duel_map


@pytest.fixture
def session(driver):
    session = session_of(Trial(duel_map(), driver.app.rules), 1)
    driver.app.routes.replay(session, 1)
    driver.paint()
    return session


def test_buttons_and_keys_step_by_action_and_by_round(driver, session):
    assert driver.control("playback.back").why_not
    driver.click("playback.next")
    driver.key("right")
    assert driver.shows(f"Battle 1: action 2 of {len(session.steps) - 1}")
    driver.key("left")
    assert (session.position, session.fight.round) == (1, 1)
    driver.click("playback.round_on")
    assert (session.steps[session.position - 1].fight.round, session.fight.round) == (1, 2)
    driver.key("pageup")
    assert session.position == 1


def test_it_plays_pauses_and_ends_on_the_result_without_writing_anything(driver, session, home):
    driver.always_paint = True
    driver.key("space")
    driver.wait(1)
    driver.click("playback.watch")
    paused_at = session.position
    driver.wait(1)
    assert session.position == paused_at > 0
    driver.screen.play.go_to(len(session.steps) - 2)
    driver.key("enter")
    driver.wait(1)
    assert not session.can_redo
    assert driver.shows(driver.screen.play.fight.result.winner[1:])
    assert driver.dialog is None
    driver.key("escape")
    assert len(driver.app.screens) == 1
    assert not list(home.rglob("*.hexfire"))


def test_the_slider_goes_to_any_action(driver, session):
    slider = driver.control("playback.position").rect
    driver.click_at((slider.right - 2, slider.centery))
    assert session.position == len(session.steps) - 1


def test_a_click_on_the_map_plays_nothing_until_the_user_takes_over(driver, session):
    steps = list(session.steps)
    driver.click("playback.next")
    driver.click_hex("E4")
    driver.click_hex("E4")
    assert (session.position, list(session.steps)) == (1, steps)
    driver.click("playback.take")
    driver.key("space")
    assert (session.position, len(session.steps)) == (2, 3)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_its_words_fit(driver, session, language):
    set_language(language)
    driver.key("pagedown")
    assert not driver.cut_texts()
