"""Groups, orders, enrolment and exits, through the interface."""

import itertools

import pygame
import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.draw.table.order import round_heading
from game.draw.table.still import render_table
from game.engine.resolve import take_stock
from game.files.exporters.log import event_text
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.model.scenario import Objective
from game.ui.fight.tools.edits import as_character
from game.ui.table.window import table_of
from game.words import set_language
from tests.builders import RULES, H, board, fight, hexes, scenario_of, token, wall
from tests.ui.fight.scenes import duel, show, under_way, who, words


def lair(orders=True, **more):
    """The crew and a drone on the left of a wall; a nest and a sentry behind it."""
    nest = {"group": "nest", "orders": "ambush", "area": hexes("B2:N4")} if orders else {}
    sentry = {"orders": "patrol", "route": (H("C8"), H("R8"))} if orders else {}
    tokens = [token("Ada", "crew", "B3", 60), token("Drone", "aliens", "E3", orders="hold" if orders else None)]
    tokens += [token(f"Crawler {n}", "aliens", at, **nest) for n, at in enumerate(("P3", "Q3", "P4"), 1)]
    tokens.append(token("Sentry", "aliens", "P8", **sentry))
    return fight(board(20, 10, wall("steel", (19.5, -3), (19.5, 31))), *tokens, **more)


def edit(driver, state, tmp_path):
    write_map(tmp_path / "lair.toml", scenario_of(state), RULES)
    driver.app.routes.edit_map(tmp_path / "lair.toml")
    driver.paint()
    return driver.screen.bench


def name_group(driver, name):
    driver.click("orders.group.new")
    driver.fill("dialog.text", name)
    driver.key("enter")


def log_of(seat):
    return [event for _, event in seat.log_backwards()][::-1]


def let_bots_play(driver):
    for _ in range(200):
        if not driver.screen.play.bots.playing:
            return
        driver.wait(0.3)
        driver.finish_work()
        driver.now += 2
    raise AssertionError("the bots never hand back")


def test_the_editor_gives_groups_orders_and_an_exit_that_are_saved(driver, tmp_path):
    bench = edit(driver, lair(orders=False), tmp_path)
    driver.key("g")
    driver.drag_hexes("O2", "R5")
    name_group(driver, "Nest")
    driver.click("orders.give.ambush")
    assert "until it has a good attack" in words(driver)
    driver.drag_hexes("L2", "M3", "N4")
    driver.click_hex("L6")
    driver.key("ctrl+z")
    with driver.holding("shift"):
        driver.click_hex("L2")
    driver.click_hex("P8")
    name_group(driver, "nest ")
    driver.click("orders.give.patrol")
    for cell in ("L8", "M6", "R9"):
        driver.click_hex(cell)
    with driver.holding("shift"):
        driver.click_hex("M6")
    driver.key("o")
    driver.click_hex("A1")
    driver.click("goal.everyone")
    driver.click("goal.limited")
    driver.pick("goal.winner", "aliens")
    driver.key("ctrl+s")
    saved = read_map(tmp_path / "lair.toml", RULES)
    assert saved.tokens == bench.scenario.tokens
    assert [each.group for each in saved.tokens] == ["", "", "Nest", "Nest", "Nest", "Nest"]
    assert {(each.orders, each.area) for each in saved.tokens[2:5]} == {("ambush", hexes("L2:N4") - hexes("L2"))}
    assert (saved.tokens[5].orders, saved.tokens[5].route) == ("patrol", (H("L8"), H("R9")))
    assert (saved.objective.count, saved.round_limit_winner) == ("all", "aliens")


def test_the_selection_goes_to_the_orders_tool_and_a_click_takes_a_group_then_one(driver, tmp_path):
    edit(driver, lair(), tmp_path)
    driver.click_hex("P8")
    driver.click("token.orders")
    tool = driver.screen.toolbox.tool
    assert tool.ids == {6}
    driver.click_hex("P3")
    assert tool.ids == {3, 4, 5}
    driver.click_hex("P3")
    assert tool.ids == {3}


def test_orders_given_in_a_fight_are_logged_in_secret_and_undone_by_the_gesture(driver):
    play = show(driver, lair(orders=False, fog=True))
    driver.click_hex("E3", pygame.BUTTON_RIGHT)
    driver.click("gm.orders")
    driver.click("orders.give.hold")
    driver.drag_hexes("D2", "F4")
    assert who(play, "Drone").area == hexes("D2:F4")
    told = " ".join(map(event_text, log_of(play.game_master)))
    assert "orders to hold" in told and "an area of 9 hexes" in told and not log_of(play.players)
    driver.key("ctrl+z")
    assert (who(play, "Drone").orders, who(play, "Drone").area) == ("hold", frozenset())
    driver.hover_hex("E3")
    assert "Hold · not alerted" in words(driver)
    driver.key("escape")
    assert driver.screen.desk.shows_log


