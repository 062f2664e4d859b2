"""One fight in which the players try everything, in French and with real dice; then it is left and resumed."""

import pygame
from msgspec.structs import replace

from game.model.fight import Dropped
from game.words import say, set_language
from tests.builders import H, fight, lamp, terrain, token, wall, weapon
from tests.crews import rover
from tests.playing import FIREBOMB, GRENADE, MEDIKIT, SMOKE_GRENADE, SUIT, in_first_round
from tests.rooms import DOOR, rooms
from tests.ui.fight.scenes import show, who
from tests.ui.fight.tools.gestures import choose, click, settle
from tests.ui.test_evening import started

ON_THE_DOOR, ON_THE_WINDOW = (1050, 900), (650, 0)


def hold():
    things = lamp("D2"), terrain("crate", "C7"), wall("window", (6.5, -1.5), (6.5, 1.5))
    deck = rooms(*things)
    rifle, launcher = weapon("Pulse rifle", 6), weapon("Grenade launcher", 14, 9, (), blast=1)
    people = (
        token("Inès", "crew", "C3", 20, tir=6, weapons=(rifle,), gear=(SUIT,)),
        token("Bram", "crew", "B3", 20, tir=5, combat=5, weapons=(SMOKE_GRENADE, FIREBOMB, launcher)),
        token("Rex", "raiders", "C4", 40, weapons=(rifle,)),
        token("Ombre", "raiders", "K6", hidden=True),
    )
    fallen = token("Odile", "crew", "A4", 0, full_force_vitale=9, gear=(MEDIKIT,))
    others = fallen, rover("A2", name="Mulet", weapons=(weapon("Autocannon", 5, 20, ("single-shot", "natural")),))
    state = fight(deck, *people, *others, fog=True, ground=(Dropped(1, H("E2"), GRENADE),))
    return replace(in_first_round(replace(state, tokens=state.tokens[:4])), tokens=state.tokens)


class Table:
    """The gestures of one evening."""

    def __init__(self, driver):
        self.driver, self.play = driver, show(driver, hold(), real_dice=["crew"], autosave=True)

    def __getitem__(self, name):
        return who(self.play, name)

    @property
    def board(self):
        return self.play.fight.board

    @property
    def log(self):
        steps = list(self.play.session.steps)[: self.play.session.position + 1]
        return " ".join(" ".join(say(event.message) for step in steps for event in step.events).split())

    def turn_of(self, name):
        """Its next turn with the action still to spend."""
        for _ in range(8):
            settle(self.driver)
            if self.play.fight.active.name == name and not self.play.fight.turn.acted:
                return
            self.driver.key("space")
        raise AssertionError(name)

    def does(self, name, where, *lines, dice=()):
        """A right click on the thing, and its line."""
        driver = self.driver
        self.turn_of(name)
        driver.click_at(driver.hex_pixel(where) if isinstance(where, str) else driver.point(where), button=3)
        for line in lines:
            driver.click(line)
        self.rolls(*dice)

    def rolls(self, *dice):
        for face in dice:
            self.driver.click(f"die.{face}")
        assert self.play.session.pending is None
        settle(self.driver)


def break_things(table):
    table.does("Inès", "D2", "deed.thing.lamp", dice=(2,))
    assert "La lampe en D2 vole en éclats." in table.log
    table.does("Inès", "E2", "deed.thing.item.1", dice=(1,))
    assert not table.play.fight.ground
    table.does("Inès", ON_THE_WINDOW, "deed.thing.wall", dice=(1,))
    assert "window" not in {each.kind for each in table.board.walls}
    table.does("Inès", "C7", "deed.thing.terrain", dice=(1,))
    assert "réduit en gravats la caisse en C7" in table.log
    choose(table.driver, "E2", "mend.item.0")
    assert [each.item for each in table.play.fight.ground] == [GRENADE]
    table.does("Inès", ON_THE_DOOR, "deed.thing.lock", dice=(1,))
    assert "La serrure saute" in table.log
    table.does("Inès", ON_THE_DOOR, "deed.thing.wall", dice=(1,))
    assert "4 dégâts (6 − 2 Armure), il lui reste 8 FV sur 12" in table.log


