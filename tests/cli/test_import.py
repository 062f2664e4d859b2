import json
import subprocess
import sys

import pytest

from game.cli.main import main
from game.files.formats.maps import read_map
from game.model.board import Light
from tests.files.importers.foreign_files import layer, picture, tmx, uvtt


@pytest.fixture
def source(tmp_path):
    return uvtt(tmp_path, walls=[[(4, 0), (4, 2)], [(20, 0), (20, 1)]], doors=[((4, 2), (4, 3), False)])


def run(source, target, *more):
    return main(["import", str(source), "-o", str(target), *more])


def test_it_writes_a_map_and_its_picture_and_reports(source, tmp_path, capsys):
    assert run(source, tmp_path / "mes cartes" / "deck.toml") == 0
    assert sorted(path.name for path in (tmp_path / "mes cartes").iterdir()) == ["deck.png", "deck.toml"]
    said = capsys.readouterr().out
    for part in ("Taken", "1 × door", "Left out", "1 wall or door outside the picture", "To look at"):
        assert part in said


def test_a_picture_outside_the_folder_is_named_and_used(tmp_path, capsys):
    (tmp_path / "private.png").write_bytes(picture(8, 8))
    (tmp_path / "download").mkdir()
    source = tmx(tmp_path / "download", layer([1] * 12), '<imagelayer><image source="../private.png"/></imagelayer>')
    assert run(source, tmp_path / "deck.toml") == 0
    (warning,) = capsys.readouterr().err.splitlines()
    assert str((tmp_path / "private.png").resolve()) in warning and read_map(tmp_path / "deck.toml").board.backdrop


def test_options_reach_the_map_and_json_is_all_that_is_printed(source, tmp_path, capsys):
    options = "--json --name Pont --light dim --orientation flat --hexes-per-square 2 --open-portals window --lang fr"
    assert run(source, tmp_path / "deck.toml", *options.split()) == 0
    answer, scenario = json.loads(capsys.readouterr().out), read_map(tmp_path / "deck.toml")
    assert (answer["format"], answer["orientation"], answer["rows"]) == ("uvtt", "flat", 12)
    assert "1 × vitre" in answer["taken"]
    assert (scenario.name, scenario.board.light) == ("Pont", Light.DIM)


def test_an_existing_map_is_replaced_only_with_force_and_another_picture_never(source, tmp_path, capsys):
    target = tmp_path / "deck.toml"
    target.write_text("mine")
    (tmp_path / "deck.png").write_text("mine too")
    assert run(source, target) == 2
    assert "--force" in capsys.readouterr().err
    assert target.read_text() == "mine"
    assert run(source, target, "--force") == 0
    assert read_map(target).board.backdrop
    assert (tmp_path / "deck.png").read_text() == "mine too"


def test_the_source_is_never_replaced(source):
    before = source.read_bytes()
    assert run(source, source, "--force") == 2
    assert source.read_bytes() == before


def test_a_failed_import_leaves_nothing(tmp_path, capsys):
    broken = tmx(tmp_path, layer([1] * 12), tilesets='<tileset firstgid="1" source="gone.tsx"/>')
    assert run(broken, tmp_path / "out" / "deck.toml") == 2
    assert "“gone.tsx” is missing" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_no_picture_is_left_when_the_map_cannot_be_written(source, tmp_path):
    (tmp_path / "out" / "deck.toml").mkdir(parents=True)
    assert run(source, tmp_path / "out" / "deck.toml", "--force") == 2
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["deck.toml"]


@pytest.mark.parametrize("scale", ["0", "nan", "1,5", "100"])
def test_a_bad_scale_is_refused(source, tmp_path, capsys, scale):
    assert run(source, tmp_path / "deck.toml", "--hexes-per-square", scale) == 2
    assert "from 0.25 to 8" in capsys.readouterr().err


def test_it_does_not_load_pygame(tmp_path):
    script = "import sys; from game.cli.main import main; sys.exit(main(sys.argv[1:]) or 'pygame' in sys.modules)"
    arguments = ["import", str(tmx(tmp_path, layer([1] * 12))), "-o", str(tmp_path / "deck.toml")]
    assert subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True).returncode == 0
