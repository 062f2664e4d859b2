import pytest
from msgspec.structs import replace

from game.model.board import Light
from game.space.layout import layout_of
from game.words import set_language
from tests.builders import RULES, H, board, fight, hexes, lamp, terrain, token, wall, zone
from tests.ui.editor.gestures import at
from tests.ui.fight.scenes import show, who, words
from tests.ui.fight.tools.gestures import choose, click, one_ruling, order, skirmish

DOOR = wall("door", (6.5, 4.5), (6.5, 7.5))


def sees(play, a, b):
    return layout_of(play.fight.board, play.fight.rules).sees(H(a), H(b))


def pick(driver, name, copies=1):
    driver.type(name)
    driver.fill("picker.copies", copies)
    driver.click("dialog.ok")


def test_eight_copies_arrive_numbered_and_roll_into_the_order(driver):
    play = skirmish(driver)
    with one_ruling(driver):
        click(driver, "rail.add")
        pick(driver, "crawler", 8)
        driver.hover_hex("J2")
        driver.paint()
        driver.click_hex("J2")
    arrivals = play.fight.tokens[4:]
    assert [each.name for each in arrivals] == ["Crawler", *(f"Crawler {n}" for n in range(2, 9))]
    assert (len({each.at for each in arrivals}), {each.side for each in arrivals}) == (8, {"aliens"})
    assert len(order(play)) == 12


@pytest.mark.parametrize("way", ["rail", "menu"])
def test_an_ambush_arrives_without_the_players_knowing(driver, way):
    play = skirmish(driver)
    if way == "rail":
        driver.key("q")
        pick(driver, "spitter")
        click(driver, "arrive_hidden")
        driver.click_hex("D3")
    else:
        choose(driver, "D3", "add_hidden")
        pick(driver, "spitter")
    assert who(play, "Spitter").at == H("D3")
    assert (len(play.players.view.fight.tokens), play.session.steps[1].told) == (4, ())


def test_a_blast_is_shown_before_it_goes_off(driver, tags):
    play = skirmish(driver)
    with one_ruling(driver):
        driver.key("x")
        driver.type("1d3+2")
        driver.hover_hex("G4")
        assert tags(passing=True) == "Brute loses 1–3 FV"
        driver.fill("gm.harm.damage", 5)
        click(driver, "harm.radius.more")
        driver.hover_hex("G4")
        assert tags(passing=True) == "Drone loses 5 FV Brute loses 3 FV"
        driver.click_hex("G4")
    assert [each.force_vitale for each in play.fight.tokens] == [12, 7, 12, 9]


def test_a_blast_from_a_hex_s_menu_waits_there_for_its_damage(driver, tags):
    play = skirmish(driver)
    with one_ruling(driver):
        choose(driver, "G3", "blast")
        driver.type("3")
        driver.hover_hex("A7")
        assert tags(passing=True) == "Drone loses 3 FV"
        driver.click_hex("I5")
        driver.key("enter")
    assert [each.force_vitale for each in play.fight.tokens] == [12, 12, 12, 11]


def test_a_blast_is_refused_in_a_solid_block_or_with_too_wide_a_radius(driver):
    play = skirmish(driver, terrain("solid", "J3"))
    driver.key("x")
    driver.click_hex("J3")
    assert play.notice is not None
    driver.fill("gm.harm.radius", 51)
    driver.click_hex("F3")
    assert "51" in words(driver) and "50" in words(driver)
    assert play.session.position == 0


@pytest.mark.parametrize("by", ["drag", "clicks"])
def test_a_wall_snaps_between_the_hexes_and_cuts_the_line_of_fire(driver, by):
    play = skirmish(driver)
    ends = at(driver, 6.4, 1.7), at(driver, 6.6, 10.3)
    driver.key("w")
    with one_ruling(driver):
        if by == "drag":
            driver.drag(*ends)
        else:
            for end in ends:
                driver.click_at(end)
                driver.paint()
    assert play.fight.board.walls[0].points == ((650, 150), (650, 1050))
    assert not sees(play, "B3", "F3")


def test_the_kind_of_wall_is_chosen_in_the_menu_or_the_bar(driver):
    play = skirmish(driver)
    choose(driver, "J2", "build", "build.barricade")
    driver.drag(at(driver, 6.5, 4.5), at(driver, 6.5, 7.5))
    click(driver, "wall.door")
    driver.drag(at(driver, 6.5, 7.5), at(driver, 6.5, 10.5))
    assert [each.kind for each in play.fight.board.walls] == ["barricade", "door"]


def test_a_ruleset_with_many_kinds_offers_them_in_a_drop_down(driver):
    kinds = tuple(replace(RULES.walls[0], name=f"bulkhead type {n}") for n in range(9))
    rules = replace(RULES, walls=RULES.walls + kinds)
    play = show(driver, fight(board(), token("Ada", "crew", "B3"), rules=rules))
    driver.key("w")
    driver.pick("gm.wall", 13)
    driver.drag(at(driver, 6.5, 4.5), at(driver, 6.5, 7.5))
    assert play.fight.board.walls[0].kind == "bulkhead type 8"


