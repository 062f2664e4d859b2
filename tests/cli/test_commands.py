import json
import subprocess
import sys

import pytest
from PIL import Image

from game.cli.main import COMMANDS, main
from game.files.formats.settings import change_settings
from game.files.saves.store import write_save
from tests.files.samples import ADA, HEAD, MAP, text_of, written
from tests.files.saves.playing import evening

RIFLE = 'weapons = [{ name = "rifle", damage = 10, range = 20, traits = ["single-shot"] }]\n'
REX = ADA.replace("Ada", "Rex [b]{x}%s").replace("crew", "raiders").replace("B3", "F3")
DUEL = HEAD + 'light = "dim"\n' + ADA + RIFLE + REX + '[[terrain]]\nkind = "crate"\nhexes = ["H3"]\n'


@pytest.fixture
def hexfire(capsys, monkeypatch, tmp_path):
    """Runs a command beside `duel.toml`, and gives what it printed: on standard error if it was to fail."""
    monkeypatch.delenv("HEXFIRE_DEBUG", raising=False)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.chdir(tmp_path)
    written(tmp_path, DUEL, "duel.toml")

    def run(*words, status=0):
        assert main([str(word) for word in words]) == status
        out, err = capsys.readouterr()
        assert not (out if status else err)
        return err if status else out

    return run


ATTACK = ("attack", "duel.toml", "ada", "Rex [b]{x}%s")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_comes_in_both_languages(hexfire, command):
    assert hexfire(*command.split(), "--help").startswith(f"usage: hexfire {command}")
    assert "affiche cette aide" in hexfire("--lang=FR", *command.split(), "-h")


def test_the_version_is_printed(hexfire):
    assert hexfire("--version").split()[1] == json.loads(hexfire("--version", "--json"))["version"]


@pytest.mark.parametrize(
    ("words", "english", "french"),
    [
        (["atack"], "Did you mean “attack”?", "Vouliez-vous dire"),
        (["sight", "duel.toml"], "missing: HEX", "il manque"),
        (["sight", "duel.toml", "A1", "--jsn"], "Did you mean “--json”?", "n’était pas attendu"),
        (["sight", "duel.toml", "Z1"], "Z1 is off the map", "hors de la carte"),
        (["sight", "duel.toml", "3B"], "a hex such as B3", "un hexagone"),
        (["sight", "nowhere/a.toml", "A1"], "no such file", "n’existe pas"),
        (["sight", "duel.toml", "A1", "--rules", "duel.toml"], "duel.toml, line 2", "duel.toml, ligne 2"),
        (["attack", "duel.toml", "Adda", "Ada"], "Did you mean “Ada”?", "Pion introuvable"),
        ([*ATTACK, "--aim", "haed"], "Did you mean “head”?", "est inconnu"),
        ([*ATTACK, "--dice", "6"], "Too few dice", "Pas assez de dés"),
        ([*ATTACK, "--dice", "six"], "dice such as 6,4", "des dés tels que"),
        ([*ATTACK, "--dice", "7"], "7", "7"),
        ([*ATTACK, "--dice", "1,7"], "no face 7", "pas de face 7"),
        ([*ATTACK, "--dice"], "a value must follow", "une valeur doit suivre"),
        (["render", "duel.toml", "-o", "a.png", "--size", "99999x9"], "from 16 to 10000", "de 16 à 10000"),
        (["render", "duel.toml", "-o", "duel.toml"], "would replace", "remplacerait"),
    ],
)
def test_a_bad_argument_exits_with_2_and_its_cause(hexfire, words, english, french):
    assert english in hexfire(*words, status=2)
    assert french in hexfire("--lang", "fr", *words, status=2)


def test_the_language_comes_from_the_option_then_the_setting_then_the_system(hexfire, monkeypatch):
    monkeypatch.setenv("LANG", "fr_FR.UTF-8")
    assert "lumière faible" in hexfire(*ATTACK)
    change_settings(language="en")
    assert "dim light" in hexfire(*ATTACK)
    assert "lumière faible" in hexfire(*ATTACK, "--lang", "fr")


