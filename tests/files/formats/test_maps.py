import re
from pathlib import Path

import pytest

from game.files.catalogue import bundled_maps, find_map, user_maps
from game.files.formats.casts import bundled_cast, read_cast, save_user_cast, user_cast_path
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules
from game.model.board import Label, Lamp, Light, Wall
from game.model.dice import Amount
from game.model.scenario import Objective
from game.model.token import Cast, Condition, Gear, Skill, Weapon
from game.words import set_language
from tests.builders import H, hexes, token
from tests.files.samples import ADA, HEAD, MAP, RULES_FILE, complaint, text_of, written


def test_the_frozen_map_of_format_1_gives_its_board():
    scenario = read_map(MAP)
    board = scenario.board
    assert (scenario.name, scenario.players, scenario.round_limit) == ("Sas d’arrimage", "équipage", 200)
    assert scenario.description == "Two rooms, and a door between.\nNoëlle goes first."
    assert scenario.objective == Objective("hold", "équipage", hexes("L6", "L7"), 3)
    assert board.walls[2] == Wall(3, "door", ((850, 750), (850, 1025)), locked=True, secret=True)
    assert board.open_doors == {2}
    assert board.terrain[0].hexes == hexes("G5", "B6", "C6")
    assert (board.zones[0].name, board.zones[0].light, len(board.zones[0].hexes)) == ("Soute", Light.DIM, 35)
    assert board.lamps == (Lamp(1, H("I2"), 1, 3, on=False),)
    assert board.labels == (Label(1, H("C1"), "<b>{x}%s # not a comment"), Label(2, H("H7"), "A trap.", secret=True))
    assert (board.backdrop.top_left, board.backdrop.bottom_right) == ((-100, -200), (2400, 2000))


def test_the_frozen_map_of_format_1_gives_its_tokens():
    leader, rex, tank = read_map(MAP).tokens
    assert (leader.name, leader.at, leader.force_vitale, leader.full_force_vitale) == ("Noëlle Bâton", H("B3"), 30, 32)
    assert leader.weapon == Weapon("rifle", Amount(2, 1, 6), 20, frozenset({"single-shot"}), magazine=6, fired=1)
    assert leader.skills == (Skill("Pilotage", 3), Skill("Premiers soins", 4))
    assert leader.gear[1:] == (Gear("medikit", heals=Amount(0, 1, 3)), Gear("torch", bright=1, dim=2, on=False))
    assert leader.sees_in_the_dark and leader.marks == {"leg"} and leader.portrait.name == "art/face.png"
    assert leader.conditions == (Condition("Sonnée", -1, 2),)
    assert rex.prone and rex.weapon.jammed_rounds == 1
    assert (tank.kind, tank.large, tank.hidden) == ("vehicle", True, True)


def taken(name, at, more=""):
    return f'[[tokens]]\nfrom = "{name}"\nside = "crew"\nat = "{at}"\n{more}\n'


def test_tokens_taken_from_the_cast_are_numbered_and_can_be_changed(tmp_path):
    model = bundled_cast().characters[0]
    text = HEAD + taken(model.name.upper(), "A1") + taken(model.name, "A2", "force_vitale = 77\nweapons = []")
    first, second = read_map(written(tmp_path, text)).tokens
    assert (first.name, first.weapons, first.force_vitale) == (model.name, model.weapons, model.force_vitale)
    assert (second.name, second.weapons, second.full_force_vitale) == (f"{model.name} 2", (), 77)


def test_the_users_library_serves_their_maps_but_never_changes_a_bundled_one(tmp_path):
    before = [read_map(path) for path in bundled_maps()]
    save_user_cast(Cast(characters=tuple(token(each.name, "", "A1", 99) for each in bundled_cast().characters)))
    mine = read_map(written(tmp_path, HEAD + taken(bundled_cast().characters[0].name, "A1")))
    assert mine.tokens[0].force_vitale == 99
    assert [read_map(path) for path in bundled_maps()] == before


def test_a_damaged_library_stops_only_the_maps_that_need_it(tmp_path):
    user_cast_path().parent.mkdir(parents=True)
    user_cast_path().write_text("[[weapons")
    assert read_map(written(tmp_path, HEAD + ADA + 'gear = ["thermal"]')).tokens[0].sees_in_the_dark
    assert "cast.toml, line 1" in complaint(read_map, written(tmp_path, HEAD + taken("Anyone", "A1")))


def test_a_map_may_use_the_kinds_that_a_ruleset_adds(tmp_path):
    path = written(tmp_path, HEAD + '[[walls]]\nkind = "Baie Blindee"\npoints = [[0, 1], [2, 1]]')
    assert read_map(path, read_rules(RULES_FILE)).board.walls[0].kind == "baie blindée"
    assert "Choose among: steel, door" in complaint(read_map, path)


