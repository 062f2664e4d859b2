import pygame
import pytest

from game.model.message import HexfireError, msg
from tests.ui.bench import Bench, slot


def counting(ui, bench):
    bench.paintings += ui.painting
    bench.clicks += ui.button("count", slot(0), "Count", key="c")


class SecondWindow:
    def __init__(self):
        self.window, self.events = pygame.Window("second", (400, 400)), []

    def handle(self, event):
        self.events.append(event.type)

    def refresh(self, now):
        return None

    def close(self):
        self.window.destroy()


def test_nothing_is_painted_while_nothing_happens(driver):
    bench = Bench(driver, counting, paintings=0, clicks=0)
    driver.app.toast("Hello")
    driver.wait(20)
    before = bench.paintings
    driver.wait(20)
    assert bench.paintings == before
    assert driver.app.turn() == (False, None)


def test_a_frame_comes_when_a_screen_asked_for_it(driver):
    times = []
    Bench(driver, lambda ui, _: ui.painting and (times.append(ui.now), ui.animate(1.0)))
    for _ in range(8):
        driver.now += 0.25
        driver.send()
    assert times == [0, 1, 2]


def test_the_events_of_a_second_window_never_reach_the_first(driver):
    bench, second = Bench(driver, counting, paintings=0, clicks=0), SecondWindow()
    driver.app.companions.append(second)
    events = [*driver.click_events(slot(0).center), *driver.key_events("c"), driver.event(pygame.WINDOWCLOSE)]
    driver.send(*(pygame.Event(event.type, event.dict | {"window": second.window}) for event in events))
    assert second.events == [event.type for event in events]
    assert bench.clicks == 0 and driver.app.running


def test_a_click_that_names_no_window_presses_nothing(driver):
    bench = Bench(driver, counting, paintings=0, clicks=0)
    driver.send(*(pygame.Event(e.type, e.dict | {"window": None}) for e in driver.click_events(slot(0).center)))
    assert bench.clicks == 0


def test_on_a_dense_display_the_mouse_is_counted_in_real_pixels(driver, monkeypatch):
    bench = Bench(driver, counting, paintings=0, clicks=0)
    monkeypatch.setattr("game.ui.app.pixel_ratio", lambda window: 2)
    driver.click_at((slot(0).centerx / 2, slot(0).centery / 2))
    assert bench.clicks == 1


def test_closing_the_window_asks_each_screen_once_and_can_be_cancelled(driver):
    closed = []
    for name in ("under", "over"):
        bench = Bench(driver, lambda ui, _: None)
        bench.ask_to_leave = lambda leave, name=name: driver.app.confirm(name, "Leave?", "Leave", leave)
        bench.closed = lambda name=name: closed.append(name)
    driver.close_window()
    driver.close_window()
    assert [dialog.title() for dialog in driver.app.dialogs] == ["over"]
    driver.click("dialog.ok")
    driver.click("dialog.cancel")
    assert closed == ["over"] and driver.app.running
    driver.key("ctrl+q")
    driver.click("dialog.ok")
    assert closed == ["over", "under"] and not driver.app.running


def test_a_refusal_becomes_a_dialog_with_its_cause(driver):
    def draw(ui, _):
        if ui.button("open", slot(0), "Open"):
            raise HexfireError(msg("chooser.no_such_file", name="deck.toml"))

    Bench(driver, draw)
    driver.click("open")
    assert driver.shows("deck.toml")


def test_an_unexpected_error_saves_the_fight_says_where_and_play_goes_on(driver, home):
    driver.click("maps.tutorial")
    fight = driver.screen
    driver.key("enter")
    driver.app.catches_errors = True
    driver.app.call_soon(lambda: 1 / 0)
    driver.send()
    (save,) = (home / "autosaves").glob("*.hexfire")
    assert driver.shows(str(save)) and driver.shows("ZeroDivisionError")
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    driver.click("dialog.ok")
    assert driver.screen is fight


def test_a_screen_that_cannot_be_drawn_is_rescued_once_and_left(driver, tmp_path):
    rescued = []
    bench = Bench(driver, lambda ui, bench: 1 / bench.divisor, divisor=1)
    bench.rescue = lambda: rescued.append(1) or tmp_path / "kept"
    driver.app.catches_errors, bench.divisor = True, 0
    assert driver.shows(str(tmp_path / "kept"))
    driver.click("dialog.ok")
    assert driver.has("menu.settings") and rescued == [1]


def test_work_that_was_given_up_on_delivers_nothing(driver):
    results = []
    driver.app.work(lambda: "kept", results.append)
    driver.app.work(lambda: "dropped", results.append, title="Working")
    driver.key("escape")
    driver.finish_work()
    assert results == ["kept"]


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (900, 40)])
def test_an_absurd_window_size_breaks_nothing(driver, size):
    driver.app.window.minimum_size = (1, 1)
    driver.resize(*size)
    for key in ("f1", "escape", "s", "escape", "o", "escape", "c", "e"):
        driver.key(key)
    driver.resize(1280, 720)
    assert driver.has("character.name")


def test_f11_fills_the_display_and_gives_the_window_back(driver):
    driver.key("f11")
    assert driver.app.window.size == pygame.display.get_desktop_sizes()[0]
    driver.key("f11")
    assert driver.app.window.size == (1280, 720)


def test_a_french_title_with_a_no_break_space_reaches_the_window(driver, monkeypatch):
    monkeypatch.setattr(driver.screen, "title", lambda: "Test de la carte\N{NO-BREAK SPACE}: Hangar 9")
    driver.paint()
    assert driver.app.window.title == "Test de la carte : Hangar 9 – Hexfire"
