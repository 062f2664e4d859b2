import pygame
import pytest

from tests.ui.bench import Bench

CHORDS = ["ctrl+z", "ctrl+y", "left", "pagedown", "+"]


@pytest.fixture(params=CHORDS)
def key(request, driver):
    """The key's press and release, and the list of the times that the screen took it."""
    taken = []
    Bench(driver, lambda ui, _: ui.key(request.param) and taken.append(request.param))
    down, *_, up = driver.key_events(request.param)
    return down, up, taken


def test_a_tap_that_starts_a_slow_frame_counts_once(driver, key):
    down, up, taken = key
    driver.send(down)
    driver.send(*[down] * 7, up)
    assert len(taken) == 1


def test_a_key_held_through_slow_frames_repeats_once_in_each(driver, key):
    down, _, taken = key
    driver.send(down)
    for _ in range(2):
        driver.send(*[down] * 7)
    assert len(taken) == 3


def test_every_tap_made_during_a_slow_frame_counts(driver, key):
    down, up, taken = key
    driver.send(down)
    driver.send(down, down, up, down, up, down, up)
    assert len(taken) == 3


def test_a_tap_counts_after_the_release_went_to_another_program(driver, key):
    down, up, taken = key
    driver.send(down)
    driver.send(down, driver.event(pygame.WINDOWFOCUSLOST))
    driver.send(down, up)
    assert len(taken) == 2


def test_one_tap_of_backspace_erases_one_letter(driver):
    def draw(ui, bench):
        bench.text = ui.text_field("name", pygame.Rect(0, 0, 300, 32), bench.text)

    bench = Bench(driver, draw, text="Sergeant")
    driver.click("name")
    down, up = driver.key_events("backspace")
    driver.send(down)
    driver.send(*[down] * 7, up)
    assert bench.text == "Sergean"
