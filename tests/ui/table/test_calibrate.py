import pytest

from game.draw.table.pattern import ruler_mm
from game.files.formats.settings import load_settings
from game.model.table import WHOLE_PICTURE
from game.words import set_language
from game.words.lengths import parse_mm


@pytest.fixture
def table(evening, driver):
    driver.click("table.calibrate")
    return evening.table


def test_a_calibration_is_given_in_three_steps_and_kept_for_that_display(table, driver):
    driver.key("3")
    driver.key("shift+left")
    driver.key("up")
    driver.click("dialog.ok")
    driver.fill("calibrate.width", "80 cm")
    assert "height" in driver.control("dialog.ok").why_not
    driver.fill("calibrate.height", "470")
    driver.fill("calibrate.hex", "28,5")
    driver.click("dialog.ok")
    driver.click("calibrate.turns.2")
    driver.click("calibrate.mirror")
    driver.click("calibrate.lift")
    driver.click("dialog.ok")
    saved = load_settings().table.calibrations["1:1200x720"]
    assert saved == table.calibration and table.trial is None
    assert (saved.hex_mm, saved.quarter_turns, saved.mirrored, saved.lift) == (28.5, 2, True, 50)
    assert table.projection.corners[2] == pytest.approx((790, 479), abs=0.01)
    assert (table.projection.width_mm, table.projection.height_mm) == pytest.approx((800, 470))


def test_the_pattern_shows_while_calibrating_and_cancelling_changes_nothing(evening, driver):
    before = evening.picture()
    driver.click("table.calibrate")
    driver.key("shift+right")
    assert evening.picture() != before
    driver.key("escape")
    assert evening.picture() == before and not evening.table.is_calibrated


def test_a_corner_is_dragged_but_never_across_the_others(table, driver):
    (x, y), (far_x, far_y) = driver.reach("calibrate.corner.1"), driver.reach("calibrate.corner.3")
    driver.drag((x, y), (far_x - 5, far_y - 5))
    assert table.calibration.corners == WHOLE_PICTURE and driver.shows("may not cross")
    driver.drag((x, y), (x + (far_x - x) / 10, y + (far_y - y) / 5))
    assert table.calibration.corners[0] == pytest.approx((0.1, 0.2), abs=0.01)


def test_measuring_the_ruler_corrects_the_scale(table, driver):
    driver.click("calibrate.step.scale")
    spacing = table.projection.spacing
    driver.fill("calibrate.ruler", ruler_mm(table.projection) * 1.25)
    driver.click("calibrate.ruler_apply")
    assert table.projection.spacing == pytest.approx(spacing / 1.25)
    driver.click("calibrate.longer")
    assert table.projection.spacing > spacing / 1.25


@pytest.mark.parametrize("text", ["", "0", "-3", "wide", "1,200", "1e9", "nan"])
def test_a_bad_length_is_refused_with_the_reason(table, driver, text):
    driver.click("calibrate.step.scale")
    driver.fill("calibrate.width", text)
    assert "Type a length" in driver.control("dialog.ok").why_not


def test_lengths_are_read_as_people_type_them():
    assert [parse_mm(text) for text in ("1 200", "1,2 m", "120CM", '2"', "2 pouces")] == [1200, 1200, 1200, 50.8, 50.8]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_steps_words_fit(table, driver, language):
    set_language(language)
    for step in ("corners", "scale", "picture"):
        driver.click(f"calibrate.step.{step}")
        assert driver.cut_texts() == []
