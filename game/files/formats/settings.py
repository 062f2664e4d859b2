"""The user's settings. Whatever cannot be understood in the file is passed over, and kept."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import fields, replace

from game.files.atomic import write_atomically
from game.files.errors import failure
from game.files.folders import config_folder, free_path
from game.files.system_language import system_language
from game.files.text import excerpt, read_text
from game.model.message import HexfireError, Message, msg
from game.model.ruleset import MAY_BE_FREE, Allowance, Ruleset, Switches, WithMove
from game.model.table import TableSettings
from game.words import Language

FORMAT = 1
MOST_RECENT = 12
_KEYS_SHOWN = 10


class Settings(Struct, frozen=True):
    language: Language | None = None  # None: the system's
    recent: tuple[str, ...] = ()
    switches: dict[str, bool] = {}  # those of the ruleset, with "initiative_every_round" and "watching"
    rules_file: str = ""  # the ruleset of new fights in the window; "" for the house rules
    table: TableSettings = TableSettings()
    with_move: dict[str, Allowance] = {}  # where the table of actions differs from the ruleset's
    guide_lessons: int = 0  # how many of the tutorial's were done or skipped


def settings_path() -> Path:
    return config_folder() / "settings.json"


def load_settings() -> Settings:
    stored = _stored() or {}
    return _understood(stored, Settings)[0]  # type: ignore[no-any-return]


def settings_trouble() -> Message | None:
    """What `load_settings` passes over, other than a newer version's keys."""
    stored, file = _stored(), str(settings_path())
    if stored is None:
        return msg("settings.unreadable", file=file)
    keys = _understood(stored, Settings)[1]
    return msg("settings.unreadable_values", file=file, keys=tuple(map(excerpt, keys[:_KEYS_SHOWN]))) if keys else None


def change_settings(seen: Settings | None = None, /, **changes: object) -> Settings:
    """Only these fields are written, so that a newer version's settings, or another window's, stay as they are.

    `seen` is the copy that the changes were made from. Inside a field, what they leave as it was is not written either.
    """
    path = settings_path()
    stored = _stored()
    settings = _understood(stored or {}, Settings)[0]
    now, former = (msgspec.to_builtins(version) for version in (settings, seen or settings))
    merged = {name: _merged(now[name], former[name], msgspec.to_builtins(value)) for name, value in changes.items()}
    changed: Settings = _understood(now | merged, Settings)[0]
    kept = dict(stored or {})
    for name in changes:
        before, after = (msgspec.to_builtins(getattr(version, name)) for version in (settings, changed))
        kept[name] = _updated(kept.get(name), before, after)
    if stored is None or any(_understood({name: stored[name]}, Settings)[1] for name in changes if name in stored):
        _set_aside(path)
    write_atomically(path, msgspec.json.format(msgspec.json.encode({"format": FORMAT, **kept})) + b"\n")
    return changed


def _merged(now: object, seen: object, wanted: object) -> object:
    """`now`, with what `wanted` changes from `seen`."""
    if not (isinstance(now, dict) and isinstance(seen, dict) and isinstance(wanted, dict)):
        return wanted
    merged = {key: value for key, value in now.items() if key not in seen and key not in wanted}
    for key, value in wanted.items():
        if key not in seen or value != seen[key]:
            merged[key] = _merged(now.get(key), seen.get(key), value)
        elif key in now:
            merged[key] = now[key]
    return merged


def _stored() -> dict[str, Any] | None:
    """None if there is a file, and it makes no sense."""
    if not os.path.lexists(settings_path()):
        return {}
    try:
        return msgspec.json.decode(read_text(settings_path()), type=dict[str, Any])
    except (HexfireError, ValueError, msgspec.MsgspecError, RecursionError):
        return None


def _set_aside(path: Path) -> None:
    try:
        path.rename(free_path(path.parent, "settings-damaged", ".json"))
    except OSError as error:
        raise failure(path, error, writing=True) from error


def _understood(stored: dict[str, Any], kind: Any) -> tuple[Any, list[str]]:
    """Field by field, and entry by entry, so that one bad value costs no other. Also names the bad ones."""
    values, bad = {}, []
    for field in fields(kind):
        if field.name not in stored:
            continue
        value = stored[field.name]
        inner: list[str] = []
        if isinstance(value, dict) and isinstance(field.default, Struct):
            values[field.name], inner = _understood(value, field.type)
        else:
            if isinstance(value, dict) and get_origin(field.type) is dict:
                inner = [key for key in value if not _fits({key: value[key]}, field.type)]
                value = {key: value[key] for key in value if key not in inner}
            if _fits(value, field.type):
                values[field.name] = msgspec.convert(value, field.type, strict=False)
            else:
                bad.append(field.name)
        bad += (f"{field.name} > {key}" for key in inner)
    return kind(**values), bad


def _fits(value: object, kind: Any) -> bool:
    try:
        msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _updated(stored: object, before: object, after: object) -> object:
    """`after`, with the keys that were stored but never understood."""
    if not (isinstance(stored, dict) and isinstance(before, dict) and isinstance(after, dict)):
        return after
    unknown = {key: value for key, value in stored.items() if key not in before}
    return unknown | {key: _updated(stored.get(key), before.get(key), value) for key, value in after.items()}


def note_recent(path: Path) -> None:
    newest = str(path.absolute())
    others = [name for name in load_settings().recent if name != newest]
    # A list of recent files is not worth interrupting anyone for.
    with suppress(HexfireError, UnicodeError):
        change_settings(recent=(newest, *others)[:MOST_RECENT])


def recent_files() -> list[Path]:
    return [Path(name) for name in load_settings().recent if os.path.isfile(name)]  # noqa: PTH113 (never raises)


def recent_maps() -> list[Path]:
    return [path for path in recent_files() if path.suffix.lower() == ".toml"]


def with_switches(rules: Ruleset, settings: Settings) -> Ruleset:
    switches = {name: on for name, on in settings.switches.items() if name in Switches.__struct_fields__}
    every_round = settings.switches.get("initiative_every_round", rules.rolls.initiative_every_round)
    rolls = replace(rules.rolls, initiative_every_round=every_round)
    actions = {
        name: allowance
        for name, allowance in settings.with_move.items()
        if name in (MAY_BE_FREE if allowance == "free" else WithMove.__struct_fields__)
    }
    with_move = replace(rules.with_move, **actions)
    optional = replace(rules.optional, watching=settings.switches.get("watching", rules.optional.watching))
    rules = replace(rules, optional=optional)
    return replace(rules, switches=replace(rules.switches, **switches), rolls=rolls, with_move=with_move)


def chosen_language(asked: Language | None = None) -> Language:
    return asked or load_settings().language or system_language()
