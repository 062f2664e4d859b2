"""A map's `[[handouts]]`."""

from collections.abc import Iterable, Iterator

from game.files.formats.references import Album
from game.files.formats.toml.layout import Section
from game.files.formats.toml.values import Value
from game.files.formats.writing import Draft
from game.model import limits
from game.model.message import msg
from game.model.props import Handout


def read_handout(value: Value, album: Album) -> Handout:
    table = value.table(("name", "text", "picture"))
    name = table["name"].name(may_be_empty=True) if "name" in table else ""
    text = table["text"].text(limits.HANDOUT_LENGTH).strip() if "text" in table else ""
    pictured = "picture" in table and table["picture"].text().strip()
    if not text and not pictured:
        value.refuse(msg("handouts.needs_content"))
    return Handout(name, text, album.picture(table["picture"]) if pictured else None)


def handout_sections(handouts: Iterable[Handout], draft: Draft) -> Iterator[Section]:
    for handout in handouts:
        picture = draft.picture_name(handout.picture) if handout.picture else None
        pairs = {"name": handout.name or None, "picture": picture, "text": handout.text or None}
        yield Section("handouts", pairs, repeated=True)