def test_orders_change_no_pixel_of_what_the_players_see(driver, tmp_path):
    def pictures(state):
        show(driver, state)
        driver.hover_hex("E3")
        windows = []
        for _ in range(2):
            driver.paint()
            windows.append(pygame.image.tobytes(driver.app.window.get_surface(), "RGB"))
            driver.key("v")
        driver.app.pop()
        write_map(tmp_path / "map.toml", scenario_of(state), RULES)
        for view in ("gm", "table"):
            arguments = "--view", view, "--size", "640x360", "-o", str(tmp_path / f"{view}.png")
            assert main(["render", str(tmp_path / "map.toml"), *arguments]) == 0
        table = pygame.image.tobytes(render_table(take_stock(state), (640, 360)), "RGB")
        return *windows, (tmp_path / "gm.png").read_bytes(), (tmp_path / "table.png").read_bytes(), table

    for fog in (True, False):
        pairs = zip(pictures(lair(fog=fog)), pictures(lair(orders=False, fog=fog)), strict=True)
        assert [ordered == plain for ordered, plain in pairs] == [False, True, False, True, True]


def test_a_token_kept_for_the_cast_leaves_its_orders_behind():
    assert list(map(as_character, lair().tokens)) == list(map(as_character, lair(orders=False).tokens))


def test_initiative_is_one_key_when_there_is_nothing_to_choose(driver):
    play = show(driver, fight(board(), token("Ada", "crew", "B3"), token("Drone", "aliens", "F3")))
    driver.key("enter")
    assert driver.dialog is None and play.fight.phase == "fighting"


def test_the_game_master_chooses_who_is_in_the_fight(driver):
    play = show(driver, lair())
    driver.key("enter")
    assert "2 in the fight, 4 standing by" in words(driver)
    for control in ("enrol.3", "enrol.together.3", "enrol.2"):
        driver.click(control)
    driver.pick("enrol.surprise", "aliens")
    driver.key("enter")
    state = play.fight
    assert (state.standing_by, state.surprise, state.together) == ({2, 6}, "aliens", {"nest"})


def test_the_game_master_sets_a_countdown_that_the_table_shows_and_undo_takes_back(driver):
    play = show(driver, lair())
    driver.click("fight.enrol")
    driver.click("enrol.limited")
    driver.fill("enrol.limit", 1)
    driver.click("dialog.ok")
    assert round_heading(play.players.view) == "Round 1/1"
    assert "The fight will last 1 round at most." in words(driver)
    play.undo()
    assert play.fight.round_limit is None
    play.redo()
    while play.fight.phase == "fighting":
        driver.key("space")
    assert (play.fight.round, play.fight.result.reason) == (1, "round_limit")


def test_the_maps_round_limit_can_be_lifted(driver):
    play = show(driver, replace(lair(), round_limit=5))
    driver.click("fight.enrol")
    driver.click("enrol.limited")
    driver.click("dialog.ok")
    assert (play.fight.phase, play.fight.round_limit) == ("fighting", None)


def test_a_nest_is_left_to_itself_with_the_table_open(driver):
    play = show(driver, lair(fog=True), bots={"aliens"})
    table_of(driver.app).open()
    driver.key("enter")
    driver.key("enter")
    let_bots_play(driver)
    assert driver.has("standby.group.3") and not driver.has("standby.4") and not driver.has("order.4")
    driver.click("standby.group.3")
    driver.right_click("standby.4")
    driver.click("gm.alert")
    assert play.fight.standing_by == {6}
    while play.fight.round < 3:
        driver.key("space")
        let_bots_play(driver)
    errands = [event for event in log_of(play.game_master) if event.message.key.startswith("errand.")]
    assert {event.token for event in errands} == {2, 3, 4, 5}
    assert not any(event.message.key.startswith("errand.") for event in log_of(play.players))
    driver.key("v")
    assert not any(id.startswith("standby") for id in driver.ids()) and "nest" not in words(driver)
    driver.key("v")
    for row in ("order.3", "order.2"):
        driver.right_click(row)
        driver.click("gm.stand_down")
    assert play.fight.phase == "exploring" and "No enemy is left in the fight" in words(driver)


