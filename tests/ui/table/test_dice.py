"""The table asks for each real die, and what it says of a face is what the engine then does."""

import re
from itertools import product

import pytest
from msgspec.structs import replace

from game.draw.table.news import harms_in
from game.draw.table.plates import Notes, Words
from game.engine.answers import Question
from game.engine.commands import Attack, Embark, Move, Overrides, RollDice, StartFight, UseSkill
from game.engine.resolve import resolve
from game.engine.watching import FIRE
from game.model.throw import parse_throw
from game.model.token import Gear
from game.ui.table.aiming import roll_aimed
from game.words import set_language
from tests.builders import RULES, H, board, fight, hazard, switched, terrain, token, weapon
from tests.rooms import edited, played
from tests.ui.fight.scenes import show
from tests.ui.table.scenes import Table

SHOT = Attack(target=3, actor=1)
THROW = parse_throw("2d6")
WEAPONS = {
    "rifle": weapon(),
    "musket": weapon(traits=["antique"]),
    "knife": weapon(range=1, traits=["melee"]),
    "dart": weapon(traits=["thrown"]),
}
SWITCHES = "second_die_replaces", "ally_hit_in_darkness", "antique_on_first_die"
NOTES = {"hits Bo": "ally_hit", "the weapon jams": "jam", "the weapon explodes": "explode", "roll again": "again"}


def melee(*things, light="dim", rules=None, **ada):
    tokens = token("Ada", "crew", "C3", **ada), token("Bo", "crew", "E3"), token("Foe", "foe", "D3", 99)
    return fight(board(8, 6, *things, light=light), *tokens, rules=rules or switched())


def faces_in(text):
    numbers = [int(each) for each in re.findall(r"\d", text)]
    if "or less" in text:
        return range(1, numbers[0] + 1)
    return range(numbers[0], numbers[1] + 1) if " to " in text else numbers


def claimed(table):
    """What a player reads for each face."""
    ((_, plate),) = table.plates()
    need = [part for part in plate.parts if isinstance(part, Words)][-1]
    meanings = dict.fromkeys(range(1, 7), "miss") | dict.fromkeys(faces_in(need.text), "hit")
    for notes in (part for part in plate.parts if isinstance(part, Notes)):
        for faces, _, what in (line.partition(": ") for line in (*notes.warnings, notes.plain) if line):
            meanings |= dict.fromkeys(faces_in(faces), NOTES[what])
    return meanings, need.text == "Cannot succeed"


def played_out(state, command, *dice):
    result = resolve(state, command, dice, {"crew"})
    return "again" if isinstance(result, Question) else next(each.outcome for each in result.events if each.outcome)


def check(state, command):
    table = Table(state, ["crew"])
    table.play.submit(command)
    first = {face: played_out(state, command, face) for face in range(1, 7)}
    second = {face: played_out(state, command, 6, face) for face in range(1, 7)} if first[6] == "again" else {}
    assert claimed(table) == (first, "hit" not in {*first.values(), *second.values()})
    if second:
        table.play.answer(6)
        assert claimed(table) == (second, "hit" not in second.values())


@pytest.mark.parametrize("arm", WEAPONS)
@pytest.mark.parametrize("light", ["bright", "dim", "dark"])
def test_every_face_does_what_the_table_says(arm, light):
    for skill, switches in product(range(11), product([False, True], repeat=len(SWITCHES))):
        rules = switched(**dict(zip(SWITCHES, switches, strict=True)))
        check(melee(light=light, rules=rules, tir=skill, combat=skill, weapons=(WEAPONS[arm],)), SHOT)


def test_so_it_does_for_a_skill_with_night_sight_and_with_a_ruleset_that_moves_the_ally_face():
    for skill, replaces in product(range(9), [False, True]):
        rules = switched(second_die_replaces=replaces)
        check(melee(rules=rules, habilite=skill), UseSkill("habilite", actor=1))
        check(melee(rules=rules, tir=skill, gear=(Gear("goggles", frozenset({"night-sight"})),)), SHOT)
        check(melee(rules=replace(rules, rolls=replace(rules.rolls, ally_hit_face=3)), tir=skill), SHOT)


