"""An action offered on what it applies to: a token, a body, a thing, a vehicle."""

from msgspec import Struct

from game.model.message import Message
from game.session.intent import Intent


class Deed(Struct, frozen=True):
    """One that does not apply is offered all the same, with the refusal in its intent."""

    id: str
    label: Message  # a verb or two: what it is done to is under the pointer
    intent: Intent
    icon: str = ""
    group: Message | None = None  # those that share one are listed under it
    verb: Message | None = None  # for the hint, where several labels come to the same thing
