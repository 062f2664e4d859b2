"""Handouts and drawings, from the game master's hands to the table's pixels."""

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.draw.drawings import CHALK
from game.engine.commands import Attack, Move
from game.files.saves.store import load_save
from game.model import limits
from game.model.picture import Picture
from game.model.props import NO_PROPS, Drawing, Handout, Props
from game.session.history import Session
from game.words import LANGUAGES, set_language
from tests.builders import H
from tests.files.samples import image_bytes

LETTER = Handout("The traitor’s letter", "Meet me in the hold.", Picture(image_bytes(colour="red"), "traitor.png"))


def prepared(evening, *handouts):
    evening.start(Session.of(replace(evening.play.fight, handouts=handouts)))


def show_text(driver, text, facing=None):
    driver.key("shift+h")
    driver.type(text)
    if facing:
        driver.click(f"handouts.facing.{facing}")
    driver.click("dialog.ok")


def pixels(evening):
    evening.picture()
    return pygame.surfarray.array3d(evening.table.window.get_surface())


def is_chalked(evening, name):
    return tuple(pixels(evening)[evening.pixel(name)]) == CHALK


def test_a_text_is_typed_shown_and_taken_away_with_the_map_exactly_where_it_was(evening, driver):
    driver.key("ctrl+right")
    before = evening.picture()
    driver.click("gm.rail.show")
    driver.click("showing.choose")
    driver.type("Oxygen: 4 %")
    assert evening.picture() == before
    driver.click("dialog.ok")
    assert evening.picture() != before and driver.shows("On the table: Oxygen: 4 %")
    evening.click("C4")
    assert evening.play.session.position == 0
    evening.send(pygame.WINDOWLEAVE)
    driver.click("showing.away")
    assert evening.picture() == before
    assert evening.play.game_master.handouts == (Handout(text="Oxygen: 4 %"),)


@pytest.mark.parametrize(
    ("facing", "axis", "sign"), [("bottom", 1, 1), ("left", 0, -1), ("top", 1, -1), ("right", 0, 1)]
)
def test_a_caption_lies_between_its_picture_and_the_side_that_it_faces(evening, driver, facing, axis, sign):
    prepared(evening, LETTER)
    driver.key("shift+h")
    driver.click("handouts.entry.0")
    driver.click("dialog.ok")
    driver.pick("showing.facing", facing)
    red, white = (np.argwhere((pixels(evening) == colour).all(2)) for colour in ((255, 0, 0), (255, 255, 255)))
    assert (sign * white[:, axis]).min() > (sign * red[:, axis]).max()


def test_a_dropped_picture_waits_for_the_game_masters_word(evening, driver, tmp_path):
    before = evening.picture()
    (path := tmp_path / "Plan.JPG").write_bytes(image_bytes("PNG", colour="blue"))
    driver.drop(path)
    driver.finish_work()
    assert evening.picture() == before
    driver.key("ctrl+enter")
    assert tuple(pixels(evening)[evening.table.window.get_surface().get_rect().center]) == (0, 0, 255)


def test_a_damaged_picture_is_refused_with_its_cause_and_the_text_is_kept(evening, driver, tmp_path):
    (path := tmp_path / "cut.png").write_bytes(image_bytes()[:-30])
    driver.app.catches_errors = True
    driver.key("shift+h")
    driver.type("hello")
    driver.drop(path)
    driver.finish_work()
    assert driver.shows("damaged")
    driver.key("enter")
    assert driver.dialog.chosen == Handout(text="hello")


def test_handouts_that_are_not_shown_change_no_pixel_and_nor_does_the_name_of_one_that_is(evening, driver):
    bare = evening.picture()
    prepared(evening, LETTER)
    driver.key("shift+h")
    driver.type("for later")
    driver.click("handouts.keep")
    assert len(evening.play.game_master.handouts) == 2 and evening.picture() == bare
    frames = set()
    for name in ("Bo did it", "Ada did it"):
        evening.play.game_master.set_props(Props(shown=replace(LETTER, name=name)))
        frames.add(evening.picture())
    assert len(frames - {bare}) == 1


def test_the_players_view_is_the_same_with_and_without_handouts_and_cannot_list_them(evening, driver):
    frames = []
    for handouts in ((), (LETTER,)):
        prepared(evening, *handouts)
        assert driver.screen.keeper.is_safe()  # or the autosave's bar may still show
        driver.key("v")
        driver.wait(2)
        driver.paint()
        frames.append(pygame.image.tobytes(driver.app.window.get_surface(), "RGB"))
    assert frames[0] == frames[1]
    driver.key("shift+h")
    assert driver.dialog is None and not driver.shows("traitor")