def test_at_target_number_1_beside_an_ally_it_does_not_ask_for_a_1():
    table = Table(melee(tir=2))
    table.play.choose("attack")
    table.play.intent = table.play.intent_at(H("D3"))
    assert table.said() == [
        ["Against Foe", "Ada", "Tir 2 − 1 dim light = 1", "Cannot succeed", "1: hits Bo", "6: roll again"]
    ]
    set_language("fr")
    assert "1 : touche Bo" in [" ".join(text.split()) for text in table.said()[0]]


def test_the_ally_named_is_the_one_that_the_game_master_chose_or_none_until_then():
    state = melee()
    state = replace(state, tokens=(*state.tokens, replace(token("Cy", "crew", "D2"), id=4)))
    for overrides, warning in ((Overrides(ally=2), "1: hits Bo"), (Overrides(ask_ally=True), "1: hits an ally")):
        table = Table(state, ["crew"])
        table.play.submit(replace(SHOT, overrides=overrides))
        assert warning in table.said()[0]


def test_each_die_of_an_attack_is_asked_for_in_turn_and_again_when_taken_back():
    table = Table(melee(weapons=(weapon(damage="2d8"),)), ["crew"])
    table.play.submit(SHOT)
    assert table.said()[0][3:6] == ["[?]", "Roll 1D6: you need", "2 or 3"]
    table.play.answer(1)
    first_of_two = ["Against Foe", "Ada", "[1]", "Bo", "ALLY HIT", "[?]", "Damage: die 1 of 2", "Roll 1D8"]
    assert table.said() == [first_of_two]
    table.play.answer(2)
    assert "Damage: die 2 of 2" in table.said()[0]
    table.play.take_back()
    assert table.said() == [first_of_two]
    table.play.answer(2)
    table.play.answer(3)
    assert table.said()[0][3:] == ["Target number", "3", "[1]", "Bo · 5 damage", "ALLY HIT"]


def test_a_missed_grenade_asks_for_its_drift():
    table = Table(melee(weapons=(weapon("grenade", 3, 8, ["thrown"], blast=1),)), ["crew"])
    table.play.submit(Attack(at=H("G3"), actor=1))
    table.play.answer(5)
    assert table.said() == [["Ada", "[5]", "MISS", "[?]", "Direction of the drift", "Roll 1D6"]]


def test_initiative_and_a_tie_are_asked_of_each_player_at_their_own_edge():
    table, asked = Table(melee(), ["crew"]), []
    table.play.submit(StartFight())
    for face in (6, 6, 1, 2):
        asked.append((table.plates()[0][0], table.said()[0][0], table.said()[0][2]))
        table.play.answer(face)
    tie = "A tie: the higher goes first"
    assert asked == [
        ("bottom", "Ada", "Initiative"),
        ("top", "Bo", "Initiative"),
        ("bottom", "Ada", tie),
        ("top", "Bo", tie),
    ]


def test_an_enemys_real_die_says_only_whose_it_is():
    table = Table(melee(), ["foe"])
    table.play.submit(Attack(target=1, actor=3))
    assert table.said() == [["Foe", "[?]", "The GM rolls"]]


def test_a_thing_that_is_shot_at_is_named_with_what_it_lost():
    table = Table(melee(terrain("crate", "C5"), light="bright"), ["crew"])
    table.play.choose("attack")
    intent = table.play.intent_at(H("C5"))
    assert roll_aimed(table.play.players, intent).thing is not None
    table.play.submit(intent.command)
    assert table.said()[0][0] == "Against the crate"
    table.play.answer(1)
    assert [table.said()[0][place] for place in (0, -2, -1)] == ["Against the crate", "4 damage", "HIT"]


