"""Autosaves that hold nothing but what a newer autosave holds too."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from game.files.saves.errors import Damage
from game.files.saves.listing import SaveInfo, delete_save, list_saves
from game.files.saves.origin import Progress, Stamp, stamp_of, unwatched
from game.files.saves.reader import MOST_LINES, SaveReader
from game.files.saves.schema import CURRENT_LINE, StoredStep, is_newest_format, opened
from game.model.message import HexfireError
from game.model.props import NO_PROPS

_MOST_COMPARED = 300


class Copy(Struct, frozen=True):
    """All of `path` is in `original`, for as long as the two files have these stamps."""

    path: Path
    original: Path
    stamps: tuple[Stamp | None, Stamp | None]


def may_have_copies(saves: Sequence[SaveInfo]) -> bool:
    """From the list alone: whether two autosaves have one name."""
    names = [save.name for save in _autosaves(saves)]
    return len(set(names)) < len(names)


def find_copies(progress: Progress = unwatched) -> list[Copy]:
    """Each original is read whole first, so that no sound copy gives way to a damaged one."""
    saves = _autosaves(list_saves(_MOST_COMPARED))
    copies: dict[Path, Copy] = {}
    for place, save in enumerate(saves):
        found: list[Copy] = []
        for other in saves[place + 1 :] if save.path not in copies else ():
            progress((place + len(found)) / len(saves))
            if other.name == save.name and other.path not in copies and (copy := _as_copy(other.path, save.path)):
                found.append(copy)
        if found and _is_whole(save.path, progress, (place + len(found)) / len(saves)):
            copies |= {copy.path: copy for copy in found}
    return list(copies.values())


def delete_copies(copies: Sequence[Copy]) -> int:
    """Returns how many: one is spared if it, or its original, has changed since it was found."""
    unchanged = 0
    for copy in copies:
        if copy.stamps == (stamp_of(copy.path), stamp_of(copy.original)):
            delete_save(copy.path)
            unchanged += 1
    return unchanged


def clear_copies_of(written: Path, name: str) -> None:
    """For an autosave that was just written whole. Those of an older format wait for the user's word."""
    for save in _autosaves(list_saves()):
        with suppress(HexfireError):
            comparable = save.name == name and save.path != written and is_newest_format(save.path)
            if comparable and (copy := _as_copy(save.path, written)):
                delete_copies([copy])


def _autosaves(saves: Sequence[SaveInfo]) -> list[SaveInfo]:
    return [save for save in saves if save.automatic and save.readable and not save.set_aside]


def _is_whole(path: Path, progress: Progress, share: float) -> bool:
    with suppress(Damage, HexfireError), opened(path) as database:
        reader = SaveReader(database)
        for line_id in _listed_lines(reader):
            reader.rows(line_id, lambda _: progress(share))
        return True
    return False


def _as_copy(path: Path, original: Path) -> Copy | None:
    with suppress(Damage, HexfireError), opened(path) as old_file, opened(original) as new_file:
        copy = Copy(path, original, (stamp_of(path), stamp_of(original)))
        old, new = SaveReader(old_file), SaveReader(new_file)
        if old.props(old.line(CURRENT_LINE)) not in ((NO_PROPS, {}), new.props(new.line(CURRENT_LINE))):
            return None
        if len(old.line_ids()) < MOST_LINES and old.fight(old.first_step()) == new.fight(new.first_step()):
            histories = [_steps(new, line_id) for line_id in _listed_lines(new)]
            wanted = (_steps(old, line_id) for line_id in _listed_lines(old))
            if all(any(_begins(old, steps, new, history) for history in histories) for steps in wanted):
                return copy
    return None


def _listed_lines(reader: SaveReader) -> list[int]:
    return [line_id for line_id in sorted({CURRENT_LINE, *reader.line_ids()}) if reader.line(line_id).is_listed]


def _steps(reader: SaveReader, line_id: int) -> list[StoredStep]:
    return [stored for _, stored in reader.history(reader.line(line_id))]


def _begins(old: SaveReader, steps: list[StoredStep], new: SaveReader, history: list[StoredStep]) -> bool:
    """Whether `history` begins with `steps`. The same actions, from one fight to another, left the same between."""
    return (
        len(steps) <= len(history)
        and old.fight(steps[-1]) == new.fight(history[len(steps) - 1])
        and old.campaign(steps[-1]) == new.campaign(history[len(steps) - 1])
        and all(old.action(one) == new.action(other) for one, other in zip(steps, history, strict=False))
    )
