"""Miniatures for some, and the wait while one is moved."""

import pytest

from game.engine.commands import Attack, EndTurn, Move, Overrides, PlaceTokens, StartFight
from game.files.formats.settings import load_settings, settings_path
from game.model.table import TableSettings
from game.session.history import Seating
from game.words import set_language
from tests.builders import H, board, fight, token, weapon
from tests.rooms import edited, played
from tests.ui.table.scenes import Table

PLAYERS_ONLY = TableSettings(players_only=True)


def brawl():
    brute = token("Crawler 7", "foe", "F4", habilite=20, weapons=(weapon(damage=10, knockback=2),))
    return fight(board(), token("Ada", "crew", "D4", 13), brute, token("Crawler 8", "foe", "H2"))


def bots_turn(settings=PLAYERS_ONLY):
    return Table(played(brawl(), StartFight()), bots=["foe"], settings=settings)


@pytest.mark.parametrize(("stored", "rings"), [("true", {1, 2, 3}), ("false", set())])
def test_released_settings_mean_all_or_none(stored, rings):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(f'{{"format": 1, "table": {{"miniatures": {stored}, "seats": {{"Ada": "top"}}}}}}')
    scene = Table(brawl(), settings=load_settings().table).scene
    assert (scene.miniatures, scene.edges) == (rings, {1: "top"})


def test_figures_are_chosen_by_side_or_by_token_and_remembered(evening, driver):
    def rings():
        return evening.controls.feed.scene(evening.table.projection, load_settings().table, 0).miniatures

    driver.click("table.miniatures.players")
    assert rings() == {1}
    driver.click("table.arrange")
    for control, expected in (
        ("figure.2", {1, 2}),
        ("figures.crew", {2}),
        ("figures.foe", {2}),
        ("figures.foe", set()),
    ):
        driver.click(f"table.{control}")
        assert rings() == expected
    for language in ("en", "fr"):
        set_language(language)
        assert driver.cut_texts() == []
    driver.key("enter")
    driver.click("table.miniatures.all")
    assert rings() == {1, 2}


def test_a_drawn_token_is_not_waited_for_but_the_figure_that_it_throws_is():
    table = bots_turn()
    table.play.submit(Move(H("G4"), actor=2))
    assert not table.feed.errands.due
    table.play.submit(Attack(target=1, actor=2, overrides=Overrides(outcome="hit")))
    assert table.said()[-1] == ["Move the figure", "Ada", "from D4 to B4"]
    waiting = table.pixels()
    table.feed.errands.done()
    assert table.pixels() != waiting


def test_nothing_waits_for_what_a_person_plays():
    table = Table(played(brawl(), StartFight()))
    table.play.submit(Move(H("G4"), actor=2))
    assert table.play.fight.token(2).at == H("G4") and not table.feed.errands.due


def test_the_wait_follows_a_ruling_and_ends_with_an_undo():
    table = bots_turn(TableSettings())
    table.play.submit(Move(H("G4"), actor=2))
    table.play.submit(PlaceTokens(((2, H("H5")),)))
    table.session.seat(table.session.seating)
    assert [(errand.start, errand.end) for errand in table.feed.errands.due] == [(H("F4"), H("H5"))]
    table.play.undo()
    assert not table.feed.errands.due


def crawlers_in_the_fog(vitality):
    brute = token("Crawler 7", "foe", "F4", habilite=20, weapons=(weapon(damage=10, knockback=0),))
    tokens = token("Ada", "crew", "D4", vitality), brute, token("Crawler 8", "foe", "H2", habilite=-20)
    return played(fight(board(), *tokens, fog=True), StartFight(everyone=True))


def test_the_fall_of_the_party_takes_no_figure_off_the_table():
    table = Table(crawlers_in_the_fog(1), bots=["foe"])
    table.play.submit(Attack(target=1, actor=2, overrides=Overrides(outcome="hit")))
    assert not table.feed.errands.due and table.said()[-1] == ["Victory: Foe"]


def test_the_game_master_is_given_both_names_of_a_figure(evening, driver):
    session = crawlers_in_the_fog(12)
    session.seat(Seating(bots=frozenset({"foe"})))
    evening.start(session)
    evening.play.bots._choose = lambda briefing, _: Move(H("G4"), actor=2)
    let_play(driver)
    (errand,) = evening.controls.feed.errands.due
    assert errand.token.name in ("Crawler A", "Crawler B")
    assert driver.shows(f"Crawler 7 ({errand.token.name} on the table)")


def test_with_the_table_open_a_saved_game_against_bots_is_the_game_masters(evening, tmp_path):
    session = crawlers_in_the_fog(12)
    session.seat(Seating(bots=frozenset({"foe"})))
    evening.start(session, source=tmp_path / "evening.hexfire", autosave=False)
    assert evening.play.seat.is_game_master


@pytest.fixture
def waiting(evening, driver):
    """A bot has walked up to Ada, and has yet to strike."""
    claws = (weapon("claws", 1, 1, ["melee"]),)
    start = fight(board(), token("Ada", "crew", "B4", habilite=20), token("Foe", "foe", "E4", weapons=claws))
    session = played(start, StartFight(), EndTurn(actor=1))
    session.seat(Seating(bots=frozenset({"foe"})))
    evening.start(session)
    evening.play.bots._choose = lambda briefing, _: EndTurn(actor=2) if session.position > 2 else Move(H("C4"), actor=2)
    let_play(driver)
    assert session.position == 3 and driver.shows("from E4 to C4")
    return evening


def let_play(driver):
    for _ in range(4):
        driver.wait(1)
        driver.paint()


def test_the_bots_wait_until_the_game_master_says_that_the_figure_is_moved(waiting, driver):
    waiting.click("C4")
    assert waiting.controls.feed.scene(waiting.table.projection, TableSettings(), driver.now).notice
    driver.key("enter")
    let_play(driver)
    assert waiting.play.fight.active.id == 1 and not driver.has("chore.done")


def test_a_refused_key_during_the_wait_leaves_enter_to_end_it(waiting, driver):
    driver.key("v")
    driver.key("space")
    assert waiting.play.notice and driver.has("chore.done")
    driver.key("enter")
    let_play(driver)
    assert waiting.play.fight.active.id == 1 and waiting.play.notice is None


def test_closing_the_table_ends_the_wait(waiting, driver):
    waiting.table.close()
    let_play(driver)
    assert waiting.play.fight.active.id == 1


def test_a_blow_stays_on_the_table_while_its_striker_steps_away_but_not_into_the_next_turn():
    table = Table(played(edited(brawl(), 1, habilite=30), StartFight(), Attack(target=2, actor=1)))
    roll = table.said()[0]
    table.play.submit(Move(H("C4"), actor=1))
    assert table.play.fight.token(1).at == H("C4") and table.said()[0] == roll and "Against Crawler 7" in roll
    table.play.submit(EndTurn(actor=1))
    table.play.submit(Move(H("G4"), actor=2))
    assert roll not in table.said()
