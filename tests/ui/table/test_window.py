import pygame
import pytest

from game.engine.commands import Move, PaintFog, PlaceTokens, SetDoor, StartFight
from game.model.table import Calibration
from game.session.history import Seating, Session
from game.ui.table import window
from game.ui.table.aiming import roll_aimed, roll_awaited
from game.words import say, set_language
from tests.builders import H, hexes
from tests.rooms import DOOR


def test_nothing_that_the_game_master_does_in_their_own_view_shifts_the_table(evening, driver):
    driver.key("t")
    evening.play.submit(StartFight())
    before = evening.picture()
    assert any(before)
    driver.drag(driver.hex_pixel("H6"), driver.hex_pixel("K2"), button=2)
    assert evening.picture() == before
    driver.wheel(3)
    driver.key("left")
    driver.resize(1500, 800)
    assert evening.picture() == before
    camera = evening.controls.feed.camera(evening.table.projection)
    driver.key("space")
    assert evening.picture() != before and evening.controls.feed.camera(evening.table.projection) == camera
    driver.key("ctrl+z")
    assert evening.picture() == before


def test_an_unseen_token_leaves_no_trace_while_the_game_master_drags_it_through_the_room(evening, driver):
    driver.key("t")
    before = evening.picture()
    driver.move_to(start := driver.hex_pixel("J4"))
    driver.send(driver.button_event(pygame.MOUSEBUTTONDOWN, start))
    driver.hover_hex("C5")
    driver.paint()
    assert evening.picture() == before
    evening.play.submit(PlaceTokens(((3, H("K1")),)))
    assert evening.picture() == before


def test_the_frame_moves_by_whole_hexes_and_the_grid_stays_where_it_was(evening, driver):
    def centres():
        camera = evening.controls.feed.camera(evening.table.projection)
        return [camera.centre(cell) for cell in hexes("A1:L7")]

    before, picture = centres(), evening.picture()
    driver.key("ctrl+right")
    driver.click("table.up")
    assert evening.picture() != picture
    on_old_centres = [any(abs(x - u) <= 1 and abs(y - v) <= 1 for u, v in before) for x, y in centres()]
    assert sum(on_old_centres) == 11 * 5
    driver.click("table.place")
    driver.click_hex("C3")
    assert evening.controls.middle == H("C3")


def test_a_resumed_fight_finds_the_frame_where_it_was_left(evening, driver):
    evening.play.submit(Move(H("C4"), actor=1))
    driver.key("ctrl+left")
    driver.paint()
    before, session = evening.picture(), evening.play.session
    driver.app.pop()
    evening.start(Session(session.steps))
    assert evening.picture() == before


def test_an_overview_returns_to_exactly_the_same_picture(evening, driver):
    before = evening.picture()
    driver.key("shift+t")
    assert evening.picture() != before
    driver.click("table.overview")
    assert evening.picture() == before


def test_blanking_the_table_from_the_players_view_says_so(evening, driver):
    driver.key("v")
    driver.key("b")
    assert evening.is_black() and driver.shows("Table blank")


def test_one_key_blanks_the_table_and_one_freezes_it(evening, driver):
    before = evening.picture()
    driver.key("b")
    evening.click("C4")
    assert evening.is_black() and driver.shows("Table blank")
    driver.key("b")
    driver.key("z")
    evening.click("C4")
    assert evening.play.session.position == 0
    evening.play.submit(SetDoor(DOOR, open=True))
    evening.send(pygame.WINDOWEXPOSED)
    assert evening.picture() == before
    driver.key("z")
    assert evening.picture() != before


def test_the_table_is_black_in_menus_and_during_a_play_test(evening, driver):
    session = evening.play.session
    driver.app.pop()
    assert evening.is_black()
    evening.start(session, autosave=False)
    assert evening.is_black()


def test_a_ping_shows_and_goes(evening, driver):
    before = evening.picture()
    driver.hover_hex("C3")
    driver.key("i")
    assert evening.picture() != before
    driver.wait(4)
    assert evening.picture() == before


def test_an_idle_table_is_not_redrawn_and_asks_for_no_frame(evening, driver):
    evening.picture()
    evening.table.window.get_surface().fill((1, 2, 3))
    assert evening.table.refresh(driver.now + 60) is None
    assert evening.table.window.get_surface().get_at((400, 240))[:3] == (1, 2, 3)


