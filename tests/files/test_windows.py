"""Where Windows treats files otherwise. The tests that need its own refusals run there, or under Wine."""

import errno
import sys
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

from game.cli.main import main
from game.files.atomic import write_atomically
from game.files.errors import failure
from game.files.folders import check_name, slug
from game.files.saves.schema import address_of
from game.model.message import HexfireError
from game.model.picture import Picture
from game.words import say


@pytest.mark.parametrize("name", [r"\\nas\jdr\Épave #2 100%.hexfire", r"\\?\C:\jdr\a.hexfire", r"C:\jdr\a.hexfire"])
def test_sqlite_is_given_a_whole_path_and_never_a_host(name):
    address = urlsplit(address_of(SimpleNamespace(absolute=lambda: PureWindowsPath(name)), "ro"))
    assert (address.netloc, unquote(address.path), address.query, address.fragment) == ("", name, "mode=ro", "")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Session 3: the bridge.toml", "no “:”"),
        ("Why?/map.toml", "no “?”"),
        ('The "Marigold".pdf', 'no “"”'),
        ("aux.toml", "“aux” for itself"),
        ("Com1 .tar.zip", "“Com1” for itself"),
    ],
)
def test_a_name_that_windows_cannot_hold_is_refused_with_its_cause(tmp_path, on_windows, name, cause):
    with pytest.raises(HexfireError) as raised:
        write_atomically(tmp_path / name, b"text")
    assert cause in say(raised.value.message) and not list(tmp_path.iterdir())
    check_name(Path(slug(name)))


def test_drives_shares_and_plain_names_are_written(tmp_path, on_windows):
    for name in (r"C:\jdr\console.toml", r"\\nas\jdr\l’épave (2).toml", r"\\?\C:\jdr\a.toml", "../a.toml"):
        check_name(Path(name))
    write_atomically(tmp_path / "auxiliary.toml", b"text")
    assert (tmp_path / "auxiliary.toml").read_bytes() == b"text"


def test_a_file_that_could_be_written_and_yet_is_denied_is_open_elsewhere(tmp_path, on_windows):
    (tmp_path / "held.csv").touch()
    denied = PermissionError(errno.EACCES, "")
    assert "another program" in say(failure(tmp_path / "held.csv", denied, writing=True).message)
    assert "read-only" in say(failure(tmp_path / "new.csv", denied, writing=True).message)


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_a_file_that_is_open_elsewhere_is_said_to_be_and_stays_whole(tmp_path, capsys):
    path = tmp_path / "plan.png"
    path.write_bytes(b"kept")
    with path.open("rb"):
        assert main(["render", "tutorial", "-o", str(path)]) == 2
    assert "another program" in capsys.readouterr().err and path.read_bytes() == b"kept"


@pytest.mark.parametrize("name", [r"C:\Users\me\deck.png", "/home/me/deck.png", "deck.png"])
def test_a_picture_that_leaves_this_machine_names_none_of_its_folders(name):
    assert Picture(b"", name).file_name == "deck.png"
