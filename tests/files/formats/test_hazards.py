import pytest

from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules, write_rules
from game.model.message import HexfireError
from game.model.ruleset import Cover, HazardKind, Ruleset
from game.words import say
from tests.builders import RULES, hazard

MAP = """format = 1
columns = 8
rows = 6

[[hazards]]
kind = "smoke"
hexes = ["D2:D4"]
rounds = 3

[[tokens]]
from = "Marine"
at = "A1"
weapons = [{ from = "Smoke grenade", leaves = "Fire" }]
gear = ["sealed"]
conditions = [{ name = "bleeding", damage = 1 }]
"""


def written(tmp_path, text):
    (tmp_path / "file.toml").write_text(text, encoding="utf-8")
    return tmp_path / "file.toml"


def test_a_map_with_hazards_reads_and_is_written_back(tmp_path):
    scenario = read_map(written(tmp_path, MAP))
    (marine,) = scenario.tokens
    assert scenario.board.hazards == (hazard("smoke", "D2:D4", rounds=3),)
    assert (marine.weapon.leaves, marine.has_gear("sealed"), marine.conditions[0].damage) == ("fire", True, 1)
    write_map(tmp_path / "again.toml", scenario)
    assert read_map(tmp_path / "again.toml") == scenario


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('"smoke"', '"smok"', "smoke"),
        ("rounds = 3", "rounds = 0", "rounds"),
        ("D2:D4", "D2:D9", "D9"),
        ('"Fire"', '"fir"', "smoke, fire, vacuum"),
        ("Smoke grenade", "Pulse rifle", "blast"),
    ],
)
def test_a_fault_is_refused_with_its_cause(tmp_path, right, wrong, cause):
    with pytest.raises(HexfireError) as refused:
        read_map(written(tmp_path, MAP.replace(right, wrong)))
    assert cause in say(refused.value.message)


def test_a_ruleset_adds_a_kind_of_its_own(tmp_path):
    rules = read_rules(written(tmp_path, '[hazards.chlorine]\nlike = "vacuum"\ncover = "partial"\nlook = "gas"\n'))
    assert rules.hazards == (*RULES.hazards, HazardKind("chlorine", Cover.PARTIAL, 1, breathed=True))
    write_rules(tmp_path / "again.toml", rules)
    assert read_rules(tmp_path / "again.toml") == rules


def test_a_save_without_kinds_of_hazard_gets_the_bundled_ones():
    first_default = len(Ruleset.__struct_fields__) - len(Ruleset.__struct_defaults__)
    assert Ruleset.__struct_defaults__[Ruleset.__struct_fields__.index("hazards") - first_default] == RULES.hazards
