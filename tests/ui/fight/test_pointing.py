from game.engine.commands import Overrides
from game.model.event import Modifier
from game.model.message import msg
from tests.builders import H, board, fight, terrain, token, wall, weapon, zone
from tests.ui.fight.scenes import duel, show, under_way, who, words

DIM = zone("dim", "A1:L7")
BULKHEAD = wall("steel", (7, -3), (7, 4)), wall("door", (7, 4), (7, 8)), wall("steel", (7, 8), (7, 21))


def test_a_lit_hex_shows_its_path_and_cost_and_a_click_walks_there(driver, tags):
    play = show(driver, duel(terrain("rubble", "C3")))
    driver.hover_hex("C3")
    assert play.intent.path == (H("B3"), H("C3"))
    assert "2 of 4 points" in tags()
    driver.click_hex("C3")
    assert (who(play, "Ada").at, play.fight.turn.acted) == (H("C3"), False)


def test_a_hex_beyond_a_walk_is_run_to_and_says_so(driver, tags):
    play = show(driver, duel())
    driver.hover_hex("G6")
    assert "Run: 7 of 8 points" in tags()
    driver.click_hex("G6")
    assert (who(play, "Ada").at, play.fight.turn.running) == (H("G6"), True)


def test_a_refused_click_says_why_and_can_be_forced(driver):
    play = show(driver, duel())
    driver.click_hex("L7")
    assert play.session.position == 0
    assert driver.has("notice.force")
    driver.click("notice.force")
    assert who(play, "Ada").at == H("L7")
    assert any(event.by_gm for event in play.session.steps[1].events)


def test_hovering_a_target_gives_the_sum_the_odds_and_the_cover(driver, tags):
    show(driver, duel(DIM, terrain("crate", "E3")))
    driver.hover_hex("F3")
    assert "Tir 4 − 1 dim light − 1 crate = 2" in words(driver)
    assert "Hit 33% 1/3 Miss 64% 23/36 Jam 3% 1/36" in words(driver)
    assert "crate: partial cover" in tags()


def test_hovering_names_the_ally_at_risk(driver, tags):
    tokens = token("Ada", "crew", "B3"), token("Drone", "aliens", "F3"), token("Bram", "crew", "F4")
    show(driver, under_way(board(12, 7, DIM), *tokens))
    driver.hover_hex("F3")
    assert "On a 1, Bram is hit instead." in words(driver)
    assert "Ally hit 17% 1/6" in words(driver)
    assert "Bram is at risk" in tags()


def test_hovering_shows_where_a_hit_would_throw_and_what_is_struck(driver, tags):
    show(driver, duel(terrain("machinery", "H3"), ada={"weapons": (weapon(knockback=2),)}, drone={"force_vitale": 5}))
    driver.hover_hex("F3")
    assert "thrown to G3 · collision (machinery): −2 FV" in words(driver)
    assert "machinery: −2 FV" in tags()


def test_the_sum_does_not_hide_a_throw_that_goes_up_the_screen(driver, tags):
    ada = token("Ada", "crew", "E7", weapons=(weapon(knockback=2),))
    play = show(driver, under_way(board(12, 7), ada, token("Drone", "aliens", "E5", force_vitale=5)))
    driver.hover_hex("E5")
    assert "Tir 4" in tags() and play.intent.preview.knocks[0].throw.path[-1] == H("E3")
    arrow = [driver.pane.camera.centre(H(name)) for name in ("E5", "E4", "E3")]
    boxes = [placed.box.inflate(4, 4) for placed in driver.screen.desk.labels.placed]
    assert not any(box.clipline(arrow[:2]) or box.clipline(arrow[1:]) for box in boxes)


def test_the_thing_that_blocks_a_line_is_marked(driver, tags):
    play = show(driver, duel(*BULKHEAD))
    driver.hover_hex("F3")
    assert "door: no line of fire" in tags()
    assert play.intent.preview.plan.trace.obstacle.point == (700, 600)


def test_a_hopeless_roll_warns_but_may_be_made(driver):
    play = show(driver, duel(zone("dark", "F3"), ada={"tir": 3}))
    driver.hover_hex("F3")
    assert "The target number is 0: this roll cannot succeed." in words(driver)
    driver.click_hex("F3")
    assert play.fight.turn.acted


