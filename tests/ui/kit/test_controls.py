import pygame
import pytest
from pygame import Rect

from game.ui.kit import MenuItem, digit_of
from tests.ui.bench import Bench, slot


def buttons(ui, bench):
    for number, (id, key, why_not) in enumerate((("fire", "f", ""), ("undo", "ctrl+z", ""), ("run", "r", "Too tired"))):
        if ui.button(id, slot(number), id.title(), key=key, why_not=why_not):
            bench.pressed.append(id)


def test_all_the_events_of_one_frame_take_effect_in_order(driver):
    bench = Bench(driver, buttons, pressed=[])
    clicks = [driver.click_events(slot(number).center) for number in range(2)]
    driver.send(*clicks[1], *driver.key_events("f"), *clicks[0], *driver.key_events("ctrl+z"), *clicks[1])
    assert bench.pressed == ["undo", "fire", "fire", "undo", "undo"]


def test_a_click_in_the_same_frame_reaches_the_dialog_that_the_click_before_opened(driver):
    agreed = []

    def draw(ui, bench):
        if ui.button("ask", slot(0), "Ask"):
            driver.app.confirm("Sure?", "Really?", "Yes", lambda: agreed.append(True))

    Bench(driver, draw)
    driver.click("ask")
    yes = driver.control("dialog.ok").rect.center
    driver.key("escape")
    driver.send(*driver.click_events(slot(0).center), *driver.click_events(yes))
    assert agreed == [True]


def test_a_disabled_button_gives_its_reason_on_hover_click_and_key(driver):
    bench = Bench(driver, buttons, pressed=[])
    driver.hover("run")
    driver.wait(1)
    assert driver.shows("Too tired")
    driver.move_to((900, 600))
    for attempt in (lambda: driver.key("r"), lambda: driver.click("run")):
        driver.wait(11)
        assert not driver.shows("Too tired")
        attempt()
        assert driver.shows("Too tired")
    assert bench.pressed == []


def test_a_press_that_is_released_elsewhere_is_no_click(driver):
    bench = Bench(driver, buttons, pressed=[])
    driver.drag(slot(0).center, slot(1).center)
    assert bench.pressed == []


def test_a_dialog_keeps_clicks_and_keys_from_the_screen(driver):
    bench = Bench(driver, buttons, pressed=[])
    driver.app.tell("Note", "Read this")
    driver.click_at(slot(0).center)
    driver.key("f")
    assert bench.pressed == []


def test_a_key_held_down_repeats_undo_but_not_an_action(driver):
    bench = Bench(driver, buttons, pressed=[])
    for name, mods in [("f", 0)] * 3 + [("z", pygame.KMOD_LCTRL)] * 3:
        driver.send(driver.key_event(pygame.KEYDOWN, name, mods))
    assert bench.pressed == ["fire", "undo", "undo", "undo"]


def test_shortcuts_follow_the_printed_letter_and_not_the_place_of_the_key(driver):
    bench = Bench(driver, buttons, pressed=[])
    driver.send(driver.event(pygame.KEYDOWN, key=pygame.K_w, scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LCTRL))
    assert bench.pressed == []
    driver.send(driver.event(pygame.KEYDOWN, key=pygame.K_z, scancode=pygame.KSCAN_W, mod=pygame.KMOD_LCTRL))
    assert bench.pressed == ["undo"]


@pytest.mark.parametrize("mod", [0, pygame.KMOD_LSHIFT])
def test_digits_are_read_from_the_azerty_row_and_the_keypad(mod):
    def digit(key, scancode):
        return digit_of(pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod))

    for number, letter in enumerate("à&é\"'(-è_ç"):
        assert digit(ord(letter), getattr(pygame, f"KSCAN_{number}")) == number
        assert digit(getattr(pygame, f"K_KP_{number}"), getattr(pygame, f"KSCAN_KP_{number}")) == number
    assert digit(pygame.K_a, pygame.KSCAN_Q) is None


