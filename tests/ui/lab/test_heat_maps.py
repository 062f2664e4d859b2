import threading

import pygame
import pytest
from msgspec.structs import replace

from game.lab.heat.catalogue import HEAT_KINDS, TAKES_HEX, TAKES_SIDE, TAKES_TOKEN, HeatRequest, heat_map
from game.ui.editor.document import blank_map
from game.ui.editor.screen import EditorScreen
from game.ui.lab import live_heat
from game.ui.lab.lens import HeatLens
from game.words import say, set_language
from tests.builders import H, terrain, wall, weapon
from tests.ui.fight.scenes import duel, show, who, words
from tests.ui.lab.maps import duel_map, edit, settle


def lens_of(driver):
    return (screen.bench if isinstance(screen := driver.screen, EditorScreen) else screen.desk).plugin(HeatLens)


def heat_of(driver, kind=None):
    if kind:
        driver.pick("heat.kind", kind)
    settle(driver)
    return lens_of(driver).live.heat


def picture(driver):
    for _ in range(4):
        driver.paint()
    return pygame.image.tobytes(driver.app.window.get_surface().subsurface(driver.pane.rect), "RGB")


@pytest.fixture
def stalled(monkeypatch):
    """The first heat map asked for goes on until it is called off."""
    ended = threading.Event()

    def endless_once(fight, request, progress):
        monkeypatch.setattr(live_heat, "heat_map", heat_map)
        try:
            while True:
                progress(0.5)
                ended.wait(0.005)
        finally:
            ended.set()

    monkeypatch.setattr(live_heat, "heat_map", endless_once)
    return ended


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_kind_shows_with_its_legend_and_only_the_choices_that_it_heeds(driver, language):
    set_language(language)
    play = show(driver, duel(terrain("crate", "D3")))
    driver.click("heat.button")
    for kind in HEAT_KINDS:
        heat = heat_of(driver, kind)
        assert (heat.values == heat_map(play.fight, HeatRequest(kind)).values).all()
        assert all(driver.shows(say(band.label)) for band in heat.bands)
        assert " ".join(say(heat.notes[0]).split()) in words(driver)
        offered = [driver.has(id) for id in ("heat.hex", "heat.token", "heat.side")]
        assert offered == [kind in TAKES_HEX, kind in TAKES_TOKEN, kind in TAKES_SIDE]
        assert not driver.cut_texts()


def test_a_click_chooses_the_hex_and_moves_nobody_until_escape(driver):
    play = show(driver, duel())
    driver.key("h")
    heat_of(driver, "hit-from")
    driver.click_hex("C4")
    assert (heat_of(driver).chosen, who(play, "Ada").at) == (H("C4"), H("B3"))
    driver.key("escape")
    driver.click_hex("C5")
    assert (heat_of(driver).chosen, who(play, "Ada").at) == (H("C4"), H("C5"))
    driver.click("heat.reset")
    assert heat_of(driver).chosen == H("C5")


def test_the_value_under_the_mouse_is_the_chosen_characters(driver):
    show(driver, duel(drone={"tir": 2}))
    driver.key("h")
    usual = heat_of(driver, "hit-from").value_at(H("D5"))
    driver.pick("heat.token", 2)
    chosen = heat_of(driver).value_at(H("D5"))
    driver.hover_hex("D5")
    assert chosen < usual
    assert driver.shows(f"D5: {chosen}%")


def test_the_chosen_side_is_the_one_that_walks(driver):
    edit(driver, duel_map())
    driver.key("h")
    before = heat_of(driver, "walking").value_at(H("J3"))
    driver.pick("heat.side", "aliens")
    assert heat_of(driver).value_at(H("J3")) == 1 < before


def test_doors_open_changes_the_heat_map_and_not_the_map(driver):
    bench = edit(driver, duel_map(wall("door", (9.5, -3), (9.5, 20))))
    driver.key("h")
    shut = heat_of(driver).value_at(H("A1"))
    driver.click("heat.doors")
    assert heat_of(driver).value_at(H("A1")) > shut
    assert not bench.document.modified


def test_a_door_that_is_counted_as_open_is_drawn_open_until_the_heat_map_goes(driver):
    bench = edit(driver, duel_map(wall("door", (9.5, -3), (9.5, 20))))
    driver.key("h")
    heat_of(driver)
    assert not lens_of(driver).ground(bench.view).fight.board.open_doors
    driver.click("heat.doors")
    heat_of(driver)
    assert lens_of(driver).ground(bench.view).fight.board.open_doors == {bench.board.walls[0].id}
    driver.key("h")
    assert not lens_of(driver).ground(bench.view).fight.board.open_doors


def test_the_players_view_shows_nothing_of_a_heat_map(driver):
    show(driver, duel())
    plain = picture(driver)
    driver.key("v")
    theirs = picture(driver)
    driver.key("v")
    driver.key("h")
    settle(driver)
    assert picture(driver) != plain
    driver.key("v")
    assert picture(driver) == theirs
    assert not driver.has("heat.button")


def test_an_edit_calls_the_work_off_and_the_heat_map_is_of_the_new_map(driver, stalled):
    bench = edit(driver, duel_map())
    driver.key("h")
    assert driver.shows("Working it out")
    bench.commit(duel_map(terrain("solid", "E3")))
    assert heat_of(driver).value_at(H("E3")) is None
    assert stalled.is_set()
    driver.key("ctrl+z")
    assert heat_of(driver).value_at(H("E3")) > 0


@pytest.mark.parametrize("in_editor", [True, False])
def test_leaving_the_screen_calls_the_work_off(driver, stalled, in_editor):
    edit(driver, duel_map()) if in_editor else show(driver, duel())
    driver.key("h")
    driver.paint()
    driver.app.back()
    driver.finish_work()
    assert stalled.is_set()


def test_an_empty_map_says_what_each_kind_lacks(driver):
    edit(driver, blank_map())
    driver.key("h")
    lacking = [kind for kind in HEAT_KINDS if heat_of(driver, kind) is None and driver.shows("This heat map needs")]
    assert lacking == ["hit-from", "hit-at", "walking", "meeting"]


def test_a_token_that_is_deleted_is_no_longer_the_attacker(driver):
    scenario = duel_map(drone={"weapons": (weapon("zapper"),)})
    bench = edit(driver, scenario)
    driver.key("h")
    heat_of(driver, "hit-from")
    driver.pick("heat.token", 2)
    assert "zapper" in say(heat_of(driver).notes[0])
    bench.commit(replace(scenario, tokens=scenario.tokens[:1]))
    assert "Ada" in say(heat_of(driver).notes[0])


def test_taking_a_tool_gives_the_mouse_back_to_the_editor(driver):
    bench = edit(driver, duel_map())
    driver.key("h")
    heat_of(driver, "cover")
    driver.click("tool.terrain")
    driver.click_hex("E5")
    assert bench.document.modified
    assert heat_of(driver).chosen is None


@pytest.mark.parametrize("in_editor", [False, True])
def test_the_map_makes_room_for_the_panel_and_takes_it_back(driver, in_editor):
    if in_editor:
        edit(driver, duel_map())
    else:
        show(driver, duel())
    driver.paint()
    whole = driver.pane.camera
    driver.key("h")
    settle(driver)
    assert driver.control("heat.kind").rect.bottom < driver.pane.rect.top
    for name in ("A1", "F1"):
        driver.hover_hex(name)
        assert driver.app.ui.hot == "map"
    driver.key("h")
    assert driver.pane.camera == whole
