"""The `play` and `edit` commands: read what was asked for, open the window, and run until it is closed."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.files.catalogue import find_map
from game.files.formats.maps import read_map
from game.files.formats.rulesets import default_rules, read_rules
from game.files.formats.settings import load_settings, note_recent, settings_trouble
from game.files.formats.warnings import map_warnings
from game.files.saves.errors import DamagedSave
from game.files.saves.store import is_long, load_save
from game.model.message import HexfireError, Message
from game.model.ruleset import Ruleset
from game.session.history import Session
from game.ui.app import App
from game.ui.dialogs.settings import rules_from
from game.ui.menu.screen import MenuScreen
from game.ui.shell.display import start_video
from game.ui.shell.sources import kind_of, new_session
from game.ui.table.window import table_of
from game.words import say, tr


def launch_play(target: str | None, rules_file: Path | None, table: bool = False) -> None:
    rules, trouble = _rules(rules_file)
    path = None if target is None else find_map(target)
    refusals: list[HexfireError] = []
    opening: Callable[[App], None] | None = None
    if path is not None and kind_of(path) == "save" and is_long(path) and _has_display():
        opening = partial(_open_long_save, path=path, refuse=refusals.append)
    elif path is not None:
        opening = _opening(path, rules)

    def begin(app: App) -> None:
        if table:
            table_of(app).open()
        if opening is not None:
            opening(app)

    _run(rules, rules_file, trouble, begin)
    if refusals:
        raise refusals[0]


def _open_long_save(app: App, path: Path, refuse: Callable[[HexfireError], object]) -> None:
    """In the window, to show the progress. A bad one still ends the command with its error."""

    def start(outcome: Callable[[], Session]) -> None:
        try:
            app.routes.start_saved(path, outcome)
        except HexfireError as error:
            refuse(error)
            app.quit()
        else:
            note_recent(path)

    app.routes.read_save(path, start)


def _opening(path: Path, rules: Ruleset) -> Callable[[App], None]:
    """A bad file is refused before any window opens, unless the window has a good save to offer in its place."""
    scenario = None if kind_of(path) == "save" else read_map(path, rules)
    try:
        session = load_save(path) if scenario is None else new_session(scenario, rules)
    except DamagedSave as error:
        if error.fallback is None or not _has_display():
            raise
        return partial(_offer_last_good, damage=error)

    def start(app: App) -> None:
        if scenario is not None and map_warnings(scenario):
            app.routes.play_map(path)  # it asks and warns
        else:
            note_recent(path)
            app.routes.start_fight(session, path)

    return start


def _offer_last_good(app: App, damage: DamagedSave) -> None:
    app.routes.offer_last_good(damage)


def _has_display() -> bool:
    try:
        start_video()
    except HexfireError:
        return False
    return True


def launch_edit(target: str | None, rules_file: Path | None) -> None:
    rules, trouble = _rules(rules_file)
    path = None if target is None else find_map(target)
    if path is not None and kind_of(path) != "foreign":
        read_map(path, rules)  # a bad file is refused before any window opens
    _run(rules, rules_file, trouble, lambda app: app.routes.edit_map(path))


def launch_recording(session: Session, number: int, rules_file: Path | None, plans: Sequence[Message] = ()) -> None:
    """A battle that is already played, to step through. It is not saved."""
    rules, trouble = _rules(rules_file)
    _run(rules, rules_file, trouble, lambda app: app.routes.replay(session, number, plans))


def _rules(rules_file: Path | None) -> tuple[Ruleset, HexfireError | None]:
    """A ruleset that the settings name may have gone; that must not keep the user from the settings."""
    if rules_file is not None:
        return read_rules(rules_file), None
    try:
        return rules_from(load_settings()), None
    except HexfireError as error:
        return default_rules(), error


def _run(rules: Ruleset, rules_file: Path | None, trouble: HexfireError | None, begin: Callable[[App], None]) -> None:
    start_video()
    unread = settings_trouble()  # before a change sets the file aside
    try:
        app = App(rules)
        app.rules_file = rules_file
        app.push(MenuScreen(app))
        with app.guarded():
            begin(app)
        if trouble is not None:
            app.tell(tr("settings.rules_lost"), say(trouble.message), "warning")
        if unread is not None:
            app.tell(tr("settings.passed_over"), say(unread), "warning")
        app.run()
    finally:
        pygame.display.quit()