def test_a_blast_shows_its_area_and_is_aimed_at_a_hex(driver):
    play = show(driver, duel(ada={"weapons": (weapon("grenade", 3, 8, ["thrown"], blast=1),)}), real_dice=["crew"])
    driver.key("f")
    driver.hover_hex("G3")
    assert set(play.intent.preview.reached) == set(play.fight.board.grid.within(H("G3"), 1))
    driver.click_hex("G3")
    driver.key("1")
    assert who(play, "Drone").force_vitale == 9


def test_a_click_on_a_far_door_walks_there_and_opens_it(driver):
    play = show(driver, duel(*BULKHEAD))
    driver.click_at(driver.point((700, 600)))
    assert (who(play, "Ada").at, play.fight.board.open_doors, play.fight.turn.points) == (H("D3"), {2}, 3)
    driver.click_at(driver.point((700, 600)))
    assert play.fight.board.open_doors == frozenset()


def test_a_double_click_acts_once(driver):
    play = show(driver, duel(wall("door", (3, 4), (3, 8))))
    door = driver.point((300, 600))
    driver.send(*driver.click_events(door), *driver.click_events(door))
    assert play.fight.board.open_doors == {1}


def test_the_middle_of_a_doorway_is_walked_to_rather_than_closed(driver):
    deck = board(12, 7, wall("door", (4, 4), (4, 8)), open_doors=[1])
    play = show(driver, fight(deck, token("Ada", "crew", "B3")))
    driver.click_hex("C3")
    assert (who(play, "Ada").at, play.fight.board.open_doors) == (H("C3"), {1})


def test_an_ally_is_attacked_only_on_purpose(driver):
    tokens = token("Ada", "crew", "B3"), token("Bram", "crew", "D3"), token("Drone", "aliens", "K6")
    play = show(driver, under_way(board(), *tokens))
    driver.click_hex("D3")
    assert play.session.position == 0
    driver.key("f")
    driver.click_hex("D3")
    assert play.session.steps[1].command.target == 2


def test_tab_and_enter_attack_without_the_mouse(driver):
    tokens = token("Ada", "crew", "B3"), token("Far", "aliens", "K6"), token("Near", "aliens", "D3")
    play = show(driver, under_way(board(), *tokens))
    driver.key("tab")
    assert "Near, 2 hexes away" in words(driver)
    driver.key("tab")
    driver.key("enter")
    assert play.session.steps[1].command.target == 2


def test_pending_overrides_show_in_the_sum_and_serve_once(driver):
    play = show(driver, duel())
    play.overrides = Overrides(modifiers=(Modifier(msg("roll.text", text="smoke"), -2),))
    driver.click_hex("C3")
    driver.wait(1)
    driver.hover_hex("F3")
    assert "Tir 4 − 2 smoke = 2" in words(driver)
    driver.click_hex("F3")
    assert [event.amount for event in play.session.steps[2].events if event.kind == "attack"] == [2]
    assert play.overrides == Overrides()


def test_the_ruler_gives_distance_and_cover_between_any_two_hexes(driver):
    play = show(driver, duel(terrain("machinery", "J6")))
    driver.key("u")
    driver.click_hex("D6")
    driver.click_hex("K6")
    driver.hover_hex("A1")
    assert driver.shows("D6 to K6: 7 hexes, hindering cover")
    driver.drag_hexes("A1", "B1", "C1")
    assert driver.shows("A1 to C1: 2 hexes, no cover")
    driver.key("escape")
    assert (driver.screen.desk.tool, play.session.position) == (None, 0)


def test_the_hex_under_the_mouse_is_named_and_all_can_be(driver):
    show(driver, duel(DIM, terrain("rubble", "H5")))
    driver.hover_hex("H5")
    assert driver.shows("H5 · dim light · rubble")
    bare = driver.app.window.get_surface().subsurface(driver.pane.rect).copy()
    driver.key("n")
    driver.wait(1)
    assert driver.app.window.get_surface().subsurface(driver.pane.rect).copy().get_buffer().raw != bare.get_buffer().raw


