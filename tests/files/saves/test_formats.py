"""What a save stores is pinned, and what a release stored still reads as it did."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
import zstandard

from game.files.exporters.log import log_text
from game.files.saves import schema
from game.files.saves.store import load_save, write_save
from game.session.seat import Seat
from game.words import LANGUAGES, PLACEHOLDER, has_words, set_language, tr
from tests.files.samples import FROZEN, complaint, logged_messages, text_of
from tests.files.saves import pin
from tests.files.saves.every_field import unused, write_every_field
from tests.files.saves.playing import state
from tests.files.stored import losses, structs_in

RELEASED = [version for version in range(1, schema.FORMAT + 1) if pin.is_released(version)]
FROZEN_SAVES = pytest.mark.parametrize("path", sorted(FROZEN.glob("*.hexfire")), ids=lambda path: path.name)


def test_the_stored_schema_is_the_pinned_one():
    pinned = text_of(pin.pin_path(schema.FORMAT)).splitlines()
    assert pin.stored_schema().splitlines() == pinned, "see docs/saves.md, or run: python -m tests.files.saves.pin"


def test_every_older_format_is_released_and_has_its_upgrade():
    assert set(schema.UPGRADES) == set(range(1, schema.FORMAT)) <= set(RELEASED)


@pytest.mark.parametrize("arguments", [[], ["--release"]])
def test_a_released_format_cannot_be_pinned_anew(monkeypatch, arguments):
    monkeypatch.setattr(schema, "FORMAT", 1)
    with pytest.raises(SystemExit, match="Format 1 is released"):
        pin.main(arguments)


def test_releasing_freezes_a_save_with_its_dump(monkeypatch, tmp_path):
    shutil.copy(pin.every_field_path(1), tmp_path)
    monkeypatch.setattr(pin, "FROZEN", tmp_path)
    pin.main(["--release"])
    path = pin.every_field_path(schema.FORMAT)
    assert pin.is_released(schema.FORMAT) and pin.read_dump(path) == pin.dump(path)


@FROZEN_SAVES
def test_a_frozen_save_reads_whole_as_its_release_read_it(path):
    assert list(losses(pin.read_dump(path), pin.dump(path))) == []


@FROZEN_SAVES
def test_a_frozen_save_is_written_in_the_newest_format_with_nothing_lost(path, tmp_path):
    session = load_save(path)
    write_save(tmp_path / "save", session)
    assert schema.is_newest_format(tmp_path / "save")
    assert state(load_save(tmp_path / "save")) == state(session)


@pytest.mark.parametrize(
    ("new", "lost"),
    [
        ({"tokens": [{"hidden": True, "group": ""}], "weather": 0}, []),
        ({"tokens": [{"concealed": True}]}, [".tokens[0].hidden is gone"]),
        ({"tokens": [{"hidden": False}]}, [".tokens[0].hidden was True, and is False"]),
        ({"tokens": []}, [".tokens was [{'hidden': True}], and is []"]),
    ],
)
def test_the_comparison_lets_a_field_be_added_but_none_be_lost_or_changed(new, lost):
    assert list(losses({"tokens": [{"hidden": True}]}, new)) == lost


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_format_has_a_save_that_uses_all_of_it(version):
    pinned = {line.partition(":")[0] for line in text_of(pin.pin_path(version)).splitlines()}
    assert {"Token.hidden", "PaintFog", "Event.kind=drift"} <= pinned
    assert unused(list(load_save(pin.every_field_path(version)).steps)) & pinned == set()


def test_every_command_event_and_field_of_today_is_saved_and_read_back(tmp_path):
    steps = pin.todays_every_field()
    assert unused(steps) == set(), "give these a value in EXAMPLES, in tests/files/saves/every_field.py"
    seating = write_every_field(tmp_path / "save", steps)
    assert state(load_save(tmp_path / "save")) == (steps, len(steps) - 2, seating)


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_an_old_log_may_hold_is_still_worded(language):
    set_language(language)
    messages = logged_messages()
    assert [key for key in messages if not has_words(key)] == []
    assert [key for key, values in messages.items() if PLACEHOLDER.search(tr(key, **dict.fromkeys(values, 2)))] == []
    assert "Noëlle Bâton" in log_text(Seat(load_save(pin.every_field_path(1))))


def test_every_stored_class_refuses_a_field_that_it_does_not_know():
    lax = [name for name, kind in structs_in(*pin.STORED).items() if not kind.forbid_unknown_fields]
    assert lax == ["Step"], "declare these with forbid_unknown_fields=True"  # a step is stored as a StoredStep


def objects_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from objects_in(item)


@pytest.mark.parametrize(
    ("table", "beside"),
    [("lines", key) for key in ("tip", "real_dice")]
    + [("steps", key) for key in ("parent", "actor", "kind", "key")]
    + [("parts", key) for key in ("board", "grid", "seen", "area", "hidden", "bonus", "digest", "darkness", "columns")],
)
def test_an_unknown_field_is_named_and_the_save_refused(tmp_path, table, beside):
    path = shutil.copyfile(FROZEN / "save-1.hexfire", tmp_path / "save")
    with closing(sqlite3.connect(path)) as database, database:
        for row, data in database.execute(f"SELECT id, data FROM {table}").fetchall():
            value = json.loads(zstandard.decompress(data))
            for stored in [stored for stored in objects_in(value) if beside in stored]:
                stored["weather"] = 1
            packed = zstandard.ZstdCompressor(write_checksum=True).compress(json.dumps(value).encode())
            database.execute(f"UPDATE {table} SET data = ? WHERE id = ?", (packed, row))
    assert "a field, “weather”, that this Hexfire does not know" in complaint(load_save, path)