def test_json_is_the_same_in_every_language_and_under_any_settings(hexfire):
    english = hexfire(*ATTACK, "--json", "--dice", "6,1")
    change_settings(switches={"second_die_replaces": True})
    assert hexfire("--json", "--lang", "fr", *ATTACK, "--dice", "6,1") == english
    assert json.loads(english)["modifiers"] == [{"reason": "dim light", "value": -1}]


def test_an_attack_is_explained_to_a_person(hexfire):
    text = hexfire(*ATTACK)
    assert "Ada attacks Rex [b]{x}%s" in text and "Tir 4 − 1 dim light = 3" in text
    assert "17/36" in text and "thrown to G3" in text
    assert "(1 FV left)" in hexfire(*ATTACK, "--dice", "2")


def test_an_explosive_can_be_aimed_at_a_hex(hexfire, tmp_path):
    written(tmp_path, DUEL.replace("range = 20", "range = 20, blast = 1"), "duel.toml")
    answer = json.loads(hexfire("attack", "duel.toml", "Ada", "e3", "--dice", "1", "--json"))
    assert answer["tokens"]["Rex [b]{x}%s"]["prone"]


def test_sight_is_drawn_if_it_fits_and_listed_if_not(hexfire, monkeypatch):
    assert "  3 o~  @   o~  o~  o~  o~  o~  #   1~" in hexfire("sight", "duel.toml", "b3")
    monkeypatch.setenv("COLUMNS", "40")
    assert "partial cover: 8 hexes\n  dim light: K2:L4 I3:J3" in hexfire("sight", "duel.toml", "b3")


def test_a_map_that_cannot_be_played_is_drawn_but_not_fought_on(hexfire, tmp_path):
    written(tmp_path, 'players = "crew"\n' + DUEL.replace("H3", "B3"), "duel.toml")
    assert "Ada" in hexfire(*ATTACK, status=2) and "Ada" in hexfire("sight", "duel.toml", "A1", status=2)
    for view in ("gm", "table"):
        hexfire("render", "duel.toml", "-o", "a.png", "--size", "64x64", "--view", view)


def test_the_same_content_gives_the_same_picture_whatever_the_files_name(hexfire, tmp_path):
    def picture(source, *options):
        hexfire("render", source, "-o", "out/a.png", "--size", "320x200", *options)
        return (tmp_path / "out" / "a.png").read_bytes()

    assert picture(MAP) == picture(written(tmp_path, text_of(MAP), "other.txt")) != picture(MAP, "--view", "table")
    with Image.open(tmp_path / "out" / "a.png") as image:
        assert image.size == (320, 200)
    write_save(tmp_path / "start", evening(0))
    write_save(tmp_path / "later", evening(30))
    assert picture("start") == picture(MAP) != picture("later")


def test_play_is_the_default_and_is_given_its_options(hexfire, monkeypatch):
    calls = []
    monkeypatch.setattr("game.ui.launch.launch_play", lambda *arguments: calls.append(arguments))
    for words in ([], ["--table"], ["duel.toml"], ["play", "--table", "hangar"]):
        hexfire(*words)
    assert calls == [(None, None, False), (None, None, True), ("duel.toml", None, False), ("hangar", None, True)]


def test_an_unexpected_error_shows_no_traceback_but_keeps_it(hexfire, monkeypatch, home):
    monkeypatch.setattr("game.cli.sight.run", lambda args: 1 / 0)
    said = hexfire("sight", "duel.toml", "A1", status=2)
    assert "Traceback" not in said and str(home / "last-error.txt") in said
    assert "ZeroDivisionError" in text_of(home / "last-error.txt")


def test_commands_that_draw_nothing_never_load_pygame_and_others_print_no_banner(hexfire):
    script = f"""
import sys
from game.cli.main import main
assert main({[*ATTACK, "--json"]}) == main(["sight", "tutorial", "B3", "--json"]) == 0
assert "pygame" not in sys.modules
sys.exit(main(["render", "duel.toml", "-o", "a.png", "--size", "64x64", "--json"]))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert [type(json.loads(line)) for line in done.stdout.splitlines()] == [dict] * 3
