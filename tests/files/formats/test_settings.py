import json

import pytest
from msgspec.structs import replace

from game.files import folders
from game.files.formats.settings import (
    Settings,
    change_settings,
    chosen_language,
    load_settings,
    note_recent,
    recent_files,
    settings_path,
    settings_trouble,
    with_switches,
)
from game.grid.hexes import Hex
from game.model.table import Calibration
from game.words import say
from tests.builders import RULES
from tests.files.samples import FROZEN, complaint, text_of


def store(text):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text(text, encoding="utf-8")


def test_the_frozen_settings_of_format_1_open():
    store(text_of(FROZEN / "settings-1.json"))
    settings = load_settings()
    rules = with_switches(RULES, settings)
    assert (settings.language, settings.recent) == ("fr", ("/maps/sas.toml",))
    assert rules.switches.ally_hit_in_darkness and rules.rolls.initiative_every_round
    assert settings.table.calibrations["2:1920x1080"].hex_mm == 30


def test_a_change_is_kept_and_leaves_the_rest():
    change_settings(language="fr")
    changed = change_settings(switches={"second_die_replaces": True})
    assert load_settings() == changed == Settings(language="fr", switches={"second_die_replaces": True})


def test_a_change_made_from_a_stale_copy_leaves_what_another_window_changed():
    stale = change_settings(table=replace(load_settings().table, seats={"Ada": "left", "Bo": "left"}))
    theirs = {"calibrations": {"2:800x600": Calibration(hex_mm=30)}, "frames": {"Dock": Hex(1, 2)}, "display": 2}
    change_settings(table=replace(stale.table, seats={"Ada": "top", "Bo": "left", "Cy": "right"}, **theirs))
    changed = change_settings(stale, table=replace(stale.table, seats={"Ada": "left", "Di": "top"}, miniatures=False))
    seats = {"Ada": "top", "Cy": "right", "Di": "top"}
    assert load_settings() == changed == Settings(table=replace(stale.table, seats=seats, miniatures=False, **theirs))


def test_what_a_newer_version_wrote_survives_a_change():
    store('{"format": 2, "sound": 3, "table": {"tilt": 9, "display": 1}, "switches": {"new_rule": true}}')
    assert with_switches(RULES, load_settings()) == RULES
    change_settings(table=replace(load_settings().table, display=0))
    stored = json.loads(text_of(settings_path()))
    assert (stored["format"], stored["sound"], stored["table"]["tilt"], stored["table"]["display"]) == (2, 3, 9, 0)


def test_one_bad_value_costs_no_other():
    store('{"language": "tlh", "recent": ["a"], "table": {"display": "left", "miniatures": false}}')
    settings = load_settings()
    assert (settings.language, settings.recent, settings.table.miniatures) == (None, ("a",), False)


@pytest.mark.parametrize("text", ["", '{"language": "fr", "rec', "[1]", "[" * 9999, '{"language": 3}'], ids=len)
def test_damaged_settings_stop_nothing_and_are_kept_aside(home, text):
    store(text)
    assert load_settings() == Settings()
    change_settings(language="en")
    assert load_settings().language == "en"
    assert text_of(home / "settings-damaged.json") == text


def test_numbers_read_however_they_are_typed_and_a_bad_entry_is_named_and_costs_no_other():
    calibrations = {"a": {"hex_mm": "30", "quarter_turns": 1.0}, "b": {"hex_mm": "n/a"}}
    store(json.dumps({"language": "français", "table": {"calibrations": calibrations}}))
    assert load_settings().table.calibrations == {"a": Calibration(hex_mm=30, quarter_turns=1)}
    assert "language, table > calibrations > b." in say(settings_trouble())


@pytest.mark.parametrize(("text", "told"), [('{"language": "fr",}', True), ('{"format": 2, "sound": 3}', False)])
def test_a_file_that_is_not_json_is_told_of_but_not_a_newer_versions_keys(text, told):
    assert settings_trouble() is None
    store(text)
    assert (settings_trouble() is not None) == told


def test_settings_that_cannot_be_written_say_so(home):
    home.write_text("a file, where the folder should be")
    assert load_settings() == Settings()
    assert "Cannot write" in complaint(lambda: change_settings(language="fr"))


def test_recent_files_come_newest_first_and_only_while_they_exist(tmp_path):
    for name in "abca":
        (tmp_path / name).touch()
        note_recent(tmp_path / name)
    (tmp_path / "b").unlink()
    assert recent_files() == [tmp_path / "a", tmp_path / "c"]


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "de_DE"}, "en"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "fr_BE@euro"}, "fr"),
        ({"LANG": "en_GB", "LANGUAGE": "br:fr:en"}, "fr"),
    ],
)
def test_the_language_follows_the_system(monkeypatch, variables, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert chosen_language() == expected


def test_the_setting_wins_over_the_system_and_the_option_over_both():
    change_settings(language="fr")
    assert (chosen_language(), chosen_language("en")) == ("fr", "en")


def test_one_variable_moves_every_folder(home):
    every = (folders.config_folder, folders.cache_folder, folders.maps_folder, folders.autosaves_folder)
    assert all(folder().is_relative_to(home) for folder in every)


@pytest.mark.parametrize(("name", "stem"), [("../../Été: 2", "ete-2"), ("", "hexfire"), ("NUL", "nul-1")])
def test_any_name_gives_a_safe_file_name(name, stem):
    assert folders.slug(name) == stem
