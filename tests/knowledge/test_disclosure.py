import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.bundled import ASSETS
from game.engine.commands import Attack, Overrides, Repair, StartFight, UseSkill
from game.files.saves.store import load_save
from game.knowledge.disclosure import FIELDS, IN_SIGHT, OWN_SIDE, SHAPE, disclosed
from game.knowledge.retelling import GUARDED_FIELDS, OPEN_FIELDS, OPEN_VALUES, REWORDED, retold
from game.model.dice import Amount
from game.model.event import Event
from game.model.message import msg
from game.model.token import Condition, Gear, Skill, Token, Weapon
from game.session.seat import PlayersSeat
from game.words import PLACEHOLDER, say
from game.words.rewording import VARIANTS
from tests.builders import H, token, weapon
from tests.playing import GRENADE, MEDIKIT, NIGHT_SIGHT, TORCH
from tests.rooms import fogged, played, rooms

HIT = Overrides(outcome="hit")
FOE = token(
    "Foe",
    "foe",
    "D4",
    30,
    armour=2,
    skills=(Skill("Stalking", 5),),
    weapons=(weapon("pistol"), weapon("rifle", magazine=5, jammed_rounds=3)),
    in_hand=1,
    gear=(MEDIKIT, NIGHT_SIGHT, TORCH),
    conditions=(Condition("dazed", -2, 4),),
    group="nest",
)


@pytest.mark.parametrize("kind", [Token, Weapon, Gear, Condition, Skill])
def test_every_field_of_a_token_is_classified(kind):
    assert set(FIELDS[kind]) == set(kind.__struct_fields__)


def test_every_field_of_an_event_is_classified():
    assert sorted([*OPEN_FIELDS, *GUARDED_FIELDS]) == sorted(Event.__struct_fields__)


# These are about no token, are never witnessed, or are rebuilt from their terms.
NOT_ABOUT_A_STRANGER = {
    "round",
    "drift",
    "drift_stopped",
    "holds",
    "roll_off",
    "together",
    "alerted",
    "damage",
    "damage_sum",
}


def test_every_line_of_the_log_is_open_or_reworded():
    lines = tomllib.loads((ASSETS / "words" / "event.toml").read_text("utf-8"))
    unclassified = [
        key
        for key, texts in lines.items()
        if not OPEN_VALUES.issuperset(match[1] for match in PLACEHOLDER.finditer(texts["en"]))
        and f"event.{key}" not in REWORDED
        and key not in NOT_ABOUT_A_STRANGER
        and f"event.{key}" not in VARIANTS  # no event has such a key: it is chosen once the line has been retold
        and not key.startswith("result_")
    ]
    assert unclassified == []


def test_an_event_with_a_value_that_is_not_listed_is_not_told():
    assert retold([Event("note", msg("event.out", name="Foe", morale=3), 2)], fogged(rooms(), FOE), "crew") == ()


def test_an_enemy_in_sight_has_a_name_and_a_weapon_in_hand_and_no_figures():
    seen = disclosed(FOE, IN_SIGHT)
    blank = Token(0, "Foe", "foe", H("D4"), 0, 0, 0, 1, 1)
    rifle = Weapon("rifle", Amount(), jammed_rounds=1)
    assert seen == replace(blank, weapons=(rifle,), gear=(TORCH,), conditions=(Condition("dazed"),))
    assert disclosed(FOE, SHAPE) == replace(blank, name="?", side="?", in_hand=None)
    assert disclosed(FOE, OWN_SIDE) == replace(FOE, group="")


def told(foe, *commands):
    return PlayersSeat(played(fogged(rooms(), foe), *commands)).events_at(len(commands))


def words(events):
    return [say(event.message) for event in events]


def test_damage_to_an_enemy_is_told_before_its_armour():
    shot = Attack(2, aim="head", actor=1, overrides=HIT)
    events = told(FOE, shot)
    assert events == told(replace(FOE, armour=0), shot) == told(replace(FOE, armour=50), shot)
    assert (events[-1].amount, words(events)[-1]) == (8, "Foe takes 8 damage (4 + 4 head shot), less any Armure.")


def test_an_enemys_rolls_are_told_without_its_skill():
    foe = replace(FOE, in_hand=0, habilite=9, conditions=())
    shot = told(foe, Attack(1, actor=2))
    assert words(shot)[0] == "Foe shoots at Ada (pistol)." and "needing" not in words(shot)[1]
    assert [event.amount for event in shot[:2]] == [0, 0] and shot[1].dice
    assert words(told(foe, UseSkill("Stalking", actor=2)))[0] == "Foe makes a skill roll."
    assert [event.token for event in told(foe, StartFight()) if event.kind == "initiative"] == [1]
    assert words(told(FOE, Repair(actor=2))) == ["Foe works on the jam (rifle)."]


def test_the_die_of_an_enemys_grenade_that_drifts_is_not_told():
    events = told(replace(FOE, weapons=(GRENADE,), in_hand=0, tir=1), Attack(at=H("B2"), actor=2))
    assert [event.dice for event in events if event.kind == "roll"] == [()]


@pytest.mark.parametrize("path", sorted(Path(__file__).parents[1].glob("files/frozen/*.hexfire")), ids=lambda p: p.name)
def test_the_log_of_a_stored_game_gives_no_enemys_figures(path):
    session = load_save(path)
    session.go_to(len(session.steps) - 1)
    for position, event in PlayersSeat(session).log_backwards():
        state = session.steps[position].fight
        if (subject := state.find(event.token)) and subject.side != state.players:
            assert not {"sum", "number", "score", "habilite", "rounds"} & set(event.message.values)
            assert "roll.armour" not in repr(event) and event.left is None
