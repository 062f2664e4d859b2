import pygame
import pytest
from pygame import Rect

from tests.ui.bench import Bench, slot


def form(ui, bench):
    bench.name = ui.text_field("name", slot(0), bench.name, limit=30)
    bench.number = ui.stepper("number", slot(1), bench.number, -5, 20)
    bench.note = ui.text_field("note", Rect(500, 100, 200, 120), bench.note, multiline=True)
    if ui.key("n"):
        bench.shortcuts += 1
        ui.focus("name")


@pytest.fixture
def bench(driver):
    return Bench(driver, form, name="", number=3, note="", shortcuts=0)


@pytest.mark.parametrize("name", ["Noëlle Bâton", "<b>{x}%s"])
def test_a_name_is_typed_and_shown_as_it_is_and_fires_no_shortcut(driver, bench, name):
    driver.fill("name", f"{name} n")
    assert bench.name == f"{name} n" and bench.name in driver.texts()
    assert bench.shortcuts == 0


def test_an_accent_that_arrives_apart_joins_its_letter(driver, bench):
    driver.fill("name", "Noe\u0308lle")
    assert bench.name == "No\u00eblle"


def test_text_being_composed_is_not_yet_in_the_field(driver, bench):
    driver.fill("name", "B")
    driver.send(driver.event(pygame.TEXTEDITING, text="^", start=0, length=1))
    assert bench.name == "B"
    driver.type("â")
    assert bench.name == "Bâ"


def test_the_letter_of_a_shortcut_does_not_land_in_the_field_that_it_opens(driver, bench):
    driver.type("nab")
    assert (bench.shortcuts, bench.name) == (1, "ab")


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("backspace", "red fo"),
        ("home delete", "ed fox"),
        ("ctrl+backspace", "red "),
        ("ctrl+left left x", "redx fox"),
        ("shift+left shift+left y", "red fy"),
        ("ctrl+a right s", "red foxs"),
        ("ctrl+shift+left ctrl+x home ctrl+v", "foxred "),
        ("ctrl+a ctrl+c end ctrl+v", "red foxred fox"),
        ("ctrl+a delete ctrl+z", "red fox"),
    ],
)
def test_editing_keys_do_what_they_do_everywhere(driver, bench, keys, text):
    driver.fill("name", "red fox")
    for key in keys.split():
        driver.key(key)
    assert bench.name == text


def test_the_mouse_places_the_caret_and_selects(driver, bench):
    driver.fill("name", "red fox")
    x, y = slot(0).x + 9, slot(0).centery
    driver.drag((x, y), (x + driver.app.ui.text_width("red"), y))
    driver.type("a")
    assert bench.name == "a fox"
    driver.send(*driver.click_events((x + 25, y)) * 2)
    driver.type("hen")
    assert bench.name == "a hen"


def test_pasted_text_is_cleaned_and_cut_to_the_limit(driver, bench):
    pygame.scrap.put_text("one\r\ntwo\x07" + "x" * 100)
    driver.click("name")
    driver.key("ctrl+v")
    assert bench.name == "one two" + "x" * 23


def test_tab_goes_through_the_fields_and_selects_what_they_hold(driver, bench):
    driver.key("tab")
    driver.type("ada")
    driver.key("tab")
    driver.type("12")
    driver.key("tab")
    driver.type("one")
    driver.key("enter")
    driver.type("two")
    driver.key("shift+tab")
    driver.type("7")
    assert (bench.name, bench.number, bench.note) == ("ada", 7, "one\ntwo")


def test_a_stepper_stops_at_its_bounds(driver, bench):
    driver.fill("number", "-4")
    for _ in range(3):
        driver.click("number.less")
    assert bench.number == -5


@pytest.mark.parametrize("typed", ["99", "3,5", "x", "", "1_0"])
def test_a_bad_number_stays_in_sight_and_is_refused(driver, bench, typed):
    driver.fill("number", typed)
    driver.click("name")
    assert driver.control("number").text == typed
    assert "from −5 to 20" in driver.app.ui.bad_number
    driver.click("number.more")
    driver.paint()
    assert driver.app.ui.bad_number == ""
