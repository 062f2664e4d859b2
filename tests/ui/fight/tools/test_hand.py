import pygame

from game.engine.commands import PlaceTokens
from game.ui.fight.tools.hand import Hand
from game.ui.table.window import table_of
from tests.builders import H, board, fight, terrain, token, wall
from tests.ui.editor.gestures import at
from tests.ui.fight.scenes import show, who
from tests.ui.fight.tools.gestures import choose, click, one_ruling, skirmish


def selected(driver):
    return {each.name for each in driver.screen.desk.plugin(Hand).group}


def hold(driver, *cells):
    first, *others = map(driver.hex_pixel, cells)
    driver.send(driver.motion(first), driver.button_event(pygame.MOUSEBUTTONDOWN, first))
    for pixel in others:
        driver.move_to(pixel)
    driver.paint()


def let_go(driver, pixel):
    driver.send(driver.motion(pixel), driver.button_event(pygame.MOUSEBUTTONUP, pixel))


def test_any_token_is_dragged_through_walls_without_spending_a_turn(driver):
    play = skirmish(driver, wall("steel", (16.5, -2), (16.5, 20)))
    camera, turn = driver.pane.camera, play.fight.turn
    with one_ruling(driver):
        driver.drag_hexes("F3", "H2", "K6")
    assert (who(play, "Drone").at, play.fight.turn, driver.pane.camera) == (H("K6"), turn, camera)


def test_a_token_dropped_on_a_crate_lands_where_its_ghost_stood(driver, tags):
    play = skirmish(driver, terrain("crate", "J2"))
    hold(driver, "F3", "J2")
    foretold = tags().split()[-1]
    let_go(driver, driver.hex_pixel("J2"))
    assert who(play, "Drone").at.name == foretold
    assert play.fight.board.grid.distance(H(foretold), H("J2")) == 1


def test_a_drag_is_given_up_by_escape_by_coming_back_or_by_leaving_the_map(driver):
    play = skirmish(driver)
    hold(driver, "F3", "J2")
    driver.key("escape")
    let_go(driver, driver.hex_pixel("J2"))
    driver.drag_hexes("F3", "J2", "F3")
    driver.drag(driver.hex_pixel("F3"), (5, 300))
    assert play.session.position == 0


def test_a_click_on_an_enemy_still_attacks_and_a_drag_on_the_floor_still_pans(driver):
    play = skirmish(driver)
    camera = driver.pane.camera
    driver.drag_hexes("J2", "I2")
    assert driver.pane.camera != camera
    driver.click_hex("F3")
    assert play.session.steps[1].events[0].kind == "attack"


def test_a_box_gathers_a_group_that_keeps_its_shape_across_offset_rows(driver):
    play = skirmish(driver)
    with driver.holding("shift"):
        driver.drag(at(driver, 1, 4), at(driver, 6, 14))
    assert selected(driver) == {"Ada", "Bram"}
    with one_ruling(driver):
        driver.drag_hexes("B3", "D2")
    assert (who(play, "Ada").at, who(play, "Bram").at) == (H("D2"), H("E4"))


def test_shift_click_adds_and_takes_away_and_a_plain_click_only_deselects(driver):
    play = skirmish(driver)
    with driver.holding("shift"):
        for cell in ("F3", "H5", "B3", "B3"):
            driver.click_hex(cell)
    assert selected(driver) == {"Drone", "Brute"}
    driver.click_hex("C3")
    assert (selected(driver), play.session.position) == (set(), 0)


def test_the_rail_gathers_a_group_without_the_keyboard_and_the_menu_changes_all_of_it(driver):
    play = skirmish(driver)
    click(driver, "group")
    driver.drag(at(driver, 8, 4), at(driver, 16, 14))
    assert driver.shows("2 tokens selected")
    with one_ruling(driver):
        click(driver, "group.menu", "hide")
    with one_ruling(driver):
        choose(driver, "H5", "fv", "fv.-3")
    assert [(each.hidden, each.force_vitale) for each in play.fight.tokens] == [(False, 12), (True, 9)] * 2
    with one_ruling(driver):
        driver.key("delete")
    assert [each.name for each in play.fight.tokens] == ["Ada", "Bram"]


def test_the_keys_copy_and_remove_the_token_pointed_at(driver):
    play = skirmish(driver)
    driver.hover_hex("J2")
    driver.key("delete")
    assert driver.shows("Point at a token")
    driver.hover_hex("F3")
    with one_ruling(driver):
        driver.key("ctrl+d")
    with one_ruling(driver):
        driver.key("delete")
    assert [each.name for each in play.fight.tokens] == ["Ada", "Bram", "Brute", "Drone 2"]


def test_a_token_is_sent_anywhere_from_the_initiative_list(driver):
    play = skirmish(driver)
    with one_ruling(driver):
        driver.right_click("order.4")
        click(driver, "place")
        driver.click_hex("A1")
    assert (who(play, "Brute").at, driver.screen.desk.tool) == (H("A1"), None)


def test_a_large_token_is_dragged_by_any_of_its_hexes(driver):
    play = show(driver, fight(board(), token("Tank", "crew", "C3", large=True)))
    driver.drag_hexes("D3", "H3")
    assert play.session.steps[1].command == PlaceTokens(((1, H("G3")),))


def test_the_table_sees_nothing_of_a_selection_a_drag_or_a_blast_being_aimed(driver):
    skirmish(driver)
    driver.click("table.button")
    driver.move_to((5, 5))

    def picture():
        driver.paint()
        driver.send()
        return pygame.image.tobytes(table_of(driver.app).window.get_surface(), "RGB")

    before = picture()
    assert any(before)
    hold(driver, "B3", "F3")
    assert picture() == before
    let_go(driver, (5, 5))
    with driver.holding("shift"):
        driver.click_hex("F3")
    assert picture() == before
    click(driver, "rail.blast")
    driver.hover_hex("F3")
    assert picture() == before
    driver.key("escape")
    driver.drag_hexes("F3", "D3")
    assert picture() != before


def test_none_of_it_exists_in_the_players_view(driver):
    play = skirmish(driver)
    with driver.holding("shift"):
        driver.click_hex("F3")
    driver.key("v")
    driver.hover_hex("F3")
    for key in ("delete", "ctrl+d", "q", "w", "x", "y", "ctrl+r"):
        driver.key(key)
    driver.click_hex("F3", button=pygame.BUTTON_RIGHT)
    assert driver.has("deed.shove") and [id for id in driver.ids() if id.startswith("gm.")] == []
    driver.key("escape")
    driver.right_click("order.1")
    assert [id for id in driver.ids() if id.startswith("gm.")] == []
    driver.drag_hexes("F3", "H3")
    assert (play.session.position, driver.dialog, driver.screen.desk.tool) == (0, None, None)