def test_a_click_lands_on_the_right_hex_through_keystone_turn_and_mirror(evening):
    crooked = ((0.1, 0.05), (0.9, 0.15), (1.0, 0.95), (0.0, 0.85))
    calibration = Calibration(900, 600, corners=crooked, quarter_turns=3, mirrored=True, lift=40)
    evening.table.change_settings(calibrations={evening.table.display.key: calibration})
    evening.click("C6")
    assert evening.play.fight.token(1).at == H("C6")


def test_a_click_on_the_table_does_only_what_a_player_may_do(evening):
    play = evening.play
    evening.click("J4")
    play.select(2)
    evening.click("C1")
    assert (play.fight.token(1).at, play.fight.token(2).at, play.session.position) == (H("C1"), H("D2"), 1)
    play.submit(StartFight())
    evening.driver.key("space")
    position = play.session.position
    evening.click("B2")
    assert play.session.position == position


def test_a_click_in_the_table_presses_no_button_of_the_laptop(evening, driver):
    spot = driver.reach("table.blank")
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        evening.send(kind, pos=spot, button=1)
    assert not evening.table.blanked


def test_the_number_to_roll_is_shown_while_aiming_and_while_a_real_die_is_awaited(evening):
    play, before = evening.play, evening.picture()
    play.session.seat(Seating(real_dice=frozenset({"crew"})))
    evening.hover("D2")
    assert evening.picture() != before
    evening.click("D2")
    roll = roll_awaited(play.players, play.session.pending)
    assert (roll.token, say(roll.sum), roll.number) == (1, "Tir 4", 4)


def test_an_enemys_aim_is_not_shown(evening):
    evening.play.select(2)
    assert roll_aimed(evening.play.players, evening.play.intent_at(H("B4"))) is None


def test_closing_the_table_leaves_the_fight_running_and_it_reopens_the_same(evening, driver):
    evening.table.change_settings(calibrations={evening.table.display.key: Calibration(700, hex_mm=30)})
    before = evening.picture()
    assert not pygame.display.get_allow_screensaver()
    evening.send(pygame.WINDOWCLOSE)
    assert evening.table.window is None and driver.app.running
    driver.click("table.open")
    assert evening.picture() == before


def test_the_table_fills_the_chosen_display_closes_when_it_goes_and_comes_back_with_it(
    evening, driver, desktops, monkeypatch
):
    opened = []

    def open_window(display, full_screen):
        opened.append((display.number, full_screen))
        return pygame.Window("", display.size)

    monkeypatch.setattr(window, "open_window", open_window)
    desktops += [(800, 600), (640, 480)]
    driver.send()
    driver.pick("table.display", 1)
    evening.table.change_settings(calibrations={"2:800x600": Calibration(500)})
    before = evening.picture()
    del desktops[1:]
    driver.send()
    assert evening.table.window is None and driver.shows("display is gone")
    desktops += [(800, 600), (640, 480)]
    assert evening.picture() == before and opened == [(1, True)] * 2


@pytest.fixture
def projector(evening, driver, desktops, monkeypatch):
    """A second display to the right of the laptop's, which the table fills."""
    desktops.append((800, 600))
    monkeypatch.setattr(window, "open_window", lambda to, _: pygame.Window("", to.size, (5000 * to.number, 0)))
    driver.app.window.position = 0, 0
    driver.send()
    driver.pick("table.display", 1)


def test_a_table_that_the_system_throws_onto_the_laptop_closes_and_reopens_on_its_own_display(
    evening, driver, projector
):
    before = evening.picture()
    evening.table.window.position = 0, 0
    evening.send(pygame.WINDOWDISPLAYCHANGED, display_index=0)
    assert evening.table.window is None and driver.shows("press T")
    driver.click("table.button")
    assert evening.table.display.number == 1 and evening.picture() == before


def test_a_table_thrown_onto_the_laptop_before_its_display_is_missed_comes_back_with_it(
    evening, driver, projector, desktops
):
    evening.table.window.position = 0, 0
    evening.send(pygame.WINDOWDISPLAYCHANGED, display_index=0)
    lost = desktops.pop()
    driver.send()
    assert evening.table.window is None
    desktops.append(lost)
    driver.send()
    assert evening.table.window is not None and evening.table.display.number == 1


@pytest.mark.parametrize(("name", "advice"), [("win32", "Extend"), ("darwin", "again")])
def test_with_one_display_the_panel_says_how_to_get_the_projector_listed(
    evening, driver, desktops, monkeypatch, name, advice
):
    monkeypatch.setattr("game.system.NAME", name)
    assert driver.shows("No projector") and driver.shows(advice)
    desktops.append((800, 600))
    assert not driver.shows("No projector")


