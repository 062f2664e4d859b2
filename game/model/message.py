"""What the program has to say, as keys and values. `game.words` turns them into a language."""

from __future__ import annotations

from msgspec import Struct


class Name(Struct, frozen=True, gc=False, tag="name", forbid_unknown_fields=True):
    """The name of a token, side, item or map. Those of the bundled content are translated."""

    text: str
    token: int | None = None


class Message(Struct, frozen=True, gc=False, tag="message", forbid_unknown_fields=True):
    """A plain string among the values is shown as it is; a tuple is shown as a list."""

    key: str
    values: dict[str, int | float | str | Name | Message | tuple[int | str | Name | Message, ...]] = {}


Value = int | float | str | Name | Message | tuple[int | str | Name | Message, ...]


def msg(key: str, /, **values: Value) -> Message:
    return Message(key, values)


class HexfireError(Exception):
    """A bad file, a bad argument or a refused action: something to tell the user, without a traceback."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