@pytest.mark.parametrize("seed", range(4))
def test_the_players_log_heads_each_move_with_its_own_round(driver, seed):
    tokens = token("Ada", "crew", "B3", 90), token("Brute", "aliens", "S3", orders="advance", route=(H("D9"),))
    play = show(driver, fight(board(20, 10, wall("steel", (19.5, -3), (19.5, 15))), *tokens, fog=True, seed=seed))
    driver.click("fight.solo")
    while play.fight.round < 5:
        let_bots_play(driver)
        driver.key("space")

    def rounds_of_moves(seat):
        number, rounds = 0, {}
        for position, event in list(seat.log_backwards())[::-1]:
            number = event.amount if event.kind == "round" else number
            if event.kind in ("move", "roll") and event.token == 2:
                rounds[position] = number
        return rounds.items()

    assert rounds_of_moves(play.players) and rounds_of_moves(play.players) <= rounds_of_moves(play.game_master)


@pytest.mark.parametrize("keys", list(itertools.product(("space", "u", "m", "ctrl+z"), ("space", "escape"))))
def test_paused_bots_can_always_be_resumed(driver, keys):
    tokens = token("Ada", "crew", "B3", 90), token("Drone", "aliens", "F3")
    play = show(driver, under_way(board(), *tokens), bots={"aliens"})
    driver.key("v")
    driver.key("space")
    for key in ("enter", *keys):
        driver.key(key)
    if play.bots.token:
        assert play.bots.paused
        driver.key("enter")
        let_bots_play(driver)
    assert play.fight.active.name == "Ada"


@pytest.mark.parametrize(
    ("language", "half", "whole"),
    [("en", "1 of 2 out", "2 of 2 out"), ("fr", "1 pion sorti sur 2", "2 pions sortis sur 2")],
)
def test_an_exit_is_counted_to_the_end(driver, language, half, whole):
    set_language(language)
    tokens = token("Ada", "crew", "B3"), token("Bo", "crew", "B4")
    show(driver, fight(board(), *tokens, objective=Objective("reach", "crew", hexes("A1:A7"), count="all")))
    for start, end, tally in (("B3", "A3", half), ("B4", "A4", whole)):
        driver.click_hex(start)
        driver.click_hex(end)
        driver.wait(3)
        assert tally in words(driver)
    assert driver.has("result.again") and driver.shows("Ada") and "0 round" not in words(driver)


def test_a_win_on_time_is_told_as_one(driver):
    show(driver, replace(duel(), round_limit=1, round_limit_winner="aliens"))
    assert "Victory after 1 round: aliens" in words(driver)
    driver.key("space")
    driver.key("space")
    driver.wait(3)
    assert "Won on time, after 1 round." in words(driver)


def test_a_group_that_is_in_the_fight_anyway_asks_no_question(driver):
    pack = [token(f"Drone {n}", "aliens", at, group="pack") for n, at in enumerate(("F3", "F4"), 1)]
    play = show(driver, fight(board(), token("Ada", "crew", "B3"), *pack))
    driver.key("enter")
    assert driver.dialog is None and len(play.fight.order) == 3


@pytest.mark.parametrize("language", ["en", "fr"])
def test_eight_in_the_order_are_all_listed_between_an_objective_and_those_who_stand_by(driver, language):
    set_language(language)
    near = [token(f"Drone {n}", "aliens", f"F{n}", prone=n == 2) for n in range(1, 8)]
    far = [token(f"Crawler {n}", "aliens", f"T{n}") for n in range(1, 7)]
    deck, goal = board(20, 10, wall("steel", (19.5, -3), (19.5, 31))), Objective("reach", "crew", hexes("A1"), count=2)
    limit = {"round_limit": 15, "round_limit_winner": "aliens"}
    play = show(driver, fight(deck, token("Ada", "crew", "B3"), *near, *far, objective=goal, **limit))
    driver.key("enter")
    driver.key("enter")
    assert len(play.fight.standing_by) == 6
    assert all(driver.has(f"order.{id}") for id in range(1, 9)) and driver.has("standby.9")


@pytest.mark.parametrize(("at", "told"), [("F3", "Victory after 9 rounds: aliens"), ("P3", "Limit: 9 rounds")])
def test_the_players_see_who_wins_on_time_once_they_have_met_that_side(driver, at, told):
    deck, tokens = lair().board, (token("Ada", "crew", "B3"), token("Drone", "aliens", at))
    show(driver, fight(deck, *tokens, fog=True, round_limit=9, round_limit_winner="aliens"))
    driver.key("v")
    assert told in words(driver)


@pytest.mark.parametrize("players_view", [False, True])
def test_a_token_is_seen_walking_to_the_exit_by_which_it_leaves(driver, players_view):
    tokens = token("Ada", "crew", "E3"), token("Bo", "crew", "E4")
    play = show(driver, fight(board(), *tokens, objective=Objective("reach", "crew", hexes("A1:A7"), count="all")))
    if players_view:
        driver.key("v")
    driver.click_hex("A3")
    assert [each.name for each in play.fight.escaped] == ["Ada"]
    assert [each.name for each in play.timeline.leaving(play.view.fight)] == ["Ada"]