def test_choices_give_the_value_that_was_picked(driver):
    options = [("a", "Ay"), ("b", "Bee"), ("c", "Sea")]

    def draw(ui, bench):
        bench.values = [
            ui.segmented("segments", slot(0), bench.values[0], options),
            ui.tabs("tabs", slot(1), bench.values[1], options),
            ui.dropdown("list", slot(2), bench.values[2], options),
            ui.toggle("toggle", slot(3), "On", bench.values[3]),
            ui.slider("slider", slot(4), bench.values[4], 0, 10),
        ]

    bench = Bench(driver, draw, values=["a", "a", "a", False, 0])
    for id in ("segments.b", "tabs.c", "toggle"):
        driver.click(id)
    driver.pick("list", "b")
    driver.drag(slot(4).center, (1200, 20))
    assert bench.values == ["b", "c", "b", True, 10]


def test_a_context_menu_and_its_submenu_work_by_mouse_and_by_keys(driver):
    done = []
    inner = [MenuItem("deep", "Deep", lambda: done.append("deep"))]
    items = [
        MenuItem("no", "No", lambda: done.append("no"), why_not="Locked"),
        None,
        MenuItem("more", "More", items=inner),
    ]
    Bench(driver, lambda ui, _: ui.touch("all", ui.rect).right_clicked and ui.menu(items))
    driver.click_at((1275, 715), pygame.BUTTON_RIGHT)
    for id in ("no", "more", "deep"):
        assert Rect(0, 0, 1280, 720).contains(driver.control(id).whole)
        driver.click(id)
    driver.right_click("all")
    for key in ("down", "down", "right", "down", "enter"):
        driver.key(key)
    assert done == ["deep", "deep"]
    assert not driver.has("more")


def test_a_long_list_draws_only_the_rows_in_sight(driver):
    def draw(ui, bench):
        bench.drawn = [index for index, _ in ui.list_rows("list", Rect(0, 0, 300, 300), 1_000_000, 30)]

    bench = Bench(driver, draw)
    assert bench.drawn == list(range(11))
    driver.drag((295, 5), (295, 700))
    assert bench.drawn == list(range(999_990, 1_000_000))


def test_a_control_scrolled_out_of_sight_takes_no_click_until_it_is_scrolled_to(driver):
    def draw(ui, bench):
        with ui.scroll("area", Rect(0, 0, 300, 200)) as area:
            bench.pressed += [n for n in range(30) if ui.button(f"b{n}", ui.cut_top(area, 32), str(n))]

    bench = Bench(driver, draw, pressed=[])
    driver.click_at(driver.control("b10").whole.center)
    driver.click("b29")
    assert bench.pressed == [29]


def test_text_that_does_not_fit_is_recorded_unless_it_may_be_cut(driver):
    def draw(ui, _):
        ui.label(slot(0), "short")
        ui.label(slot(1), "long " * 30)
        ui.label(slot(2), "name " * 30, may_cut=True)
        ui.paragraph(slot(3), "tall " * 60)

    Bench(driver, draw)
    assert driver.cut_texts() == ["long " * 30, "tall " * 60]


def test_a_label_that_just_fits_still_does_between_a_laptops_title_bar_and_taskbar(driver):
    text = "Pixels d’une case à la suivante"
    room = driver.app.ui.text_width(text)
    driver.resize(1366, 697)
    Bench(driver, lambda ui, _: ui.label(pygame.Rect(0, 0, ui.px(room), 30), text))
    assert driver.shows(text) and not driver.cut_texts()


@pytest.mark.parametrize("size", [(960, 540), (1280, 720), (1366, 768), (1920, 1080), (1280, 1024), (3840, 2160)])
def test_every_window_holds_the_design_size(driver, size):
    driver.app.ui.measures.fit_scale(size)
    width, height = (driver.app.ui.units(side) for side in size)
    assert min(width / 1280, height / 720) == pytest.approx(1.1, abs=0.101)


def test_a_banner_stays_and_takes_its_room_from_the_screen(driver):
    bench = Bench(driver, lambda ui, bench: setattr(bench, "top", ui.rect.top))
    driver.app.banner("disk", "Disk full")
    driver.wait(60)
    assert driver.shows("Disk full") and bench.top > 0
    driver.app.banner("disk", None)
    assert not driver.shows("Disk full") and bench.top == 0
