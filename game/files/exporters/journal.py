"""The journal as plain text, in the language of the moment."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from pathlib import Path

from game.files.atomic import write_atomically
from game.model.message import Message
from game.session.overview import Overview
from game.words import named, say, tr

_SMALL_HOURS = timedelta(hours=6)  # Play until then belongs to the evening before.


def this_evening() -> int:
    return (datetime.now() - _SMALL_HOURS).toordinal()


def day_text(day: int) -> str:
    return date.fromordinal(day).strftime(tr("campaign.date_format")) if day else tr("campaign.undated")


def entry_text(lines: Sequence[Message]) -> str:
    return " ".join(map(say, lines))


def journal_lines(overview: Overview) -> Iterator[str]:
    for evening in overview.evenings:
        yield from ("", day_text(evening.day), *(f"- {entry_text(entry)}" for entry in evening.entries))


def export_journal(path: Path, overview: Overview) -> None:
    title = named(overview.name)
    text = "\n".join([title, "=" * len(title), *journal_lines(overview), ""])
    write_atomically(path, text.encode(errors="replace"))
