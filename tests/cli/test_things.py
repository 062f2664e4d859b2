"""`hexfire attack` on the hex of a thing, and `hexfire show` on its damage."""

import json

import pytest

from game.cli.main import main
from game.engine import commands as c
from game.files.formats.rulesets import read_rules
from game.files.saves.writer import Change, SaveWriter
from game.model.dice import Amount
from game.model.message import HexfireError
from game.model.ruleset import full_force_vitale
from tests.builders import H, terrain
from tests.rooms import fogged, played, rooms

MAP = """
format = 1
name = "Airlock"
columns = 10
rows = 7
walls = [
  { kind = "window", points = [[8.5, -2], [8.5, 4.5]] },
  { kind = "door", locked = true, points = [[8.5, 4.5], [8.5, 7.5]] },
  { kind = "steel", points = [[8.5, 7.5], [8.5, 21]] },
]
terrain = [{ kind = "crate", hexes = ["C5"] }]
lamps = [{ at = "B1", bright = 1, dim = 3 }, { at = "E3", bright = 1, dim = 3 }]

[[tokens]]
name = "Ada"
side = "crew"
at = "B3"
habilite = 3
tir = 5
combat = 3
force_vitale = 12
weapons = [{ name = "rifle", damage = 4, range = 20, traits = ["single-shot"] }]
"""


@pytest.fixture
def attack(tmp_path, capsys):
    (tmp_path / "map.toml").write_text(MAP)

    def run(words):
        status = main(["attack", str(tmp_path / "map.toml"), "Ada", *words.split()])
        out, error = capsys.readouterr()
        return error if status == 2 else json.loads(out) if "--json" in words else out

    return run


@pytest.mark.parametrize(
    ("words", "kind", "number", "left"),
    [
        ("b1 --aim object", "lamp", 1, [0]),
        ("C5", "crate", 5, [2]),
        ("E1", "window", 5, [0]),
        ("E3", "door", 5, [10]),
        ("E3 --aim object", "lamp", 1, [0]),
        ("E3 --aim object --thing lock", "lock", 1, []),
    ],
)
def test_a_hex_names_the_thing_that_the_attack_can_harm(attack, words, kind, number, left):
    answer = attack(f"{words} --dice 1 --json")
    assert (answer["thing"]["kind"], answer["target_number"], answer["outcome"]) == (kind, number, "hit")
    assert [each["force_vitale"] for each in answer["things"]] == left and "Ada" in answer["tokens"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("E3", "On the door (12/12 FV): 2 damage after 2 Armure"),
        ("B1", "add --aim object"),
        ("C5 --aim object", "takes a plain attack"),
        ("B6", "no thing to attack at B6"),
        ("E7", "only the game master"),
        ("F3", "line of fire"),
        ("E3 --thing crate", "only: lamp, door, lock"),
        ("Ada --thing lock", "needs a hex"),
        ("C5 --shove", "Only a character"),
    ],
)
def test_it_says_what_a_hit_would_do_or_why_there_is_none(attack, words, said):
    assert said in " ".join(attack(words).split())


def test_show_tells_each_seat_the_damage_that_it_knows(tmp_path, capsys):
    blasts = (c.SetOffBlast(H(cell), Amount(2), 0) for cell in ("C2", "J2"))
    SaveWriter(save := tmp_path / "a.hexfire").write_anew(
        [Change.of(played(fogged(rooms(terrain("crate", "C2", "J2"))), *blasts))]
    )
    for view, places in ("gm", ["C2", "J2"]), ("table", ["C2"]):
        main(["show", str(save), "--view", view, "--json"])
        assert [each["at"] for each in json.loads(capsys.readouterr().out)["things"]] == places
    main(["show", str(save)])
    assert "Damaged: the crate at J2, 4/6 FV" in capsys.readouterr().out


def test_a_rulesets_own_kind_breaks_if_it_says_so_or_is_like_one_that_does(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text('[walls.hatch]\nlike = "door"\nleaves = "Stump"\n[walls.stump]\ncollision = 1\n')
    rules = read_rules(path)
    assert [(full_force_vitale(kind), kind.leaves) for kind in rules.walls[-2:]] == [(12, "stump"), (0, "")]
    path.write_text('[terrain.crate]\nleaves = "ruble"\n')
    with pytest.raises(HexfireError, match="rubble"):
        read_rules(path)