def test_the_camera_brings_the_active_token_into_sight(driver):
    show(driver, under_way(board(60, 40), token("Ada", "crew", "B3"), token("Drone", "aliens", "BF38")))
    assert driver.pane.camera.shows(H("B3")) and not driver.pane.camera.shows(H("BF38"))
    driver.key("space")
    driver.wait(1)
    assert driver.pane.camera.shows(H("BF38"))


CLAWS = {"weapons": (weapon("claws", 4, 1, ("melee",)),), "combat": 5}


def test_a_click_on_an_enemy_within_a_walk_closes_in_and_strikes(driver, tags):
    play = show(driver, duel(ada=CLAWS))
    driver.hover_hex("F3")
    assert "Walks 3 points, then: Combat 5" in tags()
    driver.click_hex("F3")
    assert [type(step.command).__name__ for step in play.session.steps[1:]] == ["Move", "Attack"]
    assert who(play, "Ada").at == H("E3")
    walk, roll = (beat for beat in play.timeline.beats if beat.event.kind in ("move", "roll"))
    assert roll.start == walk.end > 0


def test_an_enemy_beyond_a_walk_is_not_closed_in_on(driver):
    play = show(driver, duel(ada=CLAWS | {"move": 2}))
    driver.click_hex("F3")
    assert play.session.position == 0 and play.notice


def test_the_forecast_says_when_a_hit_must_put_the_target_out(driver):
    show(driver, duel(drone={"force_vitale": 4}))
    driver.hover_hex("F3")
    assert "takes 4 · out" in words(driver)


def test_a_plate_names_who_plays_next_for_a_moment(driver):
    show(driver, duel())
    driver.key("space")
    assert words(driver).count("Turn: Drone") == 2
    driver.wait(2)
    assert words(driver).count("Turn: Drone") == 1


def test_a_vehicle_weapon_that_is_stopped_says_what_it_can_pierce(driver):
    walls = (wall("steel", (x, -3), (x, 21)) for x in (5, 7))
    show(driver, duel(*walls, ada={"weapons": (weapon(traits=("vehicle",)),)}))
    driver.hover_hex("F3")
    assert "fires through 1 wall at most" in words(driver)


def test_without_the_log_the_odds_keep_out_of_the_way_of_a_click_on_their_target(driver):
    play = show(driver, under_way(board(12, 7), token("Ada", "crew", "B3"), token("Drone", "aliens", "K1")))
    driver.key("e")
    driver.hover_hex("K1")
    for _ in range(2):
        driver.paint()
        assert play.intent and play.intent.preview
    driver.click_hex("K1")
    assert play.session.position == 1


def test_the_hex_that_a_closed_menu_uncovers_is_hovered_without_moving_the_mouse(driver):
    show(driver, duel())
    driver.click_hex("D5", 3)
    x, y = driver.hex_pixel("D5")
    driver.move_to((x + 15, y + 15))
    assert driver.screen.desk.hovered is None
    driver.key("escape")
    driver.app.turn()
    assert driver.screen.desk.hovered == H("D5")
    assert driver.app.turn() == (False, None)


def test_once_the_camera_has_glided_the_hex_hovered_is_the_one_under_the_mouse(driver):
    show(driver, under_way(board(60, 40), token("Ada", "crew", "B3"), token("Drone", "aliens", "Z20")))
    driver.move_to(driver.pane.rect.center)
    before = driver.screen.desk.hovered
    driver.key("space")
    for _ in range(10):
        driver.now += 1
        driver.app.turn()
    assert before != driver.screen.desk.hovered == driver.pane.hex_under(driver.pane.rect.center)


def test_the_card_follows_the_row_that_scrolls_under_the_mouse(driver):
    show(driver, under_way(board(12, 20), *(token(f"Unit {row}", "crew", f"B{row}") for row in range(1, 20))))
    driver.hover("order.3")
    driver.wheel(-3)
    driver.app.turn()
    pointed = driver.screen.desk.inspected()
    assert pointed.id != 3 and driver.app.ui.texts.count(pointed.name) == 2