def test_the_game_masters_window_leaves_the_display_that_the_table_fills(evening, driver, projector, monkeypatch):
    sent = []
    monkeypatch.setattr(window, "send_to", lambda moved, to: sent.append((moved, to.number)))
    evening.table.close()
    evening.table.open()
    assert not sent
    driver.pick("table.display", 0)
    assert sent == [(driver.app.window, 1)]


def test_the_chosen_character_is_marked_only_while_the_table_is_pointed_at(evening):
    plain = evening.picture()
    evening.click("B4")
    evening.click("B4")  # shuts the sheet that the first click opened
    assert evening.picture() != plain
    evening.send(pygame.WINDOWLEAVE)
    assert evening.picture() == plain


def test_an_uncalibrated_projector_brings_up_the_panel_once(evening, driver, projector):
    evening.table.calibration_offered = False
    for shown in (True, False):
        evening.controls.show_panel(False)
        driver.hover_hex("B4")
        assert evening.controls.panel_shown == shown


def test_an_action_that_uncovers_ground_is_answered_at_once_and_ends_as_if_drawn_afresh(evening, driver):
    before = evening.picture()
    evening.play.submit(SetDoor(DOOR, open=True))
    evening.table.refresh(driver.app.clock())
    first = evening.picture_so_far()
    assert evening.table.is_behind and before != first != (last := evening.picture())
    evening.table.close()
    evening.table.open()
    assert evening.picture() == last


def test_ground_covered_while_the_table_is_blank_does_not_show_for_even_a_frame(evening, driver):
    evening.controls.toggle_blank()
    assert evening.is_black()
    evening.play.submit(PaintFog(frozenset({H("D6")}), False))
    evening.controls.toggle_blank()
    evening.table.refresh(driver.app.clock())
    assert not evening.table.is_behind and evening.table.window.get_surface().get_at(evening.pixel("D6"))[:3] == (
        0,
        0,
        0,
    )


def test_clicks_are_scaled_on_a_display_with_two_pixels_to_a_point(evening, monkeypatch):
    monkeypatch.setattr(window, "pixel_ratio", lambda _: 2.0)
    x, y = evening.pixel("E6")
    evening.send(pygame.MOUSEBUTTONDOWN, pos=(x // 2, y // 2), button=1)
    assert evening.play.fight.token(1).at == H("E6")


def test_a_stroke_of_the_fog_brush_is_one_action(evening, driver):
    before = evening.picture()
    driver.click("table.reveal")
    driver.drag_hexes("G2", "J2")
    assert evening.play.fight.fog.revealed == hexes("G2:J2") and evening.picture() != before
    driver.key("ctrl+z")
    assert evening.picture() == before
    driver.click("table.fog")
    assert not evening.play.fight.fog.enabled


def test_seats_and_miniatures_are_chosen_in_the_panel_whose_words_all_fit(evening, driver):
    driver.click("table.arrange")
    driver.click("table.seat.1.top")
    driver.key("enter")
    driver.click("table.miniatures.none")
    assert (evening.table.settings.seats, evening.table.settings.miniatures) == ({"Ada": "top"}, False)
    driver.click("table.cover")
    for language in ("en", "fr"):
        set_language(language)
        assert driver.cut_texts() == []


def test_the_panel_hides_none_of_the_map(evening, driver):
    assert driver.control("table.hide").rect.left > driver.pane.rect.right


def test_the_players_view_has_no_panel_and_so_gets_the_log_back(evening, driver):
    for panel in (True, False, True):
        assert (driver.has("table.hide"), driver.has("log")) == (panel, not panel)
        driver.key("v")


def test_playing_again_with_the_panel_open_keeps_the_log(evening, driver):
    driver.paint()
    driver.screen.start_over(Session.of(evening.play.fight))
    assert driver.has("log") and not driver.has("table.hide")


def test_a_drag_on_the_laptop_ends_there_even_if_the_table_has_the_keyboard(evening, driver):
    start, end = (pygame.Vector2(driver.hex_pixel(H(name))) for name in ("B4", "C2"))
    driver.send(driver.motion(start), driver.button_event(pygame.MOUSEBUTTONDOWN, start))
    on_the_table = end + driver.app.window.position - evening.table.window.position
    evening.send(pygame.MOUSEMOTION, pos=tuple(on_the_table))
    evening.send(pygame.MOUSEBUTTONUP, pos=tuple(on_the_table), button=1)
    assert evening.play.fight.tokens[0].at == H("C2")
