import pytest
from msgspec.structs import replace

from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules
from game.lab.battles.difficulty import grade_of, wanted_band
from game.lab.battles.trial import usual_battles
from game.model.message import HexfireError
from game.words import say
from tests.builders import RULES, board
from tests.lab.trials import skirmish


def test_each_grade_begins_at_its_bound():
    grades = [grade_of(wins / 100, RULES) for wins in (100, 97, 96, 90, 89, 75, 74, 50, 49, 0)]
    assert grades == [grade for grade in ("easy", "standard", "hard", "deadly", "hopeless") for _ in "ab"]


@pytest.mark.parametrize(("wanted", "band"), [("standard", (0.9, 0.97)), ("easy", (0.97, 1)), ("even", (0.4, 0.7))])
def test_a_map_keeps_the_difficulty_that_it_wants(tmp_path, wanted, band):
    write_map(tmp_path / "map.toml", replace(skirmish().scenario, difficulty=wanted))
    assert wanted_band(replace(skirmish(), scenario=read_map(tmp_path / "map.toml"))) == band


def test_a_ruleset_moves_the_scale_but_cannot_disorder_it(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("[difficulty]\nhard = 60\n")
    assert grade_of(0.65, read_rules(path)) == "hard"
    path.write_text("[difficulty]\nhard = 92\n")
    with pytest.raises(HexfireError) as refusal:
        read_rules(path)
    assert "“standard” (90) must be greater than “hard” (92)" in say(refusal.value.message)


def test_a_few_more_tokens_leave_the_usual_number_of_battles_alone():
    scenario = replace(skirmish().scenario, board=board(30, 20))
    counts = [usual_battles(replace(scenario, tokens=scenario.tokens[:1] * count)) for count in (*range(31), 200)]
    assert len(set(counts[:-1])) == 1
    assert counts[-1] < counts[0]
