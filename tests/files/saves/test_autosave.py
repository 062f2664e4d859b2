import errno
import random
import shutil
import sqlite3
import threading
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from game.files.folders import autosaves_folder, saves_folder
from game.files.saves.autosave import Autosaver
from game.files.saves.errors import DamagedSave
from game.files.saves.listing import backup_of, list_saves
from game.files.saves.store import load_save, write_save
from game.files.saves.writer import SaveWriter
from game.model import limits
from game.model.dice import Dice
from game.session.history import Session
from game.words import say
from tests.files.saves.playing import change, evening, opening, play, state


@pytest.fixture
def session():
    return Session.of(opening())


@pytest.fixture
def saver(session):
    saver = Autosaver(session)
    yield saver
    saver.close()


def test_an_autosave_is_written_on_opening_and_follows_every_change(session, saver):
    rng = random.Random(3)
    for _ in range(30):
        assert saver.flush()
        assert state(load_save(saver.path)) == state(session)
        change(rng, session)


def test_play_does_not_wait_for_a_disk_that_hangs(session, saver, monkeypatch):
    saver.flush()
    release, append = threading.Event(), SaveWriter.append
    monkeypatch.setattr(SaveWriter, "append", lambda *arguments: release.wait() and append(*arguments))
    play(session, 20)
    assert len(load_save(saver.path).steps) == 1
    release.set()
    assert saver.flush() and state(load_save(saver.path)) == state(session)


def test_a_full_disk_is_reported_play_goes_on_and_nothing_is_lost_once_there_is_room(session, saver, monkeypatch):
    def cramped(*arguments, connect=sqlite3.connect, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    saver.flush()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        play(session, 20)
        assert not saver.flush()
        assert "the disk is full" in say(saver.failure)
    behind = load_save(saver.path).steps
    assert behind == session.steps[: len(behind)]
    assert saver.flush() and saver.failure is None
    assert state(load_save(saver.path)) == state(session)


def test_after_an_error_the_game_is_rescued_elsewhere_if_its_folder_is_closed(home, session, tmp_path, monkeypatch):
    home.write_text("a file, where the folder should be")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    saver = Autosaver(session)
    play(session, 2)
    rescued = saver.rescue()
    saver.close()
    assert "Cannot write" in say(saver.failure)
    assert rescued.parent == tmp_path and state(load_save(rescued)) == state(session)


def test_an_autosave_deleted_in_mid_game_is_written_again(session, saver):
    saver.flush()
    saver.path.unlink()
    play(session, 2)
    assert saver.rescue() == saver.path and state(load_save(saver.path)) == state(session)


def test_actions_undone_and_then_replaced_can_still_be_opened(session, saver):
    play(session, 8)
    before = state(session)
    session.go_to(1)
    play(session, 1, seed=5)
    saver.flush()
    current, aside = list_saves()
    assert (current.actions, current.set_aside, aside.actions, aside.set_aside) == (2, False, 8, True)
    assert state(load_save(aside.path, aside.line)) == before


def test_they_also_outlive_a_failure_to_append(session, saver):
    play(session, 8)
    session.go_to(1)
    play(session, 1, seed=5)
    saver.flush()
    saver.path.unlink()
    play(session, 1)
    saver.flush()
    assert [info.actions for info in list_saves()] == [3, 8]


def overwrite(path):
    write_save(other := path.with_name("other"), evening(1, seed=7))
    path.write_bytes(other.read_bytes())
    other.unlink()


MISHAPS = {
    "deleted": lambda path: path.unlink(),
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "moved": lambda path: path.rename(path.with_name("moved.bin")),
    "folder moved": lambda path: path.parent.rename(path.parent.with_name("moved")),
    "replaced": lambda path: write_save(path, evening(1, seed=7)),
    "overwritten": overwrite,
    "emptied": lambda path: path.write_bytes(b""),
    "now a folder": lambda path: (path.unlink(), path.mkdir()),
}


@pytest.mark.parametrize("actions_after", [0, 2])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_whatever_befalls_the_file_the_game_is_whole_on_leaving(session, saver, mishap, actions_after):
    play(session, 3)
    saver.flush()
    saver.flush()  # by now its backup is made too
    MISHAPS[mishap](first := saver.path)
    intruder = first.read_bytes() if first.is_file() else None
    play(session, actions_after)
    saver.close()
    assert saver.failure is None and state(load_save(saver.path)) == state(session)
    assert intruder is None or first.read_bytes() == intruder


def test_a_file_that_vanishes_while_nobody_plays_is_noticed_and_told(session, monkeypatch):
    monkeypatch.setattr("game.files.saves.autosave._BETWEEN_CHECKS", 0.01)
    news = threading.Event()
    saver = Autosaver(session, on_news=news.set)
    assert saver.flush()
    news.clear()
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "")))
    saver.path.unlink()
    while saver.failure is None:
        assert news.wait(60)
        news.clear()
    assert "the disk is full" in say(saver.failure) and not saver.flush()
    saver.close()


def test_a_damaged_autosave_is_still_listed_and_offers_its_backup(session, saver):
    play(session, 5)
    saver.close()
    saver.path.write_bytes(saver.path.read_bytes()[:5000])
    (info,) = list_saves()
    assert (info.name, info.readable) == (session.fight.name, False)
    with pytest.raises(DamagedSave) as caught:
        load_save(info.path)
    assert caught.value.fallback == backup_of(saver.path)
    assert state(load_save(caught.value.fallback)) == state(session)


def test_without_a_backup_the_newest_whole_save_is_offered():
    good, bad, worse = (saves_folder() / f"{name}.hexfire" for name in ("good", "bad", "worse"))
    write_save(good, evening(3))
    for path in (bad, worse):
        path.write_bytes(good.read_bytes()[:5000])
    with pytest.raises(DamagedSave) as caught:
        load_save(bad)
    assert caught.value.fallback == good and str(good) in say(caught.value.message)
    assert f"({load_save(good).fight.name}, {load_save(good).position} action" in say(caught.value.message)


def test_no_other_game_is_offered_for_a_save_past_a_limit(monkeypatch):
    write_save(saves_folder() / "good.hexfire", evening(0))
    write_save(long := saves_folder() / "long.hexfire", evening(6))
    monkeypatch.setattr(limits, "SAVED_ACTIONS", 2)
    assert load_save(saves_folder() / "good.hexfire")
    with pytest.raises(DamagedSave) as caught:
        load_save(long)
    assert caught.value.fallback is None


def test_only_autosaves_that_were_never_played_in_are_cleared_away(session, saver):
    play(session, 1)
    saver.close()
    for number in range(8):
        shutil.copy(saver.path, autosaves_folder() / f"played-{number}.hexfire")
        Autosaver(Session.of(replace(opening(), dice=Dice(number)))).close()
    assert sorted(info.actions for info in list_saves()) == [0] * 5 + [1] * 9
