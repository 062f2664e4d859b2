"""The log as plain text, in the language of the moment."""

from pathlib import Path

from game.files.atomic import write_atomically
from game.model.event import Event
from game.session.history import Session
from game.words import named, say, tr

_INDENTS = {"round": "\n", "result": "\n", "turn": "  "}


def log_text(session: Session, for_players: bool = False) -> str:
    """Up to where the game stands: actions that were undone are left out."""
    title = named(session.fight.name)
    events = reversed([event for _, event in session.log_backwards(for_players)])
    lines = (_INDENTS.get(event.kind, "    ") + event_text(event) for event in events)
    return "\n".join([title, "=" * len(title), *lines]) + "\n"


def event_text(event: Event) -> str:
    text = say(event.message)
    if event.left is not None:
        text = tr("saves.log_left", text=text, left=event.left)
    return tr("saves.log_by_gm", text=text) if event.by_gm else text


def export_log(path: Path, session: Session, for_players: bool = False) -> None:
    write_atomically(path, log_text(session, for_players).encode(errors="replace"))
