"""`hexfire export`, and `import` on its zip."""

import json
import subprocess
import sys
from zipfile import ZipFile

import pypdfium2
import pytest
from PIL import ExifTags, Image

from game.cli.main import main
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.model.scenario import Scenario
from tests.builders import renumbered, ship
from tests.files.exporters.secret_map import png, write_vault


def run(*words):
    return main([*map(str, words)])


def export(path, target, *more):
    assert run("export", path, "-o", target, "--pixels", 30, *more) == 0
    return target


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def vault(tmp_path):
    return write_vault(tmp_path / "mine")


@pytest.mark.parametrize("suffix", ["pdf", "png", "dd2vtt", "zip"])
def test_secrets_change_no_byte_unless_they_are_asked_for(suffix, vault, tmp_path):
    target = tmp_path / f"out.{suffix}"
    innocent = export(write_vault(tmp_path / "plain", secrets=False), target).read_bytes()
    assert export(vault, target).read_bytes() == innocent
    assert export(vault, target, "--secrets").read_bytes() != innocent


def test_the_user_is_told_what_was_left_out(vault, tmp_path, capsys):
    target = export(vault, tmp_path / "OUT.ZIP", "--json")
    notes = "1 hidden token, 1 secret door, 1 lock, 1 note, the orders of 1 token, 1 handout"
    told = {"files": [str(target)], "format": "zip", "notes": [f"Secrets left out of the map: {notes}."]}
    assert json.loads(capsys.readouterr().out) == told


def test_the_plan_has_the_secrets_and_the_sheets_do_not(vault, tmp_path):
    document = pypdfium2.PdfDocument(export(vault, tmp_path / "a.pdf", "--plan", "--hex", "1,5 cm").read_bytes())
    assert ["Xyzzy" in page.get_textpage().get_text_range() for page in document] == [False, False, True]


def test_a_ship_gives_a_picture_for_each_deck_or_the_one_asked_for(tmp_path):
    write_map(path := tmp_path / "ship.toml", Scenario("Ship", ship(lights=("bright", "dark"))))
    export(path, tmp_path / "all/ship.png")
    top, berths = sorted((tmp_path / "all").iterdir())
    assert berths.name == "ship-2-berths.png"
    assert Image.open(top).size == (9 * 30, 5 * 30)
    assert (
        export(path, tmp_path / "one.png", "--deck", "berths").read_bytes() == berths.read_bytes() != top.read_bytes()
    )


@pytest.mark.parametrize(
    ("target", "more", "cause"),
    [
        ("a.docx", [], "must end in .pdf"),
        ("art/floor.png", [], "one of its pictures"),
        ("a.pdf", ["--hex", "2"], "from 5 to 200 mm"),
        ("a.pdf", ["--hex", "nan"], "from 5 to 200 mm"),
        ("a.png", ["--plan"], "only for a PDF"),
        ("a.zip", ["--deck", "1"], "whole map"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(target, more, cause, vault, capsys):
    before = files_under(vault.parent)
    assert run("export", vault, "-o", vault.parent / target, *more) == 2
    assert cause in capsys.readouterr().err
    assert files_under(vault.parent) == before


def test_render_still_writes_png_under_any_name_but_warns(vault, tmp_path, capsys):
    for name, warns in (("a.png", False), ("a.pdf", True)):
        assert run("render", vault, "-o", tmp_path / name, "--size", "60x40") == 0
        assert ("hexfire export" in capsys.readouterr().err) == warns
        assert (tmp_path / name).read_bytes().startswith(b"\x89PNG")


def test_only_a_pdf_loads_its_library():
    code = "import sys, game.cli.export, game.cli.render, game.ui.app; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_zip_comes_back_whole_and_overwrites_nothing(vault, tmp_path):
    bundle, theirs = export(vault, tmp_path / "a.zip", "--secrets"), tmp_path / "theirs"
    theirs.mkdir()
    for name in ("floor.png", "vault.toml"):
        (theirs / name).write_bytes(png("blue"))
    before = files_under(theirs)
    assert run("import", bundle, "-o", theirs / "vault.toml") == 2
    assert run("import", bundle, "-o", theirs) == 0
    assert renumbered(read_map(theirs / "vault-2.toml")) == renumbered(read_map(vault))
    assert before.items() < files_under(theirs).items()


def test_the_report_on_a_ship_counts_each_terrain_once_and_every_picture(tmp_path, capsys):
    bundle = export("marigold", tmp_path / "a.zip", "--secrets")
    capsys.readouterr()
    assert run("import", bundle, "-o", tmp_path / "a.toml", "--json") == 0
    taken = "\n".join(json.loads(capsys.readouterr().out)["taken"])
    assert [taken.count(word) for word in ("void", "a picture", "handouts")] == [1, 3, 1]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_goes_upright_and_without_its_metadata(kind, vault, tmp_path):
    exif = Image.Exif()
    exif.update({ExifTags.Base.ImageDescription: "Xyzzy", ExifTags.Base.Orientation: 6})
    Image.new("RGB", (40, 20)).save(vault.parent / "art/floor.png", kind, exif=exif)
    with ZipFile(export(vault, tmp_path / "a.zip")) as archive:
        picture, _ = archive.namelist()
        assert b"Xyzzy" not in archive.read(picture)
        assert Image.open(archive.open(picture)).size == (20, 40)


def zipped(path, members):
    with ZipFile(path, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def pictured(name):
    return (
        f"format = 1\ncolumns = 3\nrows = 3\npicture = {{ file = '{name}', top_left = [0, 0], bottom_right = [4, 6] }}"
    )


@pytest.mark.parametrize(
    ("folder", "name", "member"),
    [("Été/", "Art\\Sol.PNG", "Été/art/sol.png"), ("", "../up.png", "../up.png"), ("../", "a.png", "../a.png")],
)
def test_whatever_its_names_a_zip_stays_in_the_chosen_folder(folder, name, member, tmp_path):
    members = {f"{folder}map.toml": pictured(name), member: png("red"), "__MACOSX/._map.toml": "", "../b.txt": "b"}
    bundle, inner = zipped(tmp_path / "a.zip", members), tmp_path / "maps/new"
    before = files_under(tmp_path)
    assert run("import", bundle, "-o", inner / "map.toml") == 0
    assert {path.parent for path in files_under(tmp_path).keys() - before.keys()} == {inner}
    assert read_map(inner / "map.toml").board.backdrop.picture.data == png("red")


def test_a_picture_that_the_zip_lacks_is_not_taken_from_the_disk(tmp_path, capsys):
    (tmp_path / "private.png").write_bytes(png("red"))
    assert (
        run("import", zipped(tmp_path / "a.zip", {"a.toml": pictured("private.png")}), "-o", tmp_path / "a.toml") == 0
    )
    assert "not in the zip" in capsys.readouterr().out
    assert read_map(tmp_path / "a.toml").board.backdrop is None


@pytest.mark.parametrize(
    ("members", "kept", "cause"),
    [({}, None, "no Hexfire map"), ({"a.toml": "", "b.toml": ""}, None, "2 .toml"), ({"a.toml": ""}, 40, "damaged")],
)
def test_a_zip_without_one_sound_map_is_refused(members, kept, cause, tmp_path, capsys):
    bundle = zipped(tmp_path / "a.zip", members)
    bundle.write_bytes(bundle.read_bytes()[:kept])
    assert run("import", bundle, "-o", tmp_path / "a.toml") == 2
    assert cause in capsys.readouterr().err