def use_hands(table):
    driver = table.driver
    table.does("Bram", "C4", "deed.strike", dice=(5, 3))
    assert table["Rex"].force_vitale == 37
    choose(driver, "D5", "lay", "lay.fire")
    table.does("Inès", "C4", "deed.shove", dice=(1,))
    assert (table["Rex"].at, table["Rex"].force_vitale, table["Rex"].prone) == (H("D5"), 34, False)
    table.does("Bram", "A4", "deeds.take.rifle", "deed.take.medikit")
    table.does("Bram", "C3", "deeds.give.0", "deed.give.3")
    assert table["Inès"].gear == (SUIT, MEDIKIT)
    table.does("Bram", "A4", "deed.drag")
    driver.click_hex("B2")
    assert (table["Bram"].at, table["Odile"].at.row) == (H("B2"), 2)


def lay_hazards(table):
    driver = table.driver
    table.turn_of("Inès")
    table.turn_of("Bram")
    driver.click_hex(table["Rex"].at)
    table.rolls(1)
    assert {patch.kind: patch.rounds for patch in table.board.hazards}["smoke"] == 3
    click(driver, "rail.hazard", "hazard.vacuum")
    driver.drag_hexes("B2", "C3")
    driver.key("escape")
    table.turn_of("Inès")
    table.turn_of("Bram")
    assert "Bram perd 1 FV (dépressurisation)." in table.log and table["Inès"].force_vitale == 20
    choose(driver, "A7", "lay", "lay.new_lamp")
    choose(driver, "A7", "lay", "lay.new_note")
    driver.type("Plancher pourri")
    driver.click("dialog.ok")
    choose(driver, table["Rex"].at.name, "conditions", "conditions.new")
    driver.type("saignement")
    driver.fill("gm.form.damage", 2)
    driver.click("dialog.ok")
    table.turn_of("Inès")
    assert "Rex perd 2 FV (saignement)." in table.log


def ride(table):
    driver = table.driver
    table.does("Bram", "A2", "deed.board.2")
    table.does("Bram", "A7", "deed.thing.lamp", dice=(1,))
    assert not table.board.lamps
    table.turn_of("Bram")
    driver.click_hex(table["Rex"].at)
    table.rolls(1)
    assert "Bram fait feu depuis « Mulet »." in table.log and "Tir 5" in table.log
    table.does("Bram", "A2", "deed.seat.1")
    table.turn_of("Bram")
    driver.click_hex("A5")
    assert table["Mulet"].at == table["Bram"].at == H("A5")
    table.turn_of("Inès")
    table.does("Bram", "B5", "deed.bail_out")
    assert (table["Bram"].seat, table["Bram"].at) == (0, H("B5"))


def watch(table):
    driver = table.driver
    table.turn_of("Inès")
    for id in ("action.watch", "notice.force", "action.watch"):
        driver.click(id)
    table.turn_of("Rex")
    before = table["Rex"].force_vitale
    driver.click_hex("E4")
    driver.key("enter")
    driver.click("die.6")
    driver.key("backspace")
    table.rolls(1)
    assert (table["Rex"].at, table["Rex"].force_vitale) == (H("E4"), before - 6)


def blow_the_door(table):
    driver = table.driver
    table.turn_of("Bram")
    driver.click("action.draw")
    driver.click("action.draw.1")
    table.does("Bram", ON_THE_DOOR, "deed.thing.wall", dice=(1,))
    assert DOOR not in {each.id for each in table.board.walls if each.kind == "door"}


def roll_freely(table):
    for dice, key in ("2d6+1", "enter"), ("d20", "shift+enter"):
        table.driver.key("f2")
        table.driver.type(dice)
        table.driver.key(key)
    choose(table.driver, table["Inès"].at.name, "secret", "secret.tir")
    told = " ".join(say(event.message) for _, event in table.play.players.log_backwards())
    assert "2D6+1" in told and "En secret" in table.log
    assert not any(secret in told for secret in ("secret", "Ombre", "Plancher"))


def test_every_improvisation_is_played_through_the_window_then_left_and_resumed():
    driver = started((1366, 768))
    try:
        set_language("fr")
        table = Table(driver)
        for part in (break_things, use_hands, lay_hazards, ride, watch, blow_the_door, roll_freely):
            part(table)
            assert not driver.cut_texts(), part
        driver.key("ctrl+z")
        left = table.play.session
        steps, view = list(left.steps), table.play.players.view
        driver.send(driver.event(pygame.WINDOWCLOSE))
    finally:
        driver.close()

    driver = started((1366, 768))
    try:
        driver.click("menu.continue")
        play = driver.screen.play
        assert (list(play.session.steps), play.session.position, play.players.view) == (steps, left.position, view)
        while play.session.can_undo:
            driver.key("ctrl+z")
        assert play.fight == steps[0].fight and not play.fight.damage
    finally:
        driver.close()
