"""Continuing a game piles up no copies, and loses no work."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from game.files.folders import autosaves_folder, saves_folder
from game.files.saves.autosave import Autosaver
from game.files.saves.copies import delete_copies, find_copies
from game.files.saves.listing import list_saves
from game.files.saves.origin import new_autosave_path
from game.files.saves.schema import is_newest_format
from game.files.saves.store import load_save, write_save
from game.files.saves.writer import Displaced, SaveWriter
from game.session.history import Session
from tests.files.samples import FROZEN
from tests.files.saves.playing import evening, opening, play, state


def sitting(session, actions, seed=0, back_to=None):
    saver = Autosaver(session)
    if back_to is not None:
        session.go_to(back_to)
    play(session, actions, seed)
    saver.close()
    assert state(load_save(saver.path)) == state(session)
    return saver.path


def autosaves():
    return set(autosaves_folder().glob("*.hexfire"))


def listed():
    return [info.actions for info in list_saves()]


@pytest.fixture
def first():
    return sitting(Session.of(opening()), 4)


def test_eight_continues_leave_one_file_and_one_backup(first):
    for evening_number in range(8):
        assert sitting(load_save(list_saves(1)[0].path), 2, evening_number) == first
    assert [path.name for path in autosaves_folder().rglob("*.hexfire")] == [first.name] * 2
    assert listed() == [20]


def test_opening_an_autosave_changes_no_byte_of_it_and_makes_it_the_one_to_continue(first):
    os.utime(first, (1, 1))
    write_save(saves_folder() / "later.hexfire", evening(1))
    os.utime(saves_folder() / "later.hexfire", (2, 2))
    before = first.read_bytes()
    assert sitting(load_save(first), 0) == first == list_saves()[0].path
    assert first.read_bytes() == before


def test_an_earlier_evening_that_is_undone_and_played_over_stays_even_if_the_file_then_vanishes(first):
    before = state(load_save(first))
    sitting(load_save(first), 1, seed=9, back_to=0)
    saver = Autosaver(load_save(first))
    saver.flush()
    shutil.rmtree(autosaves_folder())
    saver.close()
    _, aside = list_saves()
    assert state(load_save(aside.path, aside.line)) == before


@pytest.mark.parametrize("opened_together", [False, True])
def test_two_windows_on_one_autosave_each_keep_their_game(first, opened_together):
    one = load_save(first)
    two = load_save(first) if opened_together else None
    savers = [Autosaver(one)]
    two = two or load_save(first)
    savers.append(Autosaver(two))
    for turn in range(3):
        for seed, (session, saver) in enumerate(zip((one, two), savers, strict=True)):
            play(session, 1, seed + 10 * turn)
            assert saver.flush()
    for saver in savers:
        saver.close()
    assert [state(load_save(saver.path)) for saver in savers] == [state(one), state(two)]
    assert state(one) != state(two) and len(autosaves()) == 2


def test_another_windows_action_is_noticed_where_the_file_system_shows_no_change(first, monkeypatch):
    late = SaveWriter(first, load_save(first).origin)
    sitting(load_save(first), 1)
    monkeypatch.setattr(SaveWriter, "is_in_place", True)
    with pytest.raises(Displaced):
        late.append([object()])


@pytest.mark.parametrize("folder", [saves_folder, autosaves_folder])
def test_a_named_save_stays_as_it_is_and_opening_it_again_and_again_leaves_one_autosave(folder):
    write_save(named := folder() / "Avant le boss.hexfire", evening(5))
    before = named.read_bytes()
    for actions in (0, 0, 0, 2):
        last = sitting(load_save(named), actions)
    assert named.read_bytes() == before and autosaves() - {named} == {last}


def test_two_different_evenings_from_one_named_save_are_both_kept():
    write_save(named := saves_folder() / "start.hexfire", evening(5))
    assert {sitting(load_save(named), 3, seed) for seed in (1, 2)} == autosaves() and len(autosaves()) == 2


def test_an_autosave_of_the_release_stays_as_it_is_and_is_copied_once():
    autosaves_folder().mkdir(parents=True)
    old = shutil.copyfile(FROZEN / "save-1.hexfire", new_autosave_path("sas"))
    new = sitting(load_save(old), 1)
    assert sitting(load_save(new), 1) == new and is_newest_format(new)
    assert autosaves() == {old, new} and old.read_bytes() == (FROZEN / "save-1.hexfire").read_bytes()


def left_by_the_release(session, age):
    write_save(path := new_autosave_path(f"copy {age}"), session)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 1")
    os.utime(path, (1000 - age, 1000 - age))
    return path


@pytest.fixture
def pile():
    """Four evenings of one game, the oldest first."""
    session, paths = Session.of(opening()), []
    for age in (4, 3, 2, 1):
        play(session, 2, age)
        paths.append(left_by_the_release(session, age))
    return paths


def test_old_copies_are_found_but_not_a_game_that_went_another_way(pile):
    other = load_save(pile[1])
    play(other, 1, seed=77)
    branch = left_by_the_release(other, 5)
    assert delete_copies(find_copies()) == 3
    assert autosaves() == {pile[-1], branch}


def test_a_copy_with_something_set_aside_in_it_is_kept(first):
    sitting(load_save(first), 1, seed=9, back_to=0)
    write_save(new_autosave_path("newer"), load_save(first))
    os.utime(first, (1, 1))
    assert find_copies() == []


def test_no_copy_gives_way_to_a_damaged_save(pile):
    with closing(sqlite3.connect(pile[-1])) as database, database:
        database.execute("DELETE FROM parts WHERE id = (SELECT max(id) FROM parts)")
    assert {copy.original for copy in find_copies()} == {pile[-2]}


@pytest.mark.parametrize(("changed", "deleted"), [(0, 2), (-1, 0)])
def test_a_copy_is_spared_if_it_or_its_original_has_changed_since_it_was_found(pile, changed, deleted):
    copies = find_copies()
    write_save(pile[changed], evening(1, seed=3))
    assert delete_copies(copies) == deleted and len(autosaves()) == 4 - deleted


def test_what_a_crash_left_half_written_is_cleared_once_nobody_can_be_writing_it(first):
    old, fresh = first.with_name(".0a.part"), first.with_name(".0b.part")
    for draft in (old, fresh):
        shutil.copyfile(first, draft)
    os.utime(old, (1, 1))
    sitting(Session.of(opening()), 0)
    assert (old.exists(), fresh.exists(), first.exists()) == (False, True, True)
