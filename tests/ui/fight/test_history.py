import pygame

from game.engine.commands import EndTurn
from game.files.folders import autosaves_folder
from game.files.saves.store import load_save
from game.session.history import Session
from game.ui.fight import log_panel
from game.ui.fight.screen import FightScreen
from game.ui.plugins import FIGHT_PLUGINS
from tests.builders import H, terrain, weapon
from tests.ui.fight.scenes import duel, show, who, words


def knock_back(driver):
    state = duel(terrain("crate", "I3"), ada={"weapons": (weapon(damage=16, knockback=3),)}, drone={"force_vitale": 20})
    play = show(driver, state, real_dice=["crew"])
    driver.click_hex("F3")
    driver.key("3")
    return play


def test_one_undo_takes_back_a_whole_shot_and_redo_gives_it_again(driver):
    play = knock_back(driver)
    after = play.fight
    assert (who(play, "Drone").at, who(play, "Drone").force_vitale) == (H("H3"), 1)
    driver.key("ctrl+z")
    assert play.fight is play.session.steps[0].fight
    driver.click("fight.redo")
    assert play.fight is after


def test_the_log_explains_the_roll_and_each_fv_lost(driver):
    knock_back(driver)
    log = words(driver)
    for part in ("Tir 4", "Rolled 3", "G3: −1 FV", "H3: −1 FV", "(crate): −1 FV", "1 FV left"):
        assert part in log


def test_a_throw_is_shown_hex_by_hex_with_each_fv_lost(driver):
    play = knock_back(driver)
    drone, grid, seen = who(play, "Drone"), play.fight.board.grid, []
    while play.timeline.playing:
        place = play.timeline.place(drone, grid) or grid.centre(drone.at)
        seen.append((grid.holding(*place)[0].name, play.timeline.state(drone).force_vitale))
        driver.wait(0.05)
    assert list(dict.fromkeys(name for name, _ in seen)) == ["F3", "G3", "H3"]
    assert list(dict.fromkeys(left for _, left in seen)) == [20, 4, 3, 2, 1]


def test_an_animation_never_blocks_the_next_click_and_then_the_screen_rests(driver):
    play = knock_back(driver)
    assert play.timeline.playing
    driver.send(*driver.click_events(driver.hex_pixel("B5")))
    assert who(play, "Ada").at == H("B5")
    driver.wait(5)
    assert driver.app.turn() == (False, None)


def test_a_click_on_a_log_line_offers_to_go_back_to_it(driver):
    play = show(driver, duel())
    for cell in ("C3", "D3", "D4"):
        driver.click_hex(cell)
    driver.click("log.2.0")
    driver.click("log.after")
    assert who(play, "Ada").at == H("D3")
    driver.click("log.1.0")
    driver.click("log.before")
    assert (who(play, "Ada").at, len(play.session.steps)) == (H("B3"), 4)


def long_session(turns):
    session = Session.of(duel())
    for _ in range(turns):
        session.submit(EndTurn(actor=session.fight.turn.token))
    return session


def test_a_long_log_words_only_the_lines_in_sight_and_scrolls_to_both_ends(driver, monkeypatch):
    driver.app.push(FightScreen(driver.app, long_session(600), plugins=FIGHT_PLUGINS, autosave=False))
    worded, word = set(), log_panel.event_text
    monkeypatch.setattr(log_panel, "event_text", lambda event: worded.add(id(event)) or word(event))
    assert driver.has("log.600.0")
    assert len(worded) < 40
    driver.move_to(driver.control("log").rect.center)
    driver.wheel(30)
    assert not driver.has("log.600.0")
    driver.wheel(-30)
    assert driver.has("log.600.0")
    bar = driver.control("log.bar").rect
    driver.drag((bar.centerx, bar.bottom - 5), bar.midtop)
    assert driver.has("log.1.0")
    driver.click("log.latest")
    assert driver.has("log.600.0")


def test_the_autosave_is_written_on_opening_and_after_each_action(driver):
    play = show(driver, duel(), autosave=True)
    saver = driver.screen.keeper.autosaver
    assert saver.flush() and load_save(saver.path).fight == play.fight
    driver.click_hex("C3")
    assert saver.flush() and load_save(saver.path).fight.token(1).at == H("C3")


def test_an_autosave_that_fails_is_shown_and_play_goes_on(driver, tmp_path):
    autosaves_folder().parent.mkdir(parents=True, exist_ok=True)
    autosaves_folder().write_text("a file where the folder should be")
    play = show(driver, duel(), autosave=True)
    driver.screen.keeper.autosaver.flush()
    driver.wait(0.2)
    assert "The autosave failed" in driver.app.ui.banners["autosave"]
    driver.click_hex("C3")
    assert who(play, "Ada").at == H("C3")
    driver.close_window()
    assert driver.app.running and driver.shows("will be lost")
    driver.click("dialog.ok")
    driver.key("ctrl+a")
    driver.send(driver.event(pygame.TEXTINPUT, text=str(tmp_path / "elsewhere.hexfire")))
    driver.click("dialog.ok")
    driver.close_window()
    assert not driver.app.running and load_save(tmp_path / "elsewhere.hexfire").fight == play.fight


def test_save_as_and_the_export_of_the_log(driver, tmp_path):
    play = knock_back(driver)
    for key, name in (("ctrl+s", "evening.hexfire"), ("ctrl+e", "evening.txt")):
        driver.key(key)
        driver.key("ctrl+a")
        driver.send(driver.event(pygame.TEXTINPUT, text=str(tmp_path / name)))
        driver.click("dialog.ok")
    assert load_save(tmp_path / "evening.hexfire").fight == play.fight
    assert "Rolled 3" in (tmp_path / "evening.txt").read_text()


def test_a_switch_changed_in_a_fight_is_an_action_that_can_be_undone(driver):
    play = show(driver, duel())
    driver.click("fight.menu")
    driver.click("menu.settings")
    driver.click("settings.second_die_replaces")
    driver.click("dialog.ok")
    assert play.fight.rules.switches.second_die_replaces
    driver.key("ctrl+z")
    assert not play.fight.rules.switches.second_die_replaces
