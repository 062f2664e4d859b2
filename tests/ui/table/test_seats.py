"""Cards, sheets, the order of play, and the question about real dice."""

import dataclasses
from itertools import combinations
from random import Random

import pygame
import pytest
from msgspec.structs import replace

from game.draw.table.edging import lay_plates
from game.draw.table.order import Place, places_in, places_shown
from game.engine.commands import Attack, EndTurn, StartFight
from game.files.formats.settings import load_settings
from game.model.table import TableSettings
from game.model.token import Condition, Gear, Skill
from game.session.history import Session
from game.ui.table.sheets import edges_of
from game.words import set_language
from tests.builders import H, board, fight, token, weapon
from tests.rooms import edited, fogged, played, rooms
from tests.ui.table.scenes import Table


def party(*others):
    names = "Ada", "Bo", "Cy", "Di"
    return fight(
        board(), *(token(name, "crew", f"B{n}", habilite=50 - 10 * n) for n, name in enumerate(names, 1)), *others
    )


def test_four_players_get_an_edge_each_and_keep_it_when_another_moves_or_leaves():
    state = party()
    assert edges_of(state, TableSettings()) == {1: "bottom", 2: "top", 3: "left", 4: "right"}
    state = replace(state, tokens=state.tokens[1:], escaped=state.tokens[:1])
    assert edges_of(state, TableSettings(seats={"Bo": "left"})) == {1: "bottom", 2: "left", 3: "left", 4: "right"}


def test_a_card_gives_vitality_weapon_shots_jam_and_conditions_and_a_sheet_the_rest():
    guns = replace(weapon(magazine=6), fired=4, jammed_rounds=2), weapon("knife", 2, 1, ["melee"])
    more = {"conditions": (Condition("dazed", -1),), "gear": (Gear("rope"),) * 2, "skills": (Skill("hacking", 5),)}
    table = Table(edited(party(), 1, force_vitale=5, weapons=guns, **more), settings=TableSettings(no_card=("Di",)))
    ada, *others = table.scene.cards
    assert (ada.vitality, ada.weapon, ada.shots) == ("FV 5/12", "Rifle", "2 shots")
    assert ada.states == ("jammed (2)", "dazed −1") and [card.name for card in others] == ["Bo", "Cy"]
    table.feed.toggle_sheet(1)
    sheet = table.scene.sheet
    assert dict(sheet.scores) == {"Habilité": "40", "Tir": "4", "Combat": "3", "Armure": "0", "Move": "4"}
    lines = dict(sheet.sections)
    assert (lines["Skills"], lines["Gear"]) == (("Hacking 5",), ("2 × Rope",))
    assert lines["Weapons"][0].startswith("Rifle (in hand) · damage 4 · range 20 · 2 shots · jammed (2)")


def test_the_order_tells_who_has_played_and_leaves_out_a_hidden_enemy():
    start = party(token("Foe", "foe", "H4", habilite=0), token("Spy", "foe", "H5", hidden=True, habilite=15))
    table = Table(played(start, StartFight(everyone=True), EndTurn(actor=1)))
    assert [(place.name, place.state) for place in places_in(table.scene.view)] == [
        ("Ada", "played"),
        ("Bo", "playing"),
        ("Cy", "waiting"),
        ("Di", "waiting"),
        ("Foe", "waiting"),
    ]
    assert [card.cue for card in table.scene.cards] == ["", "your turn", "next", ""]


def test_while_enemies_end_the_round_the_first_of_the_party_is_told_to_be_ready():
    foes = (token(f"Foe {n}", "foe", f"H{n}", habilite=-10 * n) for n in (1, 2))
    table = Table(played(party(*foes), StartFight(everyone=True), *(EndTurn(actor=n) for n in (1, 2, 3, 4))))
    assert [card.cue for card in table.scene.cards] == ["next", "", "", ""]


