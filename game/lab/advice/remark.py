"""One point of a verdict."""

from typing import Literal

from msgspec import Struct

from game.model.message import Message, msg

Tone = Literal["good", "warning", "bad", "neutral"]


class Remark(Struct, frozen=True):
    tone: Tone
    title: Message
    text: Message


def sentences(*parts: Message) -> Message:
    return msg("lab.sentences", parts=parts)
