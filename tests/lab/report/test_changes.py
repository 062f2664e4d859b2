from msgspec.structs import replace

from game.lab.report.changes import changes
from game.model.board import Light
from game.words import say
from tests.builders import RULES, H, hazard, terrain
from tests.lab.trials import skirmish


def test_the_report_says_what_changed():
    first = skirmish()
    old, (ada, bram, *others) = first.scenario.board, first.scenario.tokens
    new = replace(old, light=Light.DARK, walls=old.walls[:1], terrain=(terrain("crate", "C4", "I5"),))
    tokens = replace(ada, at=H("B1")), replace(bram, tir=5), *others
    rules = replace(RULES, modifiers=replace(RULES.modifiers, partial_cover=-2))
    second = replace(first, scenario=replace(first.scenario, board=new, tokens=tokens), rules=rules)
    assert [say(change) for change in changes(first, second)] == [
        "Segments of wall or door: 0 new, 1 gone.",
        "Terrain at C3, C4",
        "Light: 84 hexes darker, 0 lighter.",
        "Moved: Ada.",
        "Another sheet: Bram.",
        "modifiers.partial_cover: -2 instead of -1",
    ]
    assert [say(change) for change in changes(first, first)] == ["Nothing that bears on a battle."]


def test_it_names_the_hazards_that_differ_on_the_map_and_in_the_rules():
    first = skirmish()
    smoke, *others = RULES.hazards
    laid = replace(first.scenario.board, hazards=(hazard("vacuum", "C3:D3"),))
    rules = replace(RULES, hazards=(replace(smoke, rounds=9), *others))
    second = replace(first, scenario=replace(first.scenario, board=laid), rules=rules)
    assert [say(change) for change in changes(first, second)] == [
        "Hazards at C3, D3",
        "hazards.smoke.rounds: 9 instead of 3",
    ]