@pytest.mark.parametrize(("room", "shown"), [(50, [0, 1, 2, 3, 4]), (40, [2, 3, 4, 0]), (20, [2, 3]), (1, [2])])
def test_an_order_too_long_for_the_table_starts_at_whoever_plays(room, shown):
    places = [Place("", (0, 0, 0), state) for state in ("played", "played", "playing", "waiting", "waiting")]
    assert places_shown(places, [10] * 5, room) == shown


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1080, 1920)])
@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_plate_covers_a_token_or_another_plate(size, language, long):
    set_language(language)
    for seed in range(60 if long else 4):
        rng, deck = Random(seed), board(48, 48, light="dim")
        table = Table(fight(deck), size=size, width_mm=size[0] / 1.6 if size[0] < size[1] else 1200)
        table.feed.move_frame(deck.grid.clamped(deck.grid.holding(4800, 7200)[0]))
        camera, picture = table.scene.camera, pygame.Rect((0, 0), size)
        rim = picture.inflate(-size[1] / 3, -size[1] / 3)
        shown = [cell for cell in deck.grid.hexes() if picture.collidepoint(camera.centre(cell))]
        middle = rng.choice([cell for cell in shown if not rim.collidepoint(camera.centre(cell))])
        cells = rng.sample(deck.grid.within(middle, 3), 11)
        crowd = [token(f"Marchetti {n}", "foe" if n > 3 else "crew", cell) for n, cell in enumerate(cells)]
        table = Table(played(fight(deck, *crowd), StartFight()), ["crew"], size=size)
        table.play.force(Attack(target=9, actor=rng.randint(1, 4)))
        table.feed.toggle_sheet(rng.randint(1, 4))
        rects = [plate.rect for plate in lay_plates(dataclasses.replace(table.scene, camera=camera))]
        bases = [pygame.Rect(0, 0, camera.spacing, camera.spacing).move_to(center=camera.centre(c)) for c in cells]
        assert len(rects) == 6 and all(picture.contains(rect) and rect.collidelist(bases) < 0 for rect in rects)
        assert not any(a.colliderect(b) for a, b in combinations(rects, 2))


def test_a_click_on_ones_ring_or_card_opens_the_sheet_facing_that_player(evening):
    feed = evening.controls.feed
    evening.table.change_settings(seats={"Ada": "left"})
    evening.play.submit(StartFight())
    evening.click("B4")
    (sheet,) = (plate.rect for plate in feed.plates if plate.owner == 1)
    assert feed.sheet == 1 and sheet.left < 20 and sheet.height > sheet.width
    for expected in (None, 1):
        (spot,) = (plate.rect.center for plate in feed.plates if plate.owner == 1)
        evening.send(pygame.MOUSEBUTTONDOWN, pos=spot, button=1)
        assert feed.sheet == expected and evening.play.session.position == 1
    evening.click("C4")
    assert feed.sheet is None and evening.play.session.position == 2


def test_a_key_or_the_tokens_menu_opens_and_shuts_the_sheet(evening, driver):
    before = evening.picture()
    driver.key("shift+c")
    assert evening.controls.feed.sheet == 1 and evening.picture() != before
    driver.key("shift+c")
    assert evening.picture() == before
    driver.right_click("order.1")
    driver.click("table.sheet")
    assert evening.controls.feed.sheet == 1


@pytest.mark.parametrize(("answer", "sides"), [("yes", {"crew"}), ("no", set())])
def test_the_first_table_asks_about_real_dice_and_new_fights_remember(evening, driver, answer, sides):
    driver.click(f"table.dice_{answer}")
    assert evening.play.session.seating.real_dice == sides and load_settings().table.real_dice == bool(sides)
    evening.start(Session.of(fogged(rooms())))
    assert not driver.has("table.dice_yes") and evening.play.session.seating.real_dice == sides


def test_a_resumed_fight_keeps_its_own_dice_and_the_panel_changes_them(evening, driver):
    driver.click("table.dice_yes")
    evening.start(played(fogged(rooms(), token("Foe", "foe", "D2")), StartFight()))
    driver.key("t")
    assert not evening.play.session.seating.real_dice
    driver.click("table.real_dice")
    assert evening.play.session.seating.real_dice == {"crew"}


def test_a_card_fades_over_a_hex_that_can_be_walked_to_and_leaves_it_the_click():
    def pointing_at_the_card(start):
        table = Table(start)
        table.feed.move_frame(H("O15"))
        table.pixels()
        (card,) = (plate for plate in table.feed.plates if plate.owner == 1)
        table.feed.hover(card.rect.center, table.projection)
        table.pixels()
        (now,) = (plate for plate in table.feed.plates if plate.owner == 1)
        table.feed.click(card.rect.center, table.projection, 0.0)
        assert now.rect == card.rect
        walked = table.play.fight.token(1).at == table.scene.camera.hex_at(card.rect.center)
        return now.sprite.get_alpha() < 255, walked, table.feed.sheet

    start = fight(board(30, 30), token("Ada", "crew", "O12", move=1, habilite=9), token("Foe", "foe", "O11"))
    assert pointing_at_the_card(start) == (True, True, None)
    assert pointing_at_the_card(played(start, StartFight())) == (False, False, 1)
