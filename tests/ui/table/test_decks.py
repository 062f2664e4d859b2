"""A fight on two decks, on the laptop and on the table."""

from msgspec.structs import replace

from game.engine.commands import EndTurn, Move
from game.engine.resolve import take_stock
from game.engine.start import new_fight
from game.files.catalogue import find_map
from game.files.formats.maps import read_map
from game.session.history import Session
from game.words import set_language
from tests.builders import RULES, H, fight, lift, ship, token, wall
from tests.playing import in_first_round
from tests.ui.fight.scenes import show, who

LIFT = lift("B2", "B12")


def split(*lifts, ada="A2"):
    three = ship(*lifts or [LIFT], wall("steel", (8.5, 28), (8.5, 42)), lights=("bright",) * 3)
    tokens = token("Ada", "crew", ada), token("Rex", "foe", "G12"), token("Bo", "crew", "C3")
    return take_stock(in_first_round(fight(three, *tokens, fog=True)))


def test_one_deck_shows_and_the_laptop_follows_the_turn(driver):
    play = show(driver, split())
    assert driver.pane.camera.shows(H("A2")) and not driver.pane.camera.shows(H("A11"))
    play.submit(EndTurn(actor=1))
    driver.paint()
    assert (play.fight.active.name, driver.pane.deck) == ("Rex", 1)
    driver.key("pagedown")
    assert driver.pane.deck == 2


def test_a_click_on_the_landing_underfoot_takes_the_lift(driver):
    play = show(driver, split(ada="B2"))
    driver.hover_hex("B2")
    assert (play.intent.path, play.intent.cost) == ((H("B2"), H("B12")), 2)
    driver.click_hex("B2")
    driver.wait(1)
    assert (who(play, "Ada").at, play.fight.turn.points, driver.pane.deck) == (H("B12"), 2, 1)


def test_a_lift_with_three_landings_offers_each_with_its_cost(driver):
    play = show(driver, split(lift("B2", "B12", "B22"), ada="B2"))
    driver.click("deck.ride")
    assert driver.control("deed.lift.B22").text == "Take the lift: Stores · 2 points"
    driver.click("deed.lift.B22")
    assert who(play, "Ada").at == H("B22")


def test_the_game_master_locks_a_lift_by_its_menu(driver):
    play = show(driver, split())
    driver.click_hex("B2", button=3)
    driver.click("gm.lift.1")
    assert play.fight.board.lifts[0].locked


def test_the_players_tabs_leave_out_what_they_do_not_know(driver):
    show(driver, split())
    assert driver.has("deck.2")
    driver.key("v")
    assert (driver.has("deck.1"), driver.has("deck.2")) == (True, False)


def test_a_shape_in_the_dark_is_counted_without_its_side(driver):
    tokens = token("Ada", "crew", "A2"), token("Rex", "foe", "H2")
    play = show(driver, fight(ship(LIFT, lights=("dark", "dark")), *tokens, fog=True))
    driver.key("v")
    driver.hover("deck.0")
    driver.wait(2)
    assert play.view.shapes == {2}
    assert driver.shows("Ada, ") and not driver.shows("Rex")


def test_the_table_changes_deck_only_when_told_and_remembers_each_frame(evening, driver):
    evening.start(Session.of(split()))
    remote = evening.controls
    remote.shift_frame("right")
    upstairs = remote.middle
    evening.play.submit(Move(H("C12"), actor=1))
    driver.paint()
    driver.wait(1)
    driver.paint()
    assert (driver.pane.deck, remote.middle) == (1, upstairs)
    driver.click("deck.to_table")
    assert remote.deck == 1
    assert [(each.token.name, each.start, each.end) for each in remote.feed.errands.due] == [("Ada", None, H("C12"))]
    driver.click("deck.0")
    driver.click("deck.to_table")
    assert (remote.middle, [each.token.name for each in remote.feed.errands.due]) == (upstairs, ["Bo"])


def test_the_players_ride_to_an_unseen_landing_with_open_space_in_sight_beside_it(driver):
    marigold = read_map(find_map("marigold"))
    okoro, ada = marigold.tokens[:2]
    on_the_bridge, at_the_window = replace(okoro, at=H("W7")), replace(ada, at=H("T47"))
    play = show(driver, new_fight(replace(marigold, tokens=(on_the_bridge, at_the_window)), RULES))
    driver.key("v")
    driver.click("deck.ride")
    driver.click("deed.lift.W47")
    assert who(play, "Okoro").at == H("W47")


def test_no_tab_and_no_state_is_cut_in_a_french_fight_at_a_lift_of_the_marigold(evening, driver):
    set_language("fr")
    marigold = read_map(find_map("marigold"))
    tokens = replace(marigold.tokens[0], at=H("S45")), *marigold.tokens[1:]
    evening.start(Session.of(in_first_round(new_fight(replace(marigold, tokens=tokens), RULES))))
    assert driver.has("deck.ride") and driver.shows("Coupe-jarret 2")
    assert not [text for text in driver.cut_texts() if text.startswith(("Pont", "pion"))]
