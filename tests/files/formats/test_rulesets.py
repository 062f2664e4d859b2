import pytest
from msgspec.structs import replace

from game.bundled import ASSETS
from game.files.formats.rulesets import read_rules, write_rules
from game.model.ruleset import Cover
from tests.builders import RULES, switched
from tests.files.samples import RULES_FILE, complaint, text_of, written


def test_the_frozen_ruleset_of_format_1_changes_only_what_it_holds():
    rules = read_rules(RULES_FILE)
    assert rules.switches == switched(second_die_replaces=True).switches
    assert rules.modifiers == replace(RULES.modifiers, darkness=-4)
    assert (rules.attacks.antique_jam_faces, rules.knockback) == ((5,), RULES.knockback)
    window = replace(RULES.wall_kind("window"), cover=Cover.HINDERING)
    assert rules.wall_kind("window") == window
    assert rules.wall_kind("baie blindée") == replace(window, name="baie blindée", steel=True)
    assert (rules.terrain_kind("pillar").edges, rules.terrain[:-1]) == ("baie blindée", RULES.terrain)


def test_an_empty_file_and_a_whole_copy_both_give_the_default_rules(tmp_path):
    assert read_rules(written(tmp_path, "")) == read_rules(ASSETS / "rules.toml") == RULES


def test_only_what_differs_is_written(tmp_path):
    write_rules(tmp_path / "rules.toml", switched(steel_armour_for_all=True))
    assert text_of(tmp_path / "rules.toml") == "format = 1\n\n[switches]\nsteel_armour_for_all = true\n"


def test_a_ruleset_saved_and_reloaded_is_equal_and_keeps_its_comments(tmp_path):
    path = written(tmp_path, text_of(RULES_FILE))
    write_rules(path, read_rules(path))
    assert read_rules(path) == read_rules(RULES_FILE)
    assert "darkness = -4  # pitch black" in text_of(path)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[switches]\nsecond_die_replace = true", "line 2: switches > second_die_replace: unknown key"),
        ("[switchs]", "Did you mean “switches”?"),
        ("second_die_replaces = true", "belongs under [switches]"),
        ("[switches]\nsecond_die_replaces = 2", "expected true or false"),
        ("[movement]\nwounded_leg_divisor = 0", "from 1 to 100"),
        ("[movement]\nstep_cost = 0", "from 1 to 100"),
        ("[knockback]\nhexes = 1000000", "from 0 to 50"),
        ("[attacks]\nantique_jam_faces = [7]", "from 1 to 6"),
        ('[walls.window]\ncover = "blocked"', "Choose among: none, partial, hindering"),
        ('[terrain.rock]\nedges = "stel"', "Did you mean “steel”?"),
        ("[walls.windwo]\ncollision = 3", "Did you mean “window”?"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(tmp_path, text, expected):
    assert expected in complaint(read_rules, written(tmp_path, text))