def test_a_shove_hits_for_no_damage_even_into_a_fire():
    table = Table(edited(melee(hazard("fire", "E3"), light="bright"), 2, at=H("A1")), ["crew"])
    table.play.submit(replace(SHOT, bare="shove"))
    assert table.said()[0][2:] == ["Combat 3", "[?]", "Roll 1D6: you need", "3 or less"]
    table.play.answer(2)
    assert table.said()[0][-2:] == ["[2]", "HIT"]
    assert harms_in(table.scene.told)[3].lost == 99 - table.play.fight.token(3).force_vitale == 3


def test_free_dice_show_unless_they_are_secret():
    table = Table(melee())
    before = table.pixels()
    table.play.submit(RollDice(THROW, secret=True))
    assert table.pixels() == before
    table.play.submit(RollDice(THROW))
    rolled = table.session.steps[-1].events[0]
    assert table.said()[0][1:] == ["[{}][{}]".format(*rolled.dice), "Total", str(rolled.amount)]


def test_the_laptop_asks_for_the_same_faces(driver):
    show(driver, melee(), ["crew"]).submit(SHOT)
    assert driver.shows("Ada: roll 1D6, you need 2 or 3") and driver.shows("1: hits Bo · 6: roll again")
    driver.key("6")
    assert driver.shows("Cannot succeed · 6: the weapon jams")


def watched_walk(watchers, walker):
    """Two watchers, and an enemy of theirs whose turn it is."""
    tokens = token("Ada", watchers, "A2", watching=True), token("Bo", watchers, "A5", watching=True)
    rules = replace(RULES, optional=replace(RULES.optional, watching=True))
    state = fight(board(), *tokens, token("Cy", walker, "H3", 99, habilite=20), rules=rules)
    session = played(replace(state, players="crew"), StartFight())
    return edited(edited(session.fight, 1, watching=True), 2, watching=True)


def test_each_watcher_is_offered_its_shot_and_asked_for_its_die_and_both_rolls_are_told():
    table = Table(watched_walk("crew", "foe"), ["crew"])
    table.play.submit(Move(H("G3"), actor=3))
    asked = []
    for face in (2, 5):
        (offer,) = table.said()
        assert offer[2:6] == ["Watching", "Attack now?", "To roll", "4 or less"]
        table.play.answer(FIRE)
        assert table.said()[0][:5] == ["Against Cy", offer[1], "Tir 4", "[?]", "Roll 1D6: you need"]
        asked.append(offer[1])
        table.play.answer(face)
    first, second, _ = table.said()
    assert [(each[1], each[-1]) for each in (first, second)] == list(zip(asked, ["HIT", "MISS"], strict=True))
    assert [edge for edge, _ in table.plates()[:2]] == [{"Ada": "bottom", "Bo": "top"}[name] for name in asked]


def test_an_enemy_watchers_hesitation_changes_no_pixel():
    table = Table(watched_walk("foe", "crew"))
    before = table.pixels()
    table.play.submit(Move(H("G3"), actor=3))
    assert table.session.pending.question.purpose == "watch" and table.pixels() == before


def test_a_gunner_is_asked_for_the_die_and_the_card_has_the_vehicles_weapon():
    rover = token("Rover", "crew", "C3", kind="vehicle", seats=1, weapons=(weapon("cannon", magazine=3),))
    state = fight(board(), token("Ada", "crew", "B3", tir=2), rover, token("Foe", "foe", "H3"))
    table = Table(played(state, Embark(2, actor=1)), ["crew"])
    table.play.submit(SHOT)
    assert table.said()[0][1:6] == ["Ada", "Tir 2", "[?]", "Roll 1D6: you need", "2 or less"]
    table.play.answer(1)
    assert [(card.weapon, card.shots) for card in table.scene.cards] == [("Cannon", "2 shots")] * 2