WALL = '[[walls]]\nkind = "steel"\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ADA + "armoor = 1", "line 13: tokens 1 (Ada) > armoor: unknown key “armoor”. Did you mean “armour”?"),
        ('[[walls]]\nkind = "stele"', "line 6: walls 1 > kind: “stele” is not known. Did you mean “steel”?"),
        (ADA + ADA.replace("B3", "B4"), "line 13: tokens 2 (Ada): the name “Ada” is already taken by entry 1"),
        (ADA.replace("B3", "M3"), "line 8: tokens 1 (Ada) > at: M3 is off the map, which runs from A1 to L7"),
        (ADA.replace("B3", "B3 4"), "expected a hex such as B3"),
        (ADA.replace("tir = 4\n", ""), "line 5: tokens 1 (Ada): the key “tir” is missing"),
        (ADA.replace("tir = 4", "tir = 4,5"), "line 10: this looks like a decimal comma"),
        (ADA.replace("tir = 4", "tir = 4.5"), "expected a whole number from −99 to 99, found “4.5”"),
        (ADA.replace("tir = 4", "tir = true"), "expected a number, found “true”"),
        (ADA.replace("tir = 4", "tir = nan"), "expected a number"),
        (ADA.replace('"crew"', "crew"), "line 7: a value is missing or unreadable"),
        (ADA.replace('"crew"', '"crew'), "line 7: a quote is not closed"),
        (ADA + "armour = 1\narmure = 2", "line 14: tokens 1 (Ada) > armure: this key is given twice"),
        (ADA + "tir = 5\n", "line 13: this key is given twice"),
        ((ADA * 2).replace("[[tokens]]", "[tokens]"), "so write it [[tokens]] each time, with double brackets"),
        (ADA + "Force vitale = 3,5", "The line reads: Force vitale = 3,5"),
        (ADA + 'players = "crew"', "line 13: tokens 1 (Ada) > players: this key belongs at the top"),
        (ADA + 'light = "dim"', "line 13: tokens 1 (Ada) > light: this key belongs at the top"),
        (ADA + "wounds = 13", "from 0 to 12"),
        (ADA + "skills = { Tir = 2 }", "not an extra skill"),
        (ADA + 'gear = ["night-site"]', "not in the cast library. Did you mean “night-sight”?"),
        (
            ADA + 'weapons = [\n  { name = "a", damage = 1 },\n]',
            "line 14: tokens 1 (Ada) > weapons 1 (a): the key “range”",
        ),
        (ADA + '[[tokens.weapons]]\nname = "a"\ndamage = "1d"', "line 15: tokens 1 (Ada) > weapons 1 (a) > damage"),
        (
            WALL + "points = [[8,5, 2], [1, 1]]",
            "line 7: walls 1 > points 1: a point is two numbers, not 3. If that is a dec",
        ),
        (WALL + 'points = [["8,5", 2], [1, 1]]', "decimal comma"),
        (WALL + "points = [[8.505, 2], [1, 1]]", "at most two decimals"),
        (WALL + "points = [[1, 1]]", "two points or more"),
        (WALL + "points = [[1, 1], [2, 2]]\nlocked = true", "line 8: walls 1 > locked: only a door"),
        (
            '[[terrain]]\nkind = "crate"\nhexes = [\n  "A1",\n  "B2:B8",\n]',
            "line 9: terrain 1 > hexes 2: B8 is off the map",
        ),
        ('[[lamps]]\nat = "A1"', "a lamp needs"),
        ('[objective]\nkind = "reach"\nside = "crew"', "the key “hexes” is missing"),
        ('[picture]\nfile = "art/deck.png"\ntop_left = [99, 0]', "must lie to the right"),
    ],
)
def test_what_is_wrong_is_told_with_its_file_place_and_cause(tmp_path, text, expected):
    path = written(tmp_path, HEAD + text)
    assert complaint(read_map, path).startswith(f"{path}, line ")
    assert expected in complaint(read_map, path)
    set_language("fr")
    assert complaint(read_map, path).startswith(f"{path}, ligne ")


def test_a_newer_format_is_named_rather_than_its_unknown_keys(tmp_path):
    assert "newer Hexfire" in complaint(read_map, written(tmp_path, "weather = 1\nformat = 2"))


def test_what_is_no_map_at_all_is_called_by_its_name(tmp_path):
    assert "import it first" in complaint(read_map, written(tmp_path, '{"format": 0.3}'))
    assert "saved game" in complaint(read_map, written(tmp_path, b"SQLite format 3\0" + bytes(400)))
    assert "not a text file" in complaint(read_map, tmp_path / "art" / "deck.png")
    assert "folder" in complaint(read_map, tmp_path)
    assert "“columns” is missing" in complaint(read_map, written(tmp_path, ""))


def test_a_map_is_found_by_path_or_by_name(home):
    (home / "maps").mkdir(parents=True)
    mine = written(home / "maps", HEAD, "Pont Été.toml")
    assert user_maps() == [mine]
    assert find_map("pont ete") == find_map(str(mine)) == mine
    assert find_map("Tutorial") == bundled_maps()[0]
    assert "Did you mean “tutorial”?" in complaint(find_map, "tutorail")


def test_the_examples_of_the_manual_open(tmp_path):
    manual = text_of(Path(__file__).parents[3] / "docs" / "map-format.md")
    a_map, a_handout, decks, a_cast, a_ruleset = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert [each.name for each in read_map(written(tmp_path, a_map)).tokens] == ["Ada", "Drone"]
    ship = read_map(written(tmp_path, f"format = 1\ncolumns = 5\nrows = 32\n{decks}{a_handout}"))
    assert (len(ship.board.decks), len(ship.board.lifts), len(ship.handouts)) == (2, 1, 1)
    assert read_cast(written(tmp_path, a_cast)).characters[0].weapon.melee
    assert read_rules(written(tmp_path, a_ruleset)).wall_kind("armoured glass").steel