@pytest.mark.parametrize("way", ["rail", "menu"])
def test_one_stretch_of_wall_and_a_crate_are_removed(driver, way):
    play = skirmish(driver, wall("steel", (6.5, -2), (6.5, 4.5), (6.5, 7.5), (6.5, 20)), terrain("crate", "J3:K3"))
    if way == "rail":
        click(driver, "rail.erase")
    for point, item in (((6.5, 6), "remove_wall"), ((18, 6), "clear")):
        with one_ruling(driver):
            if way == "rail":
                driver.move_to(at(driver, *point))
                driver.paint()
                driver.click_at(at(driver, *point))
            else:
                choose(driver, point, item)
    assert sees(play, "B3", "F3") and not sees(play, "B1", "F1")
    assert play.fight.board.terrain == (terrain("crate", "K3"),)


@pytest.mark.parametrize("way", ["rail", "menu"])
def test_a_long_wall_is_breached_by_one_hex(driver, way):
    play = skirmish(driver, wall("steel", (6.5, -2), (6.5, 20)))
    with one_ruling(driver):
        if way == "rail":
            click(driver, "rail.erase")
            driver.click_at(at(driver, 6.5, 6.4))
        else:
            choose(driver, (6.5, 6.4), "breach")
    assert [each.points for each in play.fight.board.walls] == [((650, -200), (650, 450)), ((650, 750), (650, 2000))]
    assert sees(play, "B3", "F3") and not sees(play, "B1", "F1")


def test_a_drag_widens_a_breach_and_the_menu_takes_a_whole_stretch(driver):
    play = skirmish(driver, wall("steel", (6.5, -2), (6.5, 20)))
    click(driver, "rail.erase")
    with one_ruling(driver):
        driver.drag(at(driver, 6.5, 12), at(driver, 6.8, 6))
    driver.key("escape")
    choose(driver, (6.5, 0), "remove_wall")
    assert [each.points for each in play.fight.board.walls] == [((650, 1350), (650, 2000))]


def test_a_stroke_of_terrain_is_one_ruling(driver):
    play = skirmish(driver)
    click(driver, "rail.terrain", "terrain.rubble")
    with one_ruling(driver):
        driver.drag_hexes("I3", "J3", "K3")
    assert [(patch.kind, patch.hexes) for patch in play.fight.board.terrain] == [("rubble", hexes("I3:K3"))]


def test_a_crate_put_on_a_token_pushes_it_aside(driver):
    play = skirmish(driver)
    with one_ruling(driver):
        choose(driver, "F3", "hex", "fill", "fill.crate")
    assert play.fight.board.grid.distance(who(play, "Drone").at, H("F3")) == 1


def test_a_door_is_opened_from_afar_then_shut_and_locked_at_once(driver):
    play = skirmish(driver, DOOR)
    with one_ruling(driver):
        choose(driver, (6.5, 6), "door.swing")
    assert sees(play, "B3", "F3")
    with one_ruling(driver):
        choose(driver, (6.5, 6), "door.lock")
    assert play.fight.board.wall(1).locked and not sees(play, "B3", "F3")


def test_the_rail_reveals_and_unlocks_a_secret_door(driver):
    play = skirmish(driver, replace(DOOR, secret=True, locked=True))
    click(driver, "rail.door")
    for item in ("door.secret", "door.lock"):
        with one_ruling(driver):
            driver.click_at(at(driver, 6.5, 6))
            click(driver, item)
    assert play.fight.board.walls == (replace(DOOR, id=1),)


@pytest.mark.parametrize("way", ["rail", "menu"])
def test_lamps_zones_and_the_map_change_the_odds(driver, way):
    play = skirmish(driver, zone("dark", "F1:L7"), lamp("G3"))

    def light(*path):
        with one_ruling(driver):
            click(driver, "rail.light", *path) if way == "rail" else choose(driver, "G3", *path)
        driver.hover_hex("F3")
        return words(driver)

    assert "Tir 4 − 3 darkness = 1" in light("lamp.1")
    assert "Tir 4 − 1 dim light = 3" in light("zone.1", "zone.1.dim")
    light("map_light", "map_light.dark")
    assert play.fight.board.light == Light.DARK


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_text_of_a_tool_or_a_form_is_cut_short(driver, language):
    set_language(language)
    skirmish(driver, DOOR)
    for name in ("group", "rail.blast", "rail.wall", "rail.terrain", "rail.erase", "rail.door"):
        click(driver, name)
        assert driver.cut_texts() == [], name
    assert not driver.has("gm.wall") and not driver.has("gm.terrain")
    driver.key("escape")
    for path in (["damage"], ["hex", "blast"], ["fv", "fv.typed"], ["conditions", "conditions.new"]):
        choose(driver, "F3", *path)
        assert driver.cut_texts() == [], path
        driver.click("dialog.cancel" if driver.dialog else "tool.done")
