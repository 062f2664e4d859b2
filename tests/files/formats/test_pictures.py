"""Pictures that are missing, damaged or outside the map's folder."""

import json

import pytest

from game.cli.main import main
from game.engine.start import new_fight
from game.files.formats.casts import read_cast, write_cast
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.files.formats.references import any_picture
from game.files.formats.warnings import cast_warnings, map_warnings, withheld_pictures
from game.files.saves.store import load_save, write_save
from game.session.history import Session
from game.words import say
from tests.builders import RULES
from tests.files.samples import ADA, HEAD, image_bytes, text_of, written

BO = ADA.replace("Ada", "Bo").replace("crew", "raiders").replace("B3", "H3")


def pictured(folder, name):
    text = f"{HEAD}players = 'crew'\n[picture]\nfile = '{name}'\n{ADA}portrait = '{name}'\n{BO}"
    return written(folder, text)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("art/gone.png", "gone.png: there is no such file"),
        ("../gone.png", "gone.png: there is no such file"),
        ("cut.png", "damaged"),
        ("file.toml", "not a PNG, JPEG or WebP"),
        ("art", "is a folder"),
        ("//server/share/a.png", "network path"),
    ],
)
def test_a_map_opens_without_a_picture_that_cannot_be_read_and_keeps_its_name(tmp_path, name, cause):
    written(tmp_path, image_bytes()[:-30], "cut.png")
    path = pictured(tmp_path, name)
    scenario, files = read_map(path), set(tmp_path.iterdir())
    (warning,) = map_warnings(scenario)
    assert warning.kind == "missing-picture" and cause in say(warning.message)
    write_map(path, scenario)
    assert text_of(path).count(f'"{name}"') == 2 and set(tmp_path.iterdir()) == files
    assert read_map(path) == scenario


def test_the_picture_comes_back_with_its_file(tmp_path):
    path = pictured(tmp_path, "late.png")
    write_map(path, read_map(path))
    written(tmp_path, image_bytes(), "late.png")
    assert read_map(path).tokens[0].portrait.data == image_bytes()


def test_a_picture_repainted_while_its_map_is_open_stays_the_maps_picture(tmp_path):
    path = pictured(tmp_path, "art/deck.png")
    scenario, repainted = read_map(path), image_bytes(colour="blue")
    (tmp_path / "art" / "deck.png").write_bytes(repainted)
    write_map(path, scenario)
    assert read_map(path).board.backdrop.picture.data == repainted
    write_map(tmp_path / "elsewhere" / "copy.toml", scenario)
    assert read_map(tmp_path / "elsewhere" / "copy.toml") == scenario


def test_a_fight_without_its_pictures_is_saved_with_their_names(tmp_path):
    path = written(tmp_path, f"{HEAD}{ADA}portrait = 'a.png'\n{BO}portrait = 'b.png'")
    fight = new_fight(read_map(path), RULES)
    write_save(tmp_path / "game.hexfire", Session.of(fight))
    portraits = [token.portrait for token in load_save(tmp_path / "game.hexfire").fight.tokens]
    assert [(portrait.name, portrait.absent) for portrait in portraits] == [("a.png", True), ("b.png", True)]


def test_a_cast_opens_without_a_portrait_and_keeps_its_name(tmp_path):
    character = ADA.replace("tokens", "characters").replace('at = "B3"', 'portrait = "gone.png"')
    path = written(tmp_path, character)
    cast = read_cast(path)
    assert [warning.kind for warning in cast_warnings(cast)] == ["missing-picture"]
    write_cast(path, cast)
    assert 'portrait = "gone.png"' in text_of(path)


@pytest.fixture(params=["absolute", "..", "linked file", "linked folder"])
def stranger(request, tmp_path):
    """A map, and the private picture that it names."""
    private, folder = tmp_path / "private" / "me.png", tmp_path / "download"
    private.parent.mkdir()
    folder.mkdir()
    private.write_bytes(image_bytes())
    if request.param.startswith("linked"):
        try:
            (folder / "me.png").symlink_to(private)
            (folder / "more").symlink_to(private.parent)
            (folder / "me.png").lstat()  # Wine says that it has made a link, and makes none
        except OSError:
            pytest.skip("no symbolic links here")
    names = {"absolute": private, "..": "art/../../private/me.png", "linked file": "me.png"}
    return pictured(folder, names.get(request.param, "more/me.png")), str(private.resolve())


def test_a_picture_outside_the_folder_is_read_only_with_consent(stranger):
    path, private = stranger
    scenario = read_map(path)
    assert scenario.board.backdrop.picture.absent and scenario.tokens[0].portrait.absent
    assert withheld_pictures(scenario) == [private]
    write_map(path, scenario)
    allowed = read_map(path, consent={private}.__contains__)
    assert allowed.tokens[0].portrait.data == image_bytes() and withheld_pictures(allowed) == []


def test_the_command_line_names_it_and_uses_it(stranger, tmp_path, capsys):
    path, private = stranger
    assert main(["render", str(path), "-o", str(tmp_path / "out.png"), "--size", "200x200"]) == 0
    assert private in capsys.readouterr().err
    inside = pictured(tmp_path, "private/me.png")
    assert main(["render", str(inside), "-o", str(tmp_path / "in.png"), "--size", "200x200"]) == 0
    assert capsys.readouterr().err == ""
    assert (tmp_path / "out.png").read_bytes() == (tmp_path / "in.png").read_bytes()


def test_a_picture_inside_the_folder_needs_no_consent_however_it_is_named(tmp_path):
    for name in (tmp_path / "art" / "face.png", "art/../art/face.png"):
        scenario = read_map(pictured(tmp_path, name))
        assert map_warnings(scenario) == [] and scenario == read_map(pictured(tmp_path, name), consent=any_picture)


def test_check_and_the_other_commands_tell_of_a_missing_picture(tmp_path, capsys):
    path = str(pictured(tmp_path, "gone.png"))
    assert main(["check", path, "--json"]) == 0
    assert "missing-picture" in [problem["kind"] for problem in json.loads(capsys.readouterr().out)["problems"]]
    for view in ("gm", "table"):
        assert main(["render", path, "-o", str(tmp_path / "out.png"), "--size", "200x200", "--view", view]) == 0
        assert "gone.png" in capsys.readouterr().err
