"""The log as plain text, in the language of the moment."""

from pathlib import Path

from game.files.atomic import write_atomically
from game.model.event import Event
from game.session.seat import Seat
from game.words import named, say, tr

_INDENTS = {"round": "\n", "result": "\n", "turn": "  "}


def log_text(seat: Seat) -> str:
    """Up to where the game stands: actions that were undone are left out."""
    title = named(seat.overview().name)
    events = reversed([event for _, event in seat.log_backwards()])
    lines = (_INDENTS.get(event.kind, "    ") + event_text(event) for event in events)
    return "\n".join([title, "=" * len(title), *lines]) + "\n"


def event_text(event: Event) -> str:
    text = say(event.message)
    if event.left is not None:
        text = tr("saves.log_left", text=text, left=event.left)
    return tr("saves.log_by_gm", text=text) if event.by_gm else text


def export_log(path: Path, seat: Seat) -> None:
    write_atomically(path, log_text(seat).encode(errors="replace"))
