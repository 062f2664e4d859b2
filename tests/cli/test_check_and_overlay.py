import json

import pytest
from PIL import Image

from game.cli.main import main
from game.lab.heat.catalogue import HEAT_KINDS

ROOM = """
format = 1
name = "[bold]Room"
players = "crew"
columns = 8
rows = 5
[[tokens]]
from = "Marine"
name = "Ada"
side = "crew"
at = "B3"
"""
GAP = """
[[walls]]
kind = "steel"
points = [[8.5, 1], [8.5, 5.9]]
[[walls]]
kind = "steel"
points = [[8.5, 6.1], [8.5, 11]]
"""
BURIED = '[[terrain]]\nkind = "solid"\nhexes = ["B3"]\n'


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "map.toml").write_text(text, encoding="utf-8")
        return main(["check", str(tmp_path / "map.toml"), *options]), capsys.readouterr().out

    return run


def test_a_sound_map_is_said_to_be(check):
    assert check(ROOM) == (0, "[bold]Room: no problem found.\n")
    assert check(ROOM, "--json") == (0, '{"problems": []}\n')


def test_a_warning_is_listed_with_its_hexes_and_does_not_fail_the_check(check):
    status, out = check(ROOM + GAP, "--json")
    (problem,) = json.loads(out)["problems"]
    assert (status, problem["kind"], problem["severity"], problem["hexes"]) == (0, "gap", "warning", ["E3"])
    assert "move its end" in problem["message"]


def test_an_error_gives_status_one_in_either_language(check):
    status, out = check(ROOM + GAP + BURIED, "--lang", "fr")
    assert status == 1
    assert out.startswith("erreur [token-in-wall] B3\n")
    assert out.endswith("1 erreur, 1 avertissement.\n")


def test_a_map_that_cannot_be_read_gives_status_two(check):
    assert check("columns = ") == (2, "")


def test_each_overlay_gives_a_picture_of_its_own(tmp_path):
    pictures = set()
    for kind in HEAT_KINDS:
        assert main(["render", "tutorial", "-o", str(tmp_path / "a.png"), "--size", "320x180", "--overlay", kind]) == 0
        with Image.open(tmp_path / "a.png") as picture:
            pictures.add(picture.crop((0, 0, 200, 180)).tobytes())
    assert len(pictures) == len(HEAT_KINDS)


def test_the_choices_of_an_overlay_change_its_picture(tmp_path):
    def picture(*options):
        assert main(["render", "tutorial", "-o", str(tmp_path / "a.png"), "--size", "320x180", *options]) == 0
        return (tmp_path / "a.png").read_bytes()

    choices = [], ["--at", "c5"], ["--token", "bram"], ["--open-doors"]
    assert len({picture("--overlay", "hit-from", *choice) for choice in choices}) == len(choices)
    assert picture("--overlay", "walking") != picture("--overlay", "walking", "--side", "RAIDERS")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--overlay", "exposur"], "exposure"),
        (["--overlay", "light", "--at", "B2"], "--at goes only with"),
        (["--overlay", "cover", "--at", "ZZ99"], "ZZ99"),
        (["--overlay", "hit-at", "--token", "Adda"], "Ada"),
        (["--overlay", "walking", "--side", "crow"], "crew"),
        (["--overlay", "light", "--view", "table"], "secrets"),
    ],
)
def test_a_bad_choice_is_refused_with_its_cause(options, cause, tmp_path, capsys):
    assert main(["render", "tutorial", "-o", str(tmp_path / "a.png"), *options]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "a.png").exists()
