import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from game.engine.commands import EditTokens, EndTurn
from game.files.exporters.log import log_text
from game.files.saves import schema
from game.files.saves.errors import DamagedSave
from game.files.saves.store import is_save, load_save, write_save
from game.files.saves.writer import Change, SaveWriter
from game.knowledge.fog.explored import area_of
from game.session.history import Session, Step
from game.session.seat import Seat
from tests.files.samples import FROZEN, MAP, complaint
from tests.files.saves.playing import change, evening, opening, state
from tests.playing import random_fight


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "Soirée #1 100%.hexfire"
    write_save(path, evening(12))
    return path


def execute(path, *statements):
    with closing(sqlite3.connect(path)) as database, database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


def test_any_evening_saved_and_reloaded_along_the_way_has_the_same_ending_and_undoes_to_its_start(tmp_path, long):
    for seed in range(300 if long else 5):
        rng, pauses = random.Random(seed), random.Random(-seed)
        start = random_fight(pauses, fog=seed % 2 == 0, decks=seed % 3 == 2) if seed else opening()
        session = Session.of(start)
        for _ in range(60):
            change(rng, session)
            if pauses.random() < 0.1:
                write_save(tmp_path / "pause", session)
                session = load_save(tmp_path / "pause")
        assert state(session) == state(evening(60, seed, start)), seed
        while session.can_undo:
            session.undo()
        assert session.fight == start


def test_a_ruling_that_the_engine_had_to_mend_is_saved_and_reloaded(tmp_path):
    session = Session.of(opening())
    session.submit(EditTokens((replace(opening().tokens[0], weapons=()),)))
    write_save(tmp_path / "save", session)
    assert load_save(tmp_path / "save").fight.tokens[0].weapon is None


def test_a_save_is_one_file_that_opens_anywhere_and_is_not_changed_by_opening(save, tmp_path):
    assert list(tmp_path.iterdir()) == [save]
    copy, before = shutil.move(save, tmp_path / "renamed.bin"), save.with_name("renamed.bin").read_bytes()
    assert is_save(copy) and not is_save(MAP)
    assert load_save(copy).steps[0].fight.board.backdrop.picture.data == (FROZEN / "art" / "deck.png").read_bytes()
    assert copy.read_bytes() == before


def test_pictures_and_unchanged_parts_are_stored_once_and_shared_when_read(save):
    assert execute(save, "SELECT count(*) FROM pictures") == [(2,)]
    assert len({id(step.fight.board.labels) for step in load_save(save).steps}) == 1


def test_the_two_thousandth_action_writes_no_more_than_the_second(tmp_path):
    def rows():
        return {table: execute(tmp_path / "long", f"SELECT count(*) FROM {table}")[0][0] for table in schema.TABLES}

    session = Session.of(opening())
    writer = SaveWriter(tmp_path / "long")
    writer.write_anew([Change.of(session)])
    step = evening(1).steps[1]
    writer.append([Change(n, (step,), n, session.seating) for n in range(1, 2000)])
    before = rows()
    writer.append([Change(2000, (step,), 2000, session.seating)])
    assert rows() == before | {"steps": before["steps"] + 1}
    assert len(load_save(tmp_path / "long").steps) == 2001


def test_the_frozen_save_of_format_1_opens_and_plays_on():
    session = load_save(FROZEN / "save-1.hexfire")
    assert (len(session.steps), session.position, session.seating.real_dice) == (6, 4, {"raiders"})
    assert (session.fight.phase, session.fight.round, session.fight.name) == ("fighting", 1, "Sas d’arrimage")
    assert session.fight.token(2).force_vitale == 35
    assert "Noëlle Bâton" in log_text(Seat(session))
    assert len(area_of(session.fight.fog.seen)) > 0
    assert isinstance(session.submit(EndTurn(actor=session.fight.active.id)), Step)


def test_a_save_from_a_newer_version_is_refused_untouched(save):
    execute(save, f"PRAGMA user_version = {schema.FORMAT + 1}", "CREATE TABLE weather (rain)")
    before = save.read_bytes(), save.stat().st_mtime_ns
    assert f"format {schema.FORMAT + 1} comes from a newer Hexfire" in complaint(load_save, save)
    assert (save.read_bytes(), save.stat().st_mtime_ns) == before


def test_an_older_save_passes_through_each_upgrade_in_turn_and_stays_as_it_is(save, monkeypatch):
    execute(save, "CREATE TABLE old (x)", "PRAGMA user_version = 1")
    before = save.read_bytes()
    monkeypatch.setattr(schema, "FORMAT", 3)
    monkeypatch.setitem(schema.UPGRADES, 1, lambda database: database.execute("ALTER TABLE old RENAME TO older"))
    monkeypatch.setitem(schema.UPGRADES, 2, lambda database: database.execute("DROP TABLE older"))
    assert state(load_save(save)) == state(evening(12))
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_bytes(b""), "the file is empty"),
        (lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]), "its beginning is missing"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "cut short"),
        (lambda path: execute(path, "DELETE FROM parts WHERE id = 3"), "part of it is missing"),
        (lambda path: execute(path, "UPDATE steps SET data = CAST(substr(data, 1, 40) AS BLOB)"), "has changed"),
        (lambda path: execute(path, "UPDATE pictures SET data = (SELECT max(data) FROM pictures)"), "has changed"),
        (lambda path: execute(path, "DROP TABLE steps", "CREATE VIEW steps AS SELECT * FROM parts"), "its tables"),
        (lambda path: execute(path, "CREATE TRIGGER t AFTER INSERT ON steps BEGIN SELECT 1; END"), "its tables"),
    ],
)
def test_a_damaged_save_names_the_cause(save, harm, cause):
    harm(save)
    assert is_save(save)
    with pytest.raises(DamagedSave) as caught:
        load_save(save)
    assert caught.value.fallback is None
    assert cause in complaint(load_save, save)


def test_another_programs_database_is_not_called_damaged(tmp_path):
    execute(tmp_path / "other.db", "CREATE TABLE steps (x)")
    assert "another program’s database" in complaint(load_save, tmp_path / "other.db")


def test_a_save_that_cannot_be_written_says_why(save):
    assert "a file stands where its folder should be" in complaint(write_save, save / "inside", evening(0))
