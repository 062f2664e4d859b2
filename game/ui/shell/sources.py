"""What kind of file a path holds, and the session that starts from it."""

import secrets
from pathlib import Path
from typing import Literal

from game.engine.start import new_fight
from game.files.errors import failure
from game.files.pictures import picture_suffix
from game.files.saves.schema import SUFFIX
from game.files.saves.store import is_save
from game.files.text import check_file
from game.model import limits
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.session.history import Session

# White space, byte-order marks and the zeros of UTF-16, before a text's first character.
_LEADING = b" \t\r\n\x00\xef\xbb\xbf\xfe\xff"


def kind_of(path: Path) -> Literal["save", "foreign", "map"]:
    """What a file is, by its content. A foreign file is a picture, or another tool's JSON or XML."""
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