def test_with_no_table_it_shows_in_the_players_view_which_stays_afterwards(evening, driver):
    evening.table.close()
    driver.key("v")
    driver.wait(2)
    driver.paint()
    camera = driver.pane.camera
    driver.key("v")
    prepared(evening, LETTER)
    driver.key("shift+h")
    driver.click("handouts.entry.0")
    driver.click("dialog.ok")
    assert not driver.shows("traitor") and driver.app.window.get_surface().get_at((640, 300))[:3] == (255, 0, 0)
    driver.key("escape")
    assert driver.has("map") and driver.pane.camera == camera and not evening.play.seat.is_game_master


def test_a_freeze_holds_the_drawings_and_lets_a_handout_through_and_a_blank_table_stays_black(evening, driver):
    driver.key("z")
    frozen = evening.picture()
    driver.key("shift+d")
    driver.drag_hexes("C6", "E6")
    assert evening.picture() == frozen
    show_text(driver, "Alarm")
    assert evening.picture() != frozen
    driver.key("b")
    assert evening.is_black()


def test_drawings_stay_on_their_hexes_when_the_frame_moves_and_rubbing_out_leaves_no_trace(evening, driver):
    bare = evening.picture()
    driver.click("table.draw")
    driver.drag_hexes("C6", "D6", "E6")
    driver.click("chalk.mode.arrow")
    driver.drag_hexes("G2", "H2", "K2")
    driver.click("chalk.mode.circle")
    driver.drag_hexes("J5", "K5")
    for arrow in ("right", "left"):
        driver.key(f"ctrl+{arrow}")
        assert [is_chalked(evening, name) for name in ("D6", "I2", "I5", "J5")] == [True, True, True, False]
    driver.click("chalk.mode.rub")
    driver.click_hex("I2")
    assert [drawing.figure for drawing in evening.play.session.props.drawings] == ["line", "circle"]
    driver.click("chalk.clear")
    assert evening.picture() == bare
    driver.key("ctrl+z")
    assert is_chalked(evening, "D6") and not is_chalked(evening, "I2")
    driver.key("ctrl+y")
    assert evening.picture() == bare


def test_the_rubber_takes_all_that_a_drag_crosses_and_a_right_click_gives_up_a_stroke(evening, driver):
    driver.key("shift+d")
    for row in "246":
        driver.drag_hexes(f"F{row}", f"K{row}")
    driver.send(*driver.click_events(driver.hex_pixel("A1"))[:2], driver.motion(driver.hex_pixel("C1")))
    driver.click_hex("C1", pygame.BUTTON_RIGHT)
    driver.send(driver.button_event(pygame.MOUSEBUTTONUP, driver.hex_pixel("C1")))
    assert len(evening.play.session.props.drawings) == 3
    driver.click("chalk.mode.rub")
    driver.drag_hexes("H1", "H5")
    assert [is_chalked(evening, f"G{row}") for row in "246"] == [False, False, True]


def test_a_drawing_spoils_neither_a_retry_nor_a_redo(evening, driver):
    play = evening.play
    play.submit(Attack(2, actor=1))
    play.submit(Move(H("B5"), actor=1))
    play.undo()
    driver.key("shift+d")
    driver.drag_hexes("C6", "E6")
    assert play.session.can_roll_again and play.session.can_redo
    play.undo()
    assert is_chalked(evening, "D6")


def test_one_stroke_too_many_is_refused(evening, driver):
    full = Props(drawings=tuple(Drawing("line", ((n, 0),)) for n in range(limits.DRAWINGS)))
    evening.play.game_master.set_props(full)
    driver.key("shift+d")
    driver.drag_hexes("C6", "E6")
    assert driver.shows("300 strokes at most") and evening.play.session.props == full


def test_nothing_is_lost_on_quitting(evening, driver):
    driver.key("shift+d")
    driver.drag_hexes("C6", "E6")
    show_text(driver, "Alarm", "left")
    shown, props, saver = evening.picture(), evening.play.session.props, driver.screen.keeper.autosaver
    assert saver.flush()
    evening.start(load_save(saver.path))
    assert evening.play.session.props == props != NO_PROPS and evening.picture() == shown
    driver.key("shift+h")
    assert is_chalked(evening, "D6")


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_is_cut(evening, driver, language):
    set_language(language)
    driver.resize(1366, 768)
    show_text(driver, "Alarm")
    driver.key("shift+d")
    assert driver.cut_texts() == []
    driver.key("shift+h")
    driver.key("shift+h")
    assert driver.has("handouts.text") and driver.cut_texts() == []
