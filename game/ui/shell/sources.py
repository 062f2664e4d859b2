"""What kind of file a path holds, and the session that starts from it."""

import secrets
from pathlib import Path
from typing import Literal

from game.engine.start import new_fight
from game.files.converting import PICTURE_SUFFIXES, is_picture
from game.files.errors import failure
from game.files.importers.bundle import is_zip
from game.files.pictures import picture_suffix
from game.files.saves.schema import SUFFIX
from game.files.saves.store import is_save
from game.files.text import LEADING, check_file
from game.model import limits
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.session.history import Session

_HEAD = 2**16


def kind_of(path: Path) -> Literal["save", "foreign", "map"]:
    """What a file is, by its content. A foreign file is a picture, a PDF, a zip, or another tool's JSON or XML."""
    check_file(path, limits.SAVE_BYTES)
    if is_save(path) or path.suffix.lower() == SUFFIX:
        return "save"
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD)
    except OSError as error:
        raise failure(path, error) from error
    # A TIFF may say what it is only at its end; and a map need not wait for all Pillow's readers to load.
    suffix = path.suffix.lower()
    if is_zip(head) or suffix in PICTURE_SUFFIXES or (suffix != ".toml" and is_picture(head, path.name)):
        return "foreign"
    return "foreign" if picture_suffix(head) or head.lstrip(LEADING)[:1] in (b"{", b"<") else "map"


def new_session(scenario: Scenario, rules: Ruleset) -> Session:
    return Session.of(new_fight(scenario, rules, secrets.randbits(62)))
