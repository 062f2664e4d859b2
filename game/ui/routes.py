"""From a file to the screen that opens it. The screens are imported late: they use these routes themselves."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from game.engine.start import new_fight
from game.files.errors import failure
from game.files.formats.maps import read_map
from game.files.formats.settings import note_recent
from game.files.pictures import picture_suffix
from game.files.saves.errors import DamagedSave
from game.files.saves.schema import CURRENT_LINE, SUFFIX
from game.files.saves.store import is_save, load_save
from game.files.text import check_file
from game.model import limits
from game.model.message import HexfireError
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.session.history import Session
from game.ui.app import App
from game.ui.kit import Choice
from game.words import say, tr

# White space, byte-order marks and the zeros of UTF-16, before a text's first character.
_LEADING = b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"


def kind_of(path: Path) -> Literal["save", "foreign", "map"]:
    """By content. A foreign file is a picture, or another tool's JSON or XML."""
    check_file(path, limits.SAVE_BYTES)
    if is_save(path) or path.suffix.lower() == SUFFIX:
        return "save"
    try:
        with path.open("rb") as file:
            head = file.read(512)
    except OSError as error:
        raise failure(path, error) from error
    return "foreign" if picture_suffix(head) or head.lstrip(_LEADING)[:1] in (b"{", b"<") else "map"


def new_session(scenario: Scenario, rules: Ruleset) -> Session:
    return Session.of(new_fight(scenario, rules, secrets.randbits(62)))


def session_from(path: Path, rules: Ruleset) -> Session:
    return load_save(path) if kind_of(path) == "save" else new_session(read_map(path, rules), rules)


def start_fight(app: App, session: Session, path: Path) -> None:
    from game.ui.fight.screen import FightScreen

    app.push(FightScreen(app, session, path if is_save(path) else None))


def open_file(app: App, path: Path) -> None:
    openers: dict[str, Callable[[App, Path], None]] = {"save": resume, "foreign": import_file, "map": play_map}
    openers[kind_of(path)](app, path)


def open_dropped(app: App, path: Path) -> None:
    if app.dialogs:
        app.toast(tr("menu.close_dialog_first"), "warning")
    elif len(app.screens) == 1:
        open_file(app, path)
    else:
        question = tr("menu.leave_for", name=path.name)
        app.confirm(tr("menu.open_file"), question, tr("menu.open"), lambda: app.home(lambda: open_file(app, path)))


def play_map(app: App, path: Path) -> None:
    scenario = read_map(path, app.rules)
    try:
        session = new_session(scenario, app.rules)
    except HexfireError as error:
        mend = Choice("dialog.ok", tr("menu.open_in_editor"), lambda: edit_map(app, path), "primary")
        app.choose(tr("menu.unplayable"), say(error.message), [mend], "warning")
        return
    note_recent(path)
    start_fight(app, session, path)


def resume(app: App, path: Path, line: int = CURRENT_LINE) -> None:
    try:
        session = load_save(path, line)
    except DamagedSave as error:
        offer_last_good(app, error)
    else:
        start_fight(app, session, path)


def offer_last_good(app: App, damage: DamagedSave) -> None:
    if (fallback := damage.fallback) is None:
        raise damage
    good = Choice("dialog.ok", tr("menu.open_last_good"), lambda: resume(app, fallback), "primary")
    app.choose(tr("menu.damaged_save"), say(damage.message), [good], "error")


def edit_map(app: App, path: Path | None) -> None:
    from game.ui.editor.opening import edit_file, edit_new

    if path is None:
        edit_new(app)
    else:
        edit_file(app, path)


def recover_map(app: App) -> None:
    from game.ui.editor import opening

    opening.recover_map(app)


def examine_map(app: App, path: Path) -> None:
    from game.ui.lab.screen import open_test

    open_test(app, path)


def import_file(app: App, path: Path) -> None:
    from game.ui.menu.importing import ImportDialog

    ImportDialog(app, path).start()
