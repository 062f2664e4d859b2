"""The bundled cast and maps."""

import re
import tomllib

import pytest
from msgspec.structs import replace

from game.bots.battle import play_out
from game.bundled import ASSETS
from game.engine.attack import preview
from game.engine.commands import Attack
from game.engine.start import new_fight
from game.files.catalogue import bundled_maps, find_map
from game.files.formats.casts import bundled_cast
from game.files.formats.maps import read_map
from game.lab.checks.problems import check_map
from game.model.token import GEAR_TRAITS, ICONS, WEAPON_TRAITS
from game.space.layout import layout_of
from game.words import named, set_language
from tests.builders import RULES, H

CAST = bundled_cast()
MAPS = {path.stem: read_map(path) for path in bundled_maps()}
each_map = pytest.mark.parametrize("scenario", MAPS.values(), ids=MAPS)


def test_the_cast_uses_every_trait_icon_and_optional_field():
    assert {trait for weapon in CAST.weapons for trait in weapon.traits} == set(WEAPON_TRAITS)
    assert {trait for gear in CAST.gear for trait in gear.traits} == set(GEAR_TRAITS)
    assert {character.icon for character in CAST.characters} == set(ICONS)
    optional = [
        (CAST.weapons, ("knockback", "blast", "magazine")),
        (CAST.gear, ("heals", "bright", "dim")),
        (CAST.characters, ("armour", "move", "large", "seats", "skills", "gear")),
    ]
    assert [
        field for things, fields in optional for field in fields if not any(getattr(t, field) for t in things)
    ] == []


def test_someone_carries_every_weapon_and_piece_of_gear():
    carried = {item.name for character in CAST.characters for item in (*character.weapons, *character.gear)}
    assert carried == {item.name for item in (*CAST.weapons, *CAST.gear)}


def bundled_words():
    for token in (*CAST.characters, *(token for scenario in MAPS.values() for token in scenario.tokens)):
        yield from filter(None, (token.side, token.group))
        yield token.name.rstrip("0123456789").rstrip()
        yield from (thing.name for thing in (*token.weapons, *token.gear, *token.skills, *token.conditions))
    for scenario in MAPS.values():
        yield from (scenario.description, *(zone.name for zone in scenario.board.zones if zone.name))
        yield from (deck.name for deck in scenario.board.decks)
        yield from (text for handout in scenario.handouts for text in (handout.name, handout.text))
        for text in (scenario.name, *(label.text for label in scenario.board.labels)):
            yield text.rstrip("0123456789").rstrip()


def test_every_bundled_word_has_its_french_and_none_is_left_over():
    french = tomllib.loads((ASSETS / "words" / "content.toml").read_text(encoding="utf-8"))
    assert set(bundled_words()) == {text for text, entry in french.items() if entry["fr"]}


@each_map
def test_a_bundled_map_passes_every_check_and_is_described(scenario):
    assert check_map(scenario, RULES) == []
    assert scenario.description


@each_map
def test_the_sides_of_a_bundled_map_come_to_blows_within_a_few_rounds(scenario):
    steps = play_out(new_fight(scenario, RULES, seed=1, fog=False))
    first = next(resolution for command, resolution in steps if isinstance(command, Attack))
    assert first.fight.round <= 5


@each_map
def test_no_wall_of_a_bundled_map_runs_over_a_centre(scenario):
    layout = layout_of(scenario.board, RULES)
    assert [cell.name for cell in scenario.board.grid.hexes() if layout.walls_on_centre(cell)] == []


def test_the_tutorial_keeps_its_promise_that_the_drone_flies_into_the_crate():
    scenario = read_map(find_map("tutorial"))
    ada, *others = scenario.tokens
    fight = new_fight(replace(scenario, tokens=(replace(ada, at=H("F5")), *others)), RULES)
    drone = next(token for token in fight.tokens if token.name == "Drone")
    (knock,) = preview(fight, Attack(actor=ada.id, target=drone.id)).knocks
    assert knock.thrown > 0.8
    assert layout_of(fight.board, RULES).terrain_at(knock.throw.collision.at).name == "crate"


def test_no_line_of_a_bundled_text_can_break_beside_a_french_mark():
    set_language("fr")
    assert [text for text in map(named, bundled_words()) if re.search(" [:;!?»]|« ", text)] == []
